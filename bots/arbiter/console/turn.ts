import type { Line } from '../../../protocol/arbiter/lines.js';
import type { Sight } from '../sight.js';

/** What the server does not repeat: whether this player has moved or voted, and the time that is left. */
export class Turn {
  hasMoved = false;
  hasVoted = false;
  /** Counts the turns that the clock has been started for. */
  number = 0;
  private startedAt = 0;
  private invited = '';
  private isRefresh = false;

  constructor(private readonly sight: Sight) {}

  get isOwn(): boolean {
    return this.sight.isInvited && !this.hasMoved;
  }

  /** The name that this player has yet to vote on. */
  get ballot(): string | undefined {
    return this.sight.phase === 'playing' && !this.hasVoted ? this.sight.ballot : undefined;
  }

  /** Nothing where there is no clock. A newcomer cannot know how much of a turn went by before them. */
  get secondsLeft(): number | undefined {
    const { phase, options } = this.sight;
    if (phase !== 'playing' || !options.clock) return undefined;
    return Math.max(0, Math.ceil(options.clock - (performance.now() - this.startedAt) / 1000));
  }

  follow(line: Line): void {
    if (line.kind === 'BALLOT') this.hasVoted = false;
    if (line.kind === 'SEATED') this.isRefresh = this.sight.phase === 'playing';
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
