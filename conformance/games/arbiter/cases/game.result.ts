import type { Options } from '../../../../protocol/arbiter/lines.js';
import { defineTexts, inconclusive } from '../../../kit/engine.js';
import { type ArbiterCase, type Bench, checksAt } from '../bench.js';
import { DIRECTIONS } from '../model/in-a-row.js';
import { builds, gridOf, playsOut } from '../shared/in-a-row.js';
import { deal } from '../shared/memory.js';
import { lineFrom, movesToFill } from '../shared/plans.js';
import { playsRounds } from '../shared/rps.js';
import { tileFor } from '../tactics.js';

const forBoards = checksAt('ordinary', ['connect4', 'morpion']);
const forMorpion = checksAt('ordinary', ['morpion']);
const forMemory = checksAt('ordinary', ['memory']);
const forRps = checksAt('ordinary', ['rps']);
const MOST_DEALS = 5;
/** Far more than 16 tiles take, if the turn goes round. */
const MOST_MOVES = 200;

const texts = defineTexts('arbiter.game.result', {
  unlucky: {
    en: 'The deals never allowed the score that this case needs.',
    es: 'Los repartos no permitieron llegar a la puntuación que necesita este caso.',
  },
  noTurn: {
    en: 'The turn never came to the player who had to score. Pass it on after a miss, and this can be judged.',
    es: 'El turno nunca llegó a quien debía puntuar. Pásalo tras un fallo y se podrá evaluar.',
  },
});

/** Plays for these scores: each seat in turn takes its pairs, and then misses on purpose. */
async function endsWith(bench: Bench, scores: readonly number[]): Promise<void> {
  bench.needs('END');
  for (let deals = 0; deals < MOST_DEALS; deals++) {
    await bench.startOver();
    const { live, memory } = await deal(bench, { players: scores.length });
    for (let moves = 0; !memory.isOver; moves++) {
      if (moves === MOST_MOVES) inconclusive(texts.noTurn());
      const taker = scores.findIndex((score, seat) => (memory.scores[seat] ?? 0) < score);
      await live.move(tileFor(memory, taker === memory.turn[0] ? 'pair' : 'miss'));
    }
    if (memory.scores.join() === scores.join()) return;
  }
  inconclusive(texts.unlucky());
}

export const gameResult: readonly ArbiterCase[] = [
  forBoards(
    'game.result/line-on-the-last-cell',
    {
      en: 'A line made with the last free cell wins, and is no tie',
      es: 'Una línea hecha con la última casilla libre gana, y no es empate',
    },
    (bench) => {
      const options: Options = bench.game.isOpen ? { size: 5 } : {};
      bench.needs('END');
      return playsOut(bench, movesToFill(gridOf(bench, options), 2, true), true, options);
    },
  ),
  forBoards(
    'game.result/either-player',
    { en: 'END names whoever made the line', es: 'END nombra a quien hizo la línea' },
    async (bench) => {
      for (const seat of [0, 1])
        await builds(bench, seat, lineFrom([5, 1], DIRECTIONS.row, gridOf(bench).line), true);
    },
  ),
  forMorpion(
    'game.result/third-player',
    { en: 'The third of three players can win', es: 'El tercero de tres jugadores puede ganar' },
    (bench) => builds(bench, 2, lineFrom([2, 1], DIRECTIONS.row, 5), true, { players: 3 }),
  ),
  checksAt('leaving', ['morpion'])(
    'game.result/tie-without-the-leaver',
    { en: 'A tie names those still seated', es: 'Un empate nombra a quienes siguen sentados' },
    async (bench) => {
      const live = await bench.match({ players: 3, size: 5 });
      await live.players[1].says('LEAVE');
      await live.play(movesToFill(gridOf(bench, { size: 5 }), 2, false));
    },
  ),
  forMemory(
    'game.result/first-seat-wins',
    {
      en: 'Most pairs win, though the other player took the last',
      es: 'Gana quien tiene más parejas, aunque la última sea del otro',
    },
    (bench) => endsWith(bench, [5, 3]),
  ),
  forMemory(
    'game.result/second-seat-wins',
    { en: 'Seat 1 wins with most pairs', es: 'El asiento 1 gana si tiene más parejas' },
    (bench) => endsWith(bench, [3, 5]),
  ),
  forMemory(
    'game.result/tie',
    { en: 'Four pairs each are a tie', es: 'Cuatro parejas cada uno son un empate' },
    (bench) => endsWith(bench, [4, 4]),
  ),
  forMemory(
    'game.result/two-of-three-tie',
    {
      en: 'A tie names the leaders, and not the third player',
      es: 'Un empate nombra a los primeros, y no al tercer jugador',
    },
    (bench) => endsWith(bench, [3, 2, 3]),
  ),
  forRps(
    'game.result/most-points',
    {
      en: 'The player with most points wins, whoever took the last round',
      es: 'Gana quien tiene más puntos, gane quien gane la última ronda',
    },
    async (bench) => {
      await playsRounds(bench, 'paper rock', 'paper rock', 'rock paper');
      await playsRounds(bench, 'rock paper', 'rock paper', 'paper rock');
    },
  ),
  forRps(
    'game.result/tie',
    { en: 'Equal scores are a tie', es: 'Las puntuaciones iguales son un empate' },
    async (bench) => {
      await playsRounds(bench, 'paper rock', 'rock paper');
      await playsRounds(bench, 'rock rock');
    },
  ),
];
