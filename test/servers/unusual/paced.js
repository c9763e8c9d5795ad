import { endWith, inFragments, inTwoOrThreeWrites } from '../base/writers.js';

const RULER = '-'.repeat(40);
const FENCE = '+'.repeat(40);
const BANNER = `${RULER}\n   LA RULETA DE LOS REFRANES - v2.0\n${RULER}`;
const LOGIN_MENU = '1) REGISTRO -u usuario -p password\n2) USUARIO usuario\n3) PASSWORD password\n4) SALIR';
const GAME_MENU = `${RULER}\nOpciones:\n - PARTIDA-INDIVIDUAL\n - PARTIDA-GRUPO\n - SALIR\n${RULER}`;
const RULES =
  'Reglas: con menos de 5 intentos ganas 150 puntos, de 5 a 8 ganas 100, de 9 a 11 ganas 70 y de 12 a 15 ' +
  'ganas 50. En grupo, cada consonante vale 50 puntos por aparición y cada vocal cuesta 50. Solo se puede ' +
  'resolver una vez.';
const MOVE_MENU = 'Escribe CONSONANTE letra, VOCAL letra o RESOLVER frase';

const AFTERWORDS = {
  greeting: LOGIN_MENU,
  validated: `${RULES}\n${GAME_MENU}`,
  soloStart: MOVE_MENU,
  groupStart: MOVE_MENU,
  soloWon: GAME_MENU,
  soloLost: GAME_MENU,
  groupOver: GAME_MENU,
};

function withMenus(text, key) {
  const parts = [key === 'greeting' && BANNER, text, AFTERWORDS[key], '> '];
  return parts.filter(Boolean).join('\n');
}

export const PACED = [
  { id: 'slow', description: 'Takes 30 ms over each reply.', options: { replyDelay: 30 } },
  {
    id: 'slow-to-accept',
    description: 'Takes up one connection each 15 ms, so that a burst is greeted slowly (perhaps a warn).',
    options: { acceptDelay: 15 },
  },
  {
    id: 'nagle',
    description:
      "Sends each message in two or three writes with Nagle's algorithm on, which leaves gaps in it.",
    options: { nagle: true, deliver: inTwoOrThreeWrites, voice: { board: (panel) => `\n${panel}` } },
  },
  {
    id: 'fragmented',
    description: 'Sends 1 to 6 bytes in each write, cutting through prefixes and characters.',
    options: { deliver: inFragments },
  },
  {
    id: 'chatty',
    description:
      'A banner before the greeting, menus between rulers, panels between rows of "+", a prompt with no ' +
      'newline, unasked notices of connections, and a line of more than 200 characters (warn).',
    options: {
      frame: endWith(''),
      voice: {
        dress: withMenus,
        someoneConnected: ({ online }) => `* Nuevo cliente conectado (${online} en línea)`,
        someoneDisconnected: ({ online }) => `* Un cliente se ha ido (${online} en línea)`,
        board: (panel) => `\n${FENCE}\nPanel: ${panel}\n${FENCE}`,
        stats: ({ wins, losses, total }) =>
          `\n=== Estadísticas ===\nAciertos ....... ${wins}\nFallos ......... ${losses}\nPuntuación ..... ${total}`,
      },
    },
  },
];
