import pLimit from 'p-limit';
import { Meter } from '../../../../load/meter.js';
import { Schedule } from '../../../../load/schedule.js';
import type { Client } from '../../../../protocol/ruleta/client/client.js';
import type { Party } from '../../../../protocol/ruleta/client/party.js';
import { forgetTranscript, labelOf } from './bookkeeping.js';
import { Bot, type Mishap, type Shift } from './solo-bot.js';
import type { Script } from './solo-script.js';

const INSPECTION_MS = 50;
const WARM_UP_SLICE_MS = 100;
/** The generator is warm once no more than this share of the answers is new to it. */
const WARM_SHARE = 0.01;

export interface Pacing {
  readonly durationMs: number;
  /** Moves a second among all the bots. Without it, each bot moves as soon as it is answered. */
  readonly rate?: number | undefined;
  readonly signal?: AbortSignal | undefined;
}

/** Logged-in clients that all play individual games at once. */
export class Swarm {
  private readonly bots: readonly Bot[];

  constructor(
    private readonly party: Party,
    clients: readonly Client[],
    private readonly script: Script,
  ) {
    this.bots = clients.map((client) => new Bot(client, script));
  }

  get size(): number {
    return this.bots.length;
  }

  /**
   * A server that is only slow is waited for: a command is unanswered only if nobody at all has had an
   * answer for a whole time-out.
   */
  async play(meter: Meter, { durationMs, rate, signal }: Pacing): Promise<Mishap[]> {
    const { bots, party } = this;
    const { timeoutMs } = party.remote.pace;
    const mishaps: Mishap[] = [];
    const start = performance.now();
    let playing = bots.length;
    let inspector: NodeJS.Timeout | undefined;

    await new Promise<void>((resolve, reject) => {
      const shift: Shift = {
        endsAt: start + durationMs,
        answeredAt: start,
        timeoutMs,
        counts: meter.counts,
        stopwatches: {
          solo: meter.stopwatch(labelOf('solo')),
          consonant: meter.stopwatch(labelOf('consonant')),
          vowel: meter.stopwatch(labelOf('vowel')),
          solve: meter.stopwatch(labelOf('solve')),
        },
        onMishap: (mishap) => mishaps.push(mishap),
        onRest: () => --playing === 0 && resolve(),
        onError: (error) => {
          shift.endsAt = 0;
          reject(error);
        },
      };
      const inspect = (): void => {
        if (signal?.aborted) shift.endsAt = 0;
        for (const bot of bots) bot.inspect(shift, performance.now() - timeoutMs);
        forgetTranscript(party);
      };
      // On a busy machine a timer can fire with answers already in the kernel: poll once more.
      inspector = setInterval(() => setImmediate(inspect), INSPECTION_MS);
      if (playing === 0) resolve();
      for (const [at, bot] of bots.entries()) {
        bot.begin(
          shift,
          rate ? new Schedule(start + (1000 * at) / rate, (1000 * bots.length) / rate) : undefined,
        );
      }
    }).finally(() => clearInterval(inspector));
    return mishaps;
  }

  /** Plays untimed while most answers are new, since reading those is the generator's cost and not the server's. */
  async warmUp({ durationMs, signal }: Pacing): Promise<Mishap[]> {
    const endsAt = performance.now() + durationMs;
    const meter = new Meter(this.size);
    for (;;) {
      const before = { moves: meter.counts.moves, slowReads: this.script.slowReads };
      const mishaps = await this.play(meter, { durationMs: WARM_UP_SLICE_MS, signal });
      const warm =
        this.script.slowReads - before.slowReads <= WARM_SHARE * (meter.counts.moves - before.moves);
      if (warm || mishaps.length > 0 || performance.now() > endsAt || signal?.aborted) return mishaps;
    }
  }

  async finish(): Promise<void> {
    await pLimit(this.party.atOnce).map(this.bots, (bot) => bot.finish());
  }
}
