import { LoadRun } from '../../conformance/ruleta/load/suite.js';
import { selectorOf } from '../../conformance/selection.js';
import type { Sample } from '../../load/meter.js';
import { defineTexts } from '../../protocol/text.js';
import { renderLoad } from '../../reports/terminal/load.js';
import type { LoadFlags } from '../flags.js';
import { tell } from '../language.js';
import type { Progress } from '../progress.js';
import { styleOf } from '../screen.js';
import { performRuletaRun } from './judged-run.js';
import { loadRuletaPolicy } from './policy.js';

const texts = defineTexts('runLoad', {
  live: {
    en: '{clients} bots, {rate} moves/s, p99 {p99} ms',
    es: '{clients} bots, {rate} jugadas/s, p99 {p99} ms',
  },
  stalled: { en: '{clients} bots, no answers', es: '{clients} bots, sin respuestas' },
});

function liveText({ clients, movesPerSecond: rate, latency }: Sample): string {
  return tell(
    latency ? texts.live({ clients, rate, p99: Math.ceil(latency.p99Ms) }) : texts.stalled({ clients }),
  );
}

export async function run(address: string | undefined, flags: LoadFlags): Promise<void> {
  const policy = await loadRuletaPolicy(flags.policy);
  const plan = {
    bots: flags.bots ?? policy.figures.ceiling,
    seconds: flags.duration,
    rate: flags.rate ?? null,
  };
  const load = new LoadRun(plan, policy.figures);
  const selects = selectorOf(
    flags.only,
    load.cases.map(({ id }) => id),
  );

  await performRuletaRun({
    command: 'load',
    address,
    flags,
    policy,
    ownFlags: { bots: flags.bots, duration: flags.duration, rate: flags.rate },
    judge: (options, progress) => {
      let [done, total, failed] = [0, load.cases.length, 0];
      const onProgress: Progress['update'] = (...counts) => {
        [done, total, , failed] = counts;
        progress.update(...counts);
      };
      const onSample = (sample: Sample): void => progress.update(done, total, liveText(sample), failed);
      return load.judge({ ...options, selects, onProgress }, onSample);
    },
    render: (record, language, screen) =>
      renderLoad(record, { language, verbose: flags.verbose ?? false, ...styleOf(screen) }),
  });
}
