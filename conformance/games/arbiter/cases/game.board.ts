import { type ArbiterCase, checksAt } from '../bench.js';
import { playsOut } from '../shared/in-a-row.js';

const forConnect4 = checksAt('ordinary', ['connect4']);
const forMorpion = checksAt('ordinary', ['morpion']);
const first = checksAt('prelude');

export const gameBoard: readonly ArbiterCase[] = [
  forConnect4(
    'game.board/pieces-fall',
    {
      en: 'A piece falls to the lowest free cell of each column',
      es: 'Una ficha cae a la casilla libre más baja de cada columna',
    },
    (bench) => playsOut(bench, [...'01234566601'], false),
  ),
  forMorpion(
    'game.board/largest',
    {
      en: 'A board of 25 by 25 is played to its far corner',
      es: 'Un tablero de 25 por 25 se juega hasta su esquina más lejana',
    },
    (bench) => playsOut(bench, ['24 24', '25 0', '0 24', '24 10'], false, { size: 25 }),
  ),
  first(
    'game.board/follows-the-moves',
    {
      en: 'The view is right at the start and after each move',
      es: 'La vista es correcta al empezar y tras cada jugada',
    },
    async (bench) => (await bench.match()).play(5),
  ),
];
