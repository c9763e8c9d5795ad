/** A reply's outline: one token for each part of it that matters, in order. */
export type Shape = readonly string[];

const MOST_SHAPES = 64;
const ENDINGS_TO_TRUST = 10;

/**
 * The outlines that this server's replies had once it had fallen quiet. A reply that reaches one is
 * whole, so each kind of reply costs one quiet window in a run and not one every time.
 */
export class Shapes {
  /** How often each has been a whole reply since one last went on past it. */
  private readonly byContext = new Map<string, Map<string, number>>();

  learn(context: string, shape: Shape): void {
    const known = this.byContext.get(context) ?? new Map<string, number>();
    const key = keyOf(shape);
    for (const other of known.keys()) if (other !== key && key.startsWith(other)) known.set(other, 0);
    if (known.size < MOST_SHAPES || known.has(key)) known.set(key, (known.get(key) ?? 0) + 1);
    this.byContext.set(context, known);
  }

  /** For when replies come to be read in another way. */
  forget(): void {
    this.byContext.clear();
  }

  hasEnded(context: string, shape: Shape): boolean {
    return this.byContext.get(context)?.has(keyOf(shape)) ?? false;
  }

  /** Whatever once followed this outline was something else passing by. */
  keepsEnding(context: string, shape: Shape): boolean {
    return (this.byContext.get(context)?.get(keyOf(shape)) ?? 0) >= ENDINGS_TO_TRUST;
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
