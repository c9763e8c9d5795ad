import type { Case } from '../conformance/engine/case.js';
import { tell } from './language.js';

/** What `conformance --list` prints. */
export function listCases(cases: readonly Pick<Case<never>, 'id' | 'expected'>[]): void {
  const listed = cases.toSorted((a, b) => a.id.localeCompare(b.id, 'en'));
  process.stdout.write(listed.map(({ id, expected }) => `${id}\t${tell(expected)}\n`).join(''));
}
