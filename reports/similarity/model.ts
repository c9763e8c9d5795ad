import type { Tree } from '@lezer/common';
import type { Text } from '../../text/messages.js';
import { CLASS_FILES } from '../class/model.js';

/** From here up, a pair deserves a look. docs/similarity.md says what unrelated work reaches. */
export const ALIKE = 0.3;
const MOST_SHOWN = 150;
/** So many are shown however low they are, as a measure of the rest. */
const FEWEST_SHOWN = 10;

export interface Author {
  /** Its folder among the results. That of a past submission follows its class's name and a slash. */
  readonly id: string;
  readonly name: string;
  readonly isEarlier: boolean;
}

export type Trait =
  | { readonly kind: 'fault'; readonly id: string; readonly text: Text }
  | { readonly kind: 'wording'; readonly words: string };

/** `holders` servers have it, of the `among` that could have shown it. */
export type SharedTrait = Trait & { readonly holders: number; readonly among: number };

export interface Pair {
  readonly authors: readonly [Author, Author];
  /** The part of each one's code that the other has. */
  readonly shares: readonly [number, number];
  readonly similarity: number;
  readonly traits: readonly SharedTrait[];
}

export interface CodeFile {
  readonly path: string;
  readonly text: string;
  readonly tree: Tree;
}

export interface Passage {
  readonly files: readonly [CodeFile, CodeFile];
  /** The offsets of each token that matches, in both files. They only rise. */
  readonly matches: readonly (readonly [number, number])[];
}

export interface Similarity {
  /** Highest first. */
  readonly pairs: readonly Pair[];
  /** Alike on the wire, though their code is not or is not at hand. */
  readonly wired: readonly Pair[];
  readonly compared: readonly Author[];
  readonly hasStarter: boolean;
  readonly withoutCode: readonly Author[];
  /** Nearly all of their code is in most of the class, so no pair can show them. */
  readonly mostlyCommon: readonly Author[];
  readonly unread: readonly { readonly author: Author; readonly paths: readonly string[] }[];
}

export function countOf(traits: readonly Trait[], kind: Trait['kind']): number {
  return traits.filter((trait) => trait.kind === kind).length;
}

/** Those that get a page. Each submission's highest pair goes first, so that one large ring cannot take them all. */
export function shownPairs({ pairs, wired }: Similarity): Pair[] {
  const wanted = pairs.filter(
    ({ similarity }, at) => similarity >= ALIKE || (at < FEWEST_SHOWN && similarity > 0),
  );
  const all = [...new Set([...wanted, ...wired])];
  const met = new Set<Author>();
  const firsts = all.filter(({ authors: [one, other] }) => met.size < met.add(one).add(other).size);
  const chosen = new Set([...new Set([...firsts, ...all])].slice(0, MOST_SHOWN));
  return all.filter((pair) => chosen.has(pair));
}

export function pageOfPair(at: number): string {
  return `${CLASS_FILES.pairs}/pair-${at + 1}.html`;
}
