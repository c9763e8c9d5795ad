import type { Findings } from '../../conformance/engine/suite.js';
import type { SuiteOptions } from '../../conformance/games/ruleta/suite.js';
import { readDialectFile } from '../../protocol/ruleta/client/dialect-file.js';
import type { Figures } from '../../protocol/ruleta/figures.js';
import { readProverbs } from '../../protocol/ruleta/proverb-file.js';
import { type JudgedRun, performJudgedRun } from '../judged-run.js';
import type { Progress } from '../progress.js';
import { ruletaVenue } from './venue.js';

interface RuletaRun extends Omit<JudgedRun<Figures>, 'venue' | 'judge'> {
  judge(options: SuiteOptions, progress: Progress): Promise<Findings>;
}

/** A judged run, with the dialect and the proverbs that its flags name. */
export async function performRuletaRun(run: RuletaRun): Promise<void> {
  const { flags } = run;
  const { figures } = run.policy;
  const dialect = flags.dialect === undefined ? undefined : await readDialectFile(flags.dialect);
  const proverbs =
    flags.proverbs === undefined ? undefined : await readProverbs(flags.proverbs, figures.messageLimit);
  await performJudgedRun({
    ...run,
    venue: ruletaVenue(figures, proverbs),
    judge: (setup, progress) => run.judge({ ...setup, dialect, proverbs }, progress),
  });
}
