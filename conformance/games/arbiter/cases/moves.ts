import { type ArbiterCase, checksAt } from '../bench.js';
import type { GameName } from '../rubric.js';

const first = checksAt('prelude');
const check = checksAt('ordinary');
const MANY_SEATS = ['memory', 'morpion'] as const;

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

export const moveCases: readonly ArbiterCase[] = [
  first(
    'move.relay/to-everyone',
    {
      en: 'Every player gets each move, and then the position',
      es: 'Todos los jugadores reciben cada jugada y después la posición',
    },
    async (bench) => (await bench.match()).play(4),
  ),
  first(
    'game.board/follows-the-moves',
    {
      en: 'The view is right at the start and after each move',
      es: 'La vista es correcta al empezar y tras cada jugada',
    },
    async (bench) => (await bench.match()).play(5),
  ),
  first(
    'game.score/from-zero',
    {
      en: 'Each position has a score for each seat, from 0',
      es: 'Cada posición lleva una puntuación por asiento, desde 0',
    },
    async (bench) => (await bench.match()).play(2),
  ),
  first(
    'move.turn/only-the-invited',
    {
      en: 'A move is taken only from a player whose move is awaited',
      es: 'Solo se acepta la jugada de quien se espera',
    },
    async (bench) => {
      const live = await bench.match();
      for (let moves = 0; moves < 4; moves++) {
        if (live.table.invited.length === 1) await live.offTurn.says(`MOVE ${live.someMove}`);
        await live.move();
      }
    },
  ),
  checksAt('leaving', MANY_SEATS)(
    'move.turn/round-three-players',
    {
      en: 'The turn goes round three players in order of seat',
      es: 'El turno recorre a tres jugadores por orden de asiento',
    },
    async (bench) => {
      const live = await bench.match({ players: 3 });
      await live.passTurn();
      bench.probe();
      for (let turns = 0; turns < 3 && !live.match.isOver; turns++) {
        for (const other of live.players)
          if (other !== live.onTurn) await other.says(`MOVE ${live.someMove}`);
        await live.passTurn();
      }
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
      await live.play([...ILLEGAL[bench.game.name].outside, live.someMove]);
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
      await live.play([...ILLEGAL[bench.game.name].miswritten, live.someMove]);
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
  check(
    'move.list/follows-the-game',
    {
      en: 'MOVES lists the legal moves to the invited, and none to the others',
      es: 'MOVES lista las jugadas legales a los invitados, y ninguna a los demás',
    },
    async (bench) => {
      const live = await bench.match();
      for (let moves = 0; moves < 3; moves++) {
        for (const player of live.players) await player.says('MOVES');
        await live.move();
      }
    },
  ),
  check(
    'game.again/same-players',
    {
      en: 'After END the table is gone, and its players can start a fresh match',
      es: 'Tras END la mesa desaparece y sus jugadores pueden empezar otra partida',
    },
    async (bench) => {
      const live = await bench.match();
      const [ana, leo] = live.players;
      await ana.says('LIST');
      await live.finish();
      bench.probe();
      await ana.saysEach(`MOVE ${live.match.moves[2]}`, 'SYNC', 'LIST', `JOIN ${live.table.id}`);
      await (await bench.seat([leo, ana])).play(3);
    },
  ),
  check(
    'game.again/new-players',
    {
      en: 'After a match, new clients get one of their own',
      es: 'Tras una partida, otros clientes consiguen la suya',
    },
    async (bench) => {
      await (await bench.match()).finish();
      bench.probe();
      await (await bench.match()).play(2);
    },
  ),
];
