import type { LoadPlan } from '../conformance/engine/load-run.js';
import { selectorOf } from '../conformance/engine/selection.js';
import type { Findings, RunSetup } from '../conformance/engine/suite.js';
import type { Sample } from '../load/meter.js';
import { renderLoad } from '../reports/terminal/load.js';
import { defineTexts } from '../text/messages.js';
import type { LoadFlags } from './flags.js';
import type { JudgedRun } from './judged-run.js';
import { tell } from './language.js';
import type { Progress } from './progress.js';
import { styleOf } from './screen.js';

const texts = defineTexts('runLoad', {
  live: {
    en: '{clients|# bot|# bots}, {rate} moves/s, p99 {p99} ms',
    es: '{clients|# bot|# bots}, {rate} jugadas/s, p99 {p99} ms',
  },
  stalled: { en: '{clients|# bot|# bots}, no answers', es: '{clients|# bot|# bots}, sin respuestas' },
});

function liveText({ clients, movesPerSecond: rate, latency }: Sample): string {
  return tell(
    latency ? texts.live({ clients, rate, p99: Math.ceil(latency.p99Ms) }) : texts.stalled({ clients }),
  );
}

export function planOf({ bots, duration, rate }: LoadFlags, usualBots: number): LoadPlan {
  return { bots: bots ?? usualBots, seconds: duration, rate: rate ?? null };
}

interface Load<Setup> {
  readonly cases: readonly { readonly id: string }[];
  judge(setup: Setup, onSample: (sample: Sample) => void): Promise<Findings>;
}

/** The part of a judged run that makes it a run of `load`, with its figures shown live. */
export function asLoadRun<Setup extends RunSetup>(
  load: Load<Setup>,
  flags: LoadFlags,
  live = liveText,
): Pick<JudgedRun<object>, 'command' | 'flags' | 'ownFlags' | 'render'> & {
  judge(setup: Setup, progress: Progress): Promise<Findings>;
} {
  const selects = selectorOf(
    flags.only,
    load.cases.map(({ id }) => id),
  );
  return {
    command: 'load',
    flags,
    ownFlags: { bots: flags.bots, duration: flags.duration, rate: flags.rate },
    judge: (setup, progress) => {
      let [done, total, failed] = [0, load.cases.length, 0];
      const onProgress: Progress['update'] = (...counts) => {
        [done, total, , failed] = counts;
        progress.update(...counts);
      };
      const onSample = (sample: Sample): void => progress.update(done, total, live(sample), failed);
      return load.judge({ ...setup, selects, onProgress }, onSample);
    },
    render: (record, language, screen) =>
      renderLoad(record, { language, verbose: flags.verbose ?? false, ...styleOf(screen) }),
  };
}
