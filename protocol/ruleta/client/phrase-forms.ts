type Form = (phrase: string) => string;

const FORMS: readonly Form[] = [
  (phrase) => phrase,
  // The stop after a panel may be the message's own, and not the phrase's.
  (phrase) => phrase.replace(/[.!]$/, ''),
  (phrase) => phrase.replace(/[^\p{L}\d ]/gu, ''),
  (phrase) => phrase.toLowerCase(),
  (phrase) => phrase.charAt(0).toUpperCase() + phrase.slice(1),
  (phrase) => phrase.toUpperCase(),
];

/** How to write a phrase so that this server takes it. It starts as the panel shows it. */
export class PhraseForms {
  private current = 0;
  /** The phrase has been taken just as the panel showed it, marks and capitals included. */
  private exactProved = false;

  /** A phrase keeps the form that won, whatever is tried for others since. */
  private readonly winners = new Map<string, string>();

  write(phrase: string): string {
    return this.winners.get(phrase) ?? FORMS[this.current]?.(phrase) ?? phrase;
  }

  noteWon(phrase: string, written: string = this.write(phrase)): void {
    this.winners.set(phrase, written);
    this.exactProved ||= this.current === 0 && FORMS[1]?.(phrase) !== phrase;
  }

  /** A fully revealed phrase lost: try the next form that would have written it differently. */
  noteLost(phrase: string): void {
    if (this.exactProved) return;
    const tried = FORMS.slice(0, this.current + 1).map((form) => form(phrase));
    this.current = Math.max(
      0,
      FORMS.findIndex((form) => !tried.includes(form(phrase))),
    );
  }

  reset(): void {
    this.winners.clear();
    this.current = 0;
  }
}
