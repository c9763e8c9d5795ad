/** A reply's outline: one token for each part of it that matters, in order. */
export type Shape = readonly string[];

const MOST_SHAPES = 64;
const ENDINGS_TO_TRUST = 10;
/** A server that was short of processor may pause once in mid-reply for longer than a short wait. */
const SHORT_WAITS_TO_TRUST = 2;

interface Seen {
  /** How often it has been a whole reply since one last went on past it. */
  endings: number;
  /** A whole quiet window has passed after it. */
  isWaitedOut: boolean;
}

/**
 * The outlines that this server's replies had once it had fallen quiet. A reply that reaches one is
 * whole, so each kind of reply costs one quiet window in a run and not one every time.
 */
export class Shapes {
  private readonly byContext = new Map<string, Map<string, Seen>>();
  private readonly pauses = new Map<string, number>();

  /** A reply that lacked what was due went on from this outline after so long, as after "the wheel spins". */
  notePause(context: string, shape: Shape, pauseMs: number): void {
    this.pauses.set(keyOf([context, ...shape]), Math.max(pauseMs, this.pauseAfter(context, shape)));
  }

  pauseAfter(context: string, shape: Shape): number {
    return this.pauses.get(keyOf([context, ...shape])) ?? 0;
  }

  learn(context: string, shape: Shape, isWaitedOut = true): void {
    const known = this.byContext.get(context) ?? new Map<string, Seen>();
    const key = keyOf(shape);
    for (const [other, seen] of known) if (other !== key && key.startsWith(other)) seen.endings = 0;
    const seen = known.get(key);
    if (seen || known.size < MOST_SHAPES)
      known.set(key, { endings: (seen?.endings ?? 0) + 1, isWaitedOut: isWaitedOut || !!seen?.isWaitedOut });
    this.byContext.set(context, known);
  }

  /** For when replies come to be read in another way. */
  forget(): void {
    this.byContext.clear();
  }

  /** Unless `trusting`, only a whole quiet window shows it. */
  hasEnded(context: string, shape: Shape, trusting = false): boolean {
    const seen = this.byContext.get(context)?.get(keyOf(shape));
    return !!seen && (seen.isWaitedOut || (trusting && seen.endings >= SHORT_WAITS_TO_TRUST));
  }

  /** Whatever once followed this outline was something else passing by. */
  keepsEnding(context: string, shape: Shape): boolean {
    return (this.byContext.get(context)?.get(keyOf(shape))?.endings ?? 0) >= ENDINGS_TO_TRUST;
  }

  /** Some reply has gone on past this outline. */
  hasContinued(context: string, shape: Shape): boolean {
    const key = keyOf(shape);
    for (const known of this.byContext.get(context)?.keys() ?? []) {
      if (known.length > key.length && known.startsWith(key)) return true;
    }
    return false;
  }
}

function keyOf(shape: Shape): string {
  return shape.map((token) => `${token}\n`).join('');
}
