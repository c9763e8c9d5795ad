import { countsIn, type Label } from '../numbers.js';
import type { Answer } from './answer.js';

/** The lines that can tell a win from a loss: the first two, and any with a prefix. */
function verdictWords({ reply }: Answer): string[] {
  return reply.lines.filter((line, at) => at < 2 || line.prefix).map((line) => line.skeleton);
}

/** Where every ending has the same unknown words, this shows that they are a win's. */
function talliesOnlyWins({ reply }: Answer): boolean {
  const counts = countsIn(reply);
  const tally = (of: Label): number | undefined => counts.find(({ label }) => label === of)?.value;
  return !!tally('wins') && tally('losses') === 0;
}

/** Tells a won game from a lost one by comparing it with what a phrase known to be wrong drew. */
export class Endings {
  private readonly lossWords = new Set<string>();
  /** Some ending has differed from a loss, so the loss's words do mean a loss, whatever they sound like. */
  private winsDiffer = false;

  noteWrongPhrase(answer: Answer): void {
    if (answer.missing || (this.winsDiffer && answer.solveOutcome === 'won' && !this.isLikeALoss(answer)))
      return;
    for (const words of verdictWords(answer)) this.lossWords.add(words);
  }

  /** Undefined where the server neither congratulated nor consoled. */
  isWin(answer: Answer): boolean | undefined {
    const outcome = answer.solveOutcome;
    if (answer.missing || outcome === 'refused') return undefined;
    const headline = answer.headline?.plain ?? '';
    const congratulates = /^\W*enhorabuena/.test(headline);
    const known = this.lossWords.size > 0;
    if (known && !this.isLikeALoss(answer) && outcome !== 'lost') {
      this.winsDiffer = true;
      return true;
    }
    if (congratulates || outcome === 'lost') return congratulates;
    if (!this.winsDiffer && outcome === 'unclear' && talliesOnlyWins(answer)) return true;
    if (known && (this.winsDiffer || outcome === 'unclear')) return false;
    return outcome === 'won' ? true : undefined;
  }

  private isLikeALoss(answer: Answer): boolean {
    return verdictWords(answer).every((words) => this.lossWords.has(words));
  }
}
