import { defineClauses } from './define-clauses.js';

export const GROUP_CLAUSES = defineClauses({
  'group.wait': {
    weight: 1.5,
    must: {
      en: 'tell the first players to wait, and start nothing',
      es: 'pedir a los primeros jugadores que esperen, sin empezar nada',
    },
    hint: {
      en: 'PARTIDA-GRUPO is not recognised, the queue’s size is compared with the wrong number, or nothing is sent to who waits.',
      es: 'PARTIDA-GRUPO no se reconoce, el tamaño de la cola se compara con otro número, o no se avisa a quien espera.',
    },
  },
  'group.leave-queue': {
    weight: 1,
    must: {
      en: 'not seat a waiting player who has left',
      es: 'dejar fuera de la mesa a un jugador que se fue mientras esperaba',
    },
    hint: {
      en: 'A player who leaves is not removed from the queue.',
      es: 'Al jugador que se va no se le quita de la cola.',
    },
  },
  'group.start': {
    weight: 2.5,
    must: {
      en: 'tell every player when the table is full, and show them the same panel',
      es: 'avisar a todos al completarse la mesa y mostrarles el mismo panel',
    },
    hint: {
      en: 'The start is not sent to every seat, or each player gets a game of their own.',
      es: 'El inicio no se envía a todos, o cada jugador recibe su propia partida.',
    },
  },
  'group.turn': {
    weight: 3,
    must: {
      en: 'refuse each kind of move out of turn, with no effect',
      es: 'rechazar cada tipo de jugada fuera de turno, sin ningún efecto',
    },
    hint: {
      en: 'The turn is not checked before this kind of move is carried out.',
      es: 'No se comprueba el turno antes de atender este tipo de jugada.',
    },
  },
  'group.keep-turn': {
    weight: 1.5,
    must: { en: 'leave the turn with a player who hits', es: 'mantener el turno al jugador que acierta' },
    hint: {
      en: 'The turn advances after every move, not only after a miss.',
      es: 'El turno avanza tras cada jugada, no solo tras un fallo.',
    },
  },
  'group.pass-turn': {
    weight: 2,
    must: {
      en: 'pass the turn on a miss, of consonant or vowel, round all the players',
      es: 'pasar el turno al fallar, consonante o vocal, recorriendo a todos los jugadores',
    },
    hint: {
      en: 'The turn does not advance in this branch, or wraps with the wrong modulus.',
      es: 'El turno no avanza en esta rama, o da la vuelta con un módulo equivocado.',
    },
  },
  'group.broadcast': {
    weight: 2,
    must: {
      en: 'tell the other players of each move, with the panel',
      es: 'comunicar cada jugada a los demás jugadores, con el panel',
    },
    hint: { en: 'The answer is sent to the mover alone.', es: 'La respuesta solo se envía a quien juega.' },
  },
  'group.consonant-points': {
    weight: 2,
    must: {
      en: 'give the points of a consonant for each of its occurrences',
      es: 'dar los puntos de la consonante por cada aparición',
    },
    hint: {
      en: 'Points are added once for the hit, not once for each occurrence.',
      es: 'Los puntos se suman una vez por acierto, no una por aparición.',
    },
  },
  'group.vowel-cost': {
    weight: 1.5,
    must: {
      en: 'charge for a vowel once, however often it occurs',
      es: 'cobrar la vocal una sola vez, aparezca las veces que aparezca',
    },
    hint: {
      en: 'The price is not the statement’s, is not subtracted, or is subtracted inside the loop over the phrase.',
      es: 'El precio no es el del enunciado, no se resta, o se resta dentro del bucle sobre la frase.',
    },
  },
  'group.vowel-funds': {
    weight: 1.5,
    must: {
      en: 'refuse a vowel to a player who cannot pay for it',
      es: 'rechazar la vocal a quien no puede pagarla',
    },
    hint: {
      en: 'The balance is not checked, or is checked with > for >=.',
      es: 'No se comprueba el saldo, o se comprueba con > en vez de >=.',
    },
  },
  'group.solve': {
    weight: 1.5,
    must: {
      en: 'end the game for all on the right phrase',
      es: 'terminar la partida para todos con la frase correcta',
    },
    hint: {
      en: 'The end is not sent to, or not applied to, every seat.',
      es: 'El final no se envía o no se aplica a todos los jugadores.',
    },
  },
  'group.solve-wrong': {
    weight: 2.5,
    must: {
      en: 'end the game on a wrong phrase, zero that player, and send all the scores and the winner',
      es: 'terminar la partida con una frase errónea, dejar a cero a ese jugador y enviar las puntuaciones y el ganador',
    },
    hint: {
      en: 'Zero the player first, then pick the highest score, then send the result to every seat.',
      es: 'Primero pon a cero al jugador, después busca la mayor puntuación y envía el resultado a todos.',
    },
  },
  'group.leave': {
    weight: 1.5,
    must: {
      en: 'tell the others of a SALIR and go on, passing the turn if the leaver held it',
      es: 'avisar de un SALIR a los demás y continuar, pasando el turno si lo tenía quien se va',
    },
    hint: {
      en: 'The wrong seat is removed, or the turn’s index is not adjusted when the list shrinks.',
      es: 'Se elimina al jugador equivocado, o no se ajusta el índice del turno al encoger la lista.',
    },
  },
  'group.last-player': {
    weight: 1,
    must: { en: 'let a lone survivor finish the panel', es: 'dejar que el último jugador termine el panel' },
    hint: {
      en: 'The game is closed, or the turn lost, when one player remains.',
      es: 'Se cierra la partida, o se pierde el turno, cuando queda un solo jugador.',
    },
  },
});
