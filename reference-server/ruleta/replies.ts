import type { GameResult, Statistics } from '../accounts/store.js';
import type { Move } from './commands.js';
import type { Letter } from './rules/letters.js';
import type { Ending, Seat } from './rules/table.js';

// All that the server says. Each line is a panel, or starts with +Ok. or -Err.

const ok = (text: string): string => `+Ok. ${text}\n`;
const err = (text: string): string => `-Err. ${text}\n`;

export const SAY = {
  connected: ok('Usuario conectado'),
  registered: ok('Usuario registrado'),
  knownUser: ok('Usuario correcto'),
  loggedIn: ok('Usuario validado'),
  waiting: ok('Petición recibida. A la espera de otros jugadores'),
  started: ok('Empieza la partida'),
  solved: ok('Enhorabuena'),
  notSolved: ok('Le deseamos mejor suerte la próxima vez'),
  gameOver: ok('Fin de la partida'),
  noWinner: ok('Partida sin ganador'),
  goodbye: ok('Hasta pronto'),

  invalid: err('Mensaje no válido'),
  tooLong: err('Mensaje no válido: demasiado largo'),
  nameTaken: err('El usuario ya existe'),
  unknownUser: err('Usuario incorrecto'),
  wrongPassword: err('Error en la validación'),
  userFirst: err('Debe enviar antes USUARIO'),
  loggedInElsewhere: err('El usuario ya tiene otra sesión abierta'),
  alreadyLoggedIn: err('Ya ha iniciado sesión'),
  loginFirst: err('Debe iniciar sesión'),
  noGame: err('No está en ninguna partida'),
  alreadyPlaying: err('Ya ha pedido una partida'),
  notStarted: err('La partida aún no ha empezado'),
  notYourTurn: err('Debe esperar su turno'),
  cannotAffordVowel: err('No tiene puntos suficientes para una vocal'),
  full: err('Servidor lleno'),
  timedOut: err('Tiempo agotado. Se cierra la conexión'),
  closing: err('El servidor se cierra'),
  fault: err('Fallo interno del servidor. Inténtelo de nuevo'),
} as const;

const LETTER_ANSWERS = {
  consonant: { hit: ok('Existe la consonante'), miss: ok('No existe la consonante') },
  vowel: { hit: ok('Existe la vocal'), miss: ok('No existe la vocal') },
} as const;

export function gameStart(panel: string): string {
  return `${SAY.started}${panel}\n`;
}

export function letterAnswer(letter: Letter, exists: boolean, panel: string): string {
  const { hit, miss } = LETTER_ANSWERS[letter.kind];
  return `${exists ? hit : miss}${panel}\n`;
}

export function soloEnding(result: GameResult, { wins, losses, points }: Statistics): string {
  return [
    result.won ? SAY.solved : SAY.notSolved,
    ok(`Puntos de esta partida: ${result.points}`),
    ok(`Frases acertadas: ${wins}`),
    ok(`Frases falladas: ${losses}`),
    ok(`Puntuación total: ${points}`),
  ].join('');
}

/** Cuts out the middle, since long names tend to differ at one end. */
function shorten(text: string, room: number): string {
  if (text.length <= room) return text;
  const characters = [...text];
  if (characters.length <= room) return text;
  const tail = Math.floor((room - 1) / 2);
  return [...characters.slice(0, room - 1 - tail), '…', ...characters.slice(characters.length - tail)].join(
    '',
  );
}

/** The most that any line adds to a name. */
const WORDS_AROUND_A_NAME = 36;
const SHORTEST_NAME = 8;

/** The lines of a group game. They quote names and guesses, and still stay within the limit. */
export class TableReplies {
  constructor(private readonly limit: number) {}

  move(name: string, move: Move): string {
    const opening = `+Ok. Jugada de ${this.label(name)}: `;
    if (move.kind === 'letter') {
      return `${opening}${move.letter.kind === 'vowel' ? 'VOCAL' : 'CONSONANTE'} ${move.letter.value}\n`;
    }
    const quote = `${opening}RESOLVER `;
    return `${quote}${shorten(move.guess, Math.max(this.limit - [...quote].length, 1))}\n`;
  }

  points({ name, points }: Seat): string {
    return ok(`Puntos de ${this.label(name)}: ${points}`);
  }

  turn({ name }: Seat): string {
    return ok(`Turno de ${this.label(name)}`);
  }

  left(name: string): string {
    return ok(`${this.label(name)} ha salido de la partida`);
  }

  ending({ seats, winners }: Ending): string {
    const scores = seats.map(({ name, points }) => ok(`Puntuación final de ${this.label(name)}: ${points}`));
    const verdict = winners.map((name) => ok(`Ganador: ${this.label(name)}`)).join('') || SAY.noWinner;
    return SAY.gameOver + scores.join('') + verdict;
  }

  private label(name: string): string {
    return shorten(name, Math.max(this.limit - WORDS_AROUND_A_NAME, SHORTEST_NAME));
  }
}
