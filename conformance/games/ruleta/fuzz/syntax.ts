import { WRONG_PHRASE } from '../../../../protocol/ruleta/client/client.js';
import {
  type Blanks,
  type CommandName,
  type Commands,
  type Dialect,
  fill,
  keywordOf,
  openingOf,
  SPELT,
  type Spelt,
  STATEMENT_COMMANDS,
  STATEMENT_REGISTERS,
  stated,
} from '../../../../protocol/ruleta/client/dialect.js';
import type { Figures } from '../../../../protocol/ruleta/figures.js';

/** The symbols of a ruleta script. Each run of it gives them new values. */
export const SYMBOLS = /^(?:user\d{1,3}|pass\d{1,3}|phrase|room)$/;
export const RIGHT_PHRASE = '{phrase}';

export const COMMANDS = SPELT;
export type Command = Spelt;

/** A well-formed command. Accounts and passwords are the numbers of their symbols. */
export interface Request {
  readonly command: Command;
  readonly user: number;
  readonly password: number;
  readonly letter: string;
  readonly right: boolean;
}

const BLANK_PATTERNS: Readonly<Record<string, string>> = {
  user: '\\{user\\d+\\}',
  password: '\\{pass\\d+\\}',
  letter: '([A-Za-z\\d?])',
  phrase: `(?:\\{phrase\\}|${WRONG_PHRASE})`,
  room: '\\{room\\}',
};

function patternOf(template: string): RegExp {
  const literal = template.replace(/[.*+?^$()|[\]\\{}]/g, '\\$&');
  return new RegExp(
    `^${literal.replace(/\\\{(\w+)\\\}/g, (blank, name: string) => BLANK_PATTERNS[name] ?? blank)}$`,
  );
}

/** Writes commands for a script in one server's dialect, and reads them back. */
export class Syntax {
  private readonly spellings: readonly { command: Command; keyword: string; pattern: RegExp }[];

  constructor(
    private readonly commands: Commands,
    private readonly letterCase: Dialect['letterCase'],
    private readonly edition: Pick<Figures, 'commands'> = {},
  ) {
    const own = COMMANDS.map((command) => [command, commands[command]] as const);
    // A script that was saved from another server, or written from the statement, is understood too.
    const statement = [
      ...COMMANDS.map((command) => [command, stated(edition, command)] as const),
      ...COMMANDS.map((command) => [command, STATEMENT_COMMANDS[command]] as const),
      ...STATEMENT_REGISTERS.map((template) => ['register', template] as const),
    ];
    this.spellings = [...own, ['group', commands.join] as const, ...statement].flatMap(
      ([command, template]) =>
        template === null ? [] : [{ command, keyword: keywordOf(template), pattern: patternOf(template) }],
    );
  }

  has(command: Command): boolean {
    return this.commands[command] !== null;
  }

  cased(letter: string): string {
    return this.letterCase === 'upper' ? letter.toUpperCase() : letter.toLowerCase();
  }

  /** The command up to its first argument, or to where one would go. */
  openingOf(command: Command): string {
    const template = this.templateOf(command);
    return template.includes('{') ? openingOf(template) : `${template} `;
  }

  get afterThePhrase(): string {
    return this.templateOf('solve').split(RIGHT_PHRASE)[1] ?? '';
  }

  /** What a message has in the place of the phrase, if it is spelt just as the server is known to take it. */
  phraseIn(text: string): string | undefined {
    const [before, after] = [this.openingOf('solve'), this.afterThePhrase];
    const isFramed = text.startsWith(before) && text.endsWith(after);
    return isFramed ? text.slice(before.length, text.length - after.length) : undefined;
  }

  private templateOf(command: CommandName): string {
    return this.commands[command] ?? (command === 'join' ? '' : stated(this.edition, command));
  }

  write(command: CommandName, account: number, blanks: Blanks = {}): string {
    const usual = { user: `{user${account}}`, password: `{pass${account}}`, room: '{room}' };
    return fill(this.templateOf(command), { ...usual, ...blanks });
  }

  /** Undefined for an odd message. */
  read(text: string): Request | undefined {
    const spelling = this.spellings.find(({ pattern }) => pattern.test(text));
    if (!spelling) return undefined;
    const letter = spelling.pattern.exec(text)?.[1] ?? '';
    if (letter !== this.cased(letter)) return undefined;
    const numberOf = (symbol: RegExp): number => Number(symbol.exec(text)?.[1] ?? 0);
    return {
      command: spelling.command,
      user: numberOf(/\{user(\d+)\}/),
      password: numberOf(/\{pass(\d+)\}/),
      letter: letter.toLowerCase(),
      right: text.includes(RIGHT_PHRASE),
    };
  }

  /** The command that a server may take an odd message for. */
  headOf(text: string): Command | undefined {
    const start = text.trimStart().slice(0, 64).toLowerCase();
    const fitting = this.spellings.filter(({ keyword }) => start.startsWith(keyword.toLowerCase()));
    // One name may be the beginning of another.
    return fitting.toSorted((one, other) => other.keyword.length - one.keyword.length)[0]?.command;
  }
}
