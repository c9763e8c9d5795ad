import { setTimeout as sleep } from 'node:timers/promises';
import { Avoided } from '../../journal.js';
import type { WireEvent } from '../../transcript.js';
import type { Client } from './client.js';
import { Party } from './party.js';
import type { Remote } from './remote.js';
import { orSetback, Setback } from './setback.js';

/** A server that is only busy, or short of CPU, comes back. */
const TRIES_BEFORE_HUNG = 3;

/** `full` turns newcomers away although the bench holds no connection. */
export type Health = 'alive' | 'died' | 'hung' | 'full';

/**
 * Asks on a new connection. Call it when the bench has no other open.
 * `logsIn` also tries a login, on a server where that has worked before. `log` takes the transcript.
 */
export async function healthOf(remote: Remote, logsIn: boolean, log: WireEvent[] = []): Promise<Health> {
  let first = await probe(remote, logsIn, log);
  if (first === 'full' && remote.parked.size > 0) {
    await remote.unpark();
    first = await probe(remote, logsIn, log);
  }
  if (first === 'hung' && remote.journal.ranOutOfPlaces(remote.figures.ceiling)) return 'full';
  for (let tries = 1; first === 'hung' && tries < (remote.journal.hasHung ? 1 : TRIES_BEFORE_HUNG); tries++)
    first = await probe(remote, logsIn, log);
  if (first === 'alive' || first === 'hung') return first;
  // Places are freed, and a dying process closes its listener, a moment after the sockets.
  await sleep(first === 'full' ? remote.pace.briefMs : 0);
  const second = await probe(remote, logsIn, log);
  // A hung server that still accepts connections fills up with those that it ignores.
  return second === 'full' && remote.journal.ignoresItsClients ? 'hung' : second;
}

async function probe(remote: Remote, logsIn: boolean, log: WireEvent[]): Promise<Health> {
  const party = new Party(remote);
  const patienceMs = remote.pace.timeoutMs;
  try {
    const client = await party.stranger();
    const { dialect, habits, pace } = remote;
    const greeting = dialect.greets
      ? await client.hear({ kind: 'greeting', patienceMs: habits.greetsAlways ? patienceMs : pace.briefMs })
      : undefined;
    // A server may leave out its greeting and still serve.
    const isWaitedOut = !!greeting && habits.greetsAlways;
    let answer = greeting;
    if (!answer || answer.missing === 'silent' || (answer.missing && !isWaitedOut))
      answer = await client.probe({ patienceMs: isWaitedOut ? pace.briefMs : patienceMs });

    // Until discovery has chosen the probe, the silence may be only its way with an unknown user.
    if (
      answer.missing === 'silent' &&
      !logsIn &&
      !habits.probeAccount &&
      dialect.commands.register !== null
    ) {
      const text = client.spell('register', remote.accounts.invent());
      answer = await client.ask(text, { kind: 'register', patienceMs: pace.briefMs });
    }

    if (answer.missing === 'silent') {
      await client.connection.leave(0);
      return 'hung';
    }
    if (answer.closed && !answer.sent) return 'full';
    if (logsIn) await logIn(party, client.open ? client : await party.guest());
    return 'alive';
  } catch (error) {
    if (error instanceof Avoided) return 'alive';
    if (!(error instanceof Setback)) throw error;
    if (error.step === 'account') return 'alive';
    if (error.cause) return error.timedOut ? 'hung' : 'died';
    const heard = party.clients.flatMap((client) => client.history);
    return heard.some((answer) => answer.soundsFull) ? 'full' : 'hung';
  } finally {
    log.push(...party.log);
    await party.leave();
  }
}

async function logIn(party: Party, client: Client): Promise<void> {
  const outcome = await orSetback(party.signIn(client, 'fresh'));
  if (!(outcome instanceof Setback)) return;
  const last = party.parkIfHaunted(client, outcome) ? await orSetback(party.member('fresh')) : outcome;
  if (last instanceof Setback && !(await isFullOfAccounts(party, last))) throw last;
}

/** With nobody else in, it has refused a new account and takes an old one. */
async function isFullOfAccounts(party: Party, { step }: Setback): Promise<boolean> {
  const { remote } = party;
  if (step !== 'register' || !remote.can('password')) return false;
  await party.leave();
  const old = remote.accounts.lastResort(party);
  if (!old || !(await (await party.guest()).logIn(old)).taken) return false;
  remote.accounts.isFull = true;
  remote.notebook.limitsAccounts = true;
  return true;
}
