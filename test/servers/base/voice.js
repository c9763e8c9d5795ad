export const NOUNS = { consonant: 'consonante', vowel: 'vocal' };

/**
 * The statement's wording. An entry is a text or a function of the facts, and `null` is silence.
 * `you` is the reader's seat and `seat` the one spoken of; the individual game has neither.
 */
export const PLAIN_VOICE = {
  greeting: '+Ok. Usuario conectado',
  full: '-Err. Servidor completo',
  goodbye: '+Ok. Hasta pronto',
  invalid: '-Err. Mensaje no válido',
  tooLong: '-Err. Mensaje no válido',
  someoneConnected: null,
  someoneDisconnected: null,

  registered: '+Ok. Usuario registrado',
  nameTaken: '-Err. Ese nombre ya está en uso',
  longName: '-Err. Nombre o clave demasiado largos',
  knownUser: '+Ok. Usuario correcto',
  unknownUser: '-Err. Usuario incorrecto',
  validated: '+Ok. Usuario validado',
  wrongPassword: '-Err. Error en la validación',
  userFirst: '-Err. Indique antes el usuario',
  online: '-Err. Ese usuario ya tiene una sesión abierta',
  alreadyIn: '-Err. Ya ha iniciado sesión',
  loginFirst: '-Err. Debe identificarse primero',

  busy: '-Err. Ya ha pedido una partida',
  noGame: '-Err. No hay ninguna partida en curso',
  noFunds: '-Err. No tiene puntos suficientes',
  repeatRefused: '-Err. Esa letra ya se ha dicho',
  notYourTurn: '-Err. Debe esperar su turno',
  waiting: '+Ok. Petición recibida, a la espera de otros jugadores',

  /** Every message goes through `edit`, and then through `dress`. */
  edit: (text) => text,
  dress: (text) => text,
  noun: (kind) => NOUNS[kind],
  who: (seat) => seat.name,
  board: (panel) => ` ${panel}`,
  points: (seat) => `\nPuntos: ${seat.points}`,
  stats: ({ wins, losses, total }) => `. Acertadas: ${wins}. Falladas: ${losses}. Puntuación total: ${total}`,

  position({ panel, you }) {
    return this.board(panel) + (you ? this.points(you) : '');
  },
  soloStart({ panel }) {
    return `+Ok. Empieza la partida${this.board(panel)}`;
  },
  hit(facts) {
    return `+Ok. Existe la ${this.noun(facts.kind)}${this.position(facts)}`;
  },
  miss(facts) {
    return `+Ok. No existe la ${this.noun(facts.kind)}${this.position(facts)}`;
  },
  repeated(facts) {
    return `+Ok. Letra repetida${this.position(facts)}`;
  },
  soloWon(facts) {
    return `+Ok. Enhorabuena${this.stats(facts)}`;
  },
  soloLost(facts) {
    return `+Ok. Le deseamos mejor suerte la próxima vez${this.stats(facts)}`;
  },

  groupStart({ panel }) {
    return `+Ok. Empieza la partida${this.board(panel)}`;
  },
  turn({ seat, you }) {
    return `+Ok. Turno de ${this.who(seat, you)}`;
  },
  moved({ seat, you, kind, letter, panel }) {
    return `+Ok. ${this.who(seat, you)} ha pedido la ${NOUNS[kind]} ${letter}:${this.board(panel)}`;
  },
  left({ seat, you }) {
    return `+Ok. ${this.who(seat, you)} ha abandonado la partida`;
  },
  ending: ({ isSolved }) => `+Ok. Fin de la partida, ${isSolved ? 'frase resuelta' : 'la frase no era esa'}`,
  scores({ seats, you }) {
    return `. Puntuaciones: ${seats.map((seat) => `${this.who(seat, you)} ${seat.points}`).join(', ')}`;
  },
  winner({ winners, you }) {
    return `. Ganador: ${winners.map((seat) => this.who(seat, you)).join(' y ') || 'nadie'}`;
  },
  groupOver(result) {
    return this.ending(result) + this.scores(result) + this.winner(result);
  },
};
