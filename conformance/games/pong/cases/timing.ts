import { defineTexts, fail, inconclusive } from '../../../kit/engine.js';
import { checkAt, type PongBench, type PongCase, tenths } from '../bench.js';
import { isWon, quantile, sameScore } from '../court.js';
import type { Recording } from '../recording.js';
import type { Frame } from '../recording-client.js';
import { type Control, excuses, isSlow, RATES, windowRates, withControl } from '../scenes/pace.js';
import { finale } from '../scenes/play.js';
import { unseenPoint } from '../unseen.js';

/** A host may send a few states at once as it starts. */
const HEAD_START = 12;
const TIMED_MS = 2600;
const LONG_GAP_MS = 300;
const SLOW_TICK_MS = 23;

const texts = defineTexts('pong.timing', {
  rate: { en: 'About {rate} states came a second.', es: 'Llegaron unos {rate} estados por segundo.' },
  busy: {
    en: 'About {rate} states came a second, but this machine was too busy to keep time itself. Run it again when it is idle.',
    es: 'Llegaron unos {rate} estados por segundo, pero esta máquina estaba demasiado ocupada para medirlo. Repítelo cuando esté libre.',
  },
  pause: {
    en: 'The states stopped after most of {count} points, for {ms} ms or more.',
    es: 'Los estados se detuvieron tras la mayoría de {count} puntos, durante {ms} ms o más.',
  },
  fewPoints: { en: 'Too few points were scored to tell.', es: 'Se marcaron muy pocos puntos para saberlo.' },
  clockBack: { en: 'The clock went from {from} to {to}.', es: 'El reloj pasó de {from} a {to}.' },
  clockPace: { en: 'The clock gains {ms} in a second.', es: 'El reloj avanza {ms} en un segundo.' },
  tooShort: {
    en: 'No game lasted long enough to time.',
    es: 'Ninguna partida duró lo bastante para medirla.',
  },
});

function lengthMs({ frames, client }: Recording): number {
  return (frames.at(-1)?.at ?? client.startedAt) - client.startedAt;
}

/** The longest game so far, after playing on if none can be timed. */
async function timedRecording(bench: PongBench): Promise<Recording> {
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
function ticksSlowly(games: readonly Frame[][]): boolean {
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

export function mustKeepRate(bench: PongBench, games: readonly Frame[][], control: Control): void {
  const rates = games.flatMap(windowRates);
  const rate = quantile(rates, 0.5);
  if (rates.length === 0) inconclusive(texts.tooShort());
  if (isSlow(rates, 0.75) && excuses(control, rates) && !ticksSlowly(games))
    inconclusive(texts.busy({ rate }));
  if (isSlow(rates, 0.75)) fail(texts.rate({ rate }), bench.show(...(games.at(-1)?.slice(-3) ?? [])));
  bench.conclude('pass', texts.rate({ rate }));
}

export const rateCases: readonly PongCase[] = [
  checkAt(
    'prelude',
    'state.rate/sixty',
    { en: 'Between 50 and 70 states come a second', es: 'Llegan entre 50 y 70 estados por segundo' },
    async (bench) => {
      mustNotRush(bench);
      bench.mustBeReadable();
      const { frames } = await timedRecording(bench);
      mustNotRush(bench);
      const rates = windowRates(frames);
      if (!isSlow(rates, 0.5)) return bench.conclude('pass', texts.rate({ rate: quantile(rates, 0.5) }));
      const watch = bench.inGame(async (recording) => {
        const [from, until] = [recording.frames.length, performance.now() + TIMED_MS];
        await recording.client.play(
          () => 0,
          ({ at }) => at > until,
        );
        return [recording.frames.slice(from)];
      });
      const { value, control } = await withControl(watch);
      mustKeepRate(bench, value, control);
    },
  ),
];

export const timingCases: readonly PongCase[] = [
  checkAt(
    'ordinary',
    'state.rate/while-the-ball-rests',
    {
      en: 'The states keep coming between a point and the next serve',
      es: 'Los estados siguen llegando entre un punto y el saque siguiente',
    },
    async (bench) => {
      await finale(bench);
      // The host's own clock and the bench's must agree that there was a gap.
      const gapAt = (recording: Recording, n: number): number =>
        Math.min(
          recording.at(n).at - recording.at(n - 1).at,
          recording.at(n).clockMs - recording.at(n - 1).clockMs,
        );
      const pauses = bench.slot.recordings.flatMap((recording) =>
        recording.frames
          .filter(
            (frame) =>
              !sameScore(frame, recording.at(frame.n - 1)) &&
              !isWon(frame) &&
              frame.n + 2 < recording.frames.length,
          )
          .map(({ n }) => ({
            frames: recording.span(n - 1, n + 1),
            ms: Math.max(gapAt(recording, n), gapAt(recording, n + 1), gapAt(recording, n + 2)),
          })),
      );
      const ms = Math.round(
        quantile(
          pauses.map((pause) => pause.ms),
          0.4,
        ),
      );
      if (pauses.length === 0) unseenPoint(bench);
      if (ms < LONG_GAP_MS) return;
      if (pauses.length < 2) inconclusive(texts.fewPoints());
      bench.failByStates(texts.pause({ count: pauses.length, ms }), pauses[0]?.frames ?? [], ['state.rate']);
    },
  ),
  checkAt(
    'ordinary',
    'state.clock/keeps-time',
    {
      en: 'The host’s clock counts milliseconds, and never goes back',
      es: 'El reloj del anfitrión cuenta milisegundos y nunca retrocede',
    },
    async (bench) => {
      bench.mustBeReadable();
      const recording = await timedRecording(bench);
      // As a signed difference, so that a clock may wrap round.
      const gain = (from: Frame, to: Frame): number => (to.clockMs - from.clockMs) | 0;
      for (const each of bench.slot.recordings) {
        const back = each.frames.find((frame) => gain(each.at(frame.n - 1), frame) < 0);
        const before = back && each.at(back.n - 1);
        if (before)
          bench.failByStates(texts.clockBack({ from: before.clockMs, to: back.clockMs }), [before, back]);
      }
      const half = Math.floor(recording.frames.length / 2);
      const paces = recording.frames
        .slice(half)
        .map((to) => gain(recording.at(to.n - half), to) / (to.at - recording.at(to.n - half).at));
      const pace = quantile(paces, 0.5);
      if (pace < 0.6 || pace > 1.6)
        bench.failByStates(
          texts.clockPace({ ms: tenths(1000 * pace) }),
          [recording.at(0), recording.at(half)],
          ['state.rate/sixty'],
        );
    },
  ),
];
