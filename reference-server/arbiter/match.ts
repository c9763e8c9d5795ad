import { LINE_LIMIT } from '../../protocol/arbiter/figures.js';
import type { Random, Rules, Seat, Step } from '../../protocol/arbiter/rules.js';
import { Refusal } from './refusal.js';

/** A game's text may be a user's, and must not break the protocol's lines. */
function eventOf(kind: string, text: string): string {
  const event = `${kind} ${text}`;
  if (typeof text !== 'string' || /\p{Cc}/u.test(text) || [...`* ${event}`].length > LINE_LIMIT)
    throw new Error(`The rules gave a ${kind} that is not one line of text within ${LINE_LIMIT} characters`);
  return event;
}

/** One game in progress. It holds each move until the turn has them all, so that none can be learnt early. */
export class Match {
  /** Counts the turns, so that a clock can tell a new one. */
  turns = 0;
  private state: unknown;
  private readonly held = new Map<Seat, string>();

  constructor(
    private readonly rules: Rules<unknown>,
    /** How many seats the match has had. */
    public seats: number,
    random: Random,
  ) {
    this.state = rules.start(seats, random);
  }

  get invited(): Seat[] {
    return this.rules.toMove(this.state).toSorted((a, b) => a - b);
  }

  /** The invited who have not moved yet. */
  get awaited(): Seat[] {
    return this.invited.filter((seat) => !this.held.has(seat));
  }

  get takesLatePlayers(): boolean {
    return this.rules.join !== undefined;
  }

  get outlivesLeaving(): boolean {
    return this.rules.leave !== undefined;
  }

  choices(seat: Seat): string[] {
    const moves = this.awaited.includes(seat) ? this.rules.legal(this.state, seat) : [];
    return moves.map((move) => eventOf('MAY', move));
  }

  /** Gives the events of the turn if this move completes it. */
  move(seat: Seat, move: string): string[] | undefined {
    if (!this.awaited.includes(seat)) throw new Refusal('turn');
    if (!this.rules.legal(this.state, seat).includes(move)) throw new Refusal('illegal');
    this.held.set(seat, move);
    if (this.awaited.length > 0) return undefined;
    const moves = new Map([...this.held].sort(([a], [b]) => a - b));
    this.turns++;
    return [
      ...[...moves].map((played) => eventOf('MOVED', played.join(' '))),
      ...this.apply(this.rules.play(this.state, moves)),
    ];
  }

  join(): string[] {
    return this.reseat(this.rules.join?.(this.state, this.seats++));
  }

  leave(seat: Seat): string[] {
    return this.reseat(this.rules.leave?.(this.state, seat));
  }

  /** The scores and the view, which open a position. */
  shownTo(seat: Seat): string[] {
    const view = this.rules.view(this.state, seat).map((line) => eventOf('VIEW', line));
    return [eventOf('SCORES', this.rules.scores(this.state).join(' ')), ...view];
  }

  leadersAmong(seats: readonly Seat[]): Seat[] {
    const scores = this.rules.scores(this.state);
    const best = Math.max(...seats.map((seat) => scores[seat] ?? 0));
    return seats.filter((seat) => (scores[seat] ?? 0) === best);
  }

  private reseat(step: Step<unknown> | undefined): string[] {
    const before = this.awaited.join();
    const events = step ? this.apply(step) : [];
    if (this.awaited.join() !== before) this.turns++;
    return events;
  }

  private apply({ state, events = [] }: Step<unknown>): string[] {
    if (state === undefined) throw new Error('The rules must give { state, events }, and gave no state');
    this.state = state;
    this.held.clear();
    return events.map((event) => eventOf('EVENT', event));
  }
}
