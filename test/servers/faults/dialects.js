import { lines } from '../base/readers.js';
import { NOUNS } from '../base/voice.js';
import { endWith } from '../base/writers.js';

/** Labelled values on lines of their own, as from Java's `println` on Windows. */
const labelled = {
  reader: lines,
  frame: endWith('\r\n'),
  newline: '\r\n',
  turnOrder: 'request',
  voice: {
    registered: '+Ok. Registro completado',
    nameTaken: '-Err. El usuario ya existe',
    waiting: '+Ok. Esperando a más jugadores',
    goodbye: '+Ok. Desconectado',
    noFunds: '-Err. Necesitas 50 puntos para comprar una vocal',
    board: (panel) => `\nFrase: ${panel}`,
    points: (seat) => `\nTienes ${seat.points} puntos`,
    stats: ({ wins, losses, total }) =>
      `\nVictorias: ${wins}\nDerrotas: ${losses}\nPuntos acumulados: ${total}`,
    turn: ({ seat, you }) => (seat === you ? '+Ok. Es tu turno' : `+Ok. Le toca a ${seat.name}`),
    left: ({ seat }) => `+Ok. El jugador ${seat.name} se ha desconectado`,
    ending: () => '+Ok. Partida terminada',
    scores: ({ seats }) => seats.map((seat) => `\n${seat.name}: ${seat.points} puntos`).join(''),
    winner: ({ winners }) => winners.map((seat) => `\nHa ganado ${seat.name}`).join(''),
  },
};

/** C strings sent with their NUL, and the statement's own `+0k.` and en dash. */
const terse = {
  frame: endWith('\n\0'),
  voice: {
    dress: (text, key) =>
      key === 'greeting' ? text.replace('+Ok.', '+0k.') : text.replace(/^-Err\./, '–Err.'),
    registered: '+Ok. Alta realizada',
    waiting: ({ missing }) => `+Ok. En espera, faltan ${missing}`,
    goodbye: null,
    noun: () => 'consonante',
    board: (panel) => `\n${panel}`,
    points: (seat) => `\n[${seat.points} pts]`,
    stats: ({ wins, losses, total }) => ` (${wins} aciertos, ${losses} fallos, ${total} puntos)`,
    moved({ seat, kind, letter, panel }) {
      return `+Ok. ${seat.name}: ${NOUNS[kind].toUpperCase()} ${letter}${this.board(panel)}`;
    },
    left: ({ seat }) => `+Ok. ${seat.name} ha salido`,
    scores: ({ seats }) => `\n${seats.map((seat) => `${seat.name}=${seat.points}`).join(' ')}`,
    winner: ({ winners }) => `\nGana ${winners.map((seat) => seat.name).join(', ') || 'nadie'}`,
  },
};

/** Correct and quick ways of speaking, over which the faults are spread. */
export const DIALECTS = { plain: {}, labelled, terse };
