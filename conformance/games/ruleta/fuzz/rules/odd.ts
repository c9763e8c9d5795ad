import type { Answer } from '../../../../../protocol/ruleta/client/answer.js';
import { says } from '../../../../../protocol/ruleta/meaning.js';
import type { Line } from '../../../../../protocol/ruleta/reply.js';
import { defineTexts, type Message } from '../../../../kit/engine.js';
import { loseTrack, Stop } from '../../../../kit/fuzz.js';
import { findings, hints } from '../../findings.js';
import type { Fault } from '../fault.js';
import type { RuletaMessage } from '../odd-message.js';
import type { RuletaSession } from '../session.js';
import type { Player } from '../state.js';
import { endSolo, WRONG_WINS } from './solo.js';
import { noteNoMove } from './table.js';

/** The journal keeps every text that it is given. */
const LONGEST_LABEL = 300;

const texts = defineTexts('ruleta.fuzz.odd', {
  split: { en: 'It got more than one answer.', es: 'Recibió más de una respuesta.' },
  splitHint: {
    en: 'What does not fit in the buffer is read as another message. Read up to the terminator, and drop the excess.',
    es: 'Lo que no cabe en el búfer se lee como otro mensaje. Lee hasta el terminador y descarta lo que sobre.',
  },
  noticed: { en: 'Another client noticed it.', es: 'Otro cliente lo notó.' },
});

function faultOf(message: RuletaMessage, symptom: string, what: Message, answers: readonly Answer[]): Fault {
  return { clause: message.clause(), symptom, message: message.describe(what), evidence: [...answers] };
}

/** At a table only refusals count, since notices of the turn come with the same prefix as an acceptance. */
function answerCount(answers: readonly Answer[], atTable: boolean): number {
  const lines = answers.flatMap(({ reply }) => reply.lines);
  const prefixed = lines.some(({ prefix }) => prefix);
  const counts = ({ prefix, cues }: Line): boolean =>
    prefixed
      ? prefix?.says === 'err' || (!!prefix && (!atTable || cues.has('refused')))
      : cues.has('refused');
  return lines.filter(counts).length;
}

/** Called as the answer comes, and again before each later step, since a second one may be late. */
export function countAnswers(session: RuletaSession, player: Player): void {
  if (!player.odd) return;
  const { message, answers, due } = player.odd;
  const count = answerCount(answers, !!player.match);
  const { refusalLines } = session.baseline;
  const skeleton = answers[0]?.skeleton ?? '';
  if (count <= Math.max(due, refusalLines.get(skeleton) ?? 0)) return;
  if (message.isShort) {
    refusalLines.set(skeleton, count);
    return;
  }
  player.odd = undefined;
  const describe = (what: Message): Message => message.describe(what);
  if (message.spills) {
    session.reading('limit-unit', 'with-terminator', 'message.limit', describe, ...answers);
    loseTrack();
  }
  const found = faultOf(message, 'split', texts.split(), answers);
  throw new Stop({ ...found, hint: texts.splitHint() });
}

/** For a client whose connection has been closed. A login that goes wrong may end so, but not mere junk. */
export function mustKeepServing({ odd, named }: Player): void {
  if (!odd || named.length > 0) return;
  const { message, answers } = odd;
  if (message.isJunk && message.isText && message.fits && !message.spills)
    throw new Stop({ ...faultOf(message, 'closed', findings.closed(), answers), hint: hints.closed() });
}

export async function sendOdd(
  session: RuletaSession,
  player: Player,
  message: RuletaMessage,
  label: string,
): Promise<void> {
  const { bench } = session;
  const { head, text } = message;
  const judged = message.isOneMessage && !session.survivalOnly;
  const solving = head === 'solve' && !!player.solo;
  if (head === 'group') await bench.seating.holdQueue();
  const answer = await player.client.ask(
    text.length > LONGEST_LABEL ? label : text,
    {
      kind: message.isBlank ? 'blank' : solving ? 'solve' : message.fits ? 'odd' : 'long',
      optional: !judged || !message.isText || message.isBlank,
      // With no terminator, only a pause keeps the next command from joining the tail of this one.
      linger: bench.careful || !message.isOneMessage,
      ...(solving && {
        until: ({ lines }) => lines.some((line) => /\d/.test(line.plain) || line.cues.has('refused')),
      }),
    },
    message.bytes,
  );
  player.justNamed = false;
  if (head === 'group' && player.state === 'lobby' && answer.taken && says(answer.reply, 'waiting'))
    bench.seating.noteWaiting(player.client);
  session.adrift ||= !judged;
  if (session.survivalOnly && player.client.open) return;
  if (!judged) loseTrack();

  session.tests(message.clause());
  await checkBystanders(session, player, message, answer);
  if (answer.missing) return unanswered(session, player, message, answer);
  const lost = answer.reply.lines.some(({ skeleton }) => skeleton === session.baseline.loss?.skeleton);
  if (solving && (lost || answer.solveOutcome !== 'refused')) return solved(session, player, message, answer);
  // The end of a table differs from that of an individual game, as a refusal in unknown words does.
  if (head === 'solve' && player.match && answer.solveOutcome !== 'refused') loseTrack();

  const refused =
    session.refuses(answer, head) || (player.state === 'waiting' && says(answer.reply, 'waiting'));
  if (!refused && !message.isJunk) loseTrack();
  player.odd = { message, answers: [answer], due: 1 };
  countAnswers(session, player);
  if (!refused) throw new Stop(faultOf(message, 'not-refused', findings.notRefused(), [answer]));
  if (solving) refusedPhrase(session, message, answer);
  session.adrift ||=
    !!player.identity &&
    (head === 'user' || head === 'password') &&
    session.baseline.mayHaveLoggedOut(answer);
  await noteNoMove(session, player);
}

/** Those at a table or in the queue may be told of things at any time. */
async function checkBystanders(
  session: RuletaSession,
  sender: Player,
  message: RuletaMessage,
  answer: Answer,
): Promise<void> {
  if (answer.closed || !session.refuses(answer)) return;
  for (const other of session.players.values()) {
    if (other === sender || other.match || other.state === 'waiting' || !other.client.open) continue;
    const heard = other.client.catchUp();
    session.expect(
      heard.missing === 'silent',
      'concurrency.isolation',
      'noticed',
      message.describe(texts.noticed()),
      answer,
      heard,
    );
  }
}

function unanswered(session: RuletaSession, player: Player, message: RuletaMessage, answer: Answer): void {
  const symptom = answer.closed ? 'closed' : 'silent';
  const describe = (what: Message): Message => message.describe(what);
  if (answer.closed && !message.fits) {
    if (message.isTooLong) session.reading('long-message', 'closes', 'message.overflow', describe, answer);
    else session.reading('limit-unit', 'bytes', 'message.limit', describe, answer);
    loseTrack();
  }
  if (answer.closed && (player.state === 'named' || message.head === 'quit')) loseTrack();
  if (answer.closed || !message.isBlank) {
    // The statement says nothing of bytes that are not text, nor of most commands out of place.
    const inPlace = message.isJunk || (message.head === 'solve' && !!player.solo);
    const owed = message.fits && message.isText && !message.isBlank && (inPlace || !message.isShort);
    const hint = answer.closed ? hints.closed() : hints.silence();
    const found = { ...faultOf(message, symptom, findings[symptom](), [answer]), hint };
    if (owed) throw new Stop(found);
    session.report({ ...found, symptom: `${symptom}-on-odd-input`, verdict: 'warn' });
  }
  // Only an ignored message that was too long is sure to have left the state as it was.
  if (answer.closed || !(message.isBlank || message.isTooLong) || player.match) loseTrack();
  player.odd = { message, answers: [answer], due: 1 };
}

/** Empty unless the command's name is spelt just as the server is known to take it. */
function phraseIn(session: RuletaSession, { text }: RuletaMessage): string {
  return session.baseline.syntax.phraseIn(text) ?? '';
}

/** A phrase with marks or stray spaces may be refused. One of plain words may not. */
function refusedPhrase(session: RuletaSession, message: RuletaMessage, answer: Answer): void {
  if (message.isTooLong || !/^[a-zñá]+(?: [a-zñá]+)*$/i.test(phraseIn(session, message))) return;
  if (message.fits)
    throw new Stop({
      ...faultOf(message, 'refused', findings.refused(), [answer]),
      clause: message.clause('solo.solve-wrong'),
    });
  session.reading('limit-unit', 'bytes', 'message.limit', (what) => message.describe(what), answer);
}

function solved(session: RuletaSession, player: Player, message: RuletaMessage, answer: Answer): void {
  const { loss } = session.baseline;
  const won = session.bench.remote.notebook.endings.isWin(answer);
  const wellFormed = /^\S/.test(phraseIn(session, message));
  if (!wellFormed || !loss || (won === undefined && answer.solveOutcome !== 'refused')) loseTrack();
  player.client.endGame();
  player.odd = { message, answers: [answer], due: answerCount([loss], false) };
  countAnswers(session, player);
  if (message.isTooLong)
    session.reading(
      'long-message',
      'carried-out',
      'message.overflow',
      (what) => message.describe(what),
      answer,
    );
  // A word after the phrase makes it wrong, unless it is past the limit and cut.
  if (won && message.fits && message.text.endsWith(' x')) {
    const found = faultOf(message, 'cut', WRONG_WINS, [answer]);
    throw new Stop({ ...found, clause: message.clause('solo.solve-wrong') });
  }
  // The statistics have plain commands to judge them.
  if (player.identity) player.identity.career = undefined;
  endSolo(session, player, { answer, won });
}
