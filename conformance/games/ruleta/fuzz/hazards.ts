import type { Move } from './session.js';

const STRIKES = 3;

/** What sets an odd message apart, other than its command. */
interface Traits {
  readonly blank: boolean;
  /** Zero for a short one. */
  readonly bytes: number;
  readonly marks: readonly number[];
}

interface Culprit {
  readonly move: Move;
  readonly traits: Traits;
}

function traitsOf({ odd }: Move): Traits | undefined {
  if (!odd) return undefined;
  const marks = [...new Set(odd.bytes)].filter((byte) => !/[\w -]/.test(String.fromCharCode(byte)));
  return { blank: odd.isBlank && odd.isShort, bytes: odd.isShort ? 0 : odd.bytes.length, marks };
}

function isPeculiar({ blank, bytes, marks }: Traits): boolean {
  return blank || bytes > 0 || marks.length > 0;
}

function pairOf({ state, command, odd }: Move): string {
  return `${state} ${command} ${odd ? 'odd' : 'plain'}`;
}

/** Steps that cost a death or a time-out. Keeping clear of them leaves the time for other faults. */
export class Hazards {
  private readonly strikes = new Map<string, number>();
  private readonly culprits: Culprit[] = [];

  /** What tells one deadly step from another. */
  static signatureOf(move: Move): string {
    const traits = traitsOf(move);
    return traits && isPeculiar(traits) ? JSON.stringify(traits) : pairOf(move);
  }

  /** Returns how often this state and command had struck before. */
  strike(move: Move): number {
    const before = this.strikes.get(pairOf(move)) ?? 0;
    this.strikes.set(pairOf(move), before + 1);
    return before;
  }

  /** The last step of a shrunk finding. All that it has is needed, so whatever has as much is avoided. */
  learn(move: Move): void {
    const traits = traitsOf(move);
    if (traits) this.culprits.push({ move, traits });
  }

  avoids(move: Move): boolean {
    if ((this.strikes.get(pairOf(move)) ?? 0) >= STRIKES) return true;
    return this.culpritsLike(move).some(({ state }) => state === 'guest' || state === move.state);
  }

  /** It is a known culprit, if perhaps in another state. */
  resembles(move: Move): boolean {
    return this.culpritsLike(move).length > 0;
  }

  private culpritsLike(move: Move): Move[] {
    const own = this.culprits.length > 0 ? traitsOf(move) : undefined;
    const covers = ({ move: { command }, traits }: Culprit): boolean =>
      !!own &&
      (command === move.command || (command === 'unknown' && isPeculiar(traits))) &&
      (own.blank || !traits.blank) &&
      own.bytes >= traits.bytes &&
      traits.marks.every((mark) => own.marks.includes(mark));
    return this.culprits.filter(covers).map((culprit) => culprit.move);
  }
}
