import type { Answer } from '../answer.js';
import type { Client } from '../client.js';
import type { Account } from '../dialect.js';
import type { Habits } from '../remote.js';
import { orSetback, Setback } from '../setback.js';
import type { Trial } from './trial.js';

/**
 * Finds how to register and log in, and throws a Setback at the furthest step where it cannot.
 * A wrong terminator often passes registration and ends up in the password, so only a login proves one.
 */
export async function findAccess(trial: Trial): Promise<'login' | 'registration-only'> {
  const { party, remote } = trial;
  const { dialect, habits } = remote;
  habits.accountsLast = 'always';
  dialect.registerLogsIn = remote.given.registerLogsIn;
  if (dialect.commands.register === null) {
    await party.member();
    return 'login';
  }

  const account = await findRegistration(trial);
  const later = await findLogin(trial, await party.guest(), account);
  await party.leave();
  const alone = await party.guest();
  const own = await party.register(alone);
  const straightAfter = dialect.registerLogsIn ? undefined : await findLogin(trial, alone, own, !!later);
  if (!later) {
    if (straightAfter) dialect.registerLogsIn ??= true;
    return 'login';
  }

  if (straightAfter && !(await plays(trial, alone))) throw later;
  habits.accountsLast = await lifetimeOf(trial, account);
  return dialect.registerLogsIn && habits.accountsLast === 'one-connection' ? 'registration-only' : 'login';
}

/** An account did not work straight after its owner's SALIR. Another has been registered since. */
async function lifetimeOf(trial: Trial, earlier: Account): Promise<Habits['accountsLast']> {
  const { party } = trial;
  const works = async (account: Account): Promise<boolean> => {
    const failure = await findLogin(trial, await party.guest(), account, false);
    await party.leave();
    return !failure;
  };
  await party.leave();
  if (await works(earlier)) return 'once-another-has-come';
  const dropped = await party.guest();
  const account = await party.register(dropped);
  await dropped.hangUp();
  return (await works(account)) ? 'until-quit' : 'one-connection';
}

async function findRegistration(trial: Trial): Promise<Account> {
  const { party, remote } = trial;
  let client = await party.guest();
  let account = remote.accounts.invent();
  const answers: Answer[] = [];
  const registers = async (): Promise<boolean> => {
    if (!client.open) client = await party.guest();
    account = remote.accounts.invent();
    const answer = await client.register(account);
    answers.push(answer);
    if (answer.missing === 'silent') return (await client.user(account.user)).taken;
    if (answer.taken || answer.missing || answer.headline?.prefix?.says === 'err') return answer.taken;
    await party.dismiss(client);
    if (!(await exists(trial, account))) return false;
    remote.vocabulary.addAcceptance(answer.skeleton);
    return true;
  };
  let found = await trial.findSpelling('register', registers);
  if (!found && !remote.given.encoding && remote.dialect.encoding === undefined) {
    // The statement's en dash is one byte on a server that reads Windows-1252.
    remote.dialect.encoding = 'windows-1252';
    found = await trial.findSpelling('register', registers, false);
    if (!found) remote.dialect.encoding = undefined;
  }
  await party.dismiss(client);
  if (!found) throw new Setback('register', answers.slice(0, 1));
  return account;
}

/** Its name is answered otherwise than an unknown one. */
async function exists({ party, remote }: Trial, account: Account): Promise<boolean> {
  const client = await party.guest();
  const unknown = await client.introduce(remote.accounts.invent());
  const known = await client.introduce(account);
  await party.dismiss(client);
  return known.taken && known.skeleton !== unknown.skeleton;
}

/** Returns the Setback, if any, since a failed login is not yet the end. */
async function findLogin(
  trial: Trial,
  client: Client,
  account: Account,
  search = true,
): Promise<Setback | undefined> {
  const wide = trial.wide && search;
  const named: Answer[] = [];
  const verified: Answer[] = [];
  const names = async (): Promise<boolean> => {
    const answer = await client.user(account.user);
    named.push(answer);
    // Words that the reader does not know are a refusal if an unknown name drew them too.
    return answer.taken && !(answer.stance === 'unclear' && answer.skeleton === trial.contact.probe.skeleton);
  };
  const verifies = async (): Promise<boolean> => {
    if (verified.length > 0 && trial.remote.dialect.commands.user !== null) await client.user(account.user);
    const answer = await client.password(account);
    verified.push(answer);
    return answer.taken;
  };
  if (trial.remote.dialect.commands.user !== null && !(await trial.findSpelling('user', names, wide))) {
    return new Setback('user', named.slice(0, 1));
  }
  return (await trial.findSpelling('password', verifies, wide))
    ? undefined
    : new Setback('password', verified.slice(0, 1));
}

async function plays(trial: Trial, client: Client): Promise<boolean> {
  const { party, remote } = trial;
  client.phase = 'lobby';
  const startsSolo = async (): Promise<boolean> =>
    client.open && !((await orSetback(party.soloGame(client))) instanceof Setback);
  const queues = async (): Promise<boolean> => {
    const answer = await party.seating.join(client, true);
    if (answer.missing) party.seating.forget(client);
    return client.phase === 'waiting' && !answer.missing;
  };
  const hasSolo = remote.dialect.commands.solo !== null;
  const hasGroup = remote.dialect.commands.group !== null;
  // A student may have written only one of the two games.
  const works =
    (hasSolo && (await trial.findSpelling('solo', startsSolo))) ||
    (hasGroup &&
      (trial.wide || !hasSolo) &&
      client.open &&
      (await trial.findSpelling('group', queues, true)));
  // Filling the queue needs more players, who must know that they need not log in.
  if (works) remote.dialect.registerLogsIn ??= true;
  return works;
}
