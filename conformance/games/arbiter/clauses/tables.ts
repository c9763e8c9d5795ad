import type { ClauseRow } from '../../../kit/index.js';

export const TABLE_CLAUSES = {
  'lobby.name': {
    weight: 2,
    must: {
      en: 'give each client a valid name that no other has, and free it afterwards',
      es: 'dar a cada cliente un nombre válido que no tenga otro, y liberarlo después',
    },
    hint: {
      en: 'A name has 1 to 16 letters, digits, _ or -, and is free once its connection has closed.',
      es: 'Un nombre tiene de 1 a 16 letras, cifras, _ o -, y queda libre al cerrarse su conexión.',
    },
  },
  'lobby.games': {
    weight: 1,
    must: {
      en: 'list its games with all their default options',
      es: 'listar sus juegos con todas sus opciones por defecto',
    },
    hint: {
      en: 'Each GAME line has players, clock, vote and the game’s own options.',
      es: 'Cada línea GAME lleva players, clock, vote y las opciones propias del juego.',
    },
  },
  'lobby.list': {
    weight: 2,
    must: { en: 'list the tables as they are now', es: 'listar las mesas tal como están' },
    hint: {
      en: 'A table leaves the list when its match ends or its last player leaves.',
      es: 'Una mesa sale de la lista cuando acaba su partida o se va su último jugador.',
    },
  },
  'table.create': {
    weight: 2,
    must: {
      en: 'open a table with a new number, and seat its creator',
      es: 'abrir una mesa con un número nuevo y sentar a quien la crea',
    },
    hint: {
      en: 'The creator gets SEATED, PLAYER and WAITING. A number is never given twice.',
      es: 'Quien la crea recibe SEATED, PLAYER y WAITING. Un número nunca se repite.',
    },
  },
  'table.options': {
    weight: 2,
    must: {
      en: 'apply and list a table’s options, and refuse bad ones',
      es: 'aplicar y listar las opciones de una mesa, y rechazar las incorrectas',
    },
    hint: {
      en: 'Check each key, its range, and that it comes once.',
      es: 'Comprueba cada clave, su rango y que aparezca una sola vez.',
    },
  },
  'table.join': {
    weight: 2,
    must: {
      en: 'seat a client at the lowest free seat, and tell the table',
      es: 'sentar a un cliente en el asiento libre más bajo y avisar a la mesa',
    },
    hint: {
      en: 'The newcomer gets SEATED and every PLAYER; the others get its PLAYER.',
      es: 'Quien llega recibe SEATED y todos los PLAYER; los demás, su PLAYER.',
    },
  },
  'table.marks': {
    weight: 1,
    must: {
      en: 'give each player a valid mark of their own',
      es: 'dar a cada jugador un símbolo válido y propio',
    },
    hint: {
      en: 'A mark that the server chooses must also differ from those already taken.',
      es: 'El símbolo que elige el servidor también debe diferir de los ya tomados.',
    },
  },
  'table.play': {
    weight: 2,
    must: {
      en: 'seat PLAY at the oldest table that PLAY opened, or open one',
      es: 'sentar a quien envía PLAY en la mesa más antigua abierta con PLAY, o abrir una',
    },
    hint: {
      en: 'Pass over tables opened by CREATE, and those where the mark is taken.',
      es: 'Salta las mesas abiertas con CREATE y aquellas donde el símbolo está tomado.',
    },
  },
  'table.sync': {
    weight: 2,
    must: { en: 'send the whole table again on SYNC', es: 'reenviar toda la mesa al recibir SYNC' },
    hint: {
      en: 'SYNC gives SEATED, every PLAYER, and then WAITING or the position, to that client alone.',
      es: 'SYNC da SEATED, todos los PLAYER y después WAITING o la posición, solo a ese cliente.',
    },
  },
  'table.leave': {
    weight: 1,
    must: {
      en: 'free the seat of a client that leaves a waiting table',
      es: 'liberar el asiento de quien deja una mesa en espera',
    },
    hint: {
      en: 'All get LEFT, the leaver too, and the rest get WAITING.',
      es: 'Todos reciben LEFT, también quien se va, y el resto recibe WAITING.',
    },
  },
  'match.start': {
    weight: 2,
    must: {
      en: 'start a match when the table has its players, and not before',
      es: 'empezar la partida cuando la mesa tiene sus jugadores, y no antes',
    },
    hint: {
      en: 'All get WAITING with the number missing, or START and the position.',
      es: 'Todos reciben WAITING con los que faltan, o START y la posición.',
    },
  },
  'match.full': {
    weight: 1,
    must: {
      en: 'refuse a client when the match takes no more players',
      es: 'rechazar a un cliente cuando la partida no admite más jugadores',
    },
    hint: { en: 'JOIN on such a match gets -Err. full.', es: 'JOIN en esa partida recibe -Err. full.' },
  },
  'match.leave': {
    weight: 2,
    must: {
      en: 'end or continue a match as the rules say when a player leaves',
      es: 'terminar o continuar la partida según las reglas cuando un jugador se va',
    },
    hint: {
      en: 'All get LEFT. The rest get the position, or END forfeit with those who lead.',
      es: 'Todos reciben LEFT. El resto recibe la posición, o END forfeit con quienes van ganando.',
    },
  },
  'match.disconnect': {
    weight: 2,
    must: {
      en: 'treat a closed or broken connection as leaving',
      es: 'tratar una conexión cerrada o rota como un abandono',
    },
    hint: {
      en: 'Run the code of LEAVE on end of file and on a socket error.',
      es: 'Ejecuta el código de LEAVE al llegar el fin de archivo y ante un error del socket.',
    },
  },
  'match.clock': {
    weight: 2,
    must: {
      en: 'remove players who let the move clock run out, and no others',
      es: 'expulsar a quien agota el reloj de la jugada, y a nadie más',
    },
    hint: {
      en: 'Start the clock with each turn, and with nothing else. 0 means no limit.',
      es: 'Pon en marcha el reloj con cada turno, y con nada más. 0 significa sin límite.',
    },
  },
  'chat.peers': {
    weight: 2,
    must: {
      en: 'give the chat addresses of this table’s players only, and a multicast group of its own',
      es: 'dar las direcciones de chat solo de los jugadores de la mesa, y un grupo multicast propio',
    },
    hint: {
      en: 'The port is the one given with CHAT, or 4096. Each table has another group.',
      es: 'El puerto es el indicado con CHAT, o 4096. Cada mesa tiene un grupo distinto.',
    },
  },
} satisfies Record<string, ClauseRow>;
