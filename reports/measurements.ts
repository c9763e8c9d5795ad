// What the reports tell of fuzzing and of load, apart from how each lays it out.
import { defineTexts } from '../protocol/text.js';
import { plainText } from '../protocol/visible.js';
import type { FuzzSummary } from './fuzz-record.js';
import type { LoadSummary } from './load-record.js';
import type { Voice } from './voice.js';

const texts = defineTexts('report.measured', {
  sent: {
    en: 'Odd messages: {messages}. Sequences: {sequences}. Findings: {findings}.',
    es: 'Mensajes raros: {messages}. Secuencias: {sequences}. Hallazgos: {findings}.',
  },
  characters: {
    en: 'Longest message handled whole, in characters: {limit}.',
    es: 'Mensaje más largo atendido entero, en caracteres: {limit}.',
  },
  bytes: {
    en: 'Longest message handled whole, in bytes: {limit}.',
    es: 'Mensaje más largo atendido entero, en bytes: {limit}.',
  },
  command: { en: 'Command', es: 'Comando' },
  count: { en: 'Answers', es: 'Respuestas' },
  median: { en: 'Median, ms', es: 'Mediana, ms' },
  p99: { en: '99%, ms', es: '99 %, ms' },
  slowest: { en: 'Slowest, ms', es: 'Máximo, ms' },
});

export function fuzzFacts({ messages, sequences, findings, limit }: FuzzSummary, voice: Voice): string[] {
  const limits = (['characters', 'bytes'] as const).flatMap((unit) =>
    limit[unit] === null ? [] : [texts[unit]({ limit: limit[unit] })],
  );
  return [texts.sent({ messages, sequences, findings: findings.length }), ...limits].map((fact) =>
    voice.own(fact),
  );
}

export function latencyTable({ commands }: LoadSummary, voice: Voice): { head: string[]; rows: string[][] } {
  return {
    head: [texts.command, texts.count, texts.median, texts.p99, texts.slowest].map((title) =>
      voice.own(title()),
    ),
    rows: commands.map(({ command, count, p50Ms, p99Ms, maxMs }) => [
      plainText(command),
      // A time of 0 beside no answers would read as very fast.
      ...[count, p50Ms, p99Ms, maxMs].map((value, column) =>
        count === 0 && column > 0 ? '–' : voice.number(value),
      ),
    ]),
  };
}
