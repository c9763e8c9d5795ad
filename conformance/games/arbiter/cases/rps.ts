import { type ArbiterCase, checksAt } from '../bench.js';
import { HANDS } from '../model/rps.js';
import { playsRounds } from '../shared/rps.js';

const forRps = checksAt('ordinary', ['rps']);

export const rpsCases: readonly ArbiterCase[] = [
  forRps(
    'rps.round/first-seat-wins',
    { en: 'Each winning move scores for seat 0', es: 'Cada jugada ganadora puntúa para el asiento 0' },
    (bench) => playsRounds(bench, 'rock scissors', 'scissors paper', 'paper rock'),
  ),
  forRps(
    'rps.round/second-seat-wins',
    { en: 'Each winning move scores for seat 1', es: 'Cada jugada ganadora puntúa para el asiento 1' },
    (bench) => playsRounds(bench, 'scissors rock', 'paper scissors', 'rock paper'),
  ),
  forRps(
    'rps.round/equal-moves',
    { en: 'Equal moves score nothing', es: 'Las jugadas iguales no puntúan' },
    (bench) => playsRounds(bench, 'rock rock', 'paper paper', 'scissors scissors'),
  ),
  forRps(
    'rps.round/either-moves-first',
    { en: 'It makes no difference who moves first', es: 'Da igual quién juegue primero' },
    async (bench) => {
      const [ana, leo] = (await bench.match()).players;
      bench.needs('SCORES');
      for (const hand of HANDS) {
        await leo.says('MOVE rock');
        await ana.says(`MOVE ${hand}`);
      }
    },
  ),
  forRps(
    'rps.length/one-round',
    { en: 'A match of one round ends with it', es: 'Una partida de una ronda acaba con ella' },
    (bench) => playsRounds(bench, 'rock paper'),
  ),
  forRps(
    'rps.length/decided-early',
    {
      en: 'Every round is played, even once the winner is certain',
      es: 'Se juegan todas las rondas, aunque ya se sepa quién gana',
    },
    (bench) => playsRounds(bench, ...Array<string>(5).fill('paper rock')),
  ),
  forRps(
    'rps.length/drawn-rounds-count',
    {
      en: 'Drawn rounds count towards a match of twelve',
      es: 'Las rondas empatadas cuentan en una partida de doce',
    },
    (bench) => playsRounds(bench, ...Array<string>(11).fill('rock rock'), 'rock paper'),
  ),
];
