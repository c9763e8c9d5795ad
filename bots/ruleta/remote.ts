import pLimit from 'p-limit';
import type { Encoding } from '../../protocol/encoding.js';
import { Pace } from '../../protocol/pace.js';
import type { Figures } from '../../protocol/ruleta/figures.js';
import { Vocabulary } from '../../protocol/ruleta/vocabulary.js';
import { Shapes } from '../../protocol/shapes.js';
import type { Target } from '../../protocol/target.js';
import { Journal } from '../journal.js';
import { Accounts } from './accounts.js';
import { type Dialect, type GivenDialect, startingDialect } from './dialect.js';
import { Endings } from './endings.js';
import { PhraseForms } from './phrase-forms.js';
import { Solver } from './solver/solver.js';

export type MoveKind = `${'consonant' | 'vowel'}-${'hit' | 'miss'}`;

/** What this server has been seen to do, right or wrong. Play follows it, so one fault stays one fault. */
export interface Habits {
  /** When a registered account can log in. Some servers take the last user to leave for still being there. */
  accountsLast: 'always' | 'once-another-has-come' | 'until-quit' | 'one-connection';
  tableSize: number;
  fullPanelWins: boolean;
  /** The encoding of its phrases, which often come from a file and differ from its messages. */
  phraseEncoding: Encoding | undefined;
  readonly keepsTurnAfter: Record<MoveKind, boolean>;
  /** Only a refusal makes it safe, and useful, to find the turn by trying a move. */
  outOfTurn: 'refused' | 'ignored' | 'played';
  outOfTurnHeadline: string | undefined;
  /** One kind of move has both kept and passed the turn. */
  erraticTurns: boolean;
  greetsAlways: boolean;
  /** It attends to a new client only once the one before has left. */
  oneAtATime: boolean;
  /** Headlines that it gave to letters that it played. */
  readonly playedHeadlines: Set<string>;
}

export interface RemoteOptions {
  readonly target: Target;
  readonly timeoutMs: number;
  readonly figures: Figures;
  readonly dialect?: GivenDialect;
  readonly proverbs?: readonly string[];
}

/** The server at the other end, and all that has been learnt about it. */
export class Remote {
  target: Target;
  readonly figures: Figures;
  given: GivenDialect;
  readonly dialect: Dialect;
  readonly pace: Pace;
  readonly vocabulary: Vocabulary;
  readonly accounts: Accounts;
  readonly solver: Solver;
  readonly habits: Habits;
  readonly shapes = new Shapes();
  readonly journal = new Journal();
  readonly endings = new Endings();
  readonly phraseForms = new PhraseForms();
  /** Connections best left open until `unpark`, such as a jammed table's: emptying one kills some servers. */
  readonly parked = new Set<{ readonly open: boolean; leave(): Promise<void> }>();
  /** How many clients may log in or leave at once. More than one only on a slow server that has shown no fault. */
  atOnce = 1;
  private readonly queueLock = pLimit(1);
  private connections = 0;

  constructor({ target, timeoutMs, figures, dialect = {}, proverbs }: RemoteOptions) {
    this.target = target;
    this.figures = figures;
    this.given = dialect;
    this.dialect = startingDialect(dialect);
    this.pace = new Pace(timeoutMs);
    this.vocabulary = new Vocabulary(this.dialect.patterns);
    this.accounts = new Accounts(this.dialect.accounts, this.vocabulary);
    this.solver = new Solver(proverbs);
    this.habits = {
      accountsLast: 'always',
      tableSize: figures.tableSize,
      fullPanelWins: false,
      phraseEncoding: undefined,
      keepsTurnAfter: {
        'consonant-hit': true,
        'vowel-hit': true,
        'consonant-miss': false,
        'vowel-miss': false,
      },
      outOfTurn: 'refused',
      playedHeadlines: new Set(),

      greetsAlways: true,
      oneAtATime: false,
      erraticTurns: false,
      outOfTurnHeadline: undefined,
    };
  }

  nextClientName(): string {
    return `c${++this.connections}`;
  }

  /** The server has one queue for tables, so only one party may use it. Resolves to the release. */
  lockQueue(): Promise<() => void> {
    return new Promise((granted) => this.queueLock(() => new Promise<void>((release) => granted(release))));
  }

  /** This edition of the assignment has no such game, so it is not looked for. */
  leaveOut(game: 'solo' | 'group'): void {
    this.dialect.commands[game] = null;
    this.given = { ...this.given, commands: { ...this.given.commands, [game]: null } };
  }

  /** The places on the server that parked clients take up. */
  get placesParked(): number {
    return [...this.parked].filter(({ open }) => open).length;
  }

  async unpark(): Promise<void> {
    const clients = [...this.parked].reverse();
    this.parked.clear();
    for (const client of clients) await client.leave();
  }

  restartedAt(target: Target): void {
    this.target = target;
    this.accounts.forgetRegistered();
    this.journal.startOver();
    this.parked.clear();
  }
}
