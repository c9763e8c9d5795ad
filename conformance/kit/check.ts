import { placeOf } from '../../settings/own-code.js';
import type { Message } from '../../text/messages.js';
import { type Isolation, STAGES, type Stage } from '../engine/case.js';
import type { PlainCase } from '../engine/plain-suite.js';
import type { Bench } from './bench.js';
import { must, mustBeObject, mustBeOneOf, NAME } from './mistakes.js';
import { type Wording, worded } from './wording.js';

export interface Needs {
  /** Earlier cases, or clauses for all their cases. If one of them fails, this case is blocked by it. */
  readonly requires?: readonly string[];
  /** Stages run from gentle to rough. The default is `ordinary`. */
  readonly stage?: Stage;
  /** With `none` it may run beside other cases. By default it has the server to itself. */
  readonly isolation?: Isolation;
  /** It judges what the other cases did to the server, so it cannot be run without them. */
  readonly looksBack?: boolean;
}

export type Check<OwnBench = Bench> = PlainCase<OwnBench>;

type Conversation<OwnBench> = (bench: OwnBench) => Promise<unknown>;

/** Declares a case. `id` is `<clause>/<what-it-tries>`, and `expected` says what a right server does. */
export function check<OwnBench = Bench>(
  id: string,
  expected: Wording | Message,
  ...rest: [run: Conversation<OwnBench>] | [needs: Needs, run: Conversation<OwnBench>]
): Check<OwnBench> {
  const [needs, run] = rest.length === 1 ? [{}, rest[0]] : rest;
  const parts = String(id).split('/');
  must(parts.length === 2 && parts.every((part) => NAME.test(part)), `"${id}"`, 'caseId');
  const message = worded(expected, `${id}: "expected"`);
  must(typeof run === 'function', `${id}: "run"`, 'function');
  mustBeObject(needs, id, ['requires', 'stage', 'isolation', 'looksBack']);
  const { requires = [], stage = 'ordinary', isolation = 'server', looksBack = false }: Needs = needs;
  must(Array.isArray(requires), `${id}: "requires"`, 'list');
  mustBeOneOf(stage, `${id}: "stage"`, STAGES);
  mustBeOneOf(isolation, `${id}: "isolation"`, ['none', 'server']);
  return {
    id,
    expected: message,
    requires,
    stage,
    // Only a case that runs alone is sure to come after those before it.
    isolation: requires.length > 0 ? 'server' : isolation,
    looksBack,
    place: placeOf(new Error()),
    run: async (bench) => void (await run(bench)),
  };
}
