// A teacher's cases play as the guest, and judge the states that come.
import type { Settings } from '../../../protocol/pong/figures.js';
import type { State } from '../../../protocol/pong/frames.js';
import { type Evidence, mustTake, type OwnCase, SupervisedBench } from '../../kit/engine.js';
import type { PongBench, PongCase } from './bench.js';

/** What a teacher's case of Pong works with. */
export class GuestBench extends SupervisedBench {
  constructor(private readonly bench: PongBench) {
    super(bench.log, bench.run.setup.timeoutMs, bench.careful);
  }

  /** Steers for so many states of one game: up with 1, down with -1. Each state is evidence for `fail`. */
  play(count: number, steer: (state: State, settings: Settings) => number = () => 0): Promise<Played> {
    mustTake(Number.isInteger(count) && count > 0 && count < 2 ** 16, 'play()', 'short');
    return this.supervisor.wait(() =>
      this.bench.inGame(async ({ client, court: settings }) => {
        const from = client.frames.length;
        await client.play(
          (state) => state && steer(state, settings),
          () => client.frames.length >= from + count,
        );
        const frames = client.frames.slice(from, from + count);
        this.bench.show(frames[0], frames.at(-1));
        return { settings, states: frames.map((frame) => ({ ...frame, events: [frame] })) };
      }),
    );
  }

  override fail(...[why, ...evidence]: Parameters<SupervisedBench['fail']>): never {
    this.bench.show(...evidence.flatMap((each) => each?.events));
    return super.fail(why, ...evidence);
  }
}

interface Played {
  readonly settings: Settings;
  readonly states: readonly (State & Evidence)[];
}

export function asGuest(own: OwnCase): PongCase {
  return {
    ...own,
    // The host has one seat.
    isolation: 'server',
    run(pongBench) {
      const bench = new GuestBench(pongBench);
      return bench.supervise(() => own.run(bench)).finally(() => bench.finish());
    },
  };
}
