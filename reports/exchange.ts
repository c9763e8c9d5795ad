import { defineTexts, type Message } from '../protocol/text.js';
import type { Direction } from '../protocol/transcript.js';
import { plainText, visibleBytes } from '../protocol/visible.js';
import type { CaseResult } from './record.js';
import type { Voice } from './voice.js';

const MOST_BYTES_READ = 8192;

const texts = defineTexts('report.exchange', {
  sent: { en: 'sent', es: 'envía' },
  received: { en: 'got', es: 'recibe' },
  opened: { en: '(connected)', es: '(se conecta)' },
  silence: { en: '(nothing came in time)', es: '(no llegó nada a tiempo)' },
  closed: { en: '(the server closed the connection)', es: '(el servidor cerró la conexión)' },
  reset: { en: '(the server reset the connection)', es: '(el servidor cortó la conexión de golpe)' },
  left: { en: '(closed its connection)', es: '(cierra su conexión)' },
  aborted: { en: '(reset its connection)', es: '(corta su conexión de golpe)' },
  noBytes: { en: '(no bytes)', es: '(ningún byte)' },
  cut: { en: '… ({bytes} bytes in all)', es: '… ({bytes} bytes en total)' },
});

const VERBS: Partial<Record<Direction, Message>> = { sent: texts.sent(), received: texts.received() };

/** One thing that a client did or saw, ready to show. */
export interface Step {
  readonly direction: Direction;
  /** Empty where the case has a single client. */
  readonly client: string;
  readonly verb: string;
  /** The bytes made visible, a line for each of theirs. */
  readonly lines: readonly string[];
  /** What happened, in words, where there are no bytes or too many. */
  readonly remark: string | null;
}

interface Burst {
  readonly client: string;
  readonly direction: Direction;
  readonly chunks: Buffer[];
}

/** Joins a reply's packets: how they were split is chance, and may fall inside a character. */
function burstsOf({ evidence, transcript }: CaseResult): Burst[] {
  const bursts: Burst[] = [];
  for (const index of [...new Set(evidence)].sort((a, b) => a - b)) {
    const entry = transcript[index];
    if (!entry) continue;
    const { client, direction } = entry;
    const bytes = Buffer.from(entry.bytes, 'base64');
    const last = bursts.at(-1);
    if (direction === 'received' && last?.direction === direction && last.client === client)
      last.chunks.push(bytes);
    else bursts.push({ client, direction, chunks: [bytes] });
  }
  return bursts;
}

function visibleLines(bytes: Buffer): string[] {
  const lines = bytes.toString('latin1').match(/[^\n]*\n\0*|[^\n]+/g) ?? [];
  return lines.map((line) => visibleBytes(Buffer.from(line, 'latin1')).replace(/ $/, '\\x20'));
}

/** The part of a case's transcript that its finding points to. */
export function stepsOf(result: CaseResult, voice: Voice): Step[] {
  const hasSeveralClients = new Set(result.transcript.map(({ client }) => client)).size > 1;
  return burstsOf(result).map(({ client, direction, chunks }) => {
    const bytes = Buffer.concat(chunks);
    const verb = VERBS[direction];
    const remark = remarkOn(direction, bytes.length);
    return {
      direction,
      client: hasSeveralClients ? plainText(client) : '',
      verb: verb ? voice.own(verb) : '',
      lines: visibleLines(bytes.subarray(0, MOST_BYTES_READ)),
      remark: remark && voice.own(remark),
    };
  });
}

function remarkOn(direction: Direction, bytes: number): Message | null {
  if (direction !== 'sent' && direction !== 'received') return texts[direction]();
  if (bytes === 0) return texts.noBytes();
  return bytes > MOST_BYTES_READ ? texts.cut({ bytes }) : null;
}
