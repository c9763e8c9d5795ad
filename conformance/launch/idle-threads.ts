// Whether a thread is blocked until somebody else acts, from the system call that Linux shows it in.
import { closeSync, openSync, readSync } from 'node:fs';
import { libc } from '../../protocol/libc.js';
import { childrenOf, list, read, STANDARD_STREAMS, unlessGone } from './proc.js';

/** A thread that sleeps for less may only be slow, and still answer before it is taken for hung. */
const LEAST_SLEEP_MS = 30_000;
/** The Java machine's own threads wake often, and run none of the server's code. */
const HOUSEKEEPER = /^Name:\t(?:VM |G1 |GC |C[12] Compiler|Monitor Defl|Sweeper thread|Common-Cleaner)/;
const ASLEEP = /^State:\tS.*^(voluntary_ctxt_switches:.*)/ms;
const FUTEX = { command: 127n, waitUntil: 9n, realTime: 256n };
const CAUGHT_SIGNALS = /^SigCgt:\t(\w+)/m;
const SIGALRM_BIT = 1n << 13n;
const PIDFD = { open: 434, getfd: 438 };
const SOCKET = { level: 1, receiveLimit: 20, sendLimit: 21 };

/** Where a call keeps its time limit: in its socket, in milliseconds in an argument, or in memory that one points to. */
type Limit = 'none' | 'read' | 'write' | 'poll' | 'epoll' | 'ppoll' | 'select' | 'futex';

/** The waits for a child or a signal have no limit, and an accept is a read. */
const CALLS: Partial<Record<NodeJS.Architecture, Partial<Record<Limit, readonly number[]>>>> = {
  x64: {
    none: [61, 247, 34, 130],
    read: [0, 19, 45, 47, 43, 288],
    write: [1, 20, 44, 46],
    poll: [7],
    epoll: [232, 281],
    ppoll: [271],
    select: [23, 270],
    futex: [202],
  },
  arm64: {
    none: [260, 95, 133],
    read: [63, 65, 207, 212, 202, 242],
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

/** Only the socket itself can be asked, through a copy of its descriptor. Zero where the system gives none. */
function socketMs(pid: number, fd: number, option: number): number {
  const calls = libc();
  if (!calls) return 0;
  const owner = calls.syscall(PIDFD.open, pid, 0, 0);
  const copy = calls.syscall(PIDFD.getfd, owner, fd, 0);
  const time = new BigInt64Array(2);
  // Anything that is no socket leaves the time at zero, which means no limit.
  calls.getsockopt(copy, SOCKET.level, option, time, Int32Array.of(time.byteLength));
  for (const each of [owner, copy]) calls.close(each);
  if (copy < 0) return 0;
  return time.some(Boolean) ? Number(time[0]) * 1000 : Number.POSITIVE_INFINITY;
}

/** Nothing shows whether an alarm is set, so a handler for one counts. */
function hasSignalTimer(pid: number): boolean {
  const [, caught = '0'] = CAUGHT_SIGNALS.exec(read(`/proc/${pid}/status`)) ?? [];
  return (BigInt(`0x${caught}`) & SIGALRM_BIT) > 0n || read(`/proc/${pid}/timers`) !== '';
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
  const fd = Number(args[0]);
  if (is('read')) return outlasts(socketMs(pid, fd, SOCKET.receiveLimit));
  // What it prints is read, and what it sends to a client that never reads is not.
  if (is('write')) return fd >= STANDARD_STREAMS && outlasts(socketMs(pid, fd, SOCKET.sendLimit));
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
    if (hasSignalTimer(pid)) return undefined;
    for (const thread of list(`/proc/${pid}/task`)) {
      const status = read(`/proc/${pid}/task/${thread}/status`);
      if (status.includes('State:\tZ')) continue;
      const [, switches] = ASLEEP.exec(status) ?? [];
      if (!switches) return undefined;
      if (!HOUSEKEEPER.test(status) && !staysBlocked(pid, thread, forMs)) return undefined;
      mark += thread + switches;
      for (const child of childrenOf(pid, thread)) pids.add(child);
    }
  }
  return { pids: [...pids], mark };
}
