import { defineTexts, type Message } from '../../protocol/text.js';
import type { LoadSample } from '../load-record.js';
import { latencyTable } from '../measurements.js';
import { titles } from '../phrases.js';
import { chart, type Line } from './chart.js';
import { el, figuresTable } from './page.js';
import type { Part, Sheet } from './sheet.js';

const FINEST_MS = 0.01;

const texts = defineTexts('report.charts', {
  latency: { en: 'Time to answer, in ms', es: 'Tiempo de respuesta, en ms' },
  median: { en: 'median', es: 'mediana' },
  p99: { en: '99% of answers', es: '99 % de las respuestas' },
  gaps: {
    en: 'A gap in the time to answer is a spell with no answers.',
    es: 'Un hueco en el tiempo de respuesta es un periodo sin respuestas.',
  },
  unanswered: {
    en: 'Nothing was answered, so there is no time to answer.',
    es: 'No hubo ninguna respuesta, así que no hay tiempo de respuesta.',
  },
  clients: { en: 'Clients being served', es: 'Clientes atendidos' },
  moves: { en: 'Moves a second', es: 'Jugadas por segundo' },
});

export function loadPart(sheet: Sheet): Part[] {
  const { load } = sheet.record;
  if (!load || load.series.length + load.commands.length === 0) return [];
  const { series } = load;
  const line = (name: Message, value: (sample: LoadSample) => number | undefined): Line => ({
    name: sheet.own(name),
    points: series.map((sample) => [sample.at / 1000, value(sample) ?? null]),
  });
  const latency = [
    line(texts.median(), (sample) => sample.latency?.p50Ms),
    line(texts.p99(), (sample) => sample.latency?.p99Ms),
  ];
  const counts = [
    line(texts.clients(), (sample) => sample.clients),
    line(texts.moves(), (sample) => sample.movesPerSecond),
  ];
  const answered = series.filter((sample) => sample.latency).length;
  const charts = el(
    '.card',
    answered > 0 && chart(sheet.own(texts.latency()), latency, FINEST_MS, sheet),
    answered < series.length && el('p.soft', sheet.own(answered > 0 ? texts.gaps() : texts.unanswered())),
    counts.map((count) => chart(count.name, [count], 1, sheet)),
  );
  const { head, rows } = latencyTable(load, sheet);
  const body = [
    series.length > 0 && charts,
    rows.length > 0 && el('.card.unbroken', figuresTable(head, rows)),
  ];
  return [{ id: 'load', title: sheet.own(titles.load()), body }];
}
