// "Expected this, and got that", for the cases, the fuzzing and the load of a line protocol.
import { anyOf, defineTexts, type Message } from '../../text/messages.js';
import { clipped } from '../../text/visible.js';
import type { LineMatch, Received } from './line-client.js';
import type { Line } from './model.js';
import { shapeOf } from './pattern-shape.js';
import { worded } from './wording.js';

const LONGEST_QUOTE = 120;

const texts = defineTexts('kit.mismatch', {
  after: {
    en: 'After {sent}, expected {expected}, and got {got}.',
    es: 'Tras {sent} se esperaba {expected}, y llegó {got}.',
  },
  unasked: { en: 'Expected {expected}, and got {got}.', es: 'Se esperaba {expected}, y llegó {got}.' },
  forClient: { en: '{expected} for {who}', es: '{expected} para {who}' },
  quoted: { en: '“{text}”', es: '«{text}»' },
  shaped: { en: 'a line like “{shape}”', es: 'una línea como «{shape}»' },
  matching: {
    en: 'a line of the form that the assignment gives (as a regular expression, {pattern})',
    es: 'una línea con la forma que da el enunciado (como expresión regular, {pattern})',
  },
  reply: { en: 'a reply', es: 'una respuesta' },
  silence: { en: 'only silence', es: 'solo silencio' },
  partial: { en: '{text} with no line end', es: '{text} sin fin de línea' },
  flood: { en: 'a flood of bytes', es: 'una avalancha de bytes' },
  andThen: { en: '{lines}, and then {ending}', es: '{lines}, y después {ending}' },
});

/** What may be expected, other than a line. */
export const expectations = defineTexts('kit.expected', {
  refusal: { en: 'a refusal', es: 'un rechazo' },
  acceptance: { en: 'no refusal', es: 'que no hubiera rechazo' },
  noSuchLine: { en: 'no such line for this client', es: 'que este cliente no recibiera esa línea' },
  noMore: { en: 'no more lines', es: 'ninguna línea más' },
  open: { en: 'an open connection', es: 'una conexión abierta' },
  end: { en: 'the end of the connection', es: 'el cierre de la conexión' },
});

/** Lines that came, or the end of a wait for them. */
export type Got = Pick<Received, 'lines'> & Partial<Pick<Received, 'missing' | 'partial'>>;

/** The line that ended a wait, or why none did, without the lines that it passed over. */
export function lastOf({ line, missing, partial }: Received): Got {
  return { lines: line === undefined ? [] : [line], missing, partial };
}

export function quoted(...lines: readonly string[]): Message {
  return texts.quoted({ text: clipped(lines.join('\n'), LONGEST_QUOTE) });
}

export function described(match: LineMatch | undefined): Message {
  if (typeof match === 'string') return quoted(match);
  if (!(match instanceof RegExp)) return texts.reply();
  const shape = shapeOf(match);
  return shape
    ? texts.shaped({ shape: worded(shape, String(match)) })
    : texts.matching({ pattern: String(match) });
}

/** Any one of these lines. */
export function oneOf(lines: readonly Line[]): Message {
  const distinct = new Map(lines.map((line) => [String(line), described(line)]));
  return lines.length > 0 ? anyOf(distinct.values()) : expectations.noMore();
}

/** All these lines, in this order. */
export function inTurn(lines: readonly Line[]): Message {
  if (lines.every((line) => typeof line === 'string')) return quoted(...lines);
  return lines.map(described).reduce((before, ending) => texts.andThen({ lines: before, ending }));
}

function whatCame({ lines, missing, partial = '' }: Got): Message {
  if (!missing) return quoted(...lines);
  if (missing === 'flooded') return texts.flood();
  const silence = missing === 'partial' ? texts.partial({ text: quoted(partial) }) : texts.silence();
  const ending = missing === 'silence' || missing === 'partial' ? silence : expectations.end();
  return lines.length > 0 ? texts.andThen({ lines: quoted(...lines), ending }) : ending;
}

/** `who` names the client, where the reader has a script of several. */
export function mismatch(sent: string | undefined, due: Message, came: Got, who?: string): Message {
  const expected = who === undefined ? due : texts.forClient({ expected: due, who });
  const got = whatCame(came);
  return sent === undefined
    ? texts.unasked({ expected, got })
    : texts.after({ sent: quoted(sent), expected, got });
}
