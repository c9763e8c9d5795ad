import { stringify } from 'yaml';
import type { Language } from '../text/messages.js';
import type { RunRecord } from './record.js';
import { Translator } from './translator.js';

/** The record's dialect, as a file that `--dialect` reads. */
export function renderDialect(record: RunRecord, language: Language): string {
  const { dialect, stopped } = record;
  const warning = stopped === 'unreachable' ? `# ${new Translator(record, language).headline()}\n` : '';
  return warning + stringify(dialect, { defaultStringType: 'QUOTE_DOUBLE', defaultKeyType: 'PLAIN' });
}
