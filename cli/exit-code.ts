import type { RunRecord } from '../reports/record.js';
import { EXIT } from './exit.js';

export function exitCodeOf({ cases, stopped }: RunRecord): number {
  const has = (...verdicts: string[]): boolean => cases.some(({ verdict }) => verdicts.includes(verdict));
  if (has('fail', 'blocked')) return EXIT.failed;
  return stopped !== null || has('error') || !has('pass', 'warn') ? EXIT.notJudged : EXIT.ok;
}
