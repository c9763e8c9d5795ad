import { z } from 'zod';
import type { Policy } from '../settings/policy.js';
import type { RunRecord } from './record.js';

const weights = z.record(z.string(), z.number()).catch({});

const cost = z.object({ amount: z.number(), isPercent: z.boolean() });
const title = z.object({ en: z.string(), es: z.string() });

export const HAND_CRITERIA = z.array(z.object({ id: z.string(), title, weight: z.number() }));

export const RECORDED_POLICY = z.object({
  format: z.literal(1).catch(1),
  strict: z.boolean().catch(false),
  figures: z.record(z.string(), z.unknown()).catch({}),
  openPoints: z.record(z.string(), z.record(z.string(), z.enum(['pass', 'warn', 'fail']))).catch({}),
  weights: z.object({ criteria: weights, clauses: weights }).catch({ criteria: {}, clauses: {} }),
  without: z.array(z.string()).catch([]),
  byHand: HAND_CRITERIA.optional().catch(undefined),
  late: z
    .object({
      deadline: z.string(),
      penalty: cost,
      per: z.enum(['day', 'hour', 'once']),
      most: cost.exactOptional(),
    })
    .optional()
    .catch(undefined),
});

/** The policy that a record was scored under. A part that cannot be read counts as empty. */
export function policyOf(record: RunRecord): Policy<Readonly<Record<string, unknown>>> {
  return RECORDED_POLICY.parse(record.policy);
}
