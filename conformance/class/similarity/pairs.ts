// From the submissions to their pairs, most alike first.
import { readFile } from 'node:fs/promises';
import type { RunRecord } from '../../../reports/record.js';
import { ALIKE, type Pair, type Passage, type Similarity } from '../../../reports/similarity/model.js';
import { UserError } from '../../../text/messages.js';
import { compare } from './compare.js';
import { givenPrintsOf, printed, printsOf } from './fingerprints.js';
import { type Source, type Sources, sourcesIn } from './own-code.js';
import { passagesOf } from './passages.js';
import { rareTraits } from './rare-traits.js';
import { type Traits, traitsOf, wordingKey } from './wire-traits.js';
import type { Work } from './works.js';

/** Every pair of a class of 300. */
const MOST_PAIRS = 50_000;

export interface Compared extends Similarity {
  /** Reads the pair's files again: only fingerprints stay in memory. */
  passagesOf(pair: Pair): Promise<Passage[]>;
}

async function sourcesOf(work: Work | undefined): Promise<Sources> {
  const files = await work?.files().catch((error: unknown) => {
    if (!(error instanceof UserError) && (error as NodeJS.ErrnoException).code !== 'EACCES') throw error;
  });
  return sourcesIn(files ?? new Map());
}

/** Checking a record's shape takes longer than all the rest, so one that turns out damaged just shows nothing. */
async function traitsAt(path: string): Promise<Traits | undefined> {
  try {
    return traitsOf(JSON.parse(await readFile(path, 'utf8')) as RunRecord);
  } catch {
    return undefined;
  }
}

/** `works` has the class first. `teams` gives the team of those that are in one, by their id. */
export async function compareWorks(
  works: readonly Work[],
  starter: readonly Source[],
  teams: ReadonlyMap<string, string>,
): Promise<Compared> {
  const entrants = [];
  for (const work of works) {
    const { sources, unread } = await sourcesOf(work);
    entrants.push({
      work,
      unread,
      isEarlier: work.isEarlier,
      team: teams.has(work.id) ? `team ${teams.get(work.id)}` : `alone ${work.id}`,
      prints: printsOf(await printed(sources)),
      traits: work.record === undefined ? undefined : await traitsAt(work.record),
    });
  }
  const { shareOf, isMostlyCommon, counts } = compare(entrants, await givenPrintsOf(starter));
  const givenWords = wordingKey(starter.map(({ text }) => text).join('\n'));
  const onTheWire = rareTraits(entrants, (key) => givenWords.includes(key));

  let pairs: Pair[] = [];
  const wired: Pair[] = [];
  const highest = (some: Pair[]): Pair[] =>
    some.sort((x, y) => y.similarity - x.similarity).slice(0, MOST_PAIRS);
  for (const [at, one] of entrants.entries())
    for (let otherAt = at + 1; otherAt < entrants.length && !one.isEarlier; otherAt++) {
      const other = entrants[otherAt];
      if (!other || other.team === one.team) continue;
      const shares = [shareOf(at, otherAt), shareOf(otherAt, at)] as const;
      const { traits, isAlike } = onTheWire(at, otherAt);
      const pair = {
        authors: [one.work, other.work],
        shares,
        similarity: Math.max(...shares),
        traits,
      } as const;
      if (one.prints.own.length > 0 && other.prints.own.length > 0) pairs.push(pair);
      if (pair.similarity < ALIKE && isAlike) wired.push(pair);
      if (pairs.length >= 2 * MOST_PAIRS) pairs = highest(pairs);
    }

  return {
    pairs: highest(pairs),
    wired: wired.sort((x, y) => y.traits.length - x.traits.length),
    compared: entrants.filter(({ prints }) => prints.own.length > 0).map(({ work }) => work),
    hasStarter: starter.length > 0,
    withoutCode: entrants.filter(({ prints }) => prints.own.length === 0).map(({ work }) => work),
    mostlyCommon: entrants
      .filter(({ isEarlier }, at) => !isEarlier && isMostlyCommon(at))
      .map(({ work }) => work),
    unread: entrants.flatMap(({ work, unread }) =>
      work.isEarlier || unread.length === 0 ? [] : [{ author: work, paths: unread }],
    ),
    async passagesOf({ authors, shares }) {
      const [one = [], other = []] = await Promise.all(
        authors.map(async (author) =>
          printed((await sourcesOf(works.find((work) => work === author))).sources),
        ),
      );
      if (shares[0] >= shares[1]) return passagesOf(one, other, counts);
      return passagesOf(other, one, counts).map(({ files: [theirs, ours], matches }) => ({
        files: [ours, theirs],
        matches: matches.map(([theirOffset, ourOffset]) => [ourOffset, theirOffset]),
      }));
    },
  };
}
