import { allOf, defineTexts } from '../../../../text/messages.js';
import { aside, blocked, fail, failConclusively } from '../../../engine/case.js';
import { isRefusal } from '../assertions.js';
import type { Bench } from '../bench.js';
import { findings } from '../findings.js';
import { registration } from '../shared/samples.js';
import { walk } from '../shared/table.js';
import { raceForName, raceForTables } from './races.js';

// One race of each kind. The graded run holds a few small ones, and `load` many large ones.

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
  seating: {
    en: 'The players were seated in tables of {sizes}.',
    es: 'Los jugadores quedaron en mesas de {sizes}.',
  },
});

export async function mustGiveNameToOne(bench: Bench, racers: number): Promise<void> {
  const { first: control, second } = await bench.recall(registration);
  // Where a name can be had twice at leisure, there is no check to race.
  if (!isRefusal(bench, second, control))
    blocked(['register.duplicate/other-password'], findings.needs({ cause: 'register.duplicate' }));
  const answers = await raceForName(bench, racers);
  const owners = answers.filter((answer) => !answer.missing && !isRefusal(bench, answer, control));
  if (owners.length > 1) failConclusively(texts.owners({ count: owners.length }), ...owners);
  bench.restsOn('register.new/accepted');
  if (owners.length === 0) fail(texts.owners({ count: 0 }), ...answers);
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
  const sound =
    tables.length === count &&
    tables.every((table) => table.length === tableSize) &&
    new Set(tables.flat()).size === heard.size;
  if (!sound) fail(texts.seating({ sizes: allOf(tables.map((table) => table.length)) }), ...evidence);
}
