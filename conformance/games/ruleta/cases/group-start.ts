import type { Answer } from '../../../../protocol/ruleta/client/answer.js';
import { hasOpening } from '../../../../protocol/ruleta/client/client.js';
import type { Table } from '../../../../protocol/ruleta/client/table.js';
import { says } from '../../../../protocol/ruleta/meaning.js';
import { defineTexts } from '../../../../text/messages.js';
import { fail } from '../../../engine/case.js';
import { mustAnswer } from '../assertions.js';
import { type Bench, checksAt, type RuletaCase, type RuletaScene } from '../bench.js';
import { findings } from '../findings.js';
import { arrival } from '../scenes/samples.js';
import { place } from '../states.js';

const check = checksAt('prelude');

const texts = defineTexts('ruleta.start', {
  early: {
    en: 'A game started with too few players.',
    es: 'Empezó una partida con menos jugadores de la cuenta.',
  },
  late: {
    en: 'The game started only with {count} players.',
    es: 'La partida no empezó hasta haber {count} jugadores.',
  },
  notTold: {
    en: 'A player was not told that the game had started.',
    es: 'A un jugador no se le avisó del comienzo.',
  },
  noPanel: { en: 'A player was not shown the panel.', es: 'A un jugador no se le mostró el panel.' },
  differ: {
    en: 'The players were shown different panels.',
    es: 'A los jugadores se les mostraron paneles distintos.',
  },
  seatedTwice: {
    en: 'One player who asked again was counted as another.',
    es: 'Un jugador que repitió la petición contó como otro más.',
  },
  ghost: {
    en: 'The player who had left still counted towards a table.',
    es: 'El jugador que se había ido seguía contando para formar mesa.',
  },
  lost: {
    en: 'A player who was still waiting was not seated.',
    es: 'Un jugador que seguía esperando se quedó sin mesa.',
  },
});

const opened: RuletaScene<Table> = async (bench) => {
  bench.requires('queue');
  return bench.seating.seat(await bench.seating.members(bench.figures.tableSize), true);
};

/** Two phrases picked at random can be the same one. */
const openedAgain: RuletaScene<Table> = (bench) => opened(bench);

function startedIn(answers: readonly Answer[]): Answer | undefined {
  return answers.find(({ reply }) => hasOpening(reply));
}

async function mustSeatOnlyTheLiving(
  bench: Bench,
  stayers: number,
  drops = false,
  leavesFrom: 'front' | 'back' = 'front',
): Promise<void> {
  bench.requires('table');
  const { tableSize } = bench.remote.habits;
  const players = await bench.seating.members(tableSize);
  const others = players.splice(0, Math.min(stayers, tableSize - 2));
  for (const player of leavesFrom === 'back' ? others : []) await bench.seating.join(player);
  const { client: leaver } = await place(bench, 'waiting');
  for (const player of leavesFrom === 'front' ? others : []) await bench.seating.join(player);
  if (!drops) bench.restsOn('quit.anytime/waiting');
  if (!drops) await leaver.quit({ optional: true });
  await leaver.hangUp();

  const table = await bench.seating.seat(players, true);
  const starts = [...table.starts.values()];
  if (table.seats.length < tableSize) fail(texts.ghost(), ...starts);
  if (table.seats.length > tableSize) fail(texts.lost(), ...starts);
  bench.restsOn('group.start/all-told');
  if (starts.some((start) => start.missing)) fail(texts.lost(), ...starts);
  if (bench.remote.can('table.consonant')) await table.play(table.consonant('hit'));
}

export const groupStartCases: readonly RuletaCase[] = [
  check(
    'group.wait/told-to-wait',
    {
      en: 'Each player before the last is told to wait',
      es: 'A cada jugador anterior al último se le pide esperar',
    },
    async (bench) => {
      for (const answer of (await bench.watch(arrival)).waits) {
        mustAnswer(answer);
        if (!answer.taken && !says(answer.reply, 'waiting')) fail(findings.refused(), answer);
      }
    },
  ),
  check(
    'group.wait/nothing-starts',
    {
      en: 'No game starts while a seat is empty',
      es: 'No empieza ninguna partida mientras falte un jugador',
    },
    async (bench) => {
      const { waits, meanwhile } = await bench.watch(arrival);
      if (!waits.some((answer) => answer.taken || says(answer.reply, 'waiting')))
        bench.restsOn('group.wait/told-to-wait');
      const started = startedIn([...waits, ...meanwhile]);
      if (started) fail(texts.early(), started);
    },
  ),
  check(
    'group.start/when-full',
    {
      en: 'The game starts as the last player arrives',
      es: 'La partida empieza al llegar el último jugador',
    },
    async (bench) => {
      const { seats, starts } = await bench.watch(opened);
      if (seats.length > bench.figures.tableSize)
        fail(texts.late({ count: seats.length }), ...starts.values());
    },
  ),
  check(
    'group.start/all-told',
    {
      en: 'Every player is told that the game starts',
      es: 'Se avisa a todos los jugadores de que empieza la partida',
    },
    async (bench) => {
      const { starts } = await bench.watch(opened);
      const untold = [...starts.values()].find((start) => !start.reply.lines.some((line) => line.text));
      if (untold) fail(texts.notTold(), untold);
    },
  ),
  check(
    'group.start/same-panel',
    {
      en: 'Every player is shown the same panel, with every letter hidden',
      es: 'Todos los jugadores ven el mismo panel, con todas las letras ocultas',
    },
    async (bench) => {
      for (const scene of [opened, openedAgain]) {
        const { starts, opening } = await bench.watch(scene);
        const answers = [...starts.values()];
        const blind = answers.find((start) => !start.opening);
        if (blind) fail(texts.noPanel(), blind);
        if (answers.some((start) => !start.opening?.sameAs(opening))) fail(texts.differ(), ...answers);
      }
    },
  ),
];

/** These can leave a stale player in the server's queue, so they come after all else that uses it. */
export const queueCases: readonly RuletaCase[] = [
  checksAt('sharing')(
    'group.wait/asking-again',
    {
      en: 'A waiting player who asks again is still one player',
      es: 'Un jugador en espera que repite la petición sigue siendo uno solo',
    },
    async (bench) => {
      bench.requires('table');
      const { tableSize } = bench.remote.habits;
      const others = await bench.seating.members(tableSize - 1);
      const { client } = await place(bench, 'waiting');
      const again = await client.ask(bench.seating.request(client), { kind: 'out-of-place' });
      if (hasOpening(again.reply)) fail(texts.seatedTwice(), again);
      const table = await bench.seating.seat(others, true);
      if (table.seats.length < tableSize) fail(texts.seatedTwice(), again, ...table.starts.values());
    },
  ),
  checksAt('sharing')(
    'group.leave-queue/alone',
    {
      en: 'A player who leaves an otherwise empty queue is not seated',
      es: 'No se sienta a un jugador que se va cuando esperaba solo',
    },
    (bench) => mustSeatOnlyTheLiving(bench, 0),
  ),
  checksAt('sharing')(
    'group.leave-queue/ahead-of-another',
    {
      en: 'When the first in the queue leaves, the one behind keeps their place',
      es: 'Si se va el primero de la cola, el siguiente conserva su sitio',
    },
    (bench) => mustSeatOnlyTheLiving(bench, 1),
  ),
  checksAt('sharing')(
    'group.leave-queue/behind-another',
    {
      en: 'A player who leaves from the back of the queue is not seated',
      es: 'No se sienta a quien se va del final de la cola',
    },
    (bench) => mustSeatOnlyTheLiving(bench, 1, false, 'back'),
  ),
];

export const droppedFromQueueCase: RuletaCase = checksAt('rough')(
  'group.leave-queue/connection-dropped',
  {
    en: 'A waiting player whose connection closes is not seated',
    es: 'No se sienta a un jugador cuya conexión se cierra mientras espera',
  },
  (bench) => mustSeatOnlyTheLiving(bench, 0, true),
);
