import { defineText, type Param } from '../../../text/messages.js';
import type { Encoding } from '../../encoding.js';
import type { Framing } from '../../framing.js';
import type { Patterns } from '../cues.js';
import type { Figures } from '../figures.js';

export interface Account {
  readonly user: string;
  readonly password: string;
}

/** Templates, with `{user}`, `{password}`, `{letter}`, `{phrase}` and `{room}`. Null where the server has none. */
export interface Commands {
  readonly register: string | null;
  /** Null where one command, `password`, takes both. */
  readonly user: string | null;
  readonly password: string;
  readonly solo: string | null;
  readonly group: string | null;
  /** Where the first player opens a room, what the others send to join it. */
  readonly join: string | null;
  readonly consonant: string;
  readonly vowel: string;
  readonly solve: string;
  readonly quit: string;
}
export type CommandName = keyof Commands;
/** The commands that every edition of the statement names. */
export const SPELT = [
  'register',
  'user',
  'password',
  'solo',
  'group',
  'consonant',
  'vowel',
  'solve',
  'quit',
] as const satisfies readonly CommandName[];
export type Spelt = (typeof SPELT)[number];

/** How to talk to one server. Discovery fills it in, and a dialect file can fix any part. */
export interface Dialect {
  readonly framing: Framing;
  /** Undefined where it is left to the first bytes that show it. */
  readonly encoding: Encoding | undefined;
  readonly hole: string | undefined;
  readonly letterCase: 'lower' | 'upper';
  readonly greets: boolean;
  readonly registerLogsIn: boolean | undefined;
  readonly commands: Commands;
  readonly patterns: Patterns;
  readonly accounts: readonly Account[];
}

/** The parts that a dialect file fixes. */
export type GivenDialect = Partial<Omit<Dialect, 'framing' | 'commands'>> & {
  readonly framing?: Partial<Framing>;
  readonly commands?: Partial<Commands>;
};

export const STATEMENT_COMMANDS = {
  register: 'REGISTRO -u {user} -p {password}',
  user: 'USUARIO {user}',
  password: 'PASSWORD {password}',
  solo: 'PARTIDA-INDIVIDUAL',
  group: 'PARTIDA-GRUPO',
  join: null,
  consonant: 'CONSONANTE {letter}',
  vowel: 'VOCAL {letter}',
  solve: 'RESOLVER {phrase}',
  quit: 'SALIR',
} as const satisfies Commands;

/** The statement spells this one command in all these ways. */
export const STATEMENT_REGISTERS: readonly string[] = [
  STATEMENT_COMMANDS.register,
  'REGISTER -u {user} -p {password}',
  'REGISTRO –u {user} –p {password}',
  'REGISTER –u {user} –p {password}',
];

/** No command, and no command's beginning. */
export const JUNK = 'HOLA';
export const SHORTEST_JUNK = 'X';

/** A command as this edition of the statement spells it. A login in one step is its own first step. */
export function stated(figures: Pick<Figures, 'commands'>, name: Spelt): string {
  const own = figures.commands?.[name];
  return own === null ? stated(figures, 'password') : (own ?? STATEMENT_COMMANDS[name]);
}

/** This edition's own spellings. Letter case is an open point. */
export function statementSpellings(name: Spelt, figures: Pick<Figures, 'commands'>): string[] {
  const isOwn = figures.commands?.[name] !== undefined;
  const spellings = name === 'register' && !isOwn ? STATEMENT_REGISTERS : [stated(figures, name)];
  const recased = spellings.slice(0, 2).flatMap((template) => {
    const keyword = keywordOf(template);
    return [template.toLowerCase(), template.replace(keyword, () => keyword.toUpperCase())];
  });
  return [...new Set([...spellings, ...recased])];
}

export function startingDialect(given: GivenDialect, { commands }: Pick<Figures, 'commands'> = {}): Dialect {
  return {
    encoding: undefined,
    hole: undefined,
    letterCase: 'lower',
    greets: true,
    registerLogsIn: undefined,
    patterns: {},
    accounts: [],
    ...given,
    framing: { send: 'lf', receive: 'stream', blockSize: 250, ...given.framing },
    commands: { ...STATEMENT_COMMANDS, ...commands, ...given.commands },
  };
}

export type Blanks = Readonly<Partial<Record<'user' | 'password' | 'letter' | 'phrase' | 'room', string>>>;

export function fill(template: string, blanks: Blanks): string {
  return template.replace(
    /\{(user|password|letter|phrase|room)\}/g,
    (_, name: keyof Blanks) => blanks[name] ?? '',
  );
}

const KEYWORDS = Object.fromEntries(
  SPELT.map((name) => {
    const keyword = keywordOf(STATEMENT_COMMANDS[name]);
    return [name, defineText(`ruleta.keyword.${name}`, { en: keyword, es: keyword })];
  }),
);

/** A command's name within a sentence, where an edition rewords it. */
export function keywordText(name: Spelt): Param {
  return KEYWORDS[name] ?? name;
}

/** What stands for a command in the ids of cases, which are the same in every edition. */
export function idOf(name: Spelt): string {
  return keywordOf(STATEMENT_COMMANDS[name]).toLowerCase();
}

/** All that comes before the first argument. */
export function openingOf(template: string): string {
  return template.replace(/\{.*/, '');
}

/** The command with its arguments left out, and the flag or the mark that leads to the first. */
export function keywordOf(template: string): string {
  const opening = openingOf(template);
  if (opening === template) return template;
  return opening.replace(/ [-–]+\w+[ =]\W*$| [a-z]+[=:]\W*$| [^\p{L}\d]*$|[^\p{L}\d ]+$/u, '');
}
