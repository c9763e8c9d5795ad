// Where two submissions match, line against line.
import type { Fingerprint } from '@dodona/dolos-core';
import type { Passage } from '../../../reports/similarity/model.js';
import type { PrintedSource } from './fingerprints.js';

/** So many tokens may differ inside one passage. */
const LONGEST_GAP = 40;
/** Repetitive code would otherwise take quadratic time. */
const MOST_PLACES_TRIED = 6;

interface Place {
  readonly source: PrintedSource;
  /** Among the source's fingerprints. */
  readonly at: number;
}

type Chain = readonly (readonly [Fingerprint, Fingerprint])[];

/** The fingerprints that go on matching from these two, across small changes. */
function chainFrom(one: Place, other: Place, counts: (hash: number) => boolean): Chain {
  const chain: [Fingerprint, Fingerprint][] = [];
  const isNear = (print: Fingerprint | undefined, side: 0 | 1): print is Fingerprint =>
    print !== undefined && print.start <= (chain.at(-1)?.[side] ?? print).stop + LONGEST_GAP;
  let next = other.at;
  for (let at = one.at; ; at++) {
    const ours = one.source.prints[at];
    if (!isNear(ours, 0)) return chain;
    for (let theirsAt = next; counts(ours.hash); theirsAt++) {
      const theirs = other.source.prints[theirsAt];
      if (!isNear(theirs, 1)) break;
      if (theirs.hash !== ours.hash) continue;
      chain.push([ours, theirs]);
      next = theirsAt + 1;
      break;
    }
  }
}

function passageOf(one: PrintedSource, other: PrintedSource, chain: Chain): Passage {
  const matches: [number, number][] = [];
  let [last, lastOfOther] = [-1, -1];
  for (const [ours, theirs] of chain)
    for (let at = ours.start, otherAt = theirs.start; at <= ours.stop; at++, otherAt++) {
      if (at <= last || otherAt <= lastOfOther) continue;
      matches.push([one.offsets[at] ?? 0, other.offsets[otherAt] ?? 0]);
      [last, lastOfOther] = [at, otherAt];
    }
  return { files: [one, other], matches };
}

/** Of `ones`' own code, the longest first. What it repeats, as in an old version, is told once. */
export function passagesOf(
  ones: readonly PrintedSource[],
  others: readonly PrintedSource[],
  counts: (hash: number) => boolean,
): Passage[] {
  const places = new Map<number, Place[]>();
  for (const source of others)
    for (const [at, { hash }] of source.prints.entries()) {
      const known = places.get(hash) ?? [];
      if (counts(hash) && known.length < MOST_PLACES_TRIED) places.set(hash, [...known, { source, at }]);
    }
  const told = new Set<number>();
  const passages: Passage[] = [];
  for (const source of ones.filter(({ isOwn }) => isOwn).toReversed())
    for (const [at, { hash }] of source.prints.entries()) {
      const [best] = (told.has(hash) ? [] : (places.get(hash) ?? []))
        .map((place) => ({ place, chain: chainFrom({ source, at }, place, counts) }))
        .sort((a, b) => b.chain.length - a.chain.length);
      if (!best) continue;
      for (const [print] of best.chain) told.add(print.hash);
      passages.push(passageOf(source, best.place.source, best.chain));
    }
  return passages.sort((a, b) => b.matches.length - a.matches.length);
}
