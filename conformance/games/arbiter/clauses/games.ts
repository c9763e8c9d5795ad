import type { ClauseRow } from '../../../kit/index.js';

export const GAME_CLAUSES = {
  'move.turn': {
    weight: 3,
    must: {
      en: 'invite the right players, and take one move from each',
      es: 'invitar a los jugadores que toca y aceptar una jugada de cada uno',
    },
    hint: {
      en: 'Every player gets TURN. Anyone else who moves gets -Err. turn.',
      es: 'Todos los jugadores reciben TURN. Cualquier otro que juegue recibe -Err. turn.',
    },
  },
  'move.legal': {
    weight: 3,
    must: {
      en: 'accept every legal move and refuse the rest',
      es: 'aceptar toda jugada legal y rechazar las demás',
    },
    hint: {
      en: 'Check both ends of each range, and that the move is written exactly as the rules show.',
      es: 'Comprueba los dos extremos de cada rango y que la jugada se escriba tal como dicen las reglas.',
    },
  },
  'move.relay': {
    weight: 2,
    must: {
      en: 'tell every player each move, and then the position, in order',
      es: 'comunicar a todos cada jugada y después la posición, en orden',
    },
    hint: {
      en: 'The order is MOVED, EVENT, SCORES, VIEW, and TURN or END.',
      es: 'El orden es MOVED, EVENT, SCORES, VIEW y TURN o END.',
    },
  },
  'move.list': {
    weight: 1,
    must: {
      en: 'list on MOVES just the moves that it would accept',
      es: 'listar con MOVES justo las jugadas que aceptaría',
    },
    hint: {
      en: 'A player who may not move now gets no MAY line.',
      es: 'Quien no puede jugar ahora no recibe ninguna línea MAY.',
    },
  },
  'game.board': {
    weight: 3,
    must: {
      en: 'show the board as the moves have left it',
      es: 'mostrar el tablero tal como lo dejan las jugadas',
    },
    hint: {
      en: 'Compare the VIEW lines with the rules, word by word. Rows and columns count from 0.',
      es: 'Compara las líneas VIEW con las reglas, palabra por palabra. Filas y columnas se cuentan desde 0.',
    },
  },
  'game.score': {
    weight: 1,
    must: {
      en: 'send one score for each seat with every position',
      es: 'enviar una puntuación por asiento con cada posición',
    },
    hint: {
      en: 'Scores start at 0, and change only as the rules say.',
      es: 'Las puntuaciones empiezan en 0 y solo cambian como dicen las reglas.',
    },
  },
  'game.result': {
    weight: 3,
    must: { en: 'name the winner, or all who tie', es: 'nombrar al ganador, o a todos los que empatan' },
    hint: {
      en: 'END names the seated players with the highest score.',
      es: 'END nombra a los jugadores sentados con la puntuación más alta.',
    },
  },
  'game.again': {
    weight: 2,
    must: {
      en: 'return the players to the lobby after a match, ready for a new one',
      es: 'devolver a los jugadores al vestíbulo tras la partida, listos para otra',
    },
    hint: {
      en: 'Remove the table at END, and keep nothing of it for the next match.',
      es: 'Elimina la mesa con END y no guardes nada de ella para la siguiente partida.',
    },
  },
  'rps.round': {
    weight: 4,
    must: {
      en: 'score each round: rock beats scissors, scissors paper, and paper rock',
      es: 'puntuar cada ronda: piedra gana a tijera, tijera a papel y papel a piedra',
    },
    hint: {
      en: 'The winner of a round gets one point. Equal moves score nothing.',
      es: 'Quien gana la ronda suma un punto. Las jugadas iguales no puntúan.',
    },
  },
  'rps.length': {
    weight: 2,
    must: {
      en: 'play exactly the table’s number of rounds',
      es: 'jugar exactamente el número de rondas de la mesa',
    },
    hint: {
      en: 'Drawn rounds count, and a lead that cannot be caught does not end the match.',
      es: 'Las rondas empatadas cuentan, y una ventaja insalvable no acaba la partida.',
    },
  },
  'secret.move': {
    weight: 6,
    must: {
      en: 'let no other client learn anything of a held move',
      es: 'no dejar que otro cliente sepa nada de una jugada retenida',
    },
    hint: {
      en: 'Keep held moves apart from all that events, SYNC, LIST and error texts are built from.',
      es: 'Guarda las jugadas retenidas aparte de todo lo que forma los eventos, SYNC, LIST y los textos de error.',
    },
  },
  'game.win': {
    weight: 7,
    must: {
      en: 'end the game on a whole line in any direction, and on nothing less',
      es: 'acabar el juego con una línea completa en cualquier dirección, y con nada menos',
    },
    hint: {
      en: 'Count both ways from the new piece, along all four directions, and stop at the edges.',
      es: 'Cuenta a ambos lados de la ficha nueva, en las cuatro direcciones, y para en los bordes.',
    },
  },
  'game.draw': {
    weight: 2,
    must: {
      en: 'end in a tie when the board is full and has no line',
      es: 'acabar en empate cuando el tablero se llena sin ninguna línea',
    },
    hint: {
      en: 'Look for a line first, and then for a free cell.',
      es: 'Busca primero una línea y después una casilla libre.',
    },
  },
  'game.end': {
    weight: 5,
    must: { en: 'end the match when the rules say', es: 'acabar la partida cuando digan las reglas' },
    hint: {
      en: 'Look for the end after every move, and send END in place of TURN.',
      es: 'Comprueba el final tras cada jugada, y envía END en lugar de TURN.',
    },
  },
  'game.events': {
    weight: 2,
    must: { en: 'announce each event of the rules', es: 'anunciar cada suceso de las reglas' },
    hint: {
      en: 'EVENT lines go to every player, after MOVED and before SCORES.',
      es: 'Las líneas EVENT van a todos los jugadores, tras MOVED y antes de SCORES.',
    },
  },
  'memory.deck': {
    weight: 2,
    must: {
      en: 'deal the values 1 to size, size times each, and show each tile that is opened',
      es: 'repartir los valores de 1 a size, size veces cada uno, y mostrar cada ficha que se abre',
    },
    hint: {
      en: 'Each opened tile causes EVENT shown, and keeps its value for the whole match.',
      es: 'Cada ficha abierta causa EVENT shown y conserva su valor toda la partida.',
    },
  },
  'memory.pair': {
    weight: 3,
    must: {
      en: 'remove a pair, score it and let the player go again, until no tile is left',
      es: 'retirar una pareja, puntuarla y dejar repetir al jugador, hasta que no queden fichas',
    },
    hint: {
      en: 'After EVENT pair, both cells are -, and the turn stays.',
      es: 'Tras EVENT pair, las dos casillas son - y el turno se mantiene.',
    },
  },
  'memory.miss': {
    weight: 3,
    must: {
      en: 'close two different tiles again, and pass the turn',
      es: 'volver a cerrar dos fichas distintas y pasar el turno',
    },
    hint: {
      en: 'After EVENT miss, both cells are ?, and the next seat moves.',
      es: 'Tras EVENT miss, las dos casillas son ? y juega el siguiente asiento.',
    },
  },
  'secret.shuffle': {
    weight: 2,
    must: { en: 'shuffle the tiles anew for each match', es: 'barajar de nuevo las fichas en cada partida' },
    hint: {
      en: 'Shuffle the whole deck for each match, and seed the generator once.',
      es: 'Baraja todas las fichas en cada partida e inicia el generador una sola vez.',
    },
  },
  'secret.tiles': {
    weight: 5,
    must: {
      en: 'never let a closed tile’s value leave the server',
      es: 'no dejar salir nunca del servidor el valor de una ficha cerrada',
    },
    hint: {
      en: 'Build all that is sent from a view with ? in it, never from the deck.',
      es: 'Construye todo lo que envías a partir de una vista con ?, nunca de las fichas.',
    },
  },
  'vote.admit': {
    weight: 3,
    must: {
      en: 'admit a newcomer when every player votes yes, in the last seat',
      es: 'admitir a quien llega cuando todos votan que sí, en el último asiento',
    },
    hint: {
      en: 'Count the votes of those still seated, once each and anew for each ballot. The turn stays where it was.',
      es: 'Cuenta los votos de quienes siguen sentados, una vez cada uno y de nuevo en cada votación. El turno sigue donde estaba.',
    },
  },
  'vote.refuse': {
    weight: 3,
    must: {
      en: 'turn a newcomer away on a no, on silence, on withdrawal or at the end of the match',
      es: 'rechazar a quien llega ante un no, el silencio, su retirada o el fin de la partida',
    },
    hint: {
      en: 'The players and the newcomer all get REFUSED, and the ballot is over.',
      es: 'Los jugadores y quien llega reciben REFUSED, y la votación termina.',
    },
  },
} satisfies Record<string, ClauseRow>;
