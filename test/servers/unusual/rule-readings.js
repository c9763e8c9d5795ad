import { ACCENTED_PROVERBS } from '../base/proverbs.js';
import { PLAIN_VOICE } from '../base/voice.js';
import { MANY_PROVERBS } from './many-proverbs.js';

export const RULE_READINGS = [
  {
    id: 'secretive',
    description:
      'Never prints points during play, and never announces a turn. A random order and starter; the winner ' +
      'is told "Has ganado"; the last leader wins a tie; no final scores after a right phrase (warn).',
    options: {
      turnOrder: 'random',
      tieGoesTo: 'last',
      voice: {
        points: () => '',
        turn: null,
        scores(result) {
          return result.isSolved ? '' : PLAIN_VOICE.scores.call(this, result);
        },
        winner: ({ winners, you }) => (winners.includes(you) ? '. Has ganado' : '. Has perdido'),
      },
    },
  },
  {
    id: 'numbered-seats',
    description:
      'Seats are "Jugador 2", in reverse order of request. The leader wins even when another solves; the ' +
      'first leader wins a tie; group games count in the statistics; junk out of turn is told to wait.',
    options: {
      turnOrder: 'reverse',
      leaderWins: true,
      tieGoesTo: 'first',
      countsGroupGames: true,
      junkWaitsForTurn: true,
      voice: {
        who: (seat) => `Jugador ${seat.number}`,
        groupStart: ({ panel, you }) => `+Ok. Empieza la partida\n${panel}\nEres el Jugador ${you.number}`,
        scores: ({ seats }) => seats.map((seat) => `\nJugador ${seat.number}: ${seat.points}`).join(''),
        winner: ({ winners }) => winners.map((seat) => `\nGana el Jugador ${seat.number}`).join(''),
      },
    },
  },
  {
    id: 'severe',
    description:
      'Refused letters are attempts, and a refused move passes the turn. Repeats are refused; a wrong ' +
      'password or junk between the steps closes; names and passwords of 8 at most; the 51st is refused at login.',
    options: {
      countsRefused: true,
      refusalPassesTurn: true,
      repeatedLetter: 'refused',
      afterStumble: 'close',
      longestName: 8,
      overCeiling: 'refusedAtLogin',
    },
  },
  {
    id: 'strict-accents',
    description:
      '"a" does not reveal "á", and RESOLVER folds ASCII case only. RESOLVER is an attempt, and repeats are ' +
      'not; prefixes lack their final stop; the points of the game are shown beside the total.',
    options: {
      matching: 'strict',
      proverbs: ACCENTED_PROVERBS,
      countsSolve: true,
      countsRepeats: false,
      voice: {
        dress: (text) => text.replace(/^(\+Ok|-Err)\./, '$1'),
        stats: ({ points, wins, losses, total }) =>
          `. Has sumado ${points} puntos. Total: ${total}. Ganadas: ${wins}. Perdidas: ${losses}`,
      },
    },
  },
  {
    id: 'paid-vowels',
    description:
      'Vowels in the individual game need points from consonants (warn). A repeated letter scores again ' +
      '(warn); SALIR leaves the socket open (warn); the terminator of a 200-character message spills over (warn).',
    options: {
      soloVowelsCost: true,
      repeatedLetter: 'paid',
      quitLeavesSocketOpen: true,
      terminatorSpills: true,
    },
  },
  {
    id: 'one-proverb',
    description: 'Knows one proverb. SALIR deletes the account (warn).',
    options: { proverbs: ['Cuando marzo mayea, mayo marcea'], quitDeletesAccount: true },
  },
  {
    id: 'many-proverbs',
    description: 'Knows 110 proverbs, some obscure, with ü, ñ and opening marks. Repeats are not attempts.',
    options: { proverbs: MANY_PROVERBS, countsRepeats: false },
  },
];
