// A copy helps a run that waits. Where the processor is the limit, it only takes it from the others.
import { cpus } from 'node:os';
import { performance } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';

const LOOK_MS = 150;
const IDLE_SHARE_OF_MACHINE = 0.25;
/** A run this still is sitting out time-outs, and would be the last to end. One that is only starved does more. */
const STILL = { share: 0.03, forMs: 4000 };

function machineTimes(): { idle: number; all: number } {
  const times = cpus().map((cpu) => cpu.times);
  const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);
  return { idle: sum(times.map(({ idle }) => idle)), all: sum(times.flatMap((each) => Object.values(each))) };
}

/** Waits until the machine has time to spare, or this process does next to nothing, or it `isTooLate`. */
export async function untilCopyPays(isTooLate: () => boolean): Promise<void> {
  for (let stillMs = 0; stillMs < STILL.forMs && !isTooLate(); ) {
    const [own, before] = [performance.eventLoopUtilization(), machineTimes()];
    await sleep(LOOK_MS, undefined, { ref: false });
    const after = machineTimes();
    if (after.idle - before.idle > IDLE_SHARE_OF_MACHINE * (after.all - before.all)) return;
    stillMs = performance.eventLoopUtilization(own).utilization < STILL.share ? stillMs + LOOK_MS : 0;
  }
}
