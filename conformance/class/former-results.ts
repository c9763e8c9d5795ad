// A folder from a version that did not remember its options is not judged again if it is given the same ones.
import { isDeepStrictEqual } from 'node:util';
import { policyOf } from '../../reports/recorded-policy.js';
import type { Assignment } from './class-setup.js';
import type { ClassFolder } from './results/class-folder.js';

/** Whether all that `then` says still holds. A later version's policy may say more. */
function isWithin(then: unknown, now: unknown): boolean {
  if (typeof then !== 'object' || then === null || Array.isArray(then)) return isDeepStrictEqual(then, now);
  return Object.entries(then).every(([key, value]) => isWithin(value, Object(now)[key]));
}

/** The digest of the results that stand, though an earlier version made them. */
export async function formerSettingsOf(
  folder: ClassFolder,
  { remembered, settingsUnder }: Assignment,
  policyName: string | undefined,
): Promise<string | undefined> {
  const { options, settings, formerSettings } = folder.roster;
  if (options) return settings === remembered.settings ? formerSettings : undefined;
  const record = await folder.someRecord();
  if (!record || settingsUnder(record.version, record.policy) !== settings) return undefined;

  const then = policyOf(record);
  const without = remembered.policy?.without.filter((id) =>
    record.clauses.some((clause) => clause.id === id),
  );
  // With no policy given, the teacher has not asked for other weights either.
  const mustHold = policyName === undefined ? then : { figures: then.figures, without: then.without };
  return isWithin(mustHold, { ...remembered.policy, without }) ? settings : undefined;
}
