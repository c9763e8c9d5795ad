import { z } from 'zod';
import type { Rubric } from '../conformance/engine/suite.js';
import type { Policy } from '../settings/policy.js';
import { loadPolicy } from '../settings/policy-file.js';

/** The policy of a game with a fixed protocol: it has no open points, and its one figure is the port. */
export function loadPortPolicy(
  fileOrStrict: string | undefined,
  port: number,
  { criteria, clauses }: Pick<Rubric, 'criteria' | 'clauses'>,
): Promise<Policy<{ port: number }>> {
  return loadPolicy(fileOrStrict, {
    figures: { port },
    figuresSchema: z.strictObject({ port: z.int().min(1).max(65_535) }),
    tolerances: {},
    criteria: Object.fromEntries(criteria.map(({ id, weight }) => [id, weight])),
    clauses: clauses.map(({ id }) => id),
  });
}
