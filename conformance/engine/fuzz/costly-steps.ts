import { GUEST, NO_COMMAND, type PlayedStep } from './session.js';

const STRIKES = 3;

/** What sets an odd message apart, other than its command. */
interface Traits {
  readonly blank: boolean;
  /** Zero for a short one. */
  readonly bytes: number;
  readonly marks: readonly number[];
}

interface Culprit {
  readonly step: PlayedStep;
  readonly traits: Traits;
}

function traitsOf({ odd }: PlayedStep): Traits | undefined {
  if (!odd) return undefined;
  const marks = [...new Set(odd.bytes)].filter((byte) => !/[\w -]/.test(String.fromCharCode(byte)));
  return { blank: odd.isBlank && odd.isShort, bytes: odd.isShort ? 0 : odd.bytes.length, marks };
}

function isPeculiar({ blank, bytes, marks }: Traits): boolean {
  return blank || bytes > 0 || marks.length > 0;
}

function pairOf({ state, command, odd }: PlayedStep): string {
  return `${state} ${command} ${odd ? 'odd' : 'plain'}`;
}

/** Steps that cost a death or a time-out. Keeping clear of them leaves the time for other faults. */
export class CostlySteps {
  private readonly strikes = new Map<string, number>();
  private readonly culprits: Culprit[] = [];

  /** What tells one deadly step from another. */
  static signatureOf(step: PlayedStep): string {
    const traits = traitsOf(step);
    return traits && isPeculiar(traits) ? JSON.stringify(traits) : pairOf(step);
  }

  /** Returns how often this state and command had struck before. */
  strike(step: PlayedStep): number {
    const before = this.strikes.get(pairOf(step)) ?? 0;
    this.strikes.set(pairOf(step), before + 1);
    return before;
  }

  /** The last step of a shrunk finding. All that it has is needed, so whatever has as much is avoided. */
  learn(step: PlayedStep): void {
    const traits = traitsOf(step);
    if (traits) this.culprits.push({ step, traits });
  }

  avoids(step: PlayedStep): boolean {
    if ((this.strikes.get(pairOf(step)) ?? 0) >= STRIKES) return true;
    return this.culpritsLike(step).some(({ state }) => state === GUEST || state === step.state);
  }

  /** It is a known culprit, if perhaps in another state. */
  resembles(step: PlayedStep): boolean {
    return this.culpritsLike(step).length > 0;
  }

  private culpritsLike(step: PlayedStep): PlayedStep[] {
    const own = this.culprits.length > 0 ? traitsOf(step) : undefined;
    const covers = ({ step: { command }, traits }: Culprit): boolean =>
      !!own &&
      (command === step.command || (command === NO_COMMAND.unknown && isPeculiar(traits))) &&
      (own.blank || !traits.blank) &&
      own.bytes >= traits.bytes &&
      traits.marks.every((mark) => own.marks.includes(mark));
    return this.culprits.filter(covers).map((culprit) => culprit.step);
  }
}
