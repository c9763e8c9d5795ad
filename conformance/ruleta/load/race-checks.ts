import { raceForName, raceForTables } from '../../../load/ruleta/races.js';
import { defineTexts } from '../../../protocol/text.js';
import { blocked, fail, failConclusively } from '../../case.js';
import { isRefusal } from '../assertions.js';
import type { Bench } from '../bench.js';
import { findings } from '../findings.js';
import { registration } from '../scenes/samples.js';
import { seatTable } from '../scenes/turns.js';

// One race of each kind. The graded run holds a few small ones, and `load` many large ones.

const texts = defineTexts('ruleta.concurrency', {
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
  bench.needs('register.duplicate/other-password');
  const { first: control } = await bench.recall(registration);
  const answers = await raceForName(bench, racers);
  const owners = answers.filter((answer) => !answer.missing && !isRefusal(bench, answer, control));
  if (owners.length > 1) failConclusively(texts.owners({ count: owners.length }), ...owners);
  if (owners.length === 0) fail(texts.owners({ count: 0 }), ...answers);
}

/** The players of as many tables as fit in `places` ask in the same instant. */
export async function mustSeatApart(bench: Bench, places: number, mostTables = places): Promise<void> {
  await seatTable(bench);
  await bench.leave();
  bench.needs('group.start', 'group.wait/nothing-starts', 'concurrency.isolation/two-tables');
  if (bench.remote.dialect.commands.join !== null)
    blocked(['command.spelling'], findings.needs({ cause: 'command.spelling' }));
  const { tableSize, outOfTurn } = bench.remote.habits;
  const count = Math.min(mostTables, Math.floor(places / tableSize));
  const { quietMs, briefMs, timeoutMs } = bench.remote.pace;
  const patienceMs = bench.hasFailed('group.broadcast') ? quietMs : bench.careful ? timeoutMs : briefMs;
  const { heard, unseated, tables } = await raceForTables(bench, count, patienceMs);
  const evidence = [...heard.values()].flat();
  if (unseated.length > 0)
    fail(
      texts.unseated({ count: unseated.length, players: heard.size }),
      ...unseated.flatMap((player) => heard.get(player) ?? []),
    );
  if (
    bench.hasFailed('group.broadcast') ||
    bench.hasFailed('concurrency.isolation') ||
    outOfTurn === 'ignored'
  )
    return;
  const sound =
    tables.length === count &&
    tables.every((table) => table.length === tableSize) &&
    new Set(tables.flat()).size === heard.size;
  if (!sound) fail(texts.seating({ sizes: tables.map((table) => table.length).join(', ') }), ...evidence);
}
