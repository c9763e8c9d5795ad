import { LONGEST_MESSAGE, type Piece, piecesOf, type Step, textOf, widthOf } from './script.js';

export interface Oracle {
  /** Plays a script. Where the fault shows, it returns the steps that were played until it did. */
  reproduce(steps: readonly Step[]): Promise<readonly Step[] | undefined>;
  /** A message that the game holds to be plainer than this one, or else the same. */
  plainer(text: string): string;
  isOver(): boolean;
}

const PLAINEST_FILLER = 'x';

/**
 * Shrinks the messages themselves, and not the choices that generated them: a seed does not bring
 * back the server's own random choices, and what is reported must be just what was tried.
 */
export async function shrink(steps: readonly Step[], oracle: Oracle): Promise<readonly Step[]> {
  const shrinker = new Shrinker(steps, oracle);
  await shrinker.makePlain();
  for (let before: unknown; before !== shrinker.best && !oracle.isOver(); ) {
    before = shrinker.best;
    await shrinker.dropSteps();
    await shrinker.makePlain();
    await shrinker.simplifyMessages();
  }
  return shrinker.best;
}

class Shrinker {
  private readonly tried = new Set<string>();

  constructor(
    public best: readonly Step[],
    private readonly oracle: Oracle,
  ) {}

  makePlain(): Promise<boolean> {
    return this.attempt(this.best.map((step) => ({ ...step, text: this.oracle.plainer(step.text) })));
  }

  async dropSteps(): Promise<void> {
    if (await this.attempt(this.best.slice(-1))) return;
    for (const client of new Set(this.best.map(({ who }) => who)))
      await this.attempt(this.best.filter(({ who }) => who !== client));
    // From the end, where a step is least likely to be one that the others build on.
    for (let size = this.best.length >> 1; size > 0; size = size > 4 ? size >> 1 : size - 1) {
      const stride = size > 4 ? size : 1;
      for (let end = this.best.length - 1; end >= size; ) {
        const dropped = await this.attempt(this.best.toSpliced(end - size, size));
        end = Math.min(end - (dropped ? size : stride), this.best.length - 1);
      }
    }
  }

  async simplifyMessages(): Promise<void> {
    for (let line = 0; line < this.best.length; line++) {
      if (!this.piecesAt(line).some(({ kind }) => kind === 'fill')) continue;
      for (let at = this.piecesAt(line).length - 1; at >= 0; at--) {
        if (this.piecesAt(line).length > 1 && (await this.splice(line, at, 1))) continue;
        const piece = this.piecesAt(line)[at];
        const before = this.piecesAt(line)[at - 1];
        if (piece?.kind === 'text' && before?.kind === 'fill')
          await this.splice(line, at - 1, 2, { ...before, upTo: before.upTo + piece.text.length });
        if (piece?.kind === 'fill') await this.simplifyFill(line, at, piece);
      }
    }
  }

  private async simplifyFill(line: number, at: number, piece: Piece & { kind: 'fill' }): Promise<void> {
    let fill = piece;
    // As many characters, or else as many bytes.
    for (const upTo of [piece.upTo, Math.min(LONGEST_MESSAGE, Math.ceil(piece.upTo * widthOf(piece.text)))]) {
      const plain = { ...piece, text: PLAINEST_FILLER, upTo };
      if (fill === piece && (await this.splice(line, at, 1, plain))) fill = plain;
    }
    let [works, fails] = [0, fill.upTo];
    while (fails - works > 1) {
      // The geometric middle, since a boundary near 200 is likelier than one near 30,000.
      const middle = fails > 4 * works ? Math.sqrt(fails * (works + 1)) : (works + fails) / 2;
      const upTo = works === 0 ? 1 : Math.min(fails - 1, Math.floor(middle));
      if (await this.splice(line, at, 1, { ...fill, upTo })) fails = upTo;
      else works = upTo;
    }
  }

  private piecesAt(line: number): Piece[] {
    return piecesOf(this.best[line]?.text ?? '');
  }

  private async splice(line: number, at: number, count: number, ...pieces: Piece[]): Promise<boolean> {
    const step = this.best[line];
    const text = textOf(this.piecesAt(line).toSpliced(at, count, ...pieces));
    return !!step && text !== step.text && this.attempt(this.best.with(line, { ...step, text }));
  }

  private async attempt(steps: readonly Step[]): Promise<boolean> {
    const key = JSON.stringify(steps);
    if (
      steps.length === 0 ||
      key === JSON.stringify(this.best) ||
      this.tried.has(key) ||
      this.oracle.isOver()
    )
      return false;
    this.tried.add(key);
    const played = await this.oracle.reproduce(steps);
    if (played) this.best = played;
    return played !== undefined;
  }
}
