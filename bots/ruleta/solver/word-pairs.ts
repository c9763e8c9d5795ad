import { plain } from './alphabet.js';
import type { Phrase } from './phrase-list.js';

/** Pseudo-words for the edges of a phrase and for a pause inside it. */
export const EDGE = '.';
export const PAUSE = ',';

/** Pitman-Yor smoothing: what each count gives up, and how many sightings the broader model is worth. */
const DISCOUNT = 0.85;
const STRENGTH = 4;
const KIND_SMOOTHING = 3;
const OWN_KIND_FROM = 15;
const ENDING = /(?:[aei]r|[ai]d[oa]|[aeo]s|[ae]n|[aeo])$/;

/** What followed one word, or one pair of words, in the book. */
export interface Followers {
  /** The probability that each gets from having been seen here. */
  readonly seen: ReadonlyMap<string, number>;
  /** The probability that is left for the broader model to share out. */
  readonly rest: number;
}

const NOTHING: Followers = { seen: new Map(), rest: 1 };

/**
 * Which word follows which, learnt from the book. Where it has not seen a pair it goes by kinds of word:
 * each common word is a kind of its own, and the others are grouped by ending, which carries agreement.
 */
export class WordPairs {
  private readonly followers = new Map<string, Followers>();
  private readonly kinds = new Map<string, number>();
  private readonly endings = new Map<string, number>();
  private readonly lifts: Float64Array;
  private readonly kindCount: number;

  constructor(book: readonly Phrase[], hearsPauses: boolean) {
    const lines = book.map((phrase) => tokens(phrase, hearsPauses));
    const runs = distinctRuns(lines);
    const counts = tally(runs.map(([, , word]) => word));
    for (const [word, count] of counts) if (count >= OWN_KIND_FROM) this.kinds.set(word, this.kinds.size);
    for (const ending of new Set(['', ...[...counts.keys()].map(endingOf)])) {
      this.endings.set(ending, this.kinds.size + this.endings.size);
    }
    this.kindCount = this.kinds.size + this.endings.size;
    this.lifts = this.learnLifts(runs);
    this.learnFollowers(runs.map(([, previous, word]) => [previous, word]));
    this.learnFollowers(runs.map(([first, second, word]) => [`${first} ${second}`, word]));
  }

  kindOf(word: string): number {
    return this.kinds.get(word) ?? this.endings.get(endingOf(word)) ?? this.kinds.size;
  }

  /** How many times likelier than usual one kind of word is after another. */
  lift(previousKind: number, kind: number): number {
    return this.lifts[previousKind * this.kindCount + kind] ?? 1;
  }

  after(context: string): Followers {
    return this.followers.get(context) ?? NOTHING;
  }

  private learnFollowers(pairs: readonly (readonly [string, string])[]): void {
    const lists = new Map<string, string[]>();
    for (const [context, word] of pairs) {
      const words = lists.get(context) ?? [];
      words.push(word);
      lists.set(context, words);
    }
    for (const [context, words] of lists) {
      const counts = tally(words);
      const total = words.length + STRENGTH;
      const seen = new Map([...counts].map(([word, count]) => [word, (count - DISCOUNT) / total]));
      this.followers.set(context, { seen, rest: (STRENGTH + DISCOUNT * counts.size) / total });
    }
  }

  private learnLifts(runs: readonly Run[]): Float64Array {
    const size = this.kindCount;
    const pairs = runs.map(([, previous, word]) => this.kindOf(previous) * size + this.kindOf(word));
    const together = tally(pairs);
    const firsts = tally(pairs.map((pair) => Math.floor(pair / size)));
    const seconds = tally(pairs.map((pair) => pair % size));
    return Float64Array.from({ length: size * size }, (_, pair) => {
      const expected =
        ((firsts.get(Math.floor(pair / size)) ?? 0) * (seconds.get(pair % size) ?? 0)) / pairs.length;
      return ((together.get(pair) ?? 0) + KIND_SMOOTHING) / (expected + KIND_SMOOTHING);
    });
  }
}

type Run = readonly [string, string, string];

function endingOf(word: string): string {
  return ENDING.exec(word)?.[0] ?? '';
}

function tokens({ words, marks }: Phrase, hearsPauses: boolean): string[] {
  const inner = words.flatMap((word, place) => {
    const key = plain(word.toLowerCase());
    return hearsPauses && place > 0 && /[,;:.?!]/.test(marks[place] ?? '') ? [PAUSE, key] : [key];
  });
  return [EDGE, EDGE, ...inner, EDGE];
}

/** Every run of three words. What the wordings of one proverb have in common counts once. */
function distinctRuns(lines: readonly string[][]): Run[] {
  const runs = new Map<string, Run>();
  for (const line of lines) {
    for (let at = 2; at < line.length; at++) {
      const setting = line.slice(Math.max(0, at - 3), at + 3).join(' ');
      runs.set(setting, [line[at - 2] ?? EDGE, line[at - 1] ?? EDGE, line[at] ?? EDGE]);
    }
  }
  return [...runs.values()];
}

function tally<Item>(items: readonly Item[]): Map<Item, number> {
  const counts = new Map<Item, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}
