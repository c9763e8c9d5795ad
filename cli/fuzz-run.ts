// What the `fuzz` command does for any game.
import { rm, writeFile } from 'node:fs/promises';
import type { Budget, FuzzOrders } from '../conformance/engine/fuzz/budget.js';
import { formatScripts, readScripts } from '../conformance/engine/fuzz/script-file.js';
import type { Findings } from '../conformance/engine/suite.js';
import { notation } from '../reports/fuzz-facts.js';
import type { FuzzFinding, FuzzSummary } from '../reports/fuzz-record.js';
import { renderFuzz } from '../reports/terminal/fuzz.js';
import { writeWhole } from '../reports/write-whole.js';
import { defineTexts } from '../text/messages.js';
import { type FuzzFlags, USUAL_FUZZ_SECONDS } from './flags.js';
import type { JudgedRun } from './judged-run.js';
import { tell } from './language.js';
import type { Progress } from './progress.js';
import { styleOf } from './screen.js';

/** Enough to get round every state, however slow the server is. */
const USUAL_LEAST_RUNS = 10;
const PROGRESS_STEPS = 1000;

const texts = defineTexts('run-fuzz', {
  progress: {
    en: 'Messages: {messages}, sequences: {sequences}, findings: {findings}',
    es: 'Mensajes: {messages}, secuencias: {sequences}, hallazgos: {findings}',
  },
  found: { en: 'Found {id}: {message}', es: 'Hallado {id}: {message}' },
  header: {
    en: 'What ruleta-bench fuzz found. Play it again with --replay and this file.',
    es: 'Lo que encontró ruleta-bench fuzz. Repítelo con --replay y este archivo.',
  },
  unsaved: {
    en: 'The findings could not be saved to {path} ({code}). --replay also takes the record of --json.',
    es: 'No se pudieron guardar los hallazgos en {path} ({code}). --replay también admite el registro de --json.',
  },
});

function budgetOf({ runs, duration }: FuzzFlags): Budget {
  const endless = Number.POSITIVE_INFINITY;
  if (runs === undefined && duration === undefined)
    return { leastRuns: USUAL_LEAST_RUNS, mostRuns: endless, durationMs: 1000 * USUAL_FUZZ_SECONDS };
  return { leastRuns: 0, mostRuns: runs ?? endless, durationMs: 1000 * (duration ?? endless) };
}

/** It never replaces a file: an earlier run with this seed may have found something else. */
async function save(
  findings: readonly FuzzFinding[],
  seed: number,
  progress: Progress,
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
      progress.note(texts.unsaved({ path, code }));
      return undefined;
    }
  }
}

interface FuzzRun<Setup> extends Pick<JudgedRun<object>, 'command' | 'flags' | 'inputs' | 'render'> {
  judge(setup: Setup, progress: Progress): Promise<Findings>;
}

/** `symbols` matches the names that the game's scripts may use. */
export async function fuzzRun<Setup extends { readonly seed: number }>(
  flags: FuzzFlags,
  symbols: RegExp,
  fuzzer: (setup: Setup, orders: FuzzOrders) => Promise<Findings & { readonly fuzz: FuzzSummary }>,
): Promise<FuzzRun<Setup>> {
  const replay = flags.replay === undefined ? undefined : await readScripts(flags.replay, symbols);
  return {
    command: 'fuzz',
    flags,
    inputs: [flags.replay],
    async judge(setup, progress) {
      const { fuzz, ...suite } = await fuzzer(setup, {
        budget: budgetOf(flags),
        replay,
        onProgress: (counts, done) =>
          progress.update(
            Math.floor(done * PROGRESS_STEPS),
            PROGRESS_STEPS,
            '',
            counts.findings,
            texts.progress(counts),
          ),
        onFinding: (id, message) => progress.note(texts.found({ id, message })),
      });
      const savedTo =
        flags.replay ??
        (fuzz.findings.length > 0 ? await save(fuzz.findings, setup.seed, progress) : undefined);
      return { ...suite, fuzz: { ...fuzz, ...(savedTo !== undefined && { savedTo }) } };
    },
    render: (record, language, screen) =>
      renderFuzz(record, { language, verbose: false, ...styleOf(screen) }),
  };
}
