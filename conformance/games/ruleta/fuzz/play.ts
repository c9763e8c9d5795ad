import { setTimeout as sleep } from 'node:timers/promises';
import { WRONG_PHRASE } from '../../../../protocol/ruleta/client/client.js';
import { ACTS, bytesOf, expand, piecesOf, SEAMS, type Step, textOf } from '../../../engine/fuzz/script.js';
import { findings } from '../findings.js';
import { type Breach, breach, breachTexts, loseTrack, Stop } from './breach.js';
import { Actor } from './model.js';
import { OddMessage } from './odd-message.js';
import type { Order } from './orders.js';
import { depart, disconnect, obey } from './rules/commands.js';
import { countAnswers, mustKeepServing, sendOdd } from './rules/odd.js';
import { sendSeamed } from './rules/seams.js';
import type { Move, Session } from './session.js';

/** What a server that is a message ahead or behind would show. */
const OUT_OF_STEP = ['silent', 'closed', 'refused', 'no-game'];

/** What to do in one session. It may choose each step by what the model says by then. */
export type Plan = (session: Session) => Promise<void>;

export function following(steps: readonly Step[]): Plan {
  return async (session) => {
    for (const step of steps) await play(session, step);
  };
}

function meaningOf(session: Session, actor: Actor | undefined, symbol: string): string {
  const { remote } = session.bench;
  if (symbol === 'phrase') {
    const phrase = (actor?.solo?.game ?? actor?.match?.table)?.recall()?.phrase;
    return phrase === undefined ? WRONG_PHRASE : remote.notebook.phraseForms.write(phrase);
  }
  const { account } = session.identity(Number(symbol.replace(/\D/g, '')));
  return symbol.startsWith('pass') ? account.password : account.user;
}

function oddMessageOf(session: Session, actor: Actor | undefined, notation: string): OddMessage {
  const expanded = (text: string): string => expand(text, (symbol) => meaningOf(session, actor, symbol));
  const text = expanded(notation);
  const bare = expanded(textOf(piecesOf(notation).filter(({ kind }) => kind !== 'fill')));
  return new OddMessage(
    text,
    session.lore.phrasebook.headOf(text),
    Buffer.byteLength(bare),
    session.bench.remote,
  );
}

/** Plays one step against the server and the model. It throws `Stop` where they part. */
export async function play(session: Session, step: Step): Promise<void> {
  const { bench, lore, terms } = session;
  const { who, text } = step;
  if (bench.run.signal.aborted) loseTrack();
  await catchUp(session);

  const known = session.actors.get(who);
  const leaves = text === ACTS.close || text === ACTS.reset;
  const order = lore.phrasebook.read(text);
  const seamed = Object.values(SEAMS).some((seam) => text.includes(seam));
  const odd =
    order || leaves || seamed || text === ACTS.connect ? undefined : oddMessageOf(session, known, text);
  const command = leaves ? 'disconnect' : (order?.command ?? odd?.head ?? 'unknown');
  const connection = known ? bench.clients.indexOf(known.client) : bench.clients.length;
  const move: Move = { ...step, state: known?.state ?? 'guest', command, odd, connection };
  if (terms.avoids(move) || (odd && !odd.canBeFramed)) return;

  session.moves.push(move);
  const actor = known ?? new Actor(who, await bench.guest());
  session.actors.set(who, actor);
  const previous = actor.odd;
  actor.odd = undefined;
  // Whether a message that is refused counts as an attempt is open.
  if (actor.solo && order?.command !== 'solve') actor.solo.attempts.most++;
  if (leaves) await disconnect(session, actor, text === ACTS.reset);
  else if (order) await obeyAfter(session, actor, order, previous);
  else if (odd) await sendOdd(session, actor, odd, text);
  else if (seamed) {
    const encode = (part: string): Buffer =>
      bytesOf(oddMessageOf(session, actor, part).text, bench.remote.encoding ?? 'utf-8');
    await sendSeamed(session, actor, text, encode);
  }
}

/** A command that goes wrong straight after an odd message is put down to that message. */
async function obeyAfter(session: Session, actor: Actor, order: Order, odd: Actor['odd']): Promise<void> {
  try {
    await obey(session, actor, order);
  } catch (error) {
    const origin = error instanceof Stop ? error.breach : undefined;
    if (!origin || !odd || session.terms.overlooks(origin)) throw error;
    if (odd.message.isShort && !OUT_OF_STEP.includes(origin.symptom)) throw error;
    const derailed: Breach = {
      clause: odd.message.clause(),
      symptom: 'derailed',
      message: odd.message.describe(breachTexts.derailed({ message: origin.message })),
      evidence: [...odd.answers, ...origin.evidence],
      origin,
    };
    throw new Stop(derailed);
  }
}

/** Takes in what has come since the last step. A careful session first gives it time to come. */
export async function catchUp(session: Session): Promise<void> {
  const { careful, remote } = session.bench;
  const last = session.moves.at(-1);
  const onlyLoggingIn =
    last &&
    !last.odd &&
    ['register', 'user', 'password'].includes(last.command) &&
    !session.actors.get(last.who)?.match;
  if (careful && last && !onlyLoggingIn) await sleep(remote.pace.quietMs);
  for (const actor of session.actors.values()) {
    const late = actor.client.catchUp();
    actor.odd?.answers.push(late);
    countAnswers(session, actor);
    if (actor.client.open) continue;
    mustKeepServing(actor);
    // A server may close after a refusal or a game, but not because of what someone else did.
    if (!actor.solo && !actor.match && actor.state !== 'waiting') depart(session, actor, false);
    else if (session.moves.at(-1)?.who === actor.who) loseTrack();
    else breach(actor.match?.turnRule ?? 'concurrency.isolation', 'closed', findings.closed(), late);
  }
}
