import { keyOf } from '../../conformance/games/ruleta/fuzz/breach.js';
import { runFuzz } from '../../conformance/games/ruleta/fuzz/fuzz-run.js';
import { SYMBOLS } from '../../conformance/games/ruleta/fuzz/orders.js';
import type { SuiteOptions } from '../../conformance/games/ruleta/suite.js';
import type { FuzzFlags } from '../flags.js';
import { fuzzRun } from '../fuzz-run.js';
import { performRuletaRun } from './judged-run.js';
import { loadRuletaPolicy } from './policy.js';

export async function run(address: string | undefined, flags: FuzzFlags): Promise<void> {
  const policy = await loadRuletaPolicy(flags.policy);
  const fuzzing = await fuzzRun<SuiteOptions>(
    flags,
    SYMBOLS,
    (options, { budget, replay, onProgress, onFinding }) =>
      runFuzz({
        ...options,
        budget,
        replay,
        observer: {
          onProgress: ({ casebook: { messages, findings }, sequences }, done) =>
            onProgress({ messages, sequences, findings: findings.length }, done),
          onFinding: ({ breach }) => onFinding(keyOf(breach), breach.message),
        },
      }),
  );
  await performRuletaRun({ ...fuzzing, address, policy });
}
