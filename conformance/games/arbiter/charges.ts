// Turns what a client got into violations, each under the clause that answers for it.
import { LINE_LIMIT } from '../../../protocol/arbiter/figures.js';
import type { Line, Reply } from '../../../protocol/arbiter/lines.js';
import { anyOf, defineTexts } from '../../kit/engine.js';
import { lengthOf } from '../../kit/wire.js';
import { type Difference, eventWords } from './compare.js';
import type { Inbox } from './inbox.js';
import type { Ruling } from './model/ruling.js';
import { blamed } from './model/table.js';
import type { World } from './model/world.js';
import type { ClauseId } from './rubric.js';
import type { Harm, Violation } from './violation.js';

export type Charge = Omit<Violation, 'evidence'>;

const LONGEST_QUOTE = 70;
const REPLY_FORM = /^(?:\+Ok\.(?: |$)|-Err\. )/;
/** Kinds that show the state of the server, and not only its way of telling it. */
const TELLING = ['SEATED', 'START', 'SCORES', 'VIEW', 'TURN', 'END', 'EVENT', 'LEFT', 'REFUSED', 'ASKING'];
/** Without these, the server has probably not done what the command asks. */
const DECISIVE = ['SEATED', 'END', 'LEFT', 'REFUSED', 'ASKING'];

const texts = defineTexts('arbiter.charge', {
  missing: { en: '{who} did not get “* {due}”.', es: '{who} no recibió «* {due}».' },
  different: {
    en: '{who} got “{got}” in place of “* {due}”.',
    es: '{who} recibió «{got}» en lugar de «* {due}».',
  },
  extra: { en: '{who} got “{got}”, and should not have.', es: '{who} recibió «{got}» y no debía.' },
  order: { en: '{who} got “{got}” before “* {due}”.', es: '{who} recibió «{got}» antes que «* {due}».' },
  accepted: {
    en: '“{command}” was accepted. It should get -Err. {codes}.',
    es: '«{command}» se aceptó. Debería recibir -Err. {codes}.',
  },
  refused: {
    en: '“{command}” should be accepted, and got “{got}”.',
    es: '«{command}» debería aceptarse y recibió «{got}».',
  },
  code: {
    en: '“{command}” got “{got}”. The code should be {codes}.',
    es: '«{command}» recibió «{got}». El código debería ser {codes}.',
  },
  form: {
    en: '“{got}” does not start with “+Ok.”, “-Err. ” or “* ”.',
    es: '«{got}» no empieza por «+Ok.», «-Err. » ni «* ».',
  },
  long: {
    en: 'The server sent a line of {length} characters.',
    es: 'El servidor envió una línea de {length} caracteres.',
  },
});

export function quoted(text: string): string {
  const characters = [
    ...text.replace(/\p{Cs}/gu, '\ufffd').replace(/ {9,}/g, (run) => ` [${run.length}×␣] `),
  ];
  return characters.slice(0, LONGEST_QUOTE).join('') + (characters.length > LONGEST_QUOTE ? '…' : '');
}

/** The events that the model has something to say about. A client ignores the rest, and so does the judge. */
export function judgedIn(lines: readonly Line[], { game, tables }: World): Line[] {
  return lines.filter((line) => {
    if (line.kind === 'GAME') return line.game === game.name;
    if (line.kind === 'TABLE') return tables.some(({ id, life }) => id === line.table && life !== 'fading');
    if (line.kind === 'EVENT') return game.announces?.(line.text) ?? false;
    return !['unknown', 'noise', 'HELLO', 'BYE'].includes(line.kind);
  });
}

export function formCharges({ lines, replies, misspelt }: Inbox): Charge[] {
  const common = { harm: 'none', fixed: true } as const;
  const odd = misspelt[0] ?? replies.find(({ raw }) => !REPLY_FORM.test(raw));
  const long = [...lines, ...replies].find(
    ({ raw }) => raw.length > LINE_LIMIT && lengthOf(raw) > LINE_LIMIT,
  );
  const charges: Charge[] = [];
  if (odd)
    charges.push({
      ...common,
      clause: 'reply.form',
      symptom: 'prefix',
      message: texts.form({ got: quoted(odd.raw) }),
    });
  if (long)
    charges.push({
      ...common,
      clause: 'line.limit',
      symptom: 'long-output',
      message: texts.long({ length: lengthOf(long.raw) }),
    });
  return charges;
}

export function replyCharge(ruling: Ruling, line: string, reply: Line & Reply): Charge | undefined {
  const { verb, forbiddenBy } = ruling;
  if (reply.kind === 'ok' && !forbiddenBy) return undefined;
  const params = { command: quoted(line), got: quoted(reply.raw), codes: anyOf(ruling.codes) };
  if (reply.kind === 'ok') {
    return (
      forbiddenBy && {
        clause: forbiddenBy,
        symptom: `${verb}-accepted`,
        harm: forbiddenBy === 'command.unknown' ? 'none' : 'fatal',
        message: texts.accepted(params),
      }
    );
  }
  if (ruling.codes.size === 0) {
    const ofMove = verb === 'MOVE' && reply.code === 'turn' ? 'move.turn' : ruling.clause;
    const clause = reply.code === 'long' ? 'line.limit' : ofMove;
    return {
      clause,
      symptom: `${verb}-refused`,
      harm: ruling.isQuery ? 'none' : 'fatal',
      message: texts.refused(params),
    };
  }
  const named = REPLY_FORM.test(reply.raw) ? [reply.code] : reply.raw.split(/\W+/);
  if ([...ruling.codes].some((code) => named.includes(code))) return undefined;
  // A command that the server lacks, or a line that it takes for too long, is not a matter of codes.
  const lacked = reply.code === 'unknown' && ruling.effect ? ruling.clause : 'reply.code';
  const clause = reply.code === 'long' ? 'line.limit' : verb === 'VOTE' ? 'reply.code' : lacked;
  return { clause, symptom: `${verb}-code`, harm: 'none', fixed: true, message: texts.code(params) };
}

function harmOf({ how, kind, due, got }: Difference): Harm {
  if (how === 'order') return 'none';
  if (how === 'missing') return DECISIVE.includes(kind) ? 'doubt' : 'none';
  if (due && got && got.kind !== 'malformed' && got.kind !== kind) return 'fatal';
  const place = (words: readonly string[]): string => words.slice(0, 4).join();
  if (kind === 'SEATED' && due && got && place(due.text.split(' ')) !== place(eventWords(got)))
    return 'fatal';
  return TELLING.includes(kind) ? 'doubt' : 'none';
}

/** `otherwise` answers for an event that nobody was due. */
export function eventCharge(difference: Difference, who: string, otherwise: ClauseId): Charge {
  const { how, kind, due, got } = difference;
  const own = due ? blamed(due.blame, how === 'different' && got ? eventWords(got) : undefined) : otherwise;
  const isInPosition = how === 'order' && !['SEATED', 'PLAYER', 'START', 'LEFT'].includes(kind);
  const harm = harmOf(difference);
  const clause = isInPosition ? 'move.relay' : own;
  return {
    clause,
    symptom: clause === 'secret.tiles' ? 'tile-shown' : `${kind}-${harm === 'fatal' ? 'replaced' : how}`,
    harm: clause === 'secret.tiles' ? 'none' : harm,
    fixed: clause === 'secret.tiles',
    message: texts[how]({ who, due: quoted(due?.text ?? ''), got: quoted(got?.raw ?? '') }),
  };
}
