import pLimit from 'p-limit';
import type { Encoding } from '../../encoding.js';
import { Journal } from '../../journal.js';
import { Pace } from '../../pace.js';
import { Shapes } from '../../reply-shapes.js';
import type { Target } from '../../target.js';
import { Waits } from '../../waits.js';
import type { Figures } from '../figures.js';
import { Vocabulary } from '../vocabulary.js';
import { Accounts } from './accounts.js';
import { type Dialect, type GivenDialect, startingDialect } from './dialect.js';
import type { Guesser } from './guesser.js';
import { Notebook } from './notebook.js';
import { type Ability, type Habits, lacking, type Profile, usualHabits } from './profile.js';

/** Such a time-out is for a breakpoint, where a server may seem idle as it waits for the keyboard. */
const DEBUGGING_MS = 30_000;

export interface RemoteOptions<Solver extends Guesser> {
  readonly target: Target;
  readonly timeoutMs: number;
  readonly figures: Figures;
  readonly dialect?: GivenDialect;
  readonly solver: Solver;
  /** Its answers are timed, so they must take as long as they would for any client. */
  readonly isTimed?: boolean | undefined;
  /** Nobody else uses it, and our clients keep time only through `waits`, so an idle server is not waited for. */
  readonly skipsWaits?: boolean;
  /** The games that this edition of the assignment has not got, which are not looked for. */
  readonly without?: readonly ('solo' | 'group')[];
}

/** The server at the other end: where it is, its profile, and what a run keeps to talk with it. */
export class Remote<Solver extends Guesser = Guesser> {
  target: Target;
  /** Discovery puts each better profile in the place of the last. */
  profile: Profile;
  readonly figures: Figures;
  readonly given: GivenDialect;
  readonly pace: Pace;
  readonly waits: Waits;
  readonly vocabulary: Vocabulary;
  readonly accounts: Accounts;
  readonly solver: Solver;
  readonly shapes: Shapes;
  readonly journal: Journal;
  readonly notebook: Notebook;
  /** Connections best left open until `unpark`, such as a jammed table's: emptying one kills some servers. */
  readonly parked = new Set<{ readonly open: boolean; leave(): Promise<void> }>();
  private readonly queueLock = pLimit(1);
  private connections = 0;

  /** A copy of a server shares all that is known of its `original`, and none of its state. */
  constructor(
    private readonly options: RemoteOptions<Solver>,
    private readonly original?: Remote<Solver>,
  ) {
    const { target, timeoutMs, figures, dialect = {}, solver, without = [] } = options;
    this.target = target;
    this.figures = figures;
    this.given = dialect;
    const commands = { ...dialect.commands, ...Object.fromEntries(without.map((game) => [game, null])) };
    const whole: Profile = {
      dialect: startingDialect({ ...dialect, commands }, figures),
      habits: usualHabits(figures.tableSize),
      lacks: {},
    };
    this.profile = without.reduce((profile, game) => {
      const root = game === 'solo' ? 'solo' : 'queue';
      return lacking(profile, root, { root, why: 'left-out', answers: [], log: [] });
    }, whole);
    this.pace = original?.pace ?? new Pace(timeoutMs);
    const skips = options.skipsWaits && timeoutMs < DEBUGGING_MS;
    this.waits = new Waits(() => (skips ? this.target.isIdle : undefined), this.pace);
    this.shapes = original?.shapes ?? new Shapes();
    this.notebook = original?.notebook ?? new Notebook();
    this.journal = new Journal(original?.journal.killers);
    this.vocabulary = original?.vocabulary ?? new Vocabulary(this.dialect.patterns, figures);
    this.accounts = new Accounts(this.dialect.accounts, this.vocabulary);
    this.solver = solver;
  }

  copyAt(target: Target): Remote<Solver> {
    return new Remote({ ...this.options, target }, this);
  }

  get isTimed(): boolean {
    return this.options.isTimed ?? false;
  }

  get dialect(): Dialect {
    return this.profile.dialect;
  }

  get habits(): Habits {
    return this.profile.habits;
  }

  get encoding(): Encoding | undefined {
    return this.dialect.encoding ?? this.notebook.encoding;
  }

  can(ability: Ability): boolean {
    return !this.profile.lacks[ability];
  }

  /** Only the frame of the protocol is being judged, so no command of a game may be sent. */
  get hasNoGame(): boolean {
    return this.options.without?.length === 2;
  }

  nextClientName(): string {
    return this.original?.nextClientName() ?? `c${++this.connections}`;
  }

  /** The server has one queue for tables, so only one party may use it. Resolves to the release. */
  lockQueue(): Promise<() => void> {
    return new Promise((granted) => this.queueLock(() => new Promise<void>((release) => granted(release))));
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
