import { constants, setPriority } from 'node:os';
import { list, read } from '../../launch/proc.js';

/** A server may be built on busy waiting, and must go on answering. */
const SPARED = 3;
const RUNNING = /^State:\tR.*^voluntary_ctxt_switches:\t(\d+)\nnonvoluntary_ctxt_switches:\t(\d+)/ms;

interface Switches {
  readonly sleeps: number;
  readonly preemptions: number;
}

function runningThreads(pid: number): (readonly [number, Switches])[] {
  return list(`/proc/${pid}/task`).flatMap((thread) => {
    const found = RUNNING.exec(read(`/proc/${pid}/task/${thread}/status`));
    return found
      ? [[Number(thread), { sleeps: Number(found[1]), preemptions: Number(found[2]) }] as const]
      : [];
  });
}

/**
 * Many servers leave a thread spinning for each client that has gone. Fifty of those would starve the
 * other submissions into time-outs, so threads that run and never sleep between two looks get the lowest priority.
 */
export class BusyThreads {
  #earlier = new Map<number, Switches>();

  demote(pids: readonly number[]): void {
    const running = new Map(pids.flatMap(runningThreads));
    const spinning = [...running].filter(([thread, { sleeps, preemptions }]) => {
      const earlier = this.#earlier.get(thread);
      return earlier?.sleeps === sleeps && earlier.preemptions < preemptions;
    });
    for (const [thread] of spinning.sort(([a], [b]) => a - b).slice(SPARED)) {
      try {
        setPriority(thread, constants.priority.PRIORITY_LOW);
      } catch {
        // It has just ended.
      }
    }
    this.#earlier = running;
  }
}
