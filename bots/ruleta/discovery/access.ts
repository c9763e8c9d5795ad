import type { Answer } from '../answer.js';
import type { Client } from '../client.js';
import type { Account } from '../dialect.js';
import { Setback } from '../setback.js';
import type { Trial } from './trial.js';

/**
 * Finds how to register and log in, and throws a Setback at the furthest step where it cannot.
 * A wrong terminator often passes registration and ends up in the password, so only a login proves one.
 */
export async function findAccess(trial: Trial): Promise<void> {
  const { party, remote } = trial;
  const { dialect, habits } = remote;
  if (dialect.commands.register === null) return party.dismiss(await party.member());

  const account = await findRegistration(trial);
  const later = await findLogin(trial, await party.guest(), account);
  const alone = await party.guest();
  const own = await party.register(alone);
  const straightAfter = dialect.registerLogsIn
    ? undefined
    : await findLogin(trial, alone, own, later instanceof Setback);
  if (straightAfter instanceof Setback && !(later instanceof Setback)) dialect.registerLogsIn ??= true;
  habits.accountsLast = 'always';
  if (!(later instanceof Setback)) return party.dismiss(alone);

  if (straightAfter instanceof Setback) {
    if (!(await plays(trial, alone))) throw later;
    dialect.registerLogsIn ??= true;
  }
  habits.accountsLast = 'one-connection';
  await alone.hangUp();
  const returning = await party.guest();
  if ((await returning.logIn(own)).taken) habits.accountsLast = 'until-quit';
  await party.dismiss(returning);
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
    return answer.taken || (answer.missing === 'silent' && (await client.user(account.user)).taken);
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
    return answer.taken;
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
  return trial.findSpelling('solo', async () => client.open && !!(await client.startSolo()).opening);
}
