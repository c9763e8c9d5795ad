import type { Answer } from '../../../../../protocol/ruleta/client/answer.js';
import { loseTrack } from '../breach.js';
import type { Actor, Identity } from '../model.js';
import type { Order } from '../orders.js';
import type { Session } from '../session.js';

/** A server may lock an account after this many wrong passwords. */
const WRONG_PASSWORDS_ALLOWED = 2;

function enter(actor: Actor, identity: Identity): void {
  actor.client.enter(identity.account);
  actor.identity = identity;
  actor.named = [];
}

function isFree(session: Session, identity: Identity, asker: Actor): boolean {
  const online = [...session.actors.values()].some(
    (actor) =>
      actor.identity === identity ||
      (actor !== asker && session.mayBeIn(actor) && actor.registered.includes(identity)),
  );
  return !online && !identity.mayBeBarred && identity.wrongPasswords < WRONG_PASSWORDS_ALLOWED;
}

export async function register(session: Session, actor: Actor, order: Order): Promise<void> {
  const { dialect, habits } = session.bench.remote;
  if (dialect.commands.register === null) return session.borrowAccount(order.user);
  const identity = session.identity(order.user);
  const { password } = session.identity(order.password).account;
  const answer = await actor.client.register({ user: identity.account.user, password });
  const inPlace = actor.named.length === 0;
  actor.justNamed = false;
  if (!inPlace && answer.missing) loseTrack();
  if (identity.exists) return session.mustRefuse(answer, 'register.duplicate', 'register');
  if (identity.exists === false && inPlace) session.mustAccept(answer, 'register.new', 'register');
  else if (!session.follow(answer)) return;

  if (identity.exists === undefined) identity.career = undefined;
  identity.exists = true;
  identity.hasQuit = false;
  actor.registered.push(identity);
  identity.password = order.password;
  // Some faulty servers keep an account from other connections for a while, which ordinary cases charge.
  identity.mayBeBarred ||= habits.accountsLast !== 'always' && habits.accountsLast !== 'until-quit';
  if (dialect.registerLogsIn) enter(actor, identity);
}

export async function user(session: Session, actor: Actor, order: Order): Promise<void> {
  const identity = session.identity(order.user);
  if (!session.lore.phrasebook.has('user')) loseTrack();
  const inPlace = actor.named.length === 0;
  const answer = await actor.client.user(identity.account.user);
  actor.justNamed = false;
  if (!inPlace && answer.missing) loseTrack();
  if (identity.exists === false) return session.mustRefuse(answer, 'login.user', 'user');
  if (identity.exists && inPlace && isFree(session, identity, actor))
    session.mustAccept(answer, identity.hasQuit ? 'quit.anytime' : 'login.user', 'user');
  else if (!session.follow(answer)) return;
  session.lore.accountsOutlastLogins ||= identity.hasQuit;
  actor.named.push(identity);
  actor.justNamed = true;
}

export async function password(session: Session, actor: Actor, order: Order): Promise<void> {
  const oneStep = !session.lore.phrasebook.has('user');
  const named = oneStep ? [session.identity(order.user)] : actor.named;
  const latest = named.at(-1);
  const sure = oneStep || actor.justNamed;
  const owner = (sure ? named.slice(-1) : named).findLast((each) => each.password === order.password);
  const { client } = actor;
  const sent = { user: latest?.account.user, password: session.identity(order.password).account.password };
  const answer = await client.ask(client.spell('password', sent), { kind: 'password' });
  actor.justNamed = false;

  if (!owner) return wrongPassword(session, answer, named);
  if (sure && owner.exists && isFree(session, owner, actor))
    session.mustAccept(answer, owner.hasQuit ? 'quit.anytime' : 'login.password', 'password');
  else if (!session.follow(answer)) return;
  session.lore.accountsOutlastLogins ||= oneStep && owner.hasQuit;
  enter(actor, owner);
}

function wrongPassword(session: Session, answer: Answer, named: readonly Identity[]): void {
  for (const identity of named) identity.wrongPasswords++;
  if (named.length === 0) session.mustRefuse(answer, 'login.order', 'password');
  else if (answer.missing !== 'closed') session.mustRefuse(answer, 'login.password', 'password');
}

export function loggedOut(session: Session, { identity, registered }: Actor, byQuitting: boolean): void {
  const lasting = session.bench.remote.habits.accountsLast === 'always';
  for (const each of lasting ? [] : registered) each.exists = undefined;
  if (!identity) return;
  identity.hasQuit ||= byQuitting;
  identity.mayBeBarred ||= !byQuitting;
  if (!lasting || !session.lore.accountsOutlastLogins) identity.exists = undefined;
}
