import { type Encoding, encode } from '../../encoding.js';
import { ignoreAvoided } from '../../journal.js';
import type { Answer } from '../client/answer.js';
import type { Client } from '../client/client.js';
import { type Account, fill, JUNK, STATEMENT_COMMANDS } from '../client/dialect.js';
import { type Ability, type Entry, type Habits, lacking, type Profile } from '../client/profile.js';
import { orSetback, Setback } from '../client/setback.js';
import { says } from '../meaning.js';
import { assumeDialect, assumeHabits } from './assume.js';
import { spellingsOf } from './spellings.js';
import type { Trial } from './trial.js';

/** Far enough apart to be read one by one. */
const SWEEP_MS = 50;

/** A refusal that speaks of the account, and not of the command, shows that the command was understood. */
const ABOUT_THE_ACCOUNT = /^(?!.*(?:comando|mensaje|opcion|orden)).*(?:validaci|contrase|password|clave)/;

/** An acceptance with none of these words may be what the server says to anything. */
const ABOUT_LOGGING_IN =
  /reg|alta|cread|usuario|user|cuenta|account|correct|valid|bienven|sesion|log|contrase|password|clave|@/;

/**
 * Finds how to register and log in, and whether that is a way in.
 * A wrong terminator often passes registration and ends up in the password, so only a login proves one.
 */
export async function findLogin(trial: Trial): Promise<boolean> {
  const { party, remote } = trial;
  const account = await findRegistration(trial);
  if (remote.dialect.commands.register === null) {
    const member = await orSetback(party.member());
    if (member instanceof Setback) trial.lack(member.step === 'user' ? 'user' : 'password', member.answers);
    return remote.can('password');
  }
  if (!account) return false;

  let later = await tryLogin(trial, await party.guest(), account);
  for (const step of ['user', 'password'])
    if (later?.step === step && (await onlySoundsRefused(trial, later, account)))
      later = await tryLogin(trial, await party.guest(), account);
  await party.leave();
  const atOnce = remote.given.registerLogsIn ? 'refused' : await loginAtOnce(trial, !!later);
  if (later) {
    const [accountsLast, failure] = await lifetimeOf(trial, account, later);
    assumeHabits(remote, { accountsLast });
    if (failure && atOnce !== 'works') await noteNoLogin(trial, account, failure);
  }
  // A login that is refused only straight after registering is one that is not needed.
  assumeHabits(remote, {
    entry: ({ works: 'login', refused: 'registration', closed: 'reconnect' } as const)[atOnce],
  });
  return remote.can('password') || remote.given.registerLogsIn === true;
}

/** "Ya estás dentro" takes a login, if a wrong name or password draws other words. It learns that. */
async function onlySoundsRefused(
  trial: Trial,
  { step, answers: [answer] }: Setback,
  account: Account,
): Promise<boolean> {
  const { party, remote } = trial;
  if (
    !answer ||
    answer.closed ||
    answer.headline?.prefix?.says === 'err' ||
    !/\bya\b|already/.test(answer.skeleton)
  )
    return false;
  // Its owner's SALIR may have left it logged in.
  if (step === 'user' && /conectad|logu|sesion|uso|dentro|logged/.test(answer.skeleton)) return false;
  await party.leave();
  const stranger = remote.accounts.invent();
  const wrongly = (client: Client): Promise<Answer> =>
    client.logIn(step === 'user' ? stranger : { ...account, password: stranger.password });
  if (!(await tellsApart(trial, answer, wrongly))) return false;
  remote.vocabulary.learn(answer.skeleton, 'accepted');
  return true;
}

/** Where registering and then logging in does not work, finds a route that does. */
export async function findAnotherEntry(trial: Trial): Promise<boolean> {
  const { remote } = trial;
  if (remote.dialect.commands.register === null) return false;
  return findEntry(trial, [
    ...(remote.can('register') ? (['registration'] as const) : []),
    'regardless',
    'none',
  ]);
}

/** A server that cuts the line end off unseen takes a letter where there is none, and so mistakes one name for another. */
export async function losesLastLetter({ party, remote }: Trial): Promise<boolean> {
  const { register, user } = remote.dialect.commands;
  if (!remote.can('register') || register === null || user === null) return false;
  const account = remote.accounts.invent();
  const ask = async (kind: 'register' | 'user', name: string): Promise<Answer> => {
    const client = await party.guest();
    remote.vocabulary.addName(name);
    const answer = await client.ask(client.spell(kind, { ...account, user: name }), { kind, optional: true });
    await party.dismiss(client);
    return answer;
  };
  await party.leave();
  await ask('register', account.user);
  const unknown = await ask('user', `y${account.user.slice(1)}`);
  // The name may or may not have been cut as it was registered.
  for (const twin of [`${account.user}y`, `${account.user.slice(0, -1)}y`]) {
    const { missing, skeleton } = await ask('user', twin);
    if (!missing && skeleton !== unknown.skeleton) return true;
  }
  return false;
}

/** A user who cannot leave may count as still there, and never log in again. */
export async function findClosingQuit(trial: Trial): Promise<void> {
  const { party, remote } = trial;
  const closesOn = async (text?: string): Promise<boolean> => {
    const client = await party.guest();
    await client.quit({ patienceMs: remote.pace.briefMs, linger: true }, text);
    const { open } = client;
    await client.hangUp();
    return !open;
  };
  const before = remote.dialect.commands.quit;
  if (!(await trial.findSpelling('quit', () => closesOn())) || remote.dialect.commands.quit === before)
    return;
  // It may close on anything that it does not know.
  if (await closesOn(JUNK)) trial.spell('quit', before);
}

/** Finds a command that shows whether the server is listening. */
export async function findProbe({ party, remote }: Trial): Promise<void> {
  if (!remote.can('register') || remote.dialect.commands.register === null) return;
  const { missing } = await (await party.guest()).probe({ optional: true });
  if (missing === 'silent') assumeHabits(remote, { probeAccount: remote.accounts.invent() });
}

/** The usual route needs the login to work while another client is in, and one name kept for all spoils that. */
export async function findEntryInCompany(trial: Trial): Promise<void> {
  const { party, remote } = trial;
  const second = await orSetback(party.member('fresh').then(() => party.member('fresh')));
  if (!(second instanceof Setback)) {
    assumeHabits(remote, { greetsAlways: !second.greeting?.missing });
    return;
  }
  if (second.answers.some(({ stance }) => stance === 'refused')) await findEntry(trial, ['regardless']);
}

/** No route has led to a game. Where no account can be made, a ready-made one still might. */
export function withNoEntry(profile: Profile): Profile {
  const { register, password } = profile.lacks;
  const hasAccounts = profile.dialect.commands.register === null;
  const lack = hasAccounts ? password : (register ?? password);
  if (!lack) return profile;
  const closed: Ability[] = lack === register ? ['store', 'enter'] : ['enter'];
  const why = lack === register || hasAccounts ? 'key' : lack.why;
  return closed.reduce((rest, ability) => lacking(rest, ability, { ...lack, why }), profile);
}

/** Keeps the first of these routes by which a new client can play. */
async function findEntry(trial: Trial, routes: readonly Entry[]): Promise<boolean> {
  const { party, remote } = trial;
  const before = remote.habits.entry;
  for (const [at, entry] of routes.entries()) {
    assumeHabits(remote, { entry });
    const client = await orSetback(party.member('fresh')).catch(ignoreAvoided);
    if (client && !(client instanceof Setback) && (await plays(trial, client, trial.wide && at === 0)))
      return true;
    await party.leave();
  }
  assumeHabits(remote, { entry: before });
  return false;
}

/** A student may have written only one of the two games. */
async function plays(trial: Trial, first: Client, wide: boolean): Promise<boolean> {
  const { party, remote } = trial;
  let client = first;
  // A server may close on a spelling that it does not know.
  const isIn = async (): Promise<boolean> => {
    const next = client.open ? client : await orSetback(party.member('fresh'));
    if (!(next instanceof Setback)) client = next;
    return client.open;
  };
  // A name such as INICIAR-PARTIDA may turn out to be the group game's.
  let queuedBy: string | undefined;
  const startsSolo = async (): Promise<boolean> => {
    if (queuedBy || !(await isIn())) return false;
    const game = await orSetback(party.soloGame(client));
    if (!(game instanceof Setback)) return true;
    queuedBy = game.answers.find(({ reply }) => says(reply, 'waiting'))?.sent;
    return false;
  };
  const queues = async (): Promise<boolean> => {
    if (!(await isIn())) return false;
    const answer = await party.seating.join(client, true);
    if (says(answer.reply, 'waiting') || client.phase === 'table') return true;
    party.seating.forget(client);
    client.phase = 'lobby';
    return false;
  };
  if (remote.can('solo') && (await trial.findSpelling('solo', startsSolo, wide))) return true;
  if (queuedBy) party.seating.noteWaiting(client);
  return !!queuedBy || (remote.can('queue') && (await trial.findSpelling('group', queues, wide)));
}

/** On the connection that has just registered. */
async function loginAtOnce(trial: Trial, search: boolean): Promise<'works' | 'refused' | 'closed'> {
  const client = await trial.party.guest();
  const account = trial.remote.accounts.invent();
  await client.register(account);
  const failure = await tryLogin(trial, client, account, search);
  await trial.party.dismiss(client);
  return !failure ? 'works' : failure.answers[0]?.missing === 'closed' ? 'closed' : 'refused';
}

/** An account did not work straight after its owner's SALIR. Another has been registered since. */
async function lifetimeOf(
  trial: Trial,
  earlier: Account,
  first: Setback,
): Promise<[Habits['accountsLast'], Setback | undefined]> {
  const { party, remote } = trial;
  let failure: Setback | undefined;
  // A name that is known now, and was not then, has lasted whatever becomes of its password.
  const lasts = async (account: Account): Promise<boolean> => {
    failure = await tryLogin(trial, await party.guest(), account, false);
    await party.leave();
    return !failure || (first.step === 'user' && failure.step === 'password');
  };
  if (await lasts(earlier)) return ['once-another-has-come', failure];
  const dropped = await party.guest();
  const account = remote.accounts.invent();
  await dropped.register(account);
  await dropped.hangUp();
  if (await lasts(account)) return ['until-quit', failure];
  return ['one-connection', first];
}

/** A name that can be registered again was never stored, whatever the login then does. */
async function noteNoLogin(trial: Trial, account: Account, { step, answers }: Setback): Promise<void> {
  if (step === 'password') {
    if (trial.remote.habits.accountsLast === 'one-connection')
      assumeHabits(trial.remote, { accountsLast: 'always' });
    return trial.lack('password', answers);
  }
  const client = await trial.party.guest();
  const again = await client.register(account);
  await trial.party.dismiss(client);
  trial.lack(again.taken ? 'store' : 'user', answers);
}

async function findRegistration(trial: Trial): Promise<Account | undefined> {
  const { party, remote } = trial;
  let client = await party.guest();
  let account = remote.accounts.invent();
  const answers: Answer[] = [];
  let isDeaf = false;
  const registers = async (): Promise<boolean> => {
    if (isDeaf) return false;
    if (!client.open) client = await party.guest();
    account = remote.accounts.invent();
    const answer = await client.register(account);
    answers.push(answer);
    if (answer.missing === 'silent') {
      const named = await client.user(account.user);
      isDeaf =
        answers.length === 1 && named.missing === 'silent' && (await ignoresEverySpelling(trial, client));
      return named.taken;
    }
    const soundsLikeJunk = answer.stance === 'unclear' && answer.skeleton === trial.contact.probe.skeleton;
    if (soundsLikeJunk) return false;
    const isStored = async (): Promise<boolean> => {
      await party.dismiss(client);
      return exists(trial, account);
    };
    if (answer.taken) return isUnderstood(trial, answer, isStored);
    if (answer.missing || answer.headline?.prefix?.says === 'err') return false;
    if (!(await isStored())) return false;
    remote.vocabulary.learn(answer.skeleton, 'accepted');
    return true;
  };
  let found = await trial.findSpelling('register', registers);
  if (!found && remote.encoding === undefined && remote.dialect.commands.register !== null) {
    // The statement's en dash is one byte on a server that reads Windows-1252.
    assumeDialect(remote, { encoding: 'windows-1252' });
    found = await trial.findSpelling('register', registers, false);
    if (!found) assumeDialect(remote, { encoding: undefined });
  }
  await party.dismiss(client);
  if (!found) trial.lack('register', answers.slice(0, 1));
  return found ? account : undefined;
}

/** Sends them all with one wait at the end, where a wait for each would take a minute. */
async function ignoresEverySpelling(
  { party, remote, contact, wide }: Trial,
  client: Client,
): Promise<boolean> {
  const account = remote.accounts.invent();
  const heardBefore = client.history.length;
  const isDeaf = (): boolean =>
    client.history.slice(heardBefore).every(({ missing }) => missing === 'silent');
  for (const template of spellingsOf('register', remote, contact.greeting.reply.text, wide)) {
    const text = fill(template, account);
    const encodings: Encoding[] = /\P{ASCII}/u.test(text) ? ['utf-8', 'windows-1252'] : ['utf-8'];
    for (const encoding of encodings)
      if (isDeaf())
        await client.ask(text, { kind: 'register', patienceMs: SWEEP_MS }, encode(text, encoding));
  }
  if (isDeaf()) await client.user(account.user);
  if (isDeaf()) return true;
  // Whichever spelling was heard may have logged it in.
  await party.dismiss(client);
  return false;
}

/** An acceptance in vague words counts if the command has an effect, or if junk is not accepted in the same words. */
async function isUnderstood(
  trial: Trial,
  answer: Answer,
  hasEffect: () => Promise<boolean>,
): Promise<boolean> {
  if (ABOUT_LOGGING_IN.test(answer.skeleton)) return true;
  return (await hasEffect()) || !(await trial.saysThatToJunk(answer));
}

/** The same step of a login, taken wrongly on another connection, is answered otherwise. */
async function tellsApart(
  { party }: Trial,
  right: Answer,
  wrongly: (client: Client) => Promise<Answer>,
): Promise<boolean> {
  const client = await party.guest();
  const wrong = await wrongly(client);
  await party.dismiss(client);
  return wrong.skeleton !== right.skeleton || wrong.stance !== right.stance;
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
async function tryLogin(
  trial: Trial,
  client: Client,
  account: Account,
  search = true,
): Promise<Setback | undefined> {
  const { remote } = trial;
  const failure = await tryLoginSteps(trial, client, account, search);
  const { user, password } = remote.dialect.commands;
  if (!failure || !search || !client.open || user !== null || remote.given.commands?.user === null)
    return failure;

  // The edition's login is one step, and this server may have the original statement's two.
  trial.spell('user', STATEMENT_COMMANDS.user);
  trial.spell('password', STATEMENT_COMMANDS.password);
  if (!(await tryLoginSteps(trial, client, account, search))) return undefined;
  trial.spell('user', user);
  trial.spell('password', password);
  return failure;
}

async function tryLoginSteps(
  trial: Trial,
  client: Client,
  account: Account,
  search: boolean,
): Promise<Setback | undefined> {
  const wide = trial.wide && search;
  const hasName = trial.remote.dialect.commands.user !== null;
  const stranger = trial.remote.accounts.invent();
  const named: Answer[] = [];
  const verified: Answer[] = [];
  const names = async (): Promise<boolean> => {
    const answer = await client.user(account.user);
    named.push(answer);
    // Words that the reader does not know are a refusal if an unknown name drew them too.
    if (!answer.taken || (answer.stance === 'unclear' && answer.skeleton === trial.contact.probe.skeleton))
      return false;
    return isUnderstood(trial, answer, () => tellsApart(trial, answer, (other) => other.user(stranger.user)));
  };
  const verifies = async (): Promise<boolean> => {
    if (ABOUT_THE_ACCOUNT.test(verified[0]?.skeleton ?? '')) return false;
    if (verified.length > 0 && hasName) await client.user(account.user);
    const answer = await client.password(account);
    verified.push(answer);
    const wrongly = (other: Client): Promise<Answer> =>
      other.logIn({ ...account, password: stranger.password });
    if (answer.taken && (await isUnderstood(trial, answer, () => tellsApart(trial, answer, wrongly))))
      return true;
    client.account = undefined;
    client.phase = hasName ? 'named' : 'guest';
    return false;
  };
  if (hasName && !(await trial.findSpelling('user', names, wide)))
    return new Setback('user', named.slice(0, 1));
  return (await trial.findSpelling('password', verifies, wide))
    ? undefined
    : new Setback('password', verified.slice(0, 1));
}
