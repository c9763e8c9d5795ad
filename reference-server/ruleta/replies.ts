import type { Figures } from '../../protocol/ruleta/figures.js';
import type { GameResult, Statistics } from '../accounts/store.js';
import type { Grammar, Move } from './commands.js';
import type { Letter } from './rules/letters.js';
import type { Ending, Seat } from './rules/table.js';

// All that the server says. Each line is a panel, or starts with +Ok. or -Err.

const ok = (text: string): string => `+Ok. ${text}\n`;
const err = (text: string): string => `-Err. ${text}\n`;

function answersOf({ texts = {}, commands = {} }: Figures) {
  return {
    connected: ok(texts.greeting ?? 'Usuario conectado'),
    registered: ok('Usuario registrado'),
    knownUser: ok(texts['known-user'] ?? 'Usuario correcto'),
    loggedIn: ok(texts['right-password'] ?? 'Usuario validado'),
    waiting: ok('Petición recibida. A la espera de otros jugadores'),
    started: ok(texts['group-start'] ?? 'Empieza la partida'),
    solved: ok(texts.won ?? 'Enhorabuena'),
    notSolved: ok(texts.lost ?? 'Le deseamos mejor suerte la próxima vez'),
    consonantHit: ok(texts['consonant-hit'] ?? 'Existe la consonante'),
    consonantMiss: ok(texts['consonant-miss'] ?? 'No existe la consonante'),
    vowelHit: ok(texts['vowel-hit'] ?? 'Existe la vocal'),
    vowelMiss: ok(texts['vowel-miss'] ?? 'No existe la vocal'),
    gameOver: ok('Fin de la partida'),
    noWinner: ok('Partida sin ganador'),
    goodbye: ok('Hasta pronto'),

    invalid: err(texts['unknown-command'] ?? 'Mensaje no válido'),
    invalidLetter: err(texts['invalid-letter'] ?? 'Mensaje no válido'),
    tooLong: err(texts['unknown-command'] ?? 'Mensaje no válido: demasiado largo'),
    nameTaken: err('El usuario ya existe'),
    unknownUser: err(texts['unknown-user'] ?? 'Usuario incorrecto'),
    wrongPassword: err(texts['wrong-password'] ?? 'Error en la validación'),
    userFirst: err(`Debe enviar antes ${commands.user ? 'su nombre' : 'USUARIO'}`),
    loggedInElsewhere: err('El usuario ya tiene otra sesión abierta'),
    alreadyLoggedIn: err('Ya ha iniciado sesión'),
    loginFirst: err('Debe iniciar sesión'),
    noGame: err('No está en ninguna partida'),
    alreadyPlaying: err('Ya ha pedido una partida'),
    notStarted: err('La partida aún no ha empezado'),
    notYourTurn: err(texts['out-of-turn'] ?? 'Debe esperar su turno'),
    cannotAffordVowel: err('No tiene puntos suficientes para una vocal'),
    full: err('Servidor lleno'),
    timedOut: err('Tiempo agotado. Se cierra la conexión'),
    closing: err('El servidor se cierra'),
    fault: err('Fallo interno del servidor. Inténtelo de nuevo'),
  };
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

/** One edition's lines. Those of a group game quote names and guesses, and still stay within the limit. */
export class Replies {
  /** The answers that are always the same. */
  readonly say: Readonly<ReturnType<typeof answersOf>>;
  private readonly limit: number;

  constructor(
    figures: Figures,
    private readonly grammar: Grammar,
  ) {
    this.say = answersOf(figures);
    this.limit = figures.messageLimit;
  }

  gameStart(panel: string): string {
    return `${this.say.started}${panel}\n`;
  }

  letterAnswer({ kind }: Letter, exists: boolean, panel: string): string {
    const { consonantHit, consonantMiss, vowelHit, vowelMiss } = this.say;
    const [hit, miss] = kind === 'vowel' ? [vowelHit, vowelMiss] : [consonantHit, consonantMiss];
    return `${exists ? hit : miss}${panel}\n`;
  }

  soloEnding(result: GameResult, { wins, losses, points }: Statistics): string {
    return [
      result.won ? this.say.solved : this.say.notSolved,
      ok(`Puntos de esta partida: ${result.points}`),
      ok(`Frases acertadas: ${wins}`),
      ok(`Frases falladas: ${losses}`),
      ok(`Puntuación total: ${points}`),
    ].join('');
  }

  move(name: string, move: Move): string {
    const line = (quoted: Move): string =>
      `+Ok. Jugada de ${this.label(name)}: ${this.grammar.write(quoted)}`;
    if (move.kind === 'letter') return `${line(move)}\n`;
    const room = this.limit - [...line({ ...move, guess: '' })].length;
    return `${line({ ...move, guess: shorten(move.guess, Math.max(room, 1)) })}\n`;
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
    const verdict = winners.map((name) => ok(`Ganador: ${this.label(name)}`)).join('') || this.say.noWinner;
    return this.say.gameOver + scores.join('') + verdict;
  }

  private label(name: string): string {
    return shorten(name, Math.max(this.limit - WORDS_AROUND_A_NAME, SHORTEST_NAME));
  }
}
