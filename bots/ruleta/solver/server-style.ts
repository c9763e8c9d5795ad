import { hasAccent, plain } from './alphabet.js';
import type { Board } from './board.js';
import { Quirk, type QuirkOdds } from './fit.js';

const QUIRKS: readonly number[] = Object.values(Quirk);
const FIRST_ODDS: Readonly<Record<number, number>> = {
  [Quirk.strictAccents]: 0.15,
  [Quirk.holePerByte]: 0.05,
  [Quirk.hiddenMarks]: 0.03,
  [Quirk.hiddenCapitals]: 0.03,
};
const CONTRADICTED = 0.001;

/** How a server writes its phrases. What is missing is not known yet. */
export interface Style {
  readonly accents?: boolean;
  readonly letterCase?: 'upper' | 'lower' | 'sentence';
}

/** What the phrases that a server confirmed say about its panels and its spelling. */
export class ServerStyle {
  private seen = 0;
  private panels = 0;
  private style: Style = {};

  notePanel(quirks: number): void {
    this.seen |= quirks;
    this.panels++;
  }

  notePhrase(phrase: string, lacksAccents: boolean): void {
    const accents = hasAccent(phrase) || (lacksAccents ? false : this.style.accents);
    const capitals = /\p{Lu}/u.test(phrase) ? 'sentence' : 'lower';
    this.style = { accents, letterCase: /\p{Ll}/u.test(phrase) ? capitals : 'upper' };
  }

  /** A quirk is certain once met, fades with each panel that did not need it, and may be belied by this one. */
  oddsOn(board: Board): QuirkOdds {
    const belied = contradictedBy(board);
    const oddsOf = (quirk: number): number => {
      const odds = this.seen & quirk ? 1 : (FIRST_ODDS[quirk] ?? 0) / (1 + Math.min(this.panels, 20));
      return belied & quirk ? odds * CONTRADICTED : odds;
    };
    const table = Array.from({ length: 1 << QUIRKS.length }, (_, quirks) =>
      QUIRKS.reduce((odds, quirk) => (quirks & quirk ? odds * oddsOf(quirk) : odds), 1),
    );
    return (quirks) => table[quirks] ?? 0;
  }

  styleOn(board: Board): Style {
    return {
      accents: accentsOn(board) ?? this.style.accents,
      letterCase: caseOn(board) ?? this.style.letterCase,
    };
  }
}

function contradictedBy({ panel }: Board): number {
  const marks = /[,;:.?!]/.test(panel) ? Quirk.hiddenMarks : 0;
  const accents = hasAccent(panel) ? Quirk.holePerByte : 0;
  return marks | accents;
}

/** An accent that shows unasked means that all of them show, so no hole hides one. */
function accentsOn({ panel, tried }: Board): boolean | undefined {
  const shown = panel.toLowerCase().match(/[áéíóúü]/g);
  return shown?.every((vowel) => tried.has(vowel) || tried.has(plain(vowel)));
}

function caseOn({ panel, slots }: Board): Style['letterCase'] {
  const rest = slots.map(({ start, cells }) => panel.slice(start + 1, start + cells.length)).join('');
  if (/\p{Lu}/u.test(rest) && !/[a-z]/.test(panel)) return 'upper';
  const initial = panel.charAt(slots[0]?.start ?? 0);
  if (/\p{Ll}/u.test(initial)) return 'lower';
  return /\p{Lu}/u.test(initial) && /\p{Ll}/u.test(panel) ? 'sentence' : undefined;
}
