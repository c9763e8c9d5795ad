import type { Candidate } from './candidates.js';
import { type Lattice, type Node, transition } from './lattice.js';
import { EDGE, PAUSE, type WordPairs } from './word-pairs.js';

/** A whole phrase, or its first words. */
interface Path {
  readonly node: Node;
  readonly previous?: Path;
  /** Its probability by word pairs alone, as the lattice has it. */
  readonly pairWeight: number;
  /** Its probability once runs of three words, rhyme and repeated words are counted too. */
  readonly weight: number;
}

const BEAM = 24;
const BRANCHES = 12;
/** A path this far behind the best is dropped. */
const HOPELESS = 1e-4;
const RHYME = 20;
const ASSONANCE = 2;
const NO_RHYME = 0.6;
/** The probability that a word repeats a given earlier one. */
const REPEAT = 0.005;

/** The likeliest phrases, by a beam search that the lattice steers: it knows what lies ahead of each node. */
export function bestPaths({ columns }: Lattice, pairs: WordPairs): Path[] {
  let paths = (columns[0] ?? []).map((node): Path => ({ node, pairWeight: 1, weight: 1 }));
  for (const [place, column] of columns.entries()) {
    if (place === 0) continue;
    const endsPhrase = place === columns.length - 2;
    const nodes = column
      .toSorted((a, b) => b.forward * b.backward - a.forward * a.backward)
      .slice(0, BRANCHES);
    const longer: Path[] = [];
    for (const path of paths) longer.push(...extend(path, nodes, pairs, endsPhrase));
    const floor =
      longer.reduce((best, path) => Math.max(best, path.weight * path.node.backward), 0) * HOPELESS;
    paths = longer
      .filter((path) => path.weight * path.node.backward >= floor)
      .sort((a, b) => b.weight * b.node.backward - a.weight * a.node.backward)
      .slice(0, BEAM);
  }
  return paths;
}

/** The words of a path, without its edges and pauses. */
export function wordsOf(path: Path): Candidate[] {
  return candidatesOf(path).filter(({ key }) => key !== EDGE && key !== PAUSE);
}

function candidatesOf({ node, previous }: Path): Candidate[] {
  const earlier = previous ? candidatesOf(previous) : [];
  earlier.push(node.candidate);
  return earlier;
}

function extend(previous: Path, nodes: readonly Node[], pairs: WordPairs, endsPhrase: boolean): Path[] {
  const keys = candidatesOf(previous).map(({ key }) => key);
  const triples = pairs.after(`${keys.at(-2) ?? EDGE} ${keys.at(-1)}`);
  const clauseEnds = endsPhrase ? keys.filter((_, place) => keys[place + 1] === PAUSE) : [];
  return nodes.map((node) => {
    const { key, fitChance } = node.candidate;
    const byPair = transition(previous.node, node, pairs);
    const byTriple = (triples.seen.get(key) ?? 0) * fitChance + triples.rest * byPair;
    const byRepeat = key.length > 3 && keys.includes(key) ? REPEAT * fitChance : 0;
    const weight = previous.weight * (byTriple + byRepeat) * rhymeLift(key, clauseEnds);
    return { node, previous, pairWeight: previous.pairWeight * byPair, weight };
  });
}

/** The last word of a proverb often rhymes with the last of an earlier clause. */
function rhymeLift(word: string, clauseEnds: readonly string[]): number {
  if (word === '' || clauseEnds.every((other) => other === '')) return 1;
  if (clauseEnds.some((other) => other.endsWith(rhymeOf(word)))) return RHYME;
  return clauseEnds.some((other) => lastVowels(other) === lastVowels(word)) ? ASSONANCE : NO_RHYME;
}

/** From the vowel that the rules of spelling would stress, to the end. */
function rhymeOf(word: string): string {
  return /[aeiou][^aeiou]+[iu]?[aeiou][ns]?$|[aeiou][^aeiou]*[aeiou]?[ns]?$/.exec(word)?.[0] ?? word;
}

function lastVowels(word: string): string {
  return word.replace(/[^aeiou]/g, '').slice(-2);
}
