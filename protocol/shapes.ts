/** A reply's outline: one token for each part of it that matters, in order. */
export type Shape = readonly string[];

const MOST_SHAPES = 64;

/**
 * The outlines that this server's replies had once it had fallen quiet. A reply that reaches one is
 * whole, so each kind of reply costs one quiet window in a run and not one every time.
 */
export class Shapes {
  private readonly byContext = new Map<string, Set<string>>();

  learn(context: string, shape: Shape): void {
    const known = this.byContext.get(context) ?? new Set();
    if (known.size < MOST_SHAPES) known.add(keyOf(shape));
    this.byContext.set(context, known);
  }

  /** For when replies come to be read in another way. */
  forget(): void {
    this.byContext.clear();
  }

  hasEnded(context: string, shape: Shape): boolean {
    return this.byContext.get(context)?.has(keyOf(shape)) ?? false;
  }

  /** Some reply has gone on past this outline. */
  hasContinued(context: string, shape: Shape): boolean {
    const key = keyOf(shape);
    for (const known of this.byContext.get(context) ?? []) {
      if (known.length > key.length && known.startsWith(key)) return true;
    }
    return false;
  }
}

function keyOf(shape: Shape): string {
  return shape.map((token) => `${token}\n`).join('');
}
