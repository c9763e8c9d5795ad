import type { Table } from '../../../../protocol/ruleta/client/table.js';
import { defineTexts, fail } from '../../../kit/engine.js';
import { checksAt, type RuletaCase, type RuletaScene } from '../bench.js';

const check = checksAt('prelude');

const texts = defineTexts('ruleta.group.start', {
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
});

const opened: RuletaScene<Table> = async (bench) => {
  bench.requires('queue');
  return bench.seating.seat(await bench.seating.members(bench.figures.tableSize), true);
};

/** Two phrases picked at random can be the same one. */
const openedAgain: RuletaScene<Table> = (bench) => opened(bench);

export const groupStart: readonly RuletaCase[] = [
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
