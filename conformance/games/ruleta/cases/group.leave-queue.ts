import { orSetback, Setback } from '../../../../protocol/ruleta/client/setback.js';
import { defineTexts, fail, NotApplicable } from '../../../kit/engine.js';
import { type Bench, checksAt, type RuletaCase } from '../bench.js';
import { place } from '../states.js';

const check = checksAt('queue');

const texts = defineTexts('ruleta.group.leave-queue', {
  ghost: {
    en: 'The player who had left still counted towards a table.',
    es: 'El jugador que se había ido seguía contando para formar mesa.',
  },
  lost: {
    en: 'A player who was still waiting was not seated.',
    es: 'Un jugador que seguía esperando se quedó sin mesa.',
  },
});

async function mustSeatOnlyTheLiving(
  bench: Bench,
  stayers: number,
  drops = false,
  leavesFrom: 'front' | 'back' = 'front',
): Promise<void> {
  bench.requires('table');
  const { tableSize } = bench.remote.habits;
  // The others would open a room of their own, which shows nothing of the leaver's.
  if (Math.min(stayers, tableSize - 2) === 0 && bench.seating.hasRooms) throw new NotApplicable();
  const players = await bench.seating.members(tableSize);
  const others = players.splice(0, Math.min(stayers, tableSize - 2));
  for (const player of leavesFrom === 'back' ? others : []) await bench.seating.join(player);
  const { client: leaver } = await place(bench, 'waiting');
  for (const player of leavesFrom === 'front' ? others : []) await bench.seating.join(player);
  if (!drops) bench.restsOn('quit.anytime/waiting');
  if (!drops) await leaver.quit({ optional: true });
  await leaver.hangUp();

  const table = await orSetback(bench.seating.seat(players, true));
  if (table instanceof Setback) {
    if (!table.answers.some(({ closed }) => closed)) throw table;
    fail(texts.lost(), ...table.answers);
  }
  const starts = [...table.starts.values()];
  if (table.seats.length < tableSize) fail(texts.ghost(), ...starts);
  if (table.seats.length > tableSize) fail(texts.lost(), ...starts);
  bench.restsOn('group.start/all-told');
  if (starts.some((start) => start.missing)) fail(texts.lost(), ...starts);
  if (bench.remote.can('table.consonant')) await table.play(table.consonant('hit'));
}

export const groupLeaveQueue: readonly RuletaCase[] = [
  check(
    'group.leave-queue/alone',
    {
      en: 'A player who leaves an otherwise empty queue is not seated',
      es: 'No se sienta a un jugador que se va cuando esperaba solo',
    },
    (bench) => mustSeatOnlyTheLiving(bench, 0),
  ),
  check(
    'group.leave-queue/ahead-of-another',
    {
      en: 'When the first in the queue leaves, the one behind keeps their place',
      es: 'Si se va el primero de la cola, el siguiente conserva su sitio',
    },
    (bench) => mustSeatOnlyTheLiving(bench, 1),
  ),
  check(
    'group.leave-queue/behind-another',
    {
      en: 'A player who leaves from the back of the queue is not seated',
      es: 'No se sienta a quien se va del final de la cola',
    },
    (bench) => mustSeatOnlyTheLiving(bench, 1, false, 'back'),
  ),
  checksAt('rough')(
    'group.leave-queue/connection-dropped',
    {
      en: 'A waiting player whose connection closes is not seated',
      es: 'No se sienta a un jugador cuya conexión se cierra mientras espera',
    },
    (bench) => mustSeatOnlyTheLiving(bench, 0, true),
  ),
];
