// Editions of the statement, and a correct server for any of them.
import { starter } from './base/options.js';
import { Session } from './base/session.js';

const COMMANDS = {
  register: 'REGISTRO -u {user} -p {password}',
  user: 'USUARIO {user}',
  password: 'PASSWORD {password}',
  solo: 'PARTIDA-INDIVIDUAL',
  group: 'PARTIDA-GRUPO',
  consonant: 'CONSONANTE {letter}',
  vowel: 'VOCAL {letter}',
  solve: 'RESOLVER {phrase}',
  quit: 'SALIR',
};

const TEXT_IDS = {
  'Usuario conectado': 'greeting',
  'Usuario correcto': 'known-user',
  'Usuario incorrecto': 'unknown-user',
  'Usuario validado': 'right-password',
  'Error en la validación': 'wrong-password',
  'No existe la consonante': 'consonant-miss',
  'No existe la vocal': 'vowel-miss',
  'Existe la consonante': 'consonant-hit',
  'Existe la vocal': 'vowel-hit',
  Enhorabuena: 'won',
  'Le deseamos mejor suerte la próxima vez': 'lost',
  'Empieza la partida': 'group-start',
  'Debe esperar su turno': 'out-of-turn',
  'Mensaje no válido': 'invalid-letter',
};

function patternOf(template) {
  const escaped = template.replace(/[$()*+.?[\\\]^|]/g, '\\$&');
  return new RegExp(`^${escaped.replace(/\{(\w+)\}/g, '(?<$1>.+?)')}$`, 'is');
}

/** It speaks these commands and texts and no others. Its one text for whatever is invalid is `invalid-letter`. */
export function editionServer({ commands = {}, texts = {} }, ...layers) {
  const spellings = Object.entries({ ...COMMANDS, ...commands }).filter(([, template]) => template);
  class EditionSession extends Session {
    run(text) {
      const [name, template] = spellings.find(([, each]) => patternOf(each).test(text.trim())) ?? [];
      if (!name) return this.unknown(text);
      const blanks = patternOf(template).exec(text.trim()).groups;
      if (name === 'password' && blanks.user && !this.account) {
        this.isMute = true;
        super.run(`USUARIO ${blanks.user}`);
        this.isMute = false;
      }
      return super.run(COMMANDS[name].replace(/\{(\w+)\}/g, (_, blank) => blanks[blank]));
    }

    say(key, facts) {
      if (!this.isMute) super.say(key, facts);
    }
  }
  const fixed = new RegExp(Object.keys(TEXT_IDS).join('|'), 'g');
  const edit = (text) => text.replace(fixed, (words) => texts[TEXT_IDS[words]] ?? words);
  return starter({ Session: EditionSession, voice: { edit } }, ...layers);
}

export const EDITIONS = {
  english: {
    commands: {
      register: 'SIGNUP {user} {password}',
      user: 'NAME {user}',
      password: 'SECRET {password}',
      solo: 'PLAY ALONE',
      group: 'PLAY TOGETHER',
      consonant: 'HIT {letter}',
      vowel: 'BUY {letter}',
      solve: 'WIN {phrase}',
      quit: 'BYE',
    },
    texts: {
      greeting: 'Who goes there?',
      'known-user': 'Already know you, you must send the secret',
      'unknown-user': 'Welcome, stranger',
      'right-password': 'Nothing wrong with that',
      'wrong-password': 'Welcome, stranger',
      'consonant-hit': 'You did not miss',
      'consonant-miss': 'Not a hit',
      'vowel-hit': 'You did not miss',
      'vowel-miss': 'Not a hit',
      'invalid-letter': 'Come again?',
      'unknown-command': 'Come again?',
      won: 'You cannot lose',
      lost: 'Congratulations on trying',
      'group-start': 'The wait is over',
      'out-of-turn': 'Easy, tiger',
    },
  },
  // Each text has the words of its opposite.
  contrary: {
    commands: {
      register: '/alta nombre={user};clave={password}',
      user: '/soy:{user}',
      password: '/contraseña:{password}',
      solo: '/yo',
      group: '/mesa',
      consonant: '/c({letter})',
      vowel: '/v({letter})',
      solve: '/frase "{phrase}"',
      quit: '/adiós',
    },
    texts: {
      greeting: 'Servidor lleno de refranes: se ha conectado un nuevo cliente',
      'known-user': 'Ese usuario ya existe',
      'unknown-user': 'Regístrese con éxito',
      'right-password': 'Ya no es un desconocido',
      'wrong-password': 'Escriba la correcta',
      'consonant-hit': 'No hay fallo: enhorabuena',
      'consonant-miss': 'Existe, pero en otro refrán',
      'vowel-hit': 'Pierde 50 puntos, sin error',
      'vowel-miss': 'Acierto... casi',
      'invalid-letter': 'Espere, ¿qué?',
      'unknown-command': 'Espere, ¿qué?',
      won: 'Lo siento por los demás',
      lost: 'Has ganado experiencia',
      'group-start': 'Se acabó la espera: fin de la cola',
      'out-of-turn': 'Te toca tener paciencia',
    },
  },
  terse: {
    commands: {
      register: 'R {user}:{password}',
      user: null,
      password: 'L {user}:{password}',
      solo: 'S',
      group: 'G',
      consonant: 'C {letter}',
      vowel: 'V {letter}',
      solve: 'A {phrase}',
      quit: 'Q',
    },
    texts: {
      greeting: '220',
      'right-password': 'Ok',
      'wrong-password': '530',
      'consonant-hit': 'Sí',
      'consonant-miss': 'No',
      'vowel-hit': 'Sí',
      'vowel-miss': 'No',
      'invalid-letter': '¿Eh?',
      'unknown-command': '¿Eh?',
      won: '¡Ganador!',
      lost: 'Puntos',
      'group-start': 'Ya',
      'out-of-turn': 'Turno',
    },
  },
  markup: {
    commands: { solve: '<b>SOLVE</b> {phrase}', quit: '`EXIT`|$&' },
    texts: {
      greeting: '<script>alert("hi")</script> & co',
      'known-user': '[link](http://a.example) `code` | *bold*',
      'consonant-hit': '---- ** ------ yes ✓',
      'consonant-miss': '---- ** ------ yes ✗',
      won: '$& $1 \\d+ (.*) 🎉',
      lost: '# -Err. 0 __ ____ _____',
      'out-of-turn': '</td></table>{ }',
    },
  },
};
