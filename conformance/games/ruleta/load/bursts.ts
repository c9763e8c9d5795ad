// Many clients that do one thing in the same instant.
import pLimit from 'p-limit';
import type { Answer } from '../../../../protocol/ruleta/client/answer.js';
import { type Client, hasOpening, WRONG_PHRASE } from '../../../../protocol/ruleta/client/client.js';
import type { Party } from '../../../../protocol/ruleta/client/party.js';
import { orSetback, Setback } from '../../../../protocol/ruleta/client/setback.js';
import { soundsRefused } from '../../../../protocol/ruleta/meaning.js';
import type { Reply } from '../../../../protocol/ruleta/reply.js';
import { CONNECTING_AT_ONCE } from '../../../kit/load.js';
import { ClientPool, type Exit, leaveBy } from './clients.js';

const LOGINS_AT_ONCE = 16;
/** Logins past the ceiling that a stampede tries. More would only fill the server's table of accounts. */
const EXTRA_LOGINS = 10;
const EXTRA_NEWCOMERS = 2;

export interface Started {
  readonly served: readonly Answer[];
  readonly absent: readonly Answer[];
}

/** All these clients start a game in the same instant, and none ends it until all have been answered. */
export async function startAllAtOnce(
  party: Party,
  clients: readonly Client[],
  playsSolo: boolean,
): Promise<Started> {
  const { timeoutMs, latencyMs } = party.remote.pace;
  // A server may answer them one after another.
  const patienceMs = timeoutMs + 2 * clients.length * latencyMs;
  const until = (reply: Reply): boolean => hasOpening(reply) || soundsRefused(reply);
  const answers = await Promise.all(
    clients.map((client) =>
      playsSolo
        ? client.ask(client.spell('solo'), { kind: 'solo', until, patienceMs })
        : client.probe({ patienceMs }),
    ),
  );
  const ignoresProbes = !playsSolo && answers.every(({ missing }) => missing);
  const isServed = (answer: Answer): boolean =>
    playsSolo
      ? answer.taken || hasOpening(answer.reply)
      : !answer.closed && (!answer.missing || ignoresProbes);

  const playing = clients.filter((_, at) => playsSolo && answers[at] && isServed(answers[at]));
  await pLimit(party.atOnce).map(playing, async (client) => {
    client.phase = 'solo';
    await client.solve(WRONG_PHRASE, { linger: false });
    client.endGame();
  });
  return { served: answers.filter(isServed), absent: answers.filter((answer) => !isServed(answer)) };
}

/** So many clients connect in the same instant. Returns those that got in and logged in. */
export async function stampede(party: Party, count: number): Promise<Client[]> {
  const { dialect, habits, figures, pace } = party.remote;
  const knock = async (): Promise<Client[]> => {
    const client = await orSetback(party.stranger());
    if (client instanceof Setback) return [];
    if (dialect.greets) client.greeting = await client.hear({ kind: 'stampede', patienceMs: pace.timeoutMs });
    return [client];
  };
  const connected = (await Promise.all(Array.from({ length: count }, knock))).flat();
  const greeted = connected.filter(
    ({ open, greeting }) => open && !(greeting?.missing && habits.greetsAlways),
  );

  const pool = new ClientPool(party);
  await pool.logInAll(greeted.slice(0, figures.ceiling + EXTRA_LOGINS), LOGINS_AT_ONCE);
  await Promise.all(
    connected.filter((client) => !pool.served.includes(client)).map((client) => client.hangUp()),
  );
  return pool.served;
}

export interface Replacement {
  readonly exit: 'quit' | 'close' | 'reset';
  readonly count: number;
  readonly playsSolo: boolean;
  /** False for a server that keeps a newcomer waiting when it is full. */
  readonly withExtras: boolean;
}

/** Some clients of a full server leave together, half of them in mid-game, and more newcomers than that rush in. */
export async function replaceMany(
  pool: ClientPool,
  { exit, count, playsSolo, withExtras }: Replacement,
): Promise<void> {
  const leavers = pool.served.slice(0, count);
  const accounts = leavers.flatMap(({ account }, at) => (account && at % 2 === 0 ? account : []));
  const exitOf = (at: number): Exit => (at % 2 === 0 ? exit : `${exit}-in-a-game`);
  await Promise.all(
    leavers.map((client, at) => pool.drop(client, () => leaveBy(exitOf(at), client, playsSolo))),
  );
  for (const client of leavers) client.account = undefined;

  if (withExtras)
    await pLimit(CONNECTING_AT_ONCE).map(Array(leavers.length + EXTRA_NEWCOMERS).keys(), () => pool.admit());
  for (const account of accounts) leavers[0]?.remote.accounts.giveBack(account, true);
}
