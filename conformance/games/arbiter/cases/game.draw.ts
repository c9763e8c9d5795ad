import type { Options } from '../../../../protocol/arbiter/lines.js';
import { type ArbiterCase, checksAt } from '../bench.js';
import { gridOf, playsOut } from '../shared/in-a-row.js';
import { movesToFill } from '../shared/plans.js';

const forBoards = checksAt('ordinary', ['connect4', 'morpion']);

export const gameDraw: readonly ArbiterCase[] = [
  forBoards(
    'game.draw/full-board',
    { en: 'A full board with no line is a tie', es: 'Un tablero lleno sin ninguna línea es un empate' },
    (bench) => {
      const options: Options = bench.game.isOpen ? { size: 5 } : {};
      return playsOut(bench, movesToFill(gridOf(bench, options), 2, false), true, options);
    },
  ),
];
