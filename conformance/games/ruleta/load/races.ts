import { Connection } from '../../../../protocol/connection.js';
import type { Answer } from '../../../../protocol/ruleta/client/answer.js';
import { type Client, hasOpening } from '../../../../protocol/ruleta/client/client.js';
import type { Party } from '../../../../protocol/ruleta/client/party.js';
import { Table } from '../../../../protocol/ruleta/client/table.js';

/** A move goes out to a table in one burst, which is read one socket at a time. */
const STRAGGLERS_MS = 15;

/** So many new connections ask for one name in the same instant. */
export async function raceForName(party: Party, racers: number): Promise<Answer[]> {
  const clients: Client[] = [];
  while (clients.length < racers) clients.push(await party.guest());
  const { user } = party.remote.accounts.invent();
  const answers = await Promise.all(
    clients.map((client) => client.register({ ...party.remote.accounts.invent(), user })),
  );
  for (const client of clients.toReversed()) await party.dismiss(client);
  return answers;
}

export interface Matchmaking {
  /** All that each player got, up to and including their panel. */
  readonly heard: ReadonlyMap<Client, readonly Answer[]>;
  readonly unseated: readonly Client[];
  /** Who was shown each table's first move. */
  readonly tables: readonly (readonly Client[])[];
}

interface Search {
  readonly seated: readonly Client[];
  /** Those whose table has been found. */
  readonly placed: readonly Client[];
  readonly patienceMs: number;
}

/** Enough players for so many tables ask for one in the same instant. `patienceMs` is the wait to be told of a move. */
export async function raceForTables(party: Party, count: number, patienceMs: number): Promise<Matchmaking> {
  const players = await party.seating.members(count * party.remote.habits.tableSize);
  await party.seating.holdQueue();
  // A server may start one table after another.
  const { timeoutMs, slowestMs } = party.remote.pace;
  const request = (player: Client): Promise<Answer[]> =>
    requestTable(party, player, timeoutMs + count * slowestMs);
  const heard = new Map(
    await Promise.all(players.map(async (player) => [player, await request(player)] as const)),
  );
  const unseated = players.filter((player) => player.phase !== 'table');
  for (const player of unseated.filter((each) => each.phase === 'waiting')) party.seating.noteWaiting(player);

  const tables: Client[][] = [];
  const seated = players.filter((player) => player.phase === 'table');
  for (const player of seated) {
    const placed = tables.flat();
    if (!placed.includes(player)) tables.push(await tableOf(party, player, { seated, placed, patienceMs }));
  }
  return { heard, unseated, tables: tables.filter((table) => table.length > 0) };
}

async function requestTable(party: Party, player: Client, patienceMs: number): Promise<Answer[]> {
  const answer = await player.joinGroup(party.seating.request(player), {
    kind: 'racing-join',
    linger: true,
    patienceMs,
  });
  if (player.phase !== 'waiting') return [answer];
  const pushed = await player.hear({ kind: 'racing-start', until: hasOpening, linger: true, patienceMs });
  if (pushed.opening) player.begin('table', pushed.opening);
  return [answer, pushed];
}

/** Empty unless this player is on turn. Then it is everyone who sees their move. */
async function tableOf(party: Party, player: Client, search: Search): Promise<Client[]> {
  const opening = player.panel;
  const others = search.seated.filter((other) => other !== player);
  for (const other of others) other.catchUp();
  if (!opening || !party.remote.can('table.consonant') || !(await player.letter('n')).played) return [];
  const mates = await thoseTold(party, others, search);
  party.seating.adopt(new Table([player, ...mates], opening, new Map(), party.careful));
  return [player, ...mates];
}

/** Past a full table it listens only briefly: any later news shows as players who are at no table. */
async function thoseTold(
  party: Party,
  others: readonly Client[],
  { placed, patienceMs }: Search,
): Promise<Client[]> {
  const { pace, habits } = party.remote;
  const deadline = performance.now() + patienceMs;
  const told = new Set<Client>();
  const rest = (): Client[] => others.filter((other) => !told.has(other));
  const connections = (): Connection[] => rest().map((other) => other.connection);
  while (rest().length > 0 && performance.now() < deadline + pace.timeoutMs) {
    const until = told.size < habits.tableSize - 1 ? deadline : performance.now() + STRAGGLERS_MS;
    const stirring = rest().filter((other) => other.connection.inbox.payload.length > 0);
    if (stirring.length === 0 && !(await Connection.anyChanged(connections(), until))) break;
    const heard = await Promise.all(
      stirring.map((other) => other.hear({ kind: 'racing-move', patienceMs: pace.quietMs })),
    );
    // Those at an earlier table may still be getting the end of that table's move.
    const isNews = (other: Client, at: number): unknown =>
      placed.includes(other) ? heard[at]?.panel : !heard[at]?.missing;
    for (const other of stirring.filter(isNews)) told.add(other);
  }
  return others.filter((other) => told.has(other));
}
