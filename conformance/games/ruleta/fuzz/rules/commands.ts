import type { Answer } from '../../../../../protocol/ruleta/client/answer.js';
import { WRONG_PHRASE } from '../../../../../protocol/ruleta/client/client.js';
import { says } from '../../../../../protocol/ruleta/meaning.js';
import { defineTexts } from '../../../../../text/messages.js';
import { findings } from '../../findings.js';
import { type Breach, loseTrack, Stop } from '../breach.js';
import type { Actor } from '../model.js';
import type { Order } from '../orders.js';
import type { Session } from '../session.js';
import { loggedOut, password, register, user } from './access.js';
import { join } from './queue.js';
import { soloLetter, soloSolve, startSolo } from './solo.js';
import { leaveTable, stumble, tableLetter, tableSolve } from './table.js';

const texts = defineTexts('ruleta.fuzz.command', {
  goesOn: {
    en: 'A move was taken after the end of the game.',
    es: 'Se aceptó una jugada con la partida ya terminada.',
  },
});

const ACCESS = { register, user, password };

/** Sends a well-formed command, and holds the answer to the rule for the client's state. */
export async function obey(session: Session, actor: Actor, order: Order): Promise<void> {
  const { command } = order;
  const { identity, solo, match, state } = actor;
  if (command === 'quit') return quit(session, actor);
  // Logging in with the account just registered is known to work, whatever registering does.
  const own = actor.registered.at(-1)?.number;
  const logsIn =
    (command === 'user' && order.user === own) || (command === 'password' && order.password === own);
  session.adrift ||= session.mayBeIn(actor) && !logsIn;
  if (command === 'register' || command === 'user' || command === 'password')
    return identity ? outOfPlace(session, actor, order) : ACCESS[command](session, actor, order);
  if (!session.lore.phrasebook.has(command)) loseTrack();
  if (!identity) return needsLogin(session, actor, order);
  if (command === 'solo' || command === 'group')
    return state === 'lobby'
      ? (command === 'solo' ? startSolo : join)(session, actor)
      : outOfPlace(session, actor, order);
  if (solo) return (command === 'solve' ? soloSolve : soloLetter)(session, actor, solo, order);
  if (match) return (command === 'solve' ? tableSolve : tableLetter)(session, actor, match, order);

  const answer = await send(session, actor, order);
  // Telling a waiting player that the table is not full yet turns the move down.
  if (state === 'waiting' && says(answer.reply, 'waiting') && !answer.played) return;
  const { ended } = actor;
  if (state === 'lobby' && ended && !answer.missing && !session.refuses(answer, command)) {
    const origin: Breach = {
      clause: 'solo.no-game',
      symptom: 'not-refused',
      message: findings.notRefused(),
      evidence: [answer],
    };
    if (!session.terms.overlooks(origin))
      throw new Stop({ ...origin, clause: ended, symptom: 'goes-on', message: texts.goesOn(), origin });
  }
  session.mustRefuse(answer, 'solo.no-game', command);
}

/** For a command that is not expected to take effect. */
async function send(
  session: Session,
  { client }: Actor,
  order: Order,
  kind: string = order.command,
): Promise<Answer> {
  const { seating } = session.bench;
  if (order.command === 'group') await seating.holdQueue();
  const blanks = {
    user: order.user ? session.identity(order.user).account.user : client.userName,
    password: session.identity(order.password).account.password,
    letter: client.cased(order.letter),
    phrase: WRONG_PHRASE,
  };
  const text = order.command === 'group' ? seating.request(client) : client.spell(order.command, blanks);
  const answer = await client.ask(text, { kind, optional: kind === 'out-of-place' });
  const queued = order.command === 'group' && answer.taken && says(answer.reply, 'waiting');
  if (queued && client.phase !== 'waiting') seating.noteWaiting(client);
  return answer;
}

async function needsLogin(session: Session, actor: Actor, order: Order): Promise<void> {
  const answer = await send(session, actor, order);
  actor.justNamed = false;
  if (actor.named.length > 0 && answer.missing === 'closed') return;
  session.mustRefuse(answer, 'login.required', order.command);
}

/** The statement says nothing of these. One that is refused must leave things as they were. */
async function outOfPlace(session: Session, actor: Actor, order: Order): Promise<void> {
  const { command } = order;
  const answer = await send(session, actor, order, 'out-of-place');
  const stillWaits = actor.state === 'waiting' && command === 'group' && says(answer.reply, 'waiting');
  if (answer.missing || answer.opening?.cells.length || (answer.stance !== 'refused' && !stillWaits))
    loseTrack();
  session.adrift ||= (command === 'user' || command === 'password') && session.lore.mayHaveLoggedOut(answer);
  await stumble(session, actor);
}

async function quit(session: Session, actor: Actor): Promise<void> {
  const { client, match } = actor;
  const answer = match ? await leaveTable(session, actor, match) : await client.quit({ optional: true });
  const stays = answer.stance === 'refused' && !answer.closed;
  session.require(!stays, 'quit.anytime', 'refused', findings.refused(), answer);
  await client.hangUp();
  depart(session, actor, true);
}

export async function disconnect(session: Session, actor: Actor, abruptly: boolean): Promise<void> {
  const { client, match } = actor;
  if (abruptly) client.reset();
  else await client.hangUp();
  if (match) {
    match.table.unseat(client);
    match.turns.remove(actor);
  }
  // The statement speaks only of SALIR, and nothing tells when the server has noticed a reset.
  session.adrift ||= !!match || (abruptly && actor.state === 'waiting');
  depart(session, actor, false);
}

export function depart(session: Session, actor: Actor, byQuitting: boolean): void {
  session.leftTheQueue ||= actor.state === 'waiting';
  // Whether an abandoned game is a loss is open.
  if (actor.solo && actor.identity) Object.assign(actor.identity, { hasPlayed: true, career: undefined });
  loggedOut(session, actor, byQuitting);
  session.actors.delete(actor.who);
}
