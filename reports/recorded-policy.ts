import { z } from 'zod';
import type { Policy } from '../settings/policy.js';
import type { RunRecord } from './record.js';

const weights = z.record(z.string(), z.number()).catch({});

const SCHEMA = z.object({
  format: z.literal(1).catch(1),
  strict: z.boolean().catch(false),
  figures: z.record(z.string(), z.unknown()).catch({}),
  openPoints: z.record(z.string(), z.record(z.string(), z.enum(['pass', 'warn', 'fail']))).catch({}),
  weights: z.object({ criteria: weights, clauses: weights }).catch({ criteria: {}, clauses: {} }),
  without: z.array(z.string()).catch([]),
});

/** The policy that a record was scored under. A part that cannot be read counts as empty. */
export function policyOf(record: RunRecord): Policy<Readonly<Record<string, unknown>>> {
  return SCHEMA.parse(record.policy);
}
