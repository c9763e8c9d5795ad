import type { Answer } from '../../../../../protocol/ruleta/client/answer.js';
import { says } from '../../../../../protocol/ruleta/meaning.js';
import type { Line } from '../../../../../protocol/ruleta/reply.js';
import { defineTexts, type Message } from '../../../../../text/messages.js';
import { findings, hints } from '../../findings.js';
import { type Breach, loseTrack, Stop } from '../breach.js';
import type { Actor } from '../model.js';
import type { OddMessage } from '../odd-message.js';
import type { Session } from '../session.js';
import { endSolo, WRONG_WINS } from './solo.js';
import { stumble } from './table.js';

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

function breachOf(message: OddMessage, symptom: string, what: Message, answers: readonly Answer[]): Breach {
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
export function countAnswers(session: Session, actor: Actor): void {
  if (!actor.odd) return;
  const { message, answers, due } = actor.odd;
  const count = answerCount(answers, !!actor.match);
  const { refusalLines } = session.lore;
  const skeleton = answers[0]?.skeleton ?? '';
  if (count <= Math.max(due, refusalLines.get(skeleton) ?? 0)) return;
  if (message.isShort) {
    refusalLines.set(skeleton, count);
    return;
  }
  actor.odd = undefined;
  const describe = (what: Message): Message => message.describe(what);
  if (message.spills) {
    session.reading('limit-unit', 'with-terminator', 'message.limit', describe, ...answers);
    loseTrack();
  }
  const found = breachOf(message, 'split', texts.split(), answers);
  throw new Stop({ ...found, hint: texts.splitHint() });
}

/** For a client whose connection has been closed. A login that goes wrong may end so, but not mere junk. */
export function mustKeepServing({ odd, named }: Actor): void {
  if (!odd || named.length > 0) return;
  const { message, answers } = odd;
  if (message.isJunk && message.isText && message.fits && !message.spills)
    throw new Stop({ ...breachOf(message, 'closed', findings.closed(), answers), hint: hints.closed() });
}

export async function sendOdd(
  session: Session,
  actor: Actor,
  message: OddMessage,
  label: string,
): Promise<void> {
  const { bench, terms } = session;
  const { head, text } = message;
  const judged = message.isOneMessage && !terms.survivalOnly;
  const solving = head === 'solve' && !!actor.solo;
  if (head === 'group') await bench.seating.holdQueue();
  const answer = await actor.client.ask(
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
  actor.justNamed = false;
  if (head === 'group' && actor.state === 'lobby' && answer.taken && says(answer.reply, 'waiting'))
    bench.seating.noteWaiting(actor.client);
  session.adrift ||= !judged;
  if (terms.survivalOnly && actor.client.open) return;
  if (!judged) loseTrack();

  session.tests(message.clause());
  await checkBystanders(session, actor, message, answer);
  if (answer.missing) return unanswered(session, actor, message, answer);
  const lost = answer.reply.lines.some(({ skeleton }) => skeleton === session.lore.loss?.skeleton);
  if (solving && (lost || answer.solveOutcome !== 'refused')) return solved(session, actor, message, answer);

  const refused =
    session.refuses(answer, head) || (actor.state === 'waiting' && says(answer.reply, 'waiting'));
  if (!refused && !message.isJunk) loseTrack();
  actor.odd = { message, answers: [answer], due: 1 };
  countAnswers(session, actor);
  if (!refused) throw new Stop(breachOf(message, 'not-refused', findings.notRefused(), [answer]));
  if (solving) refusedPhrase(session, message, answer);
  session.adrift ||=
    !!actor.identity && (head === 'user' || head === 'password') && session.lore.mayHaveLoggedOut(answer);
  await stumble(session, actor);
}

/** Those at a table or in the queue may be told of things at any time. */
async function checkBystanders(
  session: Session,
  sender: Actor,
  message: OddMessage,
  answer: Answer,
): Promise<void> {
  if (answer.closed || !session.refuses(answer)) return;
  for (const other of session.actors.values()) {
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

function unanswered(session: Session, actor: Actor, message: OddMessage, answer: Answer): void {
  const symptom = answer.closed ? 'closed' : 'silent';
  const describe = (what: Message): Message => message.describe(what);
  if (answer.closed && !message.fits) {
    if (message.isTooLong) session.reading('long-message', 'closes', 'message.overflow', describe, answer);
    else session.reading('limit-unit', 'bytes', 'message.limit', describe, answer);
    loseTrack();
  }
  if (answer.closed && (actor.state === 'named' || message.head === 'quit')) loseTrack();
  if (answer.closed || !message.isBlank) {
    // The statement says nothing of bytes that are not text, nor of most commands out of place.
    const inPlace = message.isJunk || (message.head === 'solve' && !!actor.solo);
    const owed = message.fits && message.isText && !message.isBlank && (inPlace || !message.isShort);
    const hint = answer.closed ? hints.closed() : hints.silence();
    const found = { ...breachOf(message, symptom, findings[symptom](), [answer]), hint };
    if (owed) throw new Stop(found);
    session.object({ ...found, symptom: `${symptom}-on-odd-input`, verdict: 'warn' });
  }
  // Only an ignored message that was too long is sure to have left the state as it was.
  if (answer.closed || !(message.isBlank || message.isTooLong) || actor.match) loseTrack();
  actor.odd = { message, answers: [answer], due: 1 };
}

/** Empty unless the command's name is spelt just as the server is known to take it. */
function phraseIn(session: Session, { text }: OddMessage): string {
  const keyword = session.lore.phrasebook.keywordOf('solve');
  return text.startsWith(keyword) ? text.slice(keyword.length) : '';
}

/** A phrase with marks or stray spaces may be refused. One of plain words may not. */
function refusedPhrase(session: Session, message: OddMessage, answer: Answer): void {
  if (message.isTooLong || !/^(?: [a-zñá]+)+$/i.test(phraseIn(session, message))) return;
  if (message.fits)
    throw new Stop({
      ...breachOf(message, 'refused', findings.refused(), [answer]),
      clause: message.clause('solo.solve-wrong'),
    });
  session.reading('limit-unit', 'bytes', 'message.limit', (what) => message.describe(what), answer);
}

function solved(session: Session, actor: Actor, message: OddMessage, answer: Answer): void {
  const { loss } = session.lore;
  const won = session.bench.remote.notebook.endings.isWin(answer);
  const wellFormed = /^ \S/.test(phraseIn(session, message));
  if (!wellFormed || !loss || (won === undefined && answer.solveOutcome !== 'refused')) loseTrack();
  actor.client.endGame();
  actor.odd = { message, answers: [answer], due: answerCount([loss], false) };
  countAnswers(session, actor);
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
    const found = breachOf(message, 'cut', WRONG_WINS, [answer]);
    throw new Stop({ ...found, clause: message.clause('solo.solve-wrong') });
  }
  // The statistics have plain commands to judge them.
  if (actor.identity) actor.identity.career = undefined;
  endSolo(session, actor, { answer, won });
}
