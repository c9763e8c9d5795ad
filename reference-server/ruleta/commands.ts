import { type Letter, type LetterKind, letterOf } from './rules/letters.js';

export type Move =
  { readonly kind: 'letter'; readonly letter: Letter } | { readonly kind: 'solve'; readonly guess: string };

export type LoginCommand =
  | { readonly kind: 'register'; readonly name: string; readonly password: string }
  | { readonly kind: 'user'; readonly name: string }
  | { readonly kind: 'password'; readonly password: string };

export type Command =
  | Move
  | LoginCommand
  | { readonly kind: 'playSolo' }
  | { readonly kind: 'playGroup' }
  | { readonly kind: 'quit' };

/** Names and guesses reach other players' terminals, so they may hold nothing that drives one. */
const UNPRINTABLE = /(?!\t)[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/u;
const NOT_PLAIN_ASCII = /[^ -~]/;
/** The statement prints its flags with an en dash. */
const CREDENTIALS = /^[-–]u\s+(\S+)\s+[-–]p\s+(\S+)$/i;

function registration(argument: string): Command | undefined {
  const [, name, password] = CREDENTIALS.exec(argument) ?? [];
  return name && password ? { kind: 'register', name, password } : undefined;
}

function letterMove(kind: LetterKind, argument: string): Command | undefined {
  const letter = letterOf(argument);
  return letter?.kind === kind ? { kind: 'letter', letter } : undefined;
}

function withArgument(name: string, argument: string): Command | undefined {
  switch (name) {
    case 'CONSONANTE':
      return letterMove('consonant', argument);
    case 'VOCAL':
      return letterMove('vowel', argument);
    case 'RESOLVER':
      return { kind: 'solve', guess: argument };
    case 'USUARIO':
      return { kind: 'user', name: argument };
    case 'PASSWORD':
      return { kind: 'password', password: argument };
    case 'REGISTRO':
    case 'REGISTER':
      return registration(argument);
    default:
      return undefined;
  }
}

const WITHOUT_ARGUMENT: ReadonlyMap<string, Command> = new Map([
  ['PARTIDA-INDIVIDUAL', { kind: 'playSolo' }],
  ['PARTIDA-GRUPO', { kind: 'playGroup' }],
  ['SALIR', { kind: 'quit' }],
]);

/** Nothing, for a message that is not a well-formed command. */
export function parseCommand(message: string): Command | undefined {
  let text = message.trim();
  if (NOT_PLAIN_ASCII.test(text)) {
    if (UNPRINTABLE.test(text)) return undefined;
    text = text.normalize('NFC').replace(/\s/g, ' ');
  }
  const space = text.indexOf(' ');
  if (space === -1) return WITHOUT_ARGUMENT.get(text.toUpperCase());
  return withArgument(text.slice(0, space).toUpperCase(), text.slice(space + 1).trimStart());
}
