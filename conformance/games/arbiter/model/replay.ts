// A match under a user's own rules. The server throws its own dice, so the judge looks for throws that explain what it shows.
import type { Rules, Step } from '../../../../protocol/arbiter/rules.js';
import { seededRandom } from '../../../kit/wire.js';

/** Every outcome of chance is tried where there are no more than this. */
const MOST_ENUMERATED = 20_000;
/** A search among more gives up after playing so many steps. */
const MOST_STEPS = 60_000;
/** Far more than any lines can differ. */
const IMPOSSIBLE = 1e9;

/** What one player is told of a position. */
export interface Shown {
  readonly events: readonly string[];
  readonly scores: string | undefined;
  readonly view: readonly string[];
  /** Empty once the game is over. */
  readonly turn: string | undefined;
}

export type Act =
  | { readonly kind: 'start'; readonly players: number }
  | { readonly kind: 'play'; readonly moves: ReadonlyMap<number, string> }
  | { readonly kind: 'join' | 'leave'; readonly seat: number };

interface Entry {
  readonly act: Act;
  /** By seat. */
  seen: ReadonlyMap<number, Shown>;
}

/** The protocol gives no meaning to the number of spaces. */
export function inWords(text: string): string {
  return text.split(' ').filter(Boolean).join(' ');
}

function distance(one = '', other = ''): number {
  const longest = Math.max(one.length, other.length);
  const [words, others] = [one.split(' '), other.split(' ')];
  let differing = 0;
  for (let at = 0; at < longest && one !== other; at++) {
    const [word = '', twin = ''] = [words[at], others[at]];
    if (word !== twin) differing += 1 + Math.abs(word.length - twin.length) / longest;
  }
  return differing;
}

/** The history so far, played with these throws. A throw past the last of them is 0. */
class Playthrough {
  readonly bounds: number[] = [];
  step: Step<unknown> = { state: undefined };
  /** How far all that the server has shown is from what these throws give. */
  error = 0;

  constructor(
    private readonly rules: Rules<unknown>,
    readonly throws: number[],
  ) {}

  /** What this would lead to. It throws no dice for good. */
  peek(act: Act): Step<unknown> {
    const thrown = this.bounds.length;
    const step = this.after(act);
    this.bounds.length = thrown;
    return step;
  }

  take({ act, seen }: Entry): void {
    const isLegal = ([seat, move]: [number, string]): boolean =>
      this.rules.toMove(this.step.state).includes(seat) &&
      this.rules.legal(this.step.state, seat).includes(move);
    if (act.kind === 'play' && ![...act.moves].every(isLegal)) this.error += IMPOSSIBLE;
    if (this.error >= IMPOSSIBLE) return;
    this.step = this.after(act);
    for (const [seat, shown] of seen) this.error += this.errorIn(shown, seat);
  }

  private after(act: Act): Step<unknown> {
    const { rules, step } = this;
    if (act.kind === 'start') return { state: rules.start(act.players, (bound) => this.throw(bound)) };
    if (act.kind === 'play') return rules.play(step.state, act.moves);
    return rules[act.kind]?.(step.state, act.seat) ?? { state: step.state };
  }

  private throw(bound: number): number {
    return (this.throws[this.bounds.push(bound) - 1] ?? 0) % bound;
  }

  private errorIn(shown: Shown, seat: number): number {
    const { rules } = this;
    const { state, events = [] } = this.step;
    const view = rules.view(state, seat).map(inWords);
    const rows = view.length < shown.view.length ? shown.view : view;
    const turn = rules.toMove(state).toSorted((a, b) => a - b);
    return [
      ...events.map((event) =>
        Math.min(...['', ...shown.events].map((got) => distance(inWords(event), got))),
      ),
      ...rows.map((_, at) => distance(view[at], shown.view[at])),
      shown.scores === undefined ? 0 : distance(rules.scores(state).join(' '), shown.scores),
      shown.turn === undefined ? 0 : distance(turn.join(' '), shown.turn),
    ].reduce((sum, each) => sum + each, 0);
  }
}

export class Replay {
  private readonly history: Entry[] = [];
  private current: Playthrough;
  private steps = 0;
  /** So many throws were known for certain, the last time that all were. */
  private certain = 0;

  constructor(private readonly rules: Rules<unknown>) {
    this.current = new Playthrough(rules, []);
  }

  get step(): Step<unknown> {
    return this.current.step;
  }

  peek(act: Act): Step<unknown> {
    return this.current.peek(act);
  }

  /**
   * Moves on, under throws that explain what was seen. Where none can, the server is `wrong`, and the nearest stand.
   * It is `undecided` where chance has too many outcomes that are still hidden.
   */
  advance(act: Act, seen: Entry['seen']): 'explained' | 'wrong' | 'undecided' {
    const entry = { act, seen };
    const known = this.isKnown() ? this.certain : 0;
    this.history.push(entry);
    this.current.take(entry);
    const isSure = this.current.error === 0 || this.search(known);
    if (this.current.error === 0) return 'explained';
    // What nothing explains says nothing of the throws.
    entry.seen = new Map();
    this.current = this.under(this.current.throws);
    return isSure ? 'wrong' : 'undecided';
  }

  /** Whether this part of the position is the same under all the nearby throws that fit as well. */
  isSettled(part: (step: Step<unknown>) => unknown): boolean {
    const own = JSON.stringify(part(this.step));
    return !this.hasRival((other) => JSON.stringify(part(other.step)) !== own);
  }

  /** Any other throw would have shown. */
  private isKnown(): boolean {
    if (this.hasRival(() => true)) return false;
    this.certain = this.current.bounds.length;
    return true;
  }

  /** Whether a change in one throw may fit all that was seen as well, and make this difference. */
  private hasRival(differs: (other: Playthrough) => boolean): boolean {
    const { bounds, throws } = this.current;
    const whole = bounds.map((bound, at) => (throws[at] ?? 0) % bound);
    const limit = this.steps + MOST_STEPS;
    for (let at = bounds.length - 1; at >= this.certain; at--) {
      for (let value = 0; value < (bounds[at] ?? 0); value++) {
        const other = value === whole[at] ? undefined : this.under(whole.with(at, value));
        if (this.steps > limit || (other?.error === 0 && differs(other))) return true;
      }
    }
    return false;
  }

  private under(throws: number[]): Playthrough {
    const playthrough = new Playthrough(this.rules, throws);
    for (const entry of this.history) playthrough.take(entry);
    this.steps += this.history.length;
    return playthrough;
  }

  /** Looks for better throws, from the one at `from`. True if it has tried them all. */
  private search(from: number): boolean {
    const outcomes = this.current.bounds.slice(from).reduce((product, bound) => product * bound, 1);
    const limit = this.steps + MOST_STEPS;
    const random = seededRandom(this.history.length);
    this.keep(this.descend(this.current, from, limit));
    if (outcomes <= MOST_ENUMERATED) return this.enumerate(from);
    while (this.current.error > 0 && this.steps < limit) {
      const { bounds, throws } = this.current;
      const shaken = bounds.map((bound, at) =>
        at >= from && random(4) === 0 ? random(bound) : (throws[at] ?? 0),
      );
      this.keep(this.descend(this.under(shaken), from, limit));
    }
    return false;
  }

  private keep(other: Playthrough): void {
    if (other.error < this.current.error) this.current = other;
  }

  /** Gives each throw in turn its best value, while that helps. */
  private descend(start: Playthrough, from: number, limit: number): Playthrough {
    let best = start;
    for (let before = Number.POSITIVE_INFINITY; best.error < before; ) {
      before = best.error;
      for (let at = from; at < best.bounds.length; at++) {
        const throws = best.bounds.map((_, each) => best.throws[each] ?? 0);
        for (let value = 0; value < (best.bounds[at] ?? 0); value++) {
          if (best.error === 0 || this.steps > limit) return best;
          const other = this.under(throws.with(at, value));
          if (other.error < best.error) best = other;
        }
      }
    }
    return best;
  }

  /** Counts through the throws as through the digits of a number. A later bound may depend on an earlier throw. */
  private enumerate(from: number): boolean {
    let throws = Array.from({ length: from }, (_, at) => this.current.throws[at] ?? 0);
    for (let tries = 0; tries <= MOST_ENUMERATED && this.current.error > 0; tries++) {
      const tried = this.under(throws);
      this.keep(tried);
      const digits = tried.bounds.map((_, at) => throws[at] ?? 0);
      const last = tried.bounds.findLastIndex((bound, at) => at >= from && (digits[at] ?? 0) + 1 < bound);
      if (last < 0) return true;
      throws = [...digits.slice(0, last), (digits[last] ?? 0) + 1];
    }
    return false;
  }
}
