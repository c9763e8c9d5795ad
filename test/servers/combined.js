// Servers made of a style, several faults and some missing features, as real submissions are.

import { readdirSync } from 'node:fs';
import fc from 'fast-check';
import { DEFAULTS, starter } from './base/options.js';
import { DIALECTS } from './faults/dialects.js';
import { FAULTS } from './faults.js';
import { PACED } from './unusual/paced.js';
import { RULE_READINGS } from './unusual/rule-readings.js';
import { WIRE_FORMATS } from './unusual/wire-formats.js';

const PARTS = ['Server', 'Session', 'Login', 'Lobby', 'Panel', 'Solo', 'Table'];
const FOLDER = new URL('faults/', import.meta.url);

const STYLES = {
  ...DIALECTS,
  ...Object.fromEntries([...WIRE_FORMATS, ...RULE_READINGS].map(({ id, options }) => [id, options])),
};

/** What takes each feature away, and the clause that is then to fail. */
const MISSING = {
  solo: { change: { commands: { solo: [] } }, clause: 'solo.start' },
  group: { change: { commands: { group: [] } }, clause: 'group.wait' },
  password: { change: { registeringLogsIn: true, commands: { password: [] } }, clause: 'login.password' },
};

/** Each of these takes away a whole game or more, and so would only hide the rest. */
const WHOLESALE = [
  'register.new/not-stored',
  'group.start/different-panels',
  'concurrency.independent/one-client-at-a-time',
];
const POOL = FAULTS.filter(({ id, launchOnly }) => !launchOnly && !WHOLESALE.includes(id));

/** The options, texts and methods that a change sets. Two that set the same one would undo each other. */
function footprint(change) {
  return Object.entries(change).flatMap(([key, value]) => {
    if (key === 'voice' || key === 'commands') return Object.keys(value).map((name) => `${key}.${name}`);
    if (!PARTS.includes(key)) return key;
    const own = [value.prototype, Object.getPrototypeOf(value.prototype)];
    const methods = own
      .filter((each) => each !== DEFAULTS[key].prototype)
      .flatMap(Object.getOwnPropertyNames);
    return methods.filter((name) => name !== 'constructor').map((name) => `${key}.${name}`);
  });
}

/** The first so many of these faults that fit with the style and each other, one to a clause. */
function fitting(candidates, count, ground) {
  const taken = new Set(ground.flatMap(({ change, clause }) => [...footprint(change), clause]));
  const chosen = [];
  for (const { id, clause, change } of candidates) {
    const marks = [...footprint(change), clause];
    if (chosen.length === count || marks.some((mark) => taken.has(mark))) continue;
    for (const mark of marks) taken.add(mark);
    chosen.push(id);
  }
  return chosen;
}

export const recipes = fc
  .record({
    style: fc.constantFrom(...Object.keys(STYLES)),
    missing: fc.constantFrom([], [], [], [], ['solo'], ['group'], ['password'], ['group', 'password']),
    count: fc.integer({ min: 3, max: 10 }),
    candidates: fc.shuffledSubarray(POOL, { minLength: 40, maxLength: 40 }),
    restarts: fc.boolean(),
  })
  .map(({ style, missing, count, candidates, restarts }) => {
    const ground = [{ change: STYLES[style] }, ...missing.map((feature) => MISSING[feature])];
    const faults = fitting(candidates, count, ground);
    // By address, nothing after a death can be observed.
    return {
      style,
      missing,
      faults,
      restarts: restarts || faults.some((id) => /^(?:server|capacity\.release)/.test(id)),
    };
  });

/** The clauses that this recipe breaks. */
export function brokenBy({ missing, faults }) {
  const own = FAULTS.filter(({ id }) => faults.includes(id)).flatMap(({ clause, alsoBreaks = [] }) => [
    clause,
    ...alsoBreaks,
  ]);
  return [...own, ...missing.map((feature) => MISSING[feature].clause)];
}

let copies = 0;

/** Faults are loaded afresh for each server, so that one's `super` can be pointed at the one before. */
export async function combine({ style, missing, faults, restarts }) {
  const copy = copies++;
  const modules = await Promise.all(
    readdirSync(FOLDER).map((name) => import(`${new URL(name, FOLDER)}?${copy}`)),
  );
  const fresh = modules.flatMap(Object.values).filter(Array.isArray).flat();
  const layers = [
    STYLES[style] ?? PACED.find(({ id }) => id === style).options,
    ...missing.map((feature) => MISSING[feature].change),
  ];
  for (const { change } of fresh.filter(({ id }) => faults.includes(id))) {
    for (const part of PARTS.filter((each) => change[each])) {
      const below = layers.findLast((layer) => layer[part])?.[part];
      if (below) Object.setPrototypeOf(Object.getPrototypeOf(change[part].prototype), below.prototype);
    }
    layers.push(change);
  }
  // Two faults together may throw. The server goes on, as one that catches everything does.
  return { start: starter(...layers, { onError() {} }), restarts, copies: 5 };
}
