// The traits that a few servers share, and the rest of the class lacks.
import { countOf, type SharedTrait } from '../../../reports/similarity/model.js';
import type { Sighting, Traits } from './wire-traits.js';

const FEWEST_WORDINGS = 5;

/** Two of two is no rarity, and in a large class a ring of copies may be larger. */
function mostHolders(among: number): number {
  return among < 3 ? 0 : Math.max(2, Math.min(among / 2, Math.max(4, Math.min(12, among / 20))));
}

export interface Server {
  readonly traits: Traits | undefined;
  readonly team: string;
}

export interface OnTheWire {
  readonly traits: readonly SharedTrait[];
  /** Most of what one says in its own way, the other says too. Faults alone never suffice: some mistakes come naturally. */
  readonly isAlike: boolean;
}

/**
 * What two servers share, by their positions, the lower first. A trait is rare among the servers that got
 * as far as the case that shows it: an unfinished one says nothing of what is usual.
 */
export function rareTraits(
  servers: readonly Server[],
  isGiven: (key: string) => boolean,
): (one: number, other: number) => OnTheWire {
  const holdersOf = new Map<string, (Sighting & { at: number })[]>();
  const reachedBy = new Map<string, Set<string>>();
  for (const [at, { traits, team }] of servers.entries()) {
    for (const id of traits?.reached ?? [])
      reachedBy.set(id, (reachedBy.get(id) ?? new Set<string>()).add(team));
    for (const [key, sighting] of traits?.sightings ?? []) {
      const holders = holdersOf.get(key) ?? [];
      holders.push({ ...sighting, at });
      holdersOf.set(key, holders);
    }
  }
  const shared = servers.map(() => new Map<number, SharedTrait[]>());
  const ownWordings = servers.map(() => 0);
  for (const [key, all] of holdersOf) {
    const holders = new Set(all.map(({ at }) => servers[at]?.team)).size;
    const among = Math.min(...all.map(({ during }) => reachedBy.get(during)?.size ?? 0));
    if (holders > mostHolders(among) || isGiven(key)) continue;
    for (const { at, trait } of all)
      if (trait.kind === 'wording') ownWordings[at] = (ownWordings[at] ?? 0) + 1;
    for (const [position, { at, trait }] of all.entries())
      for (const other of all.slice(position + 1))
        shared[at]?.set(other.at, [...(shared[at].get(other.at) ?? []), { ...trait, holders, among }]);
  }
  return (one, other) => {
    const traits = shared[one]?.get(other) ?? [];
    const half = Math.min(ownWordings[one] ?? 0, ownWordings[other] ?? 0) / 2;
    return { traits, isAlike: countOf(traits, 'wording') >= Math.max(FEWEST_WORDINGS, half) };
  };
}
