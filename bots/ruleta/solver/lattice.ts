import type { Candidate } from './candidates.js';
import type { Followers, WordPairs } from './word-pairs.js';

/** A candidate among its neighbours. */
export interface Node {
  readonly candidate: Candidate;
  readonly kind: number;
  readonly followers: Followers;
  /** The probability of all the ways to reach it, itself included, and of all the ways on from it. */
  forward: number;
  backward: number;
}

export interface Lattice {
  readonly columns: readonly (readonly Node[])[];
  /** The probability of the panel: the sum over every sequence of candidates. */
  readonly total: number;
}

/**
 * Weighs every sequence of candidates by its word pairs (the forward-backward algorithm).
 * The first and the last column must hold one candidate each.
 */
export function weigh(candidates: readonly (readonly Candidate[])[], pairs: WordPairs): Lattice {
  const columns = candidates.map((column, place, all) =>
    column.map(
      (candidate): Node => ({
        candidate,
        kind: pairs.kindOf(candidate.key),
        followers: pairs.after(candidate.key),
        forward: place === 0 ? 1 : 0,
        backward: place === all.length - 1 ? 1 : 0,
      }),
    ),
  );
  const steps = columns.slice(1).map((right, place) => new Step(columns[place] ?? [], right, pairs));
  for (const step of steps) step.pushForward();
  for (const step of steps.reverse()) step.pullBackward();
  return { columns, total: columns[0]?.[0]?.backward ?? 0 };
}

/** The probability of one node after another. */
export function transition(from: Node, to: Node, pairs: WordPairs): number {
  const { key, chance, fitChance } = to.candidate;
  const seen = from.followers.seen.get(key) ?? 0;
  return seen * fitChance + from.followers.rest * pairs.lift(from.kind, to.kind) * chance;
}

/** Sums `transition` over two columns, by kinds and by the few pairs seen rather than pair by pair. */
class Step {
  private readonly links: (readonly [Node, Node, number])[] = [];

  constructor(
    private readonly left: readonly Node[],
    private readonly right: readonly Node[],
    private readonly pairs: WordPairs,
  ) {
    const byKey = new Map<string, Node>();
    for (const node of right) if (!byKey.has(node.candidate.key)) byKey.set(node.candidate.key, node);
    for (const from of left) {
      const { seen } = from.followers;
      for (const key of (seen.size < byKey.size ? seen : byKey).keys()) {
        const to = byKey.get(key);
        if (to && seen.has(key)) this.links.push([from, to, (seen.get(key) ?? 0) * to.candidate.fitChance]);
      }
    }
  }

  pushForward(): void {
    const sums = sumByKind(this.left, (node) => node.forward * node.followers.rest);
    const reach = spread(sums, this.right, (from, to) => this.pairs.lift(from, to));
    for (const node of this.right) node.forward = (reach.get(node.kind) ?? 0) * node.candidate.chance;
    for (const [from, to, chance] of this.links) to.forward += from.forward * chance;
  }

  pullBackward(): void {
    const sums = sumByKind(this.right, (node) => node.backward * node.candidate.chance);
    const reach = spread(sums, this.left, (to, from) => this.pairs.lift(from, to));
    for (const node of this.left) node.backward = (reach.get(node.kind) ?? 0) * node.followers.rest;
    for (const [from, to, chance] of this.links) from.backward += to.backward * chance;
  }
}

function sumByKind(nodes: readonly Node[], value: (node: Node) => number): Map<number, number> {
  const sums = new Map<number, number>();
  for (const node of nodes) sums.set(node.kind, (sums.get(node.kind) ?? 0) + value(node));
  return sums;
}

function spread(
  sums: ReadonlyMap<number, number>,
  targets: readonly Node[],
  lift: (source: number, target: number) => number,
): Map<number, number> {
  const reach = new Map<number, number>();
  for (const { kind } of targets) {
    if (reach.has(kind)) continue;
    let total = 0;
    for (const [source, sum] of sums) total += sum * lift(source, kind);
    reach.set(kind, total);
  }
  return reach;
}
