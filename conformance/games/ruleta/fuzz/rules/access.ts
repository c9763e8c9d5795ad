import type { Answer } from '../../../../../protocol/ruleta/client/answer.js';
import { loseTrack } from '../../../../kit/fuzz.js';
import type { RuletaSession } from '../session.js';
import type { Identity, Player } from '../state.js';
import type { Request } from '../syntax.js';

/** A server may lock an account after this many wrong passwords. */
const WRONG_PASSWORDS_ALLOWED = 2;

function enter(player: Player, identity: Identity): void {
  player.client.enter(identity.account);
  player.identity = identity;
  player.named = [];
}

function isFree(session: RuletaSession, identity: Identity, asker: Player): boolean {
  const online = [...session.players.values()].some(
    (player) =>
      player.identity === identity ||
      (player !== asker && session.mayBeIn(player) && player.registered.includes(identity)),
  );
  return !online && !identity.mayBeBarred && identity.wrongPasswords < WRONG_PASSWORDS_ALLOWED;
}

export async function register(session: RuletaSession, player: Player, request: Request): Promise<void> {
  const { dialect, habits } = session.bench.remote;
  if (dialect.commands.register === null) return session.borrowAccount(request.user);
  const identity = session.identity(request.user);
  const { password } = session.identity(request.password).account;
  const answer = await player.client.register({ user: identity.account.user, password });
  const inPlace = player.named.length === 0;
  player.justNamed = false;
  if (!inPlace && answer.missing) loseTrack();
  if (identity.exists) return session.mustRefuse(answer, 'register.duplicate', 'register');
  if (identity.exists === false && inPlace) session.mustAccept(answer, 'register.new', 'register');
  else if (!session.follow(answer)) return;

  if (identity.exists === undefined) identity.career = undefined;
  identity.exists = true;
  identity.hasQuit = false;
  player.registered.push(identity);
  identity.password = request.password;
  // Some faulty servers keep an account from other connections for a while, which ordinary cases charge.
  identity.mayBeBarred ||= habits.accountsLast !== 'always' && habits.accountsLast !== 'until-quit';
  if (dialect.registerLogsIn) enter(player, identity);
}

export async function user(session: RuletaSession, player: Player, request: Request): Promise<void> {
  const identity = session.identity(request.user);
  if (!session.baseline.syntax.has('user')) loseTrack();
  const inPlace = player.named.length === 0;
  const answer = await player.client.user(identity.account.user);
  player.justNamed = false;
  if (!inPlace && answer.missing) loseTrack();
  if (identity.exists === false) return session.mustRefuse(answer, 'login.user', 'user');
  if (identity.exists && inPlace && isFree(session, identity, player))
    session.mustAccept(answer, identity.hasQuit ? 'quit.anytime' : 'login.user', 'user');
  else if (!session.follow(answer)) return;
  session.baseline.accountsOutlastLogins ||= identity.hasQuit;
  player.named.push(identity);
  player.justNamed = true;
}

export async function password(session: RuletaSession, player: Player, request: Request): Promise<void> {
  const oneStep = !session.baseline.syntax.has('user');
  const named = oneStep ? [session.identity(request.user)] : player.named;
  const latest = named.at(-1);
  const sure = oneStep || player.justNamed;
  const owner = (sure ? named.slice(-1) : named).findLast((each) => each.password === request.password);
  const { client } = player;
  const sent = { user: latest?.account.user, password: session.identity(request.password).account.password };
  const answer = await client.ask(client.spell('password', sent), { kind: 'password' });
  player.justNamed = false;

  if (!owner) return wrongPassword(session, answer, named);
  if (sure && owner.exists && isFree(session, owner, player))
    session.mustAccept(answer, owner.hasQuit ? 'quit.anytime' : 'login.password', 'password');
  else if (!session.follow(answer)) return;
  session.baseline.accountsOutlastLogins ||= oneStep && owner.hasQuit;
  enter(player, owner);
}

function wrongPassword(session: RuletaSession, answer: Answer, named: readonly Identity[]): void {
  for (const identity of named) identity.wrongPasswords++;
  if (named.length === 0) session.mustRefuse(answer, 'login.order', 'password');
  else if (answer.missing !== 'closed') session.mustRefuse(answer, 'login.password', 'password');
}

export function loggedOut(
  session: RuletaSession,
  { identity, registered }: Player,
  byQuitting: boolean,
): void {
  const lasting = session.bench.remote.habits.accountsLast === 'always';
  for (const each of lasting ? [] : registered) each.exists = undefined;
  if (!identity) return;
  identity.hasQuit ||= byQuitting;
  identity.mayBeBarred ||= !byQuitting;
  if (!lasting || !session.baseline.accountsOutlastLogins) identity.exists = undefined;
}
