import { stringify } from 'yaml';
import type { RunRecord } from './record.js';

/** The record's dialect, as a file that `--dialect` reads. */
export function renderDialect({ dialect }: RunRecord): string {
  return stringify(dialect, { defaultStringType: 'QUOTE_DOUBLE', defaultKeyType: 'PLAIN' });
}
