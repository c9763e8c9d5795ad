import type { Board } from './board.js';
import { findCandidates } from './candidates.js';
import type { QuirkOdds } from './fit.js';
import { type Lattice, type Node, transition, weigh } from './lattice.js';
import { Lexicon } from './lexicon.js';
import type { Phrase } from './phrase-list.js';
import type { Reading } from './reading.js';
import { WordPairs } from './word-pairs.js';

/** One way to fill a slot, with the probability of it and the panel together. */
export interface Filling {
  readonly layout: string;
  readonly weight: number;
}

/** What a panel may say if its phrase is in no list. */
export interface WordEstimate {
  /** The likeliest phrases. */
  readonly readings: readonly Reading[];
  /** The weight of those and of all the others. */
  readonly total: number;
  readonly fillings: readonly (readonly Filling[])[];
}

interface Path {
  readonly node: Node;
  readonly previous?: Path;
  readonly weight: number;
}

const BEAM = 24;
const BRANCHES = 12;

/** Builds phrases word by word. It is large, and the same for every server. */
export class WordModel {
  private readonly lexicon: Lexicon;
  private readonly pairs: WordPairs;

  constructor(book: readonly Phrase[]) {
    this.lexicon = new Lexicon(book);
    this.pairs = new WordPairs(book);
  }

  /** `share` is the probability that a server's phrase is in no list. */
  estimate(board: Board, odds: QuirkOdds, share: number): WordEstimate {
    const candidates = board.slots.map((slot) => findCandidates(slot, board, odds, this.lexicon));
    const lattice = weigh(candidates, this.pairs);
    const readings = this.bestPaths(lattice).map((path): Reading => {
      const words = nodesOf(path)
        .slice(1, -1)
        .map((node) => node.candidate);
      const doubt = words.some((word) => word.isUnlisted) ? 0.01 : 1;
      return { fits: words.map((word) => word.fit), weight: path.weight * share * doubt, source: 'words' };
    });
    const fillings = lattice.columns.slice(1, -1).map((column) =>
      column.map((node) => ({
        layout: node.candidate.fit.layout,
        weight: node.forward * node.backward * share,
      })),
    );
    return { readings, total: lattice.total * share, fillings };
  }

  /** A beam search that the lattice steers: it knows how much lies ahead of each node. */
  private bestPaths({ columns }: Lattice): Path[] {
    let paths: Path[] = (columns[0] ?? []).map((node) => ({ node, weight: 1 }));
    for (const column of columns.slice(1)) {
      const nodes = column
        .toSorted((a, b) => b.forward * b.backward - a.forward * a.backward)
        .slice(0, BRANCHES);
      paths = paths
        .flatMap((previous) =>
          nodes.map((node) => ({
            node,
            previous,
            weight: previous.weight * transition(previous.node, node, this.pairs),
          })),
        )
        .sort((a, b) => b.weight * b.node.backward - a.weight * a.node.backward)
        .slice(0, BEAM);
    }
    return paths;
  }
}

function nodesOf(path: Path): Node[] {
  return path.previous ? [...nodesOf(path.previous), path.node] : [path.node];
}
