import type { Line } from '../../../protocol/arbiter/lines.js';
import type { TableState } from '../../../protocol/arbiter/table-state.js';

/** What the server does not repeat: whether this player has moved or voted, and the time that is left. */
export class Turn {
  hasMoved = false;
  hasVoted = false;
  /** Counts the turns that the clock has been started for. */
  number = 0;
  private startedAt = 0;
  private invited = '';
  private isRefresh = false;

  constructor(private readonly state: TableState) {}

  get isOwn(): boolean {
    return this.state.isInvited && !this.hasMoved;
  }

  /** The name that this player has yet to vote on. */
  get ballot(): string | undefined {
    return this.state.phase === 'playing' && !this.hasVoted ? this.state.ballot : undefined;
  }

  /** Nothing where there is no clock. A newcomer cannot know how much of a turn went by before them. */
  get secondsLeft(): number | undefined {
    const { phase, options } = this.state;
    if (phase !== 'playing' || !options.clock) return undefined;
    return Math.max(0, Math.ceil(options.clock - (performance.now() - this.startedAt) / 1000));
  }

  follow(line: Line): void {
    if (line.kind === 'BALLOT') this.hasVoted = false;
    if (line.kind === 'SEATED') this.isRefresh = this.state.phase === 'playing';
    if (line.kind === 'START' || line.kind === 'MOVED') this.invited = '';
    if (line.kind !== 'TURN') return;
    if (!this.isRefresh) this.hasMoved = false;
    this.isRefresh = false;
    if (this.invited === line.seats.join()) return;
    this.invited = line.seats.join();
    this.startedAt = performance.now();
    this.number++;
  }
}
