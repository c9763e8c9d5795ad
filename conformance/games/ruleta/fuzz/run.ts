import { defineTexts } from '../../../kit/engine.js';
import {
  Fuzzer,
  type FuzzFindings,
  type FuzzOptions,
  SURVIVAL_CASE,
  withFuzzing,
} from '../../../kit/fuzz.js';
import { checksAt } from '../bench.js';
import { finalCases } from '../cases/whole-run.js';
import { CLAUSES } from '../clauses.js';
import { runSuite, type SuiteOptions } from '../suite.js';
import { Baseline } from './baseline.js';
import { fuzzedGame, fuzzedServer } from './game.js';
import type { RuletaSession } from './session.js';

const texts = defineTexts('ruleta.fuzz.run', {
  survives: { en: 'The server outlives every script', es: 'El servidor sobrevive a todos los guiones' },
});

/** Runs the fuzzer as the one case of a suite, which sees to discovery and to deaths. */
export async function runFuzz(setup: SuiteOptions, orders: FuzzOptions): Promise<FuzzFindings> {
  const startedAt = performance.now();
  let fuzzer: Fuzzer<RuletaSession> | undefined;
  const fuzzing = checksAt('crowd')(SURVIVAL_CASE, texts.survives(), async (bench) => {
    // The runner tries a case again if the server dies as it ends.
    if (fuzzer) return;
    const { run } = bench;
    const restart = async (): Promise<boolean> => {
      const target = run.signal.aborted ? undefined : await setup.restart?.();
      if (target) bench.remote.restartedAt(target);
      return target !== undefined;
    };
    const game = fuzzedGame(run, await Baseline.gather(bench));
    fuzzer = new Fuzzer(game, fuzzedServer(run, restart), setup, orders);
    await fuzzer.run();
  });
  const suite = await runSuite({ ...setup, cases: [fuzzing, ...finalCases], onProgress: () => {} });
  return withFuzzing(suite, fuzzer, CLAUSES, { policy: setup.policy, startedAt });
}
