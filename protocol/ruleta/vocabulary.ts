import { CUES, type Cue, cuesOf, type Patterns } from './cues.js';
import type { Figures } from './figures.js';
import { Glossary } from './glossary.js';
import { fold } from './letters.js';

/** What is known of one server's way of talking: names to look for, its notices, a teacher's patterns. */
export class Vocabulary {
  private readonly names = new Set<string>();
  private readonly passwords = new Set<string>();
  private readonly meanings = new Map<string, Cue>();
  private readonly separators = new Map<string, string>();
  private readonly patterns: readonly (readonly [Cue, RegExp])[];
  readonly glossary: Glossary;
  /** Skeletons of lines that come whatever has happened, such as a menu after each move. */
  readonly boilerplate = new Set<string>();

  /** In this edition, points need not be round numbers. */
  readonly hasOddPoints: boolean;

  constructor(patterns: Patterns = {}, edition: Partial<Figures> = {}) {
    const { consonantPoints = 0, vowelCost = 0, scoreBands = [] } = edition;
    const figures = [consonantPoints, vowelCost, ...scoreBands.map(({ points }) => points)];
    this.hasOddPoints = figures.some((points) => points % 10 !== 0);
    this.glossary = new Glossary(edition);
    this.patterns = CUES.flatMap((cue) =>
      (patterns[cue] ?? []).map((source) => [cue, new RegExp(source, 'iu')] as const),
    );
  }

  addName(name: string): void {
    this.names.add(fold(name));
  }

  isName(word: string): boolean {
    return this.names.has(word);
  }

  /** A server that relays commands makes each line with one of these look new. */
  addPassword(password: string): void {
    this.passwords.add(fold(password));
  }

  /** What a line was seen to mean by its effect, whatever it sounds like. */
  learn(skeleton: string, meaning: Cue): void {
    if (skeleton) this.meanings.set(skeleton, meaning);
  }

  forget(skeleton: string): void {
    this.meanings.delete(skeleton);
  }

  /** Dashes that stand between this label and a new panel, and look like its first word. */
  addSeparator(label: string, separator: string): void {
    this.separators.set(this.lastWordOf(label), separator);
  }

  separatorAfter(label: string): string | undefined {
    return this.separators.size > 0 && label.trim() ? this.separators.get(this.lastWordOf(label)) : undefined;
  }

  private lastWordOf(label: string): string {
    return skeletonOf(this.plain(label).plain).split(' ').at(-1) ?? '';
  }

  /** Folds the text and puts `@` for each account's name, which it lists in order. */
  plain(text: string): { plain: string; names: string[] } {
    const names: string[] = [];
    const plain = fold(text)
      .replaceAll('@', ' ')
      .replace(/[a-z0-9_]+/g, (word) => {
        if (!this.names.has(word)) return this.passwords.has(word) ? '*' : word;
        names.push(word);
        return '@';
      });
    return { plain: plain.replace(/\s+/g, ' ').trim(), names };
  }

  /** The cues that a teacher's patterns give to this text, if any does. */
  declaredCues(text: string): Set<Cue> | undefined {
    const declared = this.patterns.filter(([, pattern]) => pattern.test(text));
    return declared.length > 0 ? new Set(declared.map(([cue]) => cue)) : undefined;
  }

  guessedCues(plain: string): Set<Cue> {
    if (this.boilerplate.size > 0 && this.boilerplate.has(skeletonOf(plain))) return new Set();
    const meaning = this.meanings.size > 0 && this.meanings.get(skeletonOf(plain));
    return meaning ? new Set([meaning]) : cuesOf(plain);
  }
}

/** A line without what varies between its uses: numbers, single letters and marks. */
export function skeletonOf(plain: string): string {
  const words = plain.match(/[a-z]{2,}|\d+|@/g) ?? [];
  return words.join(' ').replace(/\d+/g, '#');
}
