import type { Encoding } from '../../encoding.js';
import type { Framing } from '../../framing.js';
import type { Patterns } from '../cues.js';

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

export function startingDialect(given: GivenDialect): Dialect {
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
    commands: { ...STATEMENT_COMMANDS, ...given.commands },
  };
}

export type Blanks = Readonly<Partial<Record<'user' | 'password' | 'letter' | 'phrase' | 'room', string>>>;

export function fill(template: string, blanks: Blanks): string {
  return template.replace(
    /\{(user|password|letter|phrase|room)\}/g,
    (_, name: keyof Blanks) => blanks[name] ?? '',
  );
}

/** The command with its arguments left out. */
export function keywordOf(template: string): string {
  return template.replace(/ (?:[-–]\w )?\{.*/, '');
}
