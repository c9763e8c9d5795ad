// From each submission's fingerprints to the similarity of every pair.
import type { Prints } from './fingerprints.js';

/** So many copies count in full, however small the class. */
const LARGEST_RING = 4;
/** In a class of up to so many, a majority proves nothing. */
const SMALL_CLASS = 5;
const A_FAIR_PART = 0.25;
const NEARLY_ALL = 0.9;
/** Less code than this, about 25 lines, cannot be told from an idiom, so it cannot reach a similarity of 1. */
const FEWEST_PRINTS = 80;

export interface Entrant {
  readonly prints: Prints;
  readonly isEarlier: boolean;
  /** The members of a team have the same. Nobody else has. */
  readonly team: string;
}

export interface Comparison {
  /** The part of one's own code that the other has too, from 0 to 1. Both are positions among the entrants. */
  shareOf(one: number, other: number): number;
  /** Nearly all of its own code, apart from what was given out, is what most of its class has. */
  isMostlyCommon(one: number): boolean;
  /** False for a fingerprint that was given out, or that most of a class has. */
  counts(hash: number): boolean;
}

/** Calls back with each fingerprint, those who have it in their own code, and those who have it anywhere. */
type Index = (visit: (hash: number, owners: readonly number[], holders: readonly number[]) => void) => void;

/** One sorted array of numbers: a map of lists would take ten times the memory. */
function indexOf(entrants: readonly Entrant[]): Index {
  const places = 2 * entrants.length;
  const keys = new Float64Array(
    entrants.reduce((sum, { prints }) => sum + prints.own.length + prints.foreign.length, 0),
  );
  let filled = 0;
  for (const [at, { prints }] of entrants.entries()) {
    for (const hash of prints.own) keys[filled++] = hash * places + 2 * at;
    for (const hash of prints.foreign) keys[filled++] = hash * places + 2 * at + 1;
  }
  keys.sort();
  return (visit) => {
    let [hash, owners, holders]: [number, number[], number[]] = [-1, [], []];
    for (const key of keys) {
      if (Math.floor(key / places) !== hash) {
        if (hash >= 0) visit(hash, owners, holders);
        [hash, owners, holders] = [Math.floor(key / places), [], []];
      }
      const at = (key % places) >> 1;
      holders.push(at);
      if (key % 2 === 0) owners.push(at);
    }
    if (hash >= 0) visit(hash, owners, holders);
  };
}

function add(sums: Float32Array, at: number, amount: number): void {
  sums[at] = (sums[at] ?? 0) + amount;
}

/** What code is worth as evidence, from 1 to 0, by how many of one class have it. */
function weigherFor(
  entrants: readonly Entrant[],
  index: Index,
  isEarlier: boolean,
): (holders: readonly number[]) => number {
  const teamsAmong = (some: readonly number[]): number =>
    new Set(some.filter((at) => entrants[at]?.isEarlier === isEarlier).map((at) => entrants[at]?.team)).size;
  const members = entrants.flatMap((each, at) =>
    each.isEarlier === isEarlier && each.prints.own.length > 0 ? [at] : [],
  );
  const size = teamsAmong(members);
  if (size > SMALL_CLASS) {
    const most = Math.max(LARGEST_RING, Math.floor(size / 2)) + 1;
    return (holders) =>
      holders.length <= LARGEST_RING
        ? 1
        : Math.max(0, Math.min(1, Math.log(most / teamsAmong(holders)) / Math.log(most / LARGEST_RING)));
  }
  if (size <= 2) return () => 1;

  // What all of a small class have is a common base, and no copy, only if each built on it and two did so alone.
  const [beyond, alone] = [new Float32Array(entrants.length), new Float32Array(entrants.length)];
  index((_, owners, holders) => {
    const teams = teamsAmong(holders);
    for (const at of teams < size ? owners : []) add(beyond, at, 1);
    for (const at of teams === 1 ? owners : []) add(alone, at, 1);
  });
  const having = (amounts: Float32Array): number =>
    teamsAmong(
      members.filter((at) => (amounts[at] ?? 0) >= A_FAIR_PART * (entrants[at]?.prints.own.length ?? 0)),
    );
  const hasBase = having(beyond) === size && having(alone) >= 2;
  return (holders) => (hasBase && teamsAmong(holders) === size ? 0 : 1);
}

/**
 * A student's own code is looked for in all of another's, so a copy dressed as a library still shows.
 * Each share is of one side alone, so padding the other side hides nothing.
 */
export function compare(entrants: readonly Entrant[], given: ReadonlySet<number>): Comparison {
  const count = entrants.length;
  const index = indexOf(entrants);
  const weighers = [false, true].map((isEarlier) => weigherFor(entrants, index, isEarlier));
  const [sizes, common] = [new Float32Array(count), new Float32Array(count)];
  const found = new Float32Array(count * count);
  const worthless = new Set(given);
  index((hash, owners, holders) => {
    if (given.has(hash)) return;
    const weight = Math.min(...weighers.map((weigh) => weigh(holders)));
    for (const one of owners) add(weight === 0 ? common : sizes, one, weight || 1);
    if (weight === 0) worthless.add(hash);
    else if (holders.length > 1)
      for (const one of owners) for (const other of holders) add(found, one * count + other, weight);
  });
  return {
    shareOf: (one, other) =>
      Math.min(1, (found[one * count + other] ?? 0) / Math.max(FEWEST_PRINTS, sizes[one] ?? 0)),
    isMostlyCommon: (one) =>
      (common[one] ?? 0) >= Math.max(FEWEST_PRINTS, NEARLY_ALL * ((common[one] ?? 0) + (sizes[one] ?? 0))),
    counts: (hash) => !worthless.has(hash),
  };
}
