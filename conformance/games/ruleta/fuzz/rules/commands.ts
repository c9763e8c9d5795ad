import type { Answer } from '../../../../../protocol/ruleta/client/answer.js';
import { WRONG_PHRASE } from '../../../../../protocol/ruleta/client/client.js';
import { says } from '../../../../../protocol/ruleta/meaning.js';
import { defineTexts } from '../../../../kit/engine.js';
import { loseTrack, Stop } from '../../../../kit/fuzz.js';
import { findings } from '../../findings.js';
import type { Fault } from '../fault.js';
import type { RuletaSession } from '../session.js';
import type { Player } from '../state.js';
import type { Request } from '../syntax.js';
import { loggedOut, password, register, user } from './access.js';
import { join } from './queue.js';
import { soloLetter, soloSolve, startSolo } from './solo.js';
import { follow, leaveTable, noteNoMove, tableLetter, tableSolve } from './table.js';

const texts = defineTexts('ruleta.fuzz.command', {
  goesOn: {
    en: 'A move was taken after the end of the game.',
    es: 'Se aceptó una jugada con la partida ya terminada.',
  },
});

const ACCESS = { register, user, password };

/** Sends a well-formed command, and holds the answer to the rule for the client's state. */
export async function sendCommand(session: RuletaSession, player: Player, request: Request): Promise<void> {
  const { command } = request;
  const { identity, solo, match, state } = player;
  if (command === 'quit') return quit(session, player);
  // Logging in with the account just registered is known to work, whatever registering does.
  const own = player.registered.at(-1)?.number;
  const logsIn =
    (command === 'user' && request.user === own) || (command === 'password' && request.password === own);
  session.adrift ||= session.mayBeIn(player) && !logsIn;
  if (command === 'register' || command === 'user' || command === 'password')
    return identity ? outOfPlace(session, player, request) : ACCESS[command](session, player, request);
  if (!session.baseline.syntax.has(command)) loseTrack();
  if (!identity) return needsLogin(session, player, request);
  if (command === 'solo' || command === 'group')
    return state === 'lobby'
      ? (command === 'solo' ? startSolo : join)(session, player)
      : outOfPlace(session, player, request);
  if (solo) return (command === 'solve' ? soloSolve : soloLetter)(session, player, solo, request);
  if (match) return (command === 'solve' ? tableSolve : tableLetter)(session, player, match, request);

  const answer = await send(session, player, request);
  // Telling a waiting player that the table is not full yet turns the move down.
  if (state === 'waiting' && says(answer.reply, 'waiting') && !answer.played) return;
  const { ended } = player;
  if (state === 'lobby' && ended && !answer.missing && !session.refuses(answer, command)) {
    const origin: Fault = {
      clause: 'solo.no-game',
      symptom: 'not-refused',
      message: findings.notRefused(),
      evidence: [answer],
    };
    if (!session.guide.overlooks(origin))
      throw new Stop({ ...origin, clause: ended, symptom: 'goes-on', message: texts.goesOn(), origin });
  }
  session.mustRefuse(answer, 'solo.no-game', command);
}

/** For a command that is not expected to take effect. */
async function send(
  session: RuletaSession,
  { client }: Player,
  request: Request,
  kind: string = request.command,
): Promise<Answer> {
  const { seating } = session.bench;
  if (request.command === 'group') await seating.holdQueue();
  const blanks = {
    user: request.user ? session.identity(request.user).account.user : client.userName,
    password: session.identity(request.password).account.password,
    letter: client.cased(request.letter),
    phrase: WRONG_PHRASE,
  };
  const text = request.command === 'group' ? seating.request(client) : client.spell(request.command, blanks);
  const answer = await client.ask(text, { kind, optional: kind === 'out-of-place' });
  const queued = request.command === 'group' && answer.taken && says(answer.reply, 'waiting');
  if (queued && client.phase !== 'waiting') seating.noteWaiting(client);
  return answer;
}

async function needsLogin(session: RuletaSession, player: Player, request: Request): Promise<void> {
  const answer = await send(session, player, request);
  player.justNamed = false;
  if (player.named.length > 0 && answer.missing === 'closed') return;
  session.mustRefuse(answer, 'login.required', request.command);
}

/** The statement says nothing of these. One that is refused must leave things as they were. */
async function outOfPlace(session: RuletaSession, player: Player, request: Request): Promise<void> {
  const { command } = request;
  const answer = await send(session, player, request, 'out-of-place');
  const stillWaits = player.state === 'waiting' && command === 'group' && says(answer.reply, 'waiting');
  if (answer.missing || answer.opening?.cells.length || (answer.stance !== 'refused' && !stillWaits))
    loseTrack();
  session.adrift ||=
    (command === 'user' || command === 'password') && session.baseline.mayHaveLoggedOut(answer);
  await noteNoMove(session, player);
}

async function quit(session: RuletaSession, player: Player): Promise<void> {
  const { client, match } = player;
  const answer = match ? await leaveTable(session, player, match) : await client.quit({ optional: true });
  const stays = answer.stance === 'refused' && !answer.closed;
  session.require(!stays, 'quit.anytime', 'refused', findings.refused(), answer);
  await client.hangUp();
  depart(session, player, true);
}

export async function disconnect(session: RuletaSession, player: Player, abruptly: boolean): Promise<void> {
  const { client, match } = player;
  if (abruptly) client.reset();
  else await client.hangUp();
  if (match) {
    match.table.unseat(client);
    follow(session, match, player, { kind: 'leave' });
  }
  // The statement speaks only of SALIR, and nothing tells when the server has noticed a reset.
  session.adrift ||= !!match || (abruptly && player.state === 'waiting');
  depart(session, player, false);
}

export function depart(session: RuletaSession, player: Player, byQuitting: boolean): void {
  session.leftTheQueue ||= player.state === 'waiting';
  // Whether an abandoned game is a loss is open.
  if (player.solo && player.identity) Object.assign(player.identity, { hasPlayed: true, career: undefined });
  loggedOut(session, player, byQuitting);
  session.players.delete(player.who);
}
