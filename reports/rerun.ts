import { plainText } from '../text/visible.js';
import type { RunRecord } from './record.js';

const NEEDS_NO_QUOTES = /^[\w./:-][\w./:=+-]*$/;
/** What sh, cmd or PowerShell would act on even between double quotes. */
const ACTIVE_IN_DOUBLE_QUOTES = /["“”„$`!%]|\\\\|\\$/;

function asByteEscapes(word: string): string {
  const bytes = [...Buffer.from(word)].map((byte) => {
    const character = String.fromCharCode(byte);
    return /[\w ./:-]/.test(character) ? character : `\\x${byte.toString(16).padStart(2, '0')}`;
  });
  return `$'${bytes.join('')}'`;
}

/** Double quotes mean the same in sh, cmd and PowerShell. Where they will not do, the quoting is Unix's. */
export function shellWord(word: string): string {
  if (NEEDS_NO_QUOTES.test(word)) return word;
  if (plainText(word) !== word) return asByteEscapes(word);
  return ACTIVE_IN_DOUBLE_QUOTES.test(word) ? `'${word.replaceAll("'", "'\\''")}'` : `"${word}"`;
}

export function rerunCommand(record: RunRecord, only: string): string {
  const { invocation, fuzz } = record;
  // `fuzz` has no cases to choose from: it plays its saved findings again.
  const replay =
    fuzz?.savedTo === undefined || invocation.includes('--replay') ? [] : ['--replay', fuzz.savedTo];
  return [...invocation, ...(fuzz ? replay : ['--only', only])].map(shellWord).join(' ');
}
