// Whether a thread is blocked until somebody else acts, from the system call that Linux shows it in.
import { closeSync, openSync, readSync } from 'node:fs';
import { list, read, STANDARD_STREAMS, unlessGone } from './proc.js';

/** A thread that sleeps for less may only be slow, and still answer before it is taken for hung. */
const LEAST_SLEEP_MS = 30_000;
/** The Java machine's own threads wake often, and run none of the server's code. */
const HOUSEKEEPER = /^Name:\t(?:VM |G1 |GC |C[12] Compiler|Monitor Defl|Sweeper thread|Common-Cleaner)/;
const ASLEEP = /^State:\tS.*^(voluntary_ctxt_switches:.*)/ms;
const FUTEX = { command: 127n, waitUntil: 9n, realTime: 256n };

/** Where a call keeps its time limit: in milliseconds in an argument, or in memory that an argument points to. */
type Limit = 'none' | 'write' | 'poll' | 'epoll' | 'ppoll' | 'select' | 'futex';

/** With no limit: the reads, the accepts, and the waits for a child or a signal. */
const CALLS: Partial<Record<NodeJS.Architecture, Partial<Record<Limit, readonly number[]>>>> = {
  x64: {
    none: [0, 19, 45, 47, 43, 288, 61, 247, 34, 130],
    write: [1, 20, 44, 46],
    poll: [7],
    epoll: [232, 281],
    ppoll: [271],
    select: [23, 270],
    futex: [202],
  },
  arm64: {
    none: [63, 65, 207, 212, 202, 242, 260, 95, 133],
    write: [64, 66, 206, 211],
    epoll: [22],
    ppoll: [73],
    select: [72],
    futex: [98],
  },
};

function millisecondsIn(argument = 0n): number {
  const ms = Number(BigInt.asIntN(32, argument));
  return ms < 0 ? Number.POSITIVE_INFINITY : ms;
}

/** To the second below. */
function millisecondsAt(pid: number, address = 0n): number {
  if (address === 0n) return Number.POSITIVE_INFINITY;
  const seconds = new BigInt64Array(1);
  unlessGone(() => {
    const memory = openSync(`/proc/${pid}/mem`, 'r');
    unlessGone(() => readSync(memory, seconds, 0, seconds.byteLength, address));
    closeSync(memory);
  });
  return Number(seconds[0]) * 1000;
}

function futexMs(pid: number, [, operation = 0n, , limit]: readonly bigint[]): number {
  const now = operation & FUTEX.realTime ? Date.now() : Number(process.hrtime.bigint()) / 1e6;
  return millisecondsAt(pid, limit) - ((operation & FUTEX.command) === FUTEX.waitUntil ? now : 0);
}

function staysBlocked(pid: number, thread: string, forMs: number): boolean {
  const [number, ...words] = read(`/proc/${pid}/task/${thread}/syscall`).split(' ');
  const is = (limit: Limit): boolean => !!CALLS[process.arch]?.[limit]?.some((each) => `${each}` === number);
  const args = words.map(BigInt);
  const outlasts = (ms: number): boolean => ms > Math.max(forMs, LEAST_SLEEP_MS);
  // An event loop's timer does not keep it from answering meanwhile.
  if (is('epoll')) return millisecondsIn(args[3]) > forMs;
  // What it prints is read, and what it sends to a client that never reads is not.
  if (is('write')) return (args[0] ?? 0n) >= STANDARD_STREAMS;
  if (is('poll')) return outlasts(millisecondsIn(args[2]));
  if (is('ppoll')) return outlasts(millisecondsAt(pid, args[2]));
  if (is('select')) return outlasts(millisecondsAt(pid, args[4]));
  return is('futex') ? outlasts(futexMs(pid, args)) : is('none');
}

/**
 * Undefined unless every thread of these processes, and of their children, stays blocked for so long. It then
 * gives the processes, and a mark that changes whenever one of the threads runs.
 */
export function blockedThreads(
  roots: readonly number[],
  forMs: number,
): { pids: number[]; mark: string } | undefined {
  const pids = new Set(roots);
  let mark = '';
  for (const pid of pids) {
    for (const thread of list(`/proc/${pid}/task`)) {
      const folder = `/proc/${pid}/task/${thread}`;
      const status = read(`${folder}/status`);
      if (status.includes('State:\tZ')) continue;
      const [, switches] = ASLEEP.exec(status) ?? [];
      if (!switches) return undefined;
      if (!HOUSEKEEPER.test(status) && !staysBlocked(pid, thread, forMs)) return undefined;
      mark += thread + switches;
      for (const child of read(`${folder}/children`).match(/\d+/g) ?? []) pids.add(Number(child));
    }
  }
  return { pids: [...pids], mark };
}
