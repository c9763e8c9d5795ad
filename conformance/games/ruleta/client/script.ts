// What the person types, and what the server that the bench plays answers.
import { fill, keywordOf, SPELT, type Spelt, stated } from '../../../../protocol/ruleta/client/dialect.js';
import type { Figures, TextId } from '../../../../protocol/ruleta/figures.js';
import { fixedText } from '../../../../protocol/ruleta/fixed-texts.js';
import type { Target } from '../../../kit/wire.js';

export const ACCOUNT = { user: 'marta', password: 'Clave2468' };
const PHRASE = 'Perro ladrador poco mordedor';

const QUESTION = /[:?>\]]$|introdu|ingres|escrib|indi[cq]|tecle|puls|enter|type|press/i;
const FOR_A_COMMAND = /comando|command|mensaje|message|opci|option|orden|\+ok|-err/i;

/** What a person would type, if the prompt asks for something that is no command. `server` is for one not yet connected. */
export function answerTo(prompt: string, server: Target | undefined): string | undefined {
  if (!QUESTION.test(prompt) || FOR_A_COMMAND.test(prompt)) return undefined;
  if (/contrase|password|clave/i.test(prompt)) return ACCOUNT.password;
  if (server) {
    if (/puerto|\bport\b/i.test(prompt)) return String(server.port);
    if (prompt.includes(server.host) || /(?:puls|presion|press)\w* (?:intro|enter)/i.test(prompt)) return '';
    if (/\bip\b|host|direcci|address|servidor|server/i.test(prompt)) return server.host;
  }
  return /nombre|name|usuario|nick/i.test(prompt) ? ACCOUNT.user : undefined;
}

export function panelWith(letters: string): string {
  return PHRASE.replace(/\w/g, (letter) => (letters.includes(letter) ? letter : '-'));
}

/** Only letters, digits and holes, so that spacing, marks and a wrong encoding make no difference. */
export function essenceOf(text: string): string {
  return text
    .toLowerCase()
    .replace(/[_*·•\u2580-\u25ff]/g, '-')
    .replace(/[^a-z\d-]/g, '');
}

export class Script {
  constructor(readonly figures: Figures) {}

  command(name: Spelt, phrase = PHRASE): string {
    return fill(stated(this.figures, name), { ...ACCOUNT, letter: name === 'vowel' ? 'o' : 'r', phrase });
  }

  /** A try at the phrase, of so many characters in all. */
  solving(length: number): string {
    const room = length - this.command('solve', '').length;
    return this.command('solve', `${''.padEnd(room - 1, `${PHRASE} `)}z`);
  }

  /** The command that a message is: the name that comes first in it, and of two there the longer. */
  nameOf(message: string): Spelt | undefined {
    const spaced = (text: string): string =>
      ` ${text
        .toLowerCase()
        .replace(/[^\p{L}\d]+/gu, ' ')
        .trim()}`;
    const found = SPELT.toReversed().flatMap((name) => {
      const keyword = spaced(keywordOf(stated(this.figures, name)));
      const at = spaced(message).indexOf(keyword);
      return at < 0 ? [] : [{ name, at, length: keyword.length }];
    });
    return found.sort((a, b) => a.at - b.at || b.length - a.length)[0]?.name;
  }

  ok(id: TextId): string {
    return `+Ok. ${fixedText(this.figures, id)}`;
  }

  refusal(id: TextId): string {
    return `-Err. ${fixedText(this.figures, id)}`;
  }

  /** Each is short enough for a small buffer, and no two are alike. */
  replyTo(name: Spelt | undefined): string[] {
    const replies: Record<Spelt, string[]> = {
      register: ['+Ok. Usuario registrado'],
      user: [this.ok('known-user')],
      password: [this.ok('right-password')],
      solo: ['+Ok. Partida individual iniciada', panelWith('')],
      group: ['+Ok. Esperando a otros jugadores: quedas a la espera'],
      consonant: [this.ok('consonant-hit'), panelWith('r')],
      vowel: [this.ok('vowel-hit'), panelWith('ro')],
      solve: [this.ok('won'), 'Acertadas: 1. Falladas: 0. Puntos: 150'],
      quit: ['+Ok. Hasta pronto'],
    };
    return name ? replies[name] : ['+Ok. Recibido'];
  }
}
