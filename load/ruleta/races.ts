import type { Answer } from '../../bots/ruleta/answer.js';
import { type Client, hasOpening } from '../../bots/ruleta/client.js';
import type { Party } from '../../bots/ruleta/party.js';
import { Table } from '../../bots/ruleta/table.js';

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

/** Enough players for so many tables ask for one in the same instant. */
export async function raceForTables(party: Party, count: number): Promise<Matchmaking> {
  const players = await party.seating.members(count * party.remote.habits.tableSize);
  await party.seating.holdQueue();
  const heard = new Map(
    await Promise.all(players.map(async (player) => [player, await requestTable(party, player)] as const)),
  );
  const unseated = players.filter((player) => player.phase !== 'table');
  for (const player of unseated.filter((each) => each.phase === 'waiting')) party.seating.noteWaiting(player);

  const tables: Client[][] = [];
  const seated = players.filter((player) => player.phase === 'table');
  for (const player of seated) {
    if (!tables.flat().includes(player)) tables.push(await tableOf(party, player, seated));
  }
  return { heard, unseated, tables: tables.filter((table) => table.length > 0) };
}

async function requestTable(party: Party, player: Client): Promise<Answer[]> {
  const answer = await player.joinGroup(party.seating.request(player), { kind: 'racing-join', linger: true });
  if (player.phase !== 'waiting') return [answer];
  const pushed = await player.hear({ kind: 'racing-start', until: hasOpening, linger: true });
  if (pushed.opening) player.begin('table', pushed.opening);
  return [answer, pushed];
}

/** Empty unless this player is on turn. Then it is everyone who sees their move. */
async function tableOf(party: Party, player: Client, seated: readonly Client[]): Promise<Client[]> {
  const opening = player.panel;
  const others = seated.filter((other) => other !== player);
  for (const other of others) other.catchUp();
  if (!opening || !(await player.letter('n')).played) return [];
  const patienceMs = party.careful ? party.remote.pace.briefMs : party.remote.pace.quietMs;
  const pushed = await Promise.all(others.map((other) => other.hear({ kind: 'racing-move', patienceMs })));
  const mates = others.filter((_, at) => pushed[at]?.missing === undefined);
  party.seating.adopt(new Table([player, ...mates], opening, new Map(), party.careful));
  return [player, ...mates];
}
