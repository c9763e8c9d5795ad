import { rm, writeFile } from 'node:fs/promises';
import { notation } from '../../../reports/fuzz-facts.js';
import type { FuzzFinding } from '../../../reports/fuzz-record.js';
import { writeWhole } from '../../../settings/write-whole.js';
import { defineTexts, type Message } from '../../../text/messages.js';
import type { RunSetup } from '../run.js';
import { formatScripts } from './script-file.js';

const texts = defineTexts('run-fuzz', {
  header: {
    en: 'What ruleta-bench fuzz found. Play it again with --replay and this file.',
    es: 'Lo que encontró ruleta-bench fuzz. Repítelo con --replay y este archivo.',
  },
  unsaved: {
    en: 'The findings could not be saved to {path} ({code}). --replay also takes the record of --json.',
    es: 'No se pudieron guardar los hallazgos en {path} ({code}). --replay también admite el registro de --json.',
  },
});

/** It never replaces a file: an earlier run with this seed may have found something else. */
export async function saveFindings(
  findings: readonly FuzzFinding[],
  { seed, onNote }: RunSetup,
  tell: (message: Message) => string,
): Promise<string | undefined> {
  const scripts = findings.map(({ caseId, message, script }) => ({
    title: `${caseId}: ${tell(message)}`,
    script,
  }));
  const content = formatScripts(scripts, [texts.header(), ...notation(findings)].map(tell));
  for (let copy = 1; ; copy++) {
    const path = `fuzz-${seed}${copy > 1 ? `-${copy}` : ''}.txt`;
    try {
      await writeFile(path, '', { flag: 'wx' });
      await writeWhole(path, content);
      return path;
    } catch (error) {
      const { code = 'EIO' } = error as NodeJS.ErrnoException;
      if (code === 'EEXIST') continue;
      await rm(path, { force: true }).catch(() => {});
      onNote?.(texts.unsaved({ path, code }));
      return undefined;
    }
  }
}
