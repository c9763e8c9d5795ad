import type { Direction } from '../protocol/transcript.js';
import { defineTexts, type Message } from '../text/messages.js';
import { plainText, visibleBytes } from '../text/visible.js';
import type { CaseResult } from './record.js';
import type { Voice } from './translator.js';

const MOST_BYTES_READ = 8192;

const texts = defineTexts('report.exchange', {
  sent: { en: 'sent', es: 'envía' },
  received: { en: 'got', es: 'recibe' },
  typed: { en: 'typed', es: 'teclado' },
  shown: { en: 'screen', es: 'pantalla' },
  opened: { en: '(connected)', es: '(se conecta)' },
  silence: {
    en: '(nothing came: time ran out, or the server was idle)',
    es: '(no llegó nada: venció el plazo, o el servidor estaba ocioso)',
  },
  closed: { en: '(the server closed the connection)', es: '(el servidor cerró la conexión)' },
  reset: { en: '(the server reset the connection)', es: '(el servidor cortó la conexión de golpe)' },
  left: { en: '(closed its connection)', es: '(cierra su conexión)' },
  aborted: { en: '(reset its connection)', es: '(corta su conexión de golpe)' },
  enter: { en: '(Enter)', es: '(Intro)' },
  noBytes: { en: '(no bytes)', es: '(ningún byte)' },
  stepsCut: { en: '… steps left out: {count}', es: '… pasos omitidos: {count}' },
  cut: { en: '… ({bytes} bytes in all)', es: '… ({bytes} bytes en total)' },
});

const VERBS: Partial<Record<Direction, Message>> = {
  sent: texts.sent(),
  received: texts.received(),
  typed: texts.typed(),
  shown: texts.shown(),
};

/** One thing that a client did or saw, ready to show. */
export interface Step {
  /** Milliseconds since the run began. */
  readonly at: number;
  /** The case's finding points to it. */
  readonly isEvidence: boolean;
  readonly direction: Direction;
  /** Empty where the case has a single client. */
  readonly client: string;
  readonly verb: string;
  /** The bytes made visible, a line for each of theirs. */
  readonly lines: readonly string[];
  /** What happened, in words, where there are no bytes, too many, or binary ones. */
  readonly remark: string | null;
}

/** The part of a transcript that the case's finding points to, or all of it. */
type Extent = 'evidence' | 'whole';

type Conversation = Pick<CaseResult, 'evidence' | 'transcript'>;

interface Burst {
  readonly at: number;
  readonly isEvidence: boolean;
  readonly client: string;
  readonly direction: Direction;
  readonly chunks: Buffer[];
  readonly gloss: Message | undefined;
}

/** Joins a reply's packets: how they were split is chance, and may fall inside a character. */
function burstsOf({ evidence, transcript }: Conversation, extent: Extent): Burst[] {
  const pointedTo = new Set(evidence);
  const bursts: Burst[] = [];
  for (const [index, { at, client, direction, bytes, gloss }] of transcript.entries()) {
    const isEvidence = pointedTo.has(index);
    if (!isEvidence && extent === 'evidence') continue;
    const chunk = Buffer.from(bytes, 'base64');
    const last = bursts.at(-1);
    const goesOn = last?.direction === direction && last.client === client && last.isEvidence === isEvidence;
    if (direction === 'received' && goesOn && !gloss && !last.gloss) last.chunks.push(chunk);
    else bursts.push({ at, isEvidence, client, direction, chunks: [chunk], gloss });
  }
  return bursts;
}

function visibleLines(bytes: Buffer): string[] {
  const lines: string[] = [];
  for (let start = 0, end = 0; start < bytes.length; start = end) {
    end = bytes.indexOf('\n', start) + 1 || bytes.length;
    while (bytes[end] === 0) end++;
    lines.push(visibleBytes(bytes.subarray(start, end)).replace(/ $/, '\\x20'));
  }
  return lines;
}

export function hexadecimal(bytes: Buffer): string {
  return bytes.toString('hex').replace(/..(?!$)/g, '$& ');
}

export function stepsOf(result: Conversation, translator: Voice, extent: Extent = 'evidence'): Step[] {
  const hasSeveralClients = new Set(result.transcript.map(({ client }) => client)).size > 1;
  return burstsOf(result, extent).map(({ at, isEvidence, client, direction, chunks, gloss }) => {
    const bytes = Buffer.concat(chunks);
    const verb = VERBS[direction];
    const remark = remarkOn(direction, bytes.length);
    const shown = bytes.subarray(0, MOST_BYTES_READ);
    return {
      at,
      isEvidence,
      direction,
      client: hasSeveralClients ? plainText(client) : '',
      verb: verb ? translator.own(verb) : '',
      lines: gloss ? [hexadecimal(shown)] : visibleLines(shown),
      remark: gloss ? translator.recorded(gloss) : remark && translator.own(remark),
    };
  });
}

function remarkOn(direction: Direction, bytes: number): Message | null {
  if (direction === 'typed' || direction === 'shown') return bytes === 0 ? texts.enter() : null;
  if (direction !== 'sent' && direction !== 'received') return texts[direction]();
  if (bytes === 0) return texts.noBytes();
  return bytes > MOST_BYTES_READ ? texts.cut({ bytes }) : null;
}

export function stepLine({ client, verb, lines, remark }: Step): string {
  return [client, verb, lines.join(''), remark].filter(Boolean).join(' ');
}

/**
 * Keeps the start and, since a fault shows last, more of what leads up to the last piece of evidence.
 * A number stands for that many steps left out.
 */
export function abridged(steps: readonly Step[], most: number): readonly (Step | number)[] {
  if (steps.length <= most + 1) return steps;
  const head = Math.floor(most / 3);
  const end = Math.max(steps.findLastIndex(({ isEvidence }) => isEvidence) + 1 || steps.length, most);
  const start = end - (most - head);
  const kept = [...steps.slice(0, head), start - head, ...steps.slice(start, end), steps.length - end];
  return kept.filter((step) => step !== 0);
}

export function gapLine(count: number, translator: Voice): string {
  return translator.own(texts.stepsCut({ count }));
}
