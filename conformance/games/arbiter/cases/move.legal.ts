import { type ArbiterCase, checksAt } from '../bench.js';
import type { LiveMatch } from '../live-match.js';
import { type GameName, isGameName } from '../rubric.js';
import { playsOut } from '../shared/in-a-row.js';
import { deal } from '../shared/memory.js';
import { nearMisses, tileFor } from '../tactics.js';

const forConnect4 = checksAt('ordinary', ['connect4']);
const forMorpion = checksAt('ordinary', ['morpion']);
const forMemory = checksAt('ordinary', ['memory']);
const check = checksAt('ordinary');
const outsideOf = (size: number): string[] => [
  `${size} 0`,
  `0 ${size}`,
  '-1 0',
  '0 -1',
  '1 -1',
  '4294967296 0',
];
const MISWRITTEN_CELLS = ['0', '0 0 0', 'a b', '0,0', '00 1', '1 01', '+1 1', '1.0 1', '1 1x'];
/** For the boards of a short match. */
const ILLEGAL: Readonly<Record<GameName, { outside: string[]; miswritten: string[] }>> = {
  rps: { outside: ['lizard', '0'], miswritten: ['r', 'rocks', 'roc', 'ROCK', 'rock paper'] },
  connect4: { outside: ['7', '-1', '10', '4294967296'], miswritten: ['a', '0 0', '03', '+3', '3.0', '3x'] },
  memory: { outside: outsideOf(4), miswritten: MISWRITTEN_CELLS },
  morpion: { outside: outsideOf(7), miswritten: MISWRITTEN_CELLS },
};

function illegalIn({ table: { game }, legal }: LiveMatch): (typeof ILLEGAL)[GameName] {
  return isGameName(game.name) ? ILLEGAL[game.name] : nearMisses(legal);
}

export const moveLegal: readonly ArbiterCase[] = [
  forConnect4(
    'move.legal/full-column',
    {
      en: 'A column takes six pieces, and no seventh',
      es: 'Una columna admite seis fichas, y no una séptima',
    },
    (bench) => playsOut(bench, [...'3333333', '4'], false),
  ),
  forMorpion(
    'move.legal/taken-cell',
    {
      en: 'A cell that either player holds is refused',
      es: 'Una casilla de cualquiera de los jugadores se rechaza',
    },
    (bench) => playsOut(bench, ['1 2', '1 2', '2 1', '1 2', '2 1', '3 3'], false),
  ),
  forMemory(
    'move.legal/open-tile',
    { en: 'The tile that is open cannot be the second', es: 'La ficha abierta no puede ser la segunda' },
    async (bench) => (await bench.match()).play(['1 2', '1 2', '2 1']),
  ),
  forMemory(
    'move.legal/removed-tile',
    {
      en: 'A removed tile is refused, first or second',
      es: 'Una ficha retirada se rechaza, como primera o como segunda',
    },
    async (bench) => {
      const { live, memory } = await deal(bench);
      while (memory.leaders.length > 1) await live.move(tileFor(memory, 'pair'));
      const removed = memory.moves.filter((tile) => !memory.isLegal(tile));
      await live.play([...removed, live.someMove, ...removed]);
      await live.onTurn.says('MOVES');
      await live.move();
    },
  ),
  checksAt('odd')(
    'move.legal/outside-the-game',
    {
      en: 'A move that the game does not have is refused',
      es: 'Una jugada que el juego no tiene se rechaza',
    },
    async (bench) => {
      const live = await bench.match();
      await live.play([...illegalIn(live).outside, live.someMove]);
    },
  ),
  checksAt('odd')(
    'move.legal/miswritten',
    {
      en: 'A move must be written exactly as the rules show',
      es: 'Una jugada debe escribirse tal como dicen las reglas',
    },
    async (bench) => {
      const live = await bench.match();
      await live.play([...illegalIn(live).miswritten, live.someMove]);
    },
  ),
  check(
    'move.legal/first-and-last',
    {
      en: 'The moves at both ends of the range are accepted',
      es: 'Se aceptan las jugadas de ambos extremos del rango',
    },
    async (bench) => {
      const live = await bench.match();
      const { moves } = live.match;
      await live.play([...moves.slice(0, 1), ...moves.slice(-1)]);
    },
  ),
];
