// One race of each kind. The graded run holds a few small ones, and `load` many large ones.

import type { Answer } from '../../../../protocol/ruleta/client/answer.js';
import { type Client, hasOpening } from '../../../../protocol/ruleta/client/client.js';
import type { Party } from '../../../../protocol/ruleta/client/party.js';
import { orSetback, Setback } from '../../../../protocol/ruleta/client/setback.js';
import { Table } from '../../../../protocol/ruleta/client/table.js';
import {
  allOf,
  aside,
  blocked,
  defineTexts,
  fail,
  failConclusively,
  NotApplicable,
} from '../../../kit/engine.js';
import { Connection } from '../../../kit/wire.js';
import { isRefusal } from '../assertions.js';
import type { Bench } from '../bench.js';
import { findings } from '../findings.js';
import { registration } from '../shared/samples.js';
import { walk } from '../shared/table.js';

/** A move goes out to a table in one burst, which is read one socket at a time. */
const STRAGGLERS_MS = 15;
const MOST_UPSETS = 3;

const texts = defineTexts('ruleta.concurrency', {
  rooms: {
    en: 'Players choose a room by its name, so the server does no matchmaking.',
    es: 'Los jugadores eligen la sala por su nombre, así que el servidor no los empareja.',
  },
  owners: {
    en: '{count} clients were given the same name.',
    es: 'Se dio el mismo nombre a {count} clientes.',
  },
  unseated: {
    en: '{count} of {players} players got no table.',
    es: '{count} de {players} jugadores se quedaron sin mesa.',
  },
  stranded: {
    en: 'Of {players} players who were told that their game had started, {count} could not play at any table.',
    es: 'De {players} jugadores a los que se anunció su partida, {count} no pudieron jugar en ninguna mesa.',
  },
  seating: {
    en: 'The players were seated in tables of {sizes}.',
    es: 'Los jugadores quedaron en mesas de {sizes}.',
  },
});

/** These, and new connections up to so many, ask for one name in the same instant. Those refused stay, to race again. */
async function raceForName(
  bench: Bench,
  racers: number,
  clients: Client[] = [],
): Promise<{ answers: Answer[]; owners: Answer[]; losers: Client[] }> {
  const { first: control, second } = await bench.recall(registration);
  // Where a name can be had twice at leisure, there is no check to race.
  if (!isRefusal(bench, second, control))
    blocked(['register.duplicate/other-password'], findings.needs({ cause: 'register.duplicate' }));
  bench.restsOn('register.duplicate/after-its-owner-left');
  while (clients.length < racers) clients.push(await bench.guest());
  const account = bench.remote.accounts.invent();
  const answers = await Promise.all(clients.map((client) => client.register(account)));
  const owners = answers.filter((answer) => !answer.missing && !isRefusal(bench, answer, control));
  if (owners.length > 1) failConclusively(texts.owners({ count: owners.length }), ...owners);
  const losers = clients.filter((client, at) => client.open && answers[at]?.stance === 'refused');
  for (const client of clients.toReversed()) if (!losers.includes(client)) await bench.dismiss(client);
  return { answers, owners, losers };
}

interface Matchmaking {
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
async function raceForTables(party: Party, count: number, patienceMs: number): Promise<Matchmaking> {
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
  const deadline = performance.now() + patienceMs;
  const answer = await player.joinGroup(party.seating.request(player), {
    kind: 'racing-join',
    linger: true,
    patienceMs,
  });
  if (player.phase !== 'waiting') return [answer];
  const leftMs = Math.max(party.remote.pace.briefMs, deadline - performance.now());
  const pushed = await player.hear({
    kind: 'racing-start',
    until: hasOpening,
    linger: true,
    patienceMs: leftMs,
  });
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

export async function mustGiveNameToOne(bench: Bench, racers: number): Promise<void> {
  const { answers, owners, losers } = await raceForName(bench, racers);
  for (const client of losers.toReversed()) await bench.dismiss(client);
  if (owners.length === 0 && answers.some(({ soundsFull }) => soundsFull))
    throw new Setback('connect', answers);
  bench.restsOn('register.new/accepted');
  if (owners.length === 0) fail(texts.owners({ count: 0 }), ...answers);
}

/** It ends with no verdict where the server can take no more accounts or clients. */
export async function mustNeverGiveNameTwice(
  bench: Bench,
  racers: number,
  { most, forMs }: { most: number; forMs: number },
): Promise<void> {
  let losers: Client[] = [];
  for (let races = 0, spentMs = 0, upsets = 0; races < most && spentMs < forMs; races++) {
    // Only the last race is evidence of anything.
    bench.log.length = 0;
    const start = performance.now();
    const race = await orSetback(raceForName(bench, racers, losers));
    if (race instanceof Setback) throw new NotApplicable();
    // A racer's thread may die of the race itself, which proves less than a name given twice.
    if (race.owners.length === 1 && race.answers.every(({ missing }) => !missing))
      spentMs += performance.now() - start;
    else if (++upsets === MOST_UPSETS) throw new NotApplicable();
    losers = race.losers;
  }
}

/** The players of as many tables as fit in `places` ask in the same instant. */
export async function mustSeatApart(bench: Bench, places: number, mostTables = places): Promise<void> {
  // Named rooms have no queue to race for.
  if (bench.remote.dialect.commands.join !== null) aside(texts.rooms());
  const { table } = bench.remote.can('table.consonant') ? await bench.recall(walk) : {};
  const tellsAll = !!table?.moves.every(({ heard }) => [...heard.values()].every(({ missing }) => !missing));
  bench.restsOn('group.start/same-panel', 'concurrency.isolation/two-tables');
  const { tableSize, outOfTurn } = bench.remote.habits;
  const count = Math.min(mostTables, Math.floor(places / tableSize));
  const { quietMs, briefMs, timeoutMs } = bench.remote.pace;
  const patienceMs = !tellsAll ? quietMs : bench.careful ? timeoutMs : briefMs;
  const { heard, unseated, tables } = await raceForTables(bench, count, patienceMs);
  const evidence = [...heard.values()].flat();
  if (unseated.length > 0)
    fail(
      texts.unseated({ count: unseated.length, players: heard.size }),
      ...unseated.flatMap((player) => heard.get(player) ?? []),
    );
  if (!tellsAll || outOfTurn !== 'refused') return;
  bench.restsOn('concurrency.isolation/bystanders');
  const sound = tables.length === count && tables.every((table) => table.length === tableSize);
  const playing = new Set(tables.flat()).size;
  if (playing < heard.size)
    fail(texts.stranded({ count: heard.size - playing, players: heard.size }), ...evidence);
  if (!sound) fail(texts.seating({ sizes: allOf(tables.map((table) => table.length)) }), ...evidence);
}
