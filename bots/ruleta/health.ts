import { setTimeout as sleep } from 'node:timers/promises';
import { Avoided } from '../journal.js';
import { Party } from './party.js';
import type { Remote } from './remote.js';
import { Setback } from './setback.js';

/** `full` turns newcomers away although the bench holds no connection. */
export type Health = 'alive' | 'died' | 'hung' | 'full';

const SPEAKS_OF_A_CEILING = /llen[oa]|demasiad|m.{1,2}ximo|l.{1,2}mite|complet|plazas|full|too many/;

/**
 * Asks on a new connection. Call it when the bench has no other open.
 * `logsIn` also tries a login, on a server where that has worked before.
 */
export async function healthOf(remote: Remote, logsIn: boolean): Promise<Health> {
  const first = await probe(remote, logsIn);
  if (first === 'hung') return remote.journal.ranOutOfPlaces(remote.figures.ceiling) ? 'full' : 'hung';
  if (first === 'alive') return first;
  // Places are freed, and a dying process closes its listener, a moment after the sockets.
  await sleep(first === 'full' ? remote.pace.briefMs : 0);
  return probe(remote, logsIn);
}

async function probe(remote: Remote, logsIn: boolean): Promise<Health> {
  const party = new Party(remote);
  const patienceMs = remote.pace.timeoutMs;
  try {
    const client = await party.stranger();
    const { dialect, habits, pace } = remote;
    const greeting = dialect.greets
      ? await client.hear({ kind: 'greeting', patienceMs: habits.greetsAlways ? patienceMs : pace.briefMs })
      : undefined;
    const answer =
      greeting && (habits.greetsAlways || !greeting.missing) ? greeting : await client.probe({ patienceMs });
    if (answer.missing === 'silent') {
      await client.connection.leave(0);
      return 'hung';
    }
    if (answer.closed && !answer.sent) return 'full';
    if (logsIn) await party.signIn(client.open ? client : await party.guest(), 'fresh');
    return 'alive';
  } catch (error) {
    if (error instanceof Avoided) return 'alive';
    if (!(error instanceof Setback)) throw error;
    if (error.step === 'account') return 'alive';
    if (error.cause) return (error.cause as NodeJS.ErrnoException).code === 'ETIMEDOUT' ? 'hung' : 'died';
    const heard = party.clients.flatMap((client) => client.history);
    return heard.some((answer) => answer.closed || SPEAKS_OF_A_CEILING.test(answer.skeleton))
      ? 'full'
      : 'hung';
  } finally {
    await party.leave();
  }
}
