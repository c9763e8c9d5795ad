// What a command line's flags take, apart from the parser that reads them.
import { anyOf, defineTexts, type Message, UserError } from '../text/messages.js';

const texts = defineTexts('flags', {
  notWhole: {
    en: '{flag} takes a whole number from {min} to {max}, not "{value}".',
    es: '{flag} admite un número entero de {min} a {max}, no "{value}".',
  },
  notAChoice: {
    en: '{flag} does not take "{value}". It takes: {choices}.',
    es: '{flag} no admite "{value}". Admite: {choices}.',
  },
});

export type CommandName =
  | 'conformance'
  | 'client'
  | 'fuzz'
  | 'load'
  | 'bots'
  | 'play'
  | 'serve'
  | 'grade'
  | 'handout'
  | 'trace'
  | 'report';

/** A flag that only some games take. No two families of games may use one name. */
export interface OwnFlag {
  /** Such as `--table <n>`. */
  readonly usage: string;
  readonly help: Message;
  readonly commands: readonly CommandName[];
  /** Games of another family that take it too. */
  readonly alsoFor?: readonly string[];
  parse?(value: string, earlier: unknown): unknown;
  readonly default?: string;
  /** It names a file to read, which no report may replace and a rerun needs. */
  readonly isInput?: boolean;
  /** The files that are read where it is not given. */
  readonly usualFiles?: readonly string[];
}

export interface OwnFlags {
  /** Over them in the help. */
  readonly heading: Message;
  readonly flags: readonly OwnFlag[];
}

export function wholeNumber(flag: string, min: number, max: number): (value: string) => number {
  return (value) => {
    const number = /^\d+$/.test(value) ? Number(value) : Number.NaN;
    if (number >= min && number <= max) return number;
    throw new UserError(texts.notWhole({ flag, min, max, value }));
  };
}

export function oneOf<Choice extends string>(
  flag: string,
  choices: readonly Choice[],
): (value: string) => Choice {
  return (value) => {
    const choice = choices.find((candidate) => candidate === value);
    if (choice !== undefined) return choice;
    throw new UserError(texts.notAChoice({ flag, value, choices: anyOf(choices) }));
  };
}

/** For a flag that may be given several times. */
export function repeated(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}
