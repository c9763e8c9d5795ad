// A seeded spread of legal policies, with each figure at and between its limits, and a correct server for any of them.

import { seededRandom } from './base/random.js';
import { EDITIONS, editionServer } from './editions.js';

const bands = (...pairs) => pairs.map(([upTo, points]) => ({ upTo, points }));

/** Of each list, so many policies in a row take every value once. */
const CHOICES = {
  tableSize: [2, 2, 3, 3, 4, 5, 7, 10],
  sparePlaces: [0, 1, 3, 10, 47, 200],
  messageLimit: [100, 101, 160, 200, 1000, 10_000],
  // What a consonant earns, and what a vowel costs.
  prices: [
    [50, 25],
    [100, 50],
    [25, 50],
    [20, 30],
    [50, 0],
    [1, 1],
    [1, 10_000],
    [10_000, 1],
    [10_000, 10_000],
    [10, 70],
    [3, 2],
    [50, 250],
  ],
  scoreBands: [
    bands([0, 10]),
    bands([100, 10_000]),
    bands([5, 0]),
    bands([3, 1], [6, 2]),
    bands([2, 50], [4, 50], [30, 100]),
    bands([6, 300], [10, 200], [14, 100]),
    bands(...Array.from({ length: 20 }, (_, at) => [at, 200 - 10 * at])),
    bands(...Array.from({ length: 20 }, (_, at) => [5 * at + 5, 20 - at])),
  ],
  words: [{}, {}, {}, EDITIONS.english, EDITIONS.terse, { commands: EDITIONS.contrary.commands }],
};

export function policySpread(count, seed) {
  const random = seededRandom(seed);
  const left = {};
  const draw = (name) => {
    if (!left[name]?.length) left[name] = [...CHOICES[name]];
    return left[name].splice(random(left[name].length), 1)[0];
  };
  return Array.from({ length: count }, () => {
    const tableSize = draw('tableSize');
    const [consonantPoints, vowelCost] = draw('prices');
    const sizes = { tableSize, ceiling: tableSize + draw('sparePlaces'), messageLimit: draw('messageLimit') };
    return {
      ...draw('words'),
      figures: { ...sizes, consonantPoints, vowelCost, scoreBands: draw('scoreBands') },
    };
  });
}

/** The test server, set to this policy. */
export function policyServer(policy, ...layers) {
  const { messageLimit: limit, scoreBands, ...same } = policy.figures;
  const pairs = scoreBands?.map(({ upTo, points }) => [upTo, points]);
  return editionServer(
    policy,
    { ...same, ...(limit && { limit }), ...(pairs && { scoreBands: pairs }) },
    ...layers,
  );
}
