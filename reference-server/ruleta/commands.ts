import type { OwnCommands } from '../../protocol/ruleta/figures.js';
import { type Letter, type LetterKind, letterOf } from './rules/letters.js';

export type Move =
  { readonly kind: 'letter'; readonly letter: Letter } | { readonly kind: 'solve'; readonly guess: string };

export type LoginCommand =
  | { readonly kind: 'register'; readonly name: string; readonly password: string }
  | { readonly kind: 'user'; readonly name: string }
  /** With a name where the login is one step. */
  | { readonly kind: 'password'; readonly password: string; readonly name: string | undefined };

export type Command =
  | Move
  | LoginCommand
  | { readonly kind: 'playSolo' }
  | { readonly kind: 'playGroup' }
  | { readonly kind: 'quit' }
  | { readonly kind: 'invalidLetter' };

type Name = keyof OwnCommands;
type Arguments = Readonly<Partial<Record<string, string>>>;

/** Names and guesses reach other players' terminals, so they may hold nothing that drives one. */
const UNPRINTABLE = /(?!\t)[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/u;
const NOT_PLAIN_ASCII = /[^ -~]/;

/** The commonest first. */
const STATEMENT = {
  consonant: 'CONSONANTE {letter}',
  vowel: 'VOCAL {letter}',
  solve: 'RESOLVER {phrase}',
  solo: 'PARTIDA-INDIVIDUAL',
  group: 'PARTIDA-GRUPO',
  user: 'USUARIO {user}',
  password: 'PASSWORD {password}',
  register: 'REGISTRO -u {user} -p {password}',
  quit: 'SALIR',
} as const satisfies Record<Name, string>;
/** The statement's summary spells it so. */
const OTHER_REGISTER = 'REGISTER -u {user} -p {password}';

function letterMove(kind: LetterKind, argument: string): Command {
  const letter = letterOf(argument);
  return letter?.kind === kind ? { kind: 'letter', letter } : { kind: 'invalidLetter' };
}

function commandOf(name: Name, { user, password = '', letter = '', phrase = '' }: Arguments): Command {
  switch (name) {
    case 'consonant':
    case 'vowel':
      return letterMove(name, letter);
    case 'solve':
      return { kind: 'solve', guess: phrase };
    case 'solo':
      return { kind: 'playSolo' };
    case 'group':
      return { kind: 'playGroup' };
    case 'user':
      return { kind: 'user', name: user ?? '' };
    case 'password':
      return { kind: 'password', password, name: user };
    case 'register':
      return { kind: 'register', name: user ?? '', password };
    case 'quit':
      return { kind: 'quit' };
  }
}

/** Any letter case, and any number of spaces. The statement prints its flags with an en dash. */
function wordsPattern(words: string): string {
  const escaped = words.replace(/[$()*+.?[\\\]^|]/g, '\\$&');
  return escaped.replace(/(?<= )[-–]/g, '[-–]').replaceAll(' ', ' +');
}

/** A lone argument is the rest of the message. Of two, each is a word, and the first ends at the mark between them. */
function patternOf(template: string): RegExp {
  const parts = template.split(/\{(\w+)\}/);
  const argument = (at: number): string => {
    if (parts.length === 3) return '\\S(?:.*\\S)?';
    const mark = at === 1 ? parts[2]?.codePointAt(0) : undefined;
    return mark === undefined ? '\\S+' : `[^ \\u{${mark.toString(16)}}]+`;
  };
  const source = parts.map((part, at) => (at % 2 ? `(?<${part}>${argument(at)})` : wordsPattern(part)));
  return new RegExp(`^${source.join('')}$`, 'iu');
}

/** The commands, as one edition spells them. */
export class Grammar {
  private readonly templates: Readonly<Required<OwnCommands>>;
  private readonly patterns: readonly (readonly [Name, RegExp])[];

  constructor(own: OwnCommands = {}) {
    this.templates = { ...STATEMENT, ...own };
    const spellings = (Object.keys(STATEMENT) as Name[]).map((name) => [name, this.templates[name]] as const);
    const extra = own.register ? [] : [['register', OTHER_REGISTER] as const];
    this.patterns = [...spellings, ...extra].flatMap(([name, template]) =>
      template === null ? [] : [[name, patternOf(template)] as const],
    );
  }

  /** Nothing, for a message that is not a well-formed command. */
  parse(message: string): Command | undefined {
    let text = message.trim();
    if (NOT_PLAIN_ASCII.test(text)) {
      if (UNPRINTABLE.test(text)) return undefined;
      text = text.normalize('NFC').replace(/\s/g, ' ');
    }
    for (const [name, pattern] of this.patterns) {
      const match = pattern.exec(text);
      if (match) return commandOf(name, match.groups ?? {});
    }
    return undefined;
  }

  write(move: Move): string {
    const [name, argument] =
      move.kind === 'solve' ? [move.kind, move.guess] : [move.letter.kind, move.letter.value];
    return this.templates[name].replace(/\{\w+\}/, () => argument);
  }
}
