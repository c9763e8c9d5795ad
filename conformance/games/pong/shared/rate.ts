import { defineTexts, fail, inconclusive } from '../../../kit/engine.js';
import type { PongBench } from '../bench.js';
import { quantile } from '../court.js';
import type { Recording } from '../recording.js';
import type { Frame } from '../recording-client.js';
import { type Control, excuses, isSlow, RATES, windowRates } from '../scenes/pace.js';

/** A host may send a few states at once as it starts. */
const HEAD_START = 12;
export const TIMED_MS = 2600;
const SLOW_TICK_MS = 23;

const texts = defineTexts('pong.rate', {
  rate: { en: 'About {rate} states came a second.', es: 'Llegaron unos {rate} estados por segundo.' },
  busy: {
    en: 'About {rate} states came a second, but this machine was too busy to keep time itself. Run it again when it is idle.',
    es: 'Llegaron unos {rate} estados por segundo, pero esta máquina estaba demasiado ocupada para medirlo. Repítelo cuando esté libre.',
  },
  tooShort: {
    en: 'No game lasted long enough to time.',
    es: 'Ninguna partida duró lo bastante para medirla.',
  },
});

function lengthMs({ frames, client }: Recording): number {
  return (frames.at(-1)?.at ?? client.startedAt) - client.startedAt;
}

/** The longest game so far, after playing on if none can be timed. */
export async function timedRecording(bench: PongBench): Promise<Recording> {
  const longest = (): Recording | undefined =>
    bench.slot.recordings.toSorted((a, b) => lengthMs(b) - lengthMs(a))[0];
  const known = longest();
  if (known && lengthMs(known) >= TIMED_MS) return known;
  await bench.inGame((recording) =>
    recording.client.play(
      () => 0,
      () => lengthMs(recording) >= TIMED_MS,
    ),
  );
  return longest() ?? inconclusive(texts.tooShort());
}

/** Delays can only lower this, so a host that is over it is too fast for certain. */
export function mustNotRush(bench: PongBench): void {
  for (const recording of bench.slot.recordings) {
    const seconds = lengthMs(recording) / 1000;
    if (recording.frames.length > (RATES.most + 2) * seconds + HEAD_START)
      bench.failByStates(
        texts.rate({ rate: Math.round(recording.frames.length / seconds) }),
        recording.frames.slice(-3),
      );
  }
}

/** A host that is only short of processor time still makes many of its ticks on time, by its own clock. */
function ticksSlowly(games: readonly (readonly Frame[])[]): boolean {
  const gaps = games.flatMap((frames) =>
    frames.map(({ clockMs }, at) => clockMs - (frames[at - 1]?.clockMs ?? clockMs)),
  );
  return (
    quantile(
      gaps.filter((ms) => ms > 1),
      0.25,
    ) > SLOW_TICK_MS
  );
}

export function mustKeepRate(bench: PongBench, games: readonly (readonly Frame[])[], control: Control): void {
  const rates = games.flatMap(windowRates);
  const rate = quantile(rates, 0.5);
  if (rates.length === 0) inconclusive(texts.tooShort());
  if (isSlow(rates, 0.75) && excuses(control, rates) && !ticksSlowly(games))
    inconclusive(texts.busy({ rate }));
  if (isSlow(rates, 0.75)) fail(texts.rate({ rate }), bench.show(...(games.at(-1)?.slice(-3) ?? [])));
  bench.conclude('pass', texts.rate({ rate }));
}
