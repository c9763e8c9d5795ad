// Sees whether a server on this machine has nothing left to do. Linux only, and only where it lets us look.
import type { IdleQuestion, Target } from '../../protocol/target.js';
import { blockedThreads } from './idle-threads.js';
import {
  descriptorsOf,
  list,
  portOf,
  STANDARD_STREAMS,
  STATE,
  type TcpSocket,
  tcpSockets,
  unixSockets,
} from './proc.js';

const LOOPBACK = /^(?:127\.|::1$|localhost$)/;
const TIMER = 'anon_inode:[timerfd]';

/** What these processes have open, beside their standard streams. */
function heldBy(pids: readonly number[]): string[] {
  return pids.flatMap((pid) =>
    [...descriptorsOf(pid)].flatMap(([number, link]) => (number < STANDARD_STREAMS ? [] : link)),
  );
}

/** Nothing can wake these processes for so long, but for a key. */
export function areStuck(pids: readonly number[], forMs: number): boolean {
  const blocked = blockedThreads(pids, forMs);
  return (
    !!blocked?.mark && !heldBy(blocked.pids).some((link) => link === TIMER || link.startsWith('socket:'))
  );
}

/** The processes that listen on a port. */
function ownersOf(port: number): number[] {
  const links = tcpSockets()
    .filter(({ local, state }) => state === STATE.listening && portOf(local) === port)
    .map(({ link }) => link);
  return list('/proc')
    .map(Number)
    .filter((pid) => pid && [...descriptorsOf(pid).values()].some((link) => links.includes(link)));
}

/** No connection to the port is half made, has bytes on their way to us, or is in another process's hands. */
function areSettled(sockets: readonly TcpSocket[], port: number, held: ReadonlySet<string>): boolean {
  const served = sockets.filter(({ local, state }) => portOf(local) === port && state !== STATE.listening);
  const clients = new Set(served.map(({ remote }) => portOf(remote)));
  const isUnmet = ({ local, remote, state }: TcpSocket): boolean =>
    portOf(remote) === port && state === STATE.established && !clients.has(portOf(local));
  const isSettled = ({ state, unsent, link }: TcpSocket): boolean =>
    state !== STATE.opening && (link === 'socket:[0]' || (unsent === 0 && held.has(link)));
  return served.every(isSettled) && !sockets.some(isUnmet);
}

/** It may be waiting for another program: a database, a debugger, or the real server behind a proxy. */
function talksToOthers(sockets: readonly TcpSocket[], port: number, held: ReadonlySet<string>): boolean {
  const isOutgoing = ({ local, state, link }: TcpSocket): boolean =>
    held.has(link) && state !== STATE.listening && portOf(local) !== port;
  // The two ends of a pair that it made itself have consecutive numbers.
  const hasOtherEnd = (inode: number): boolean => [-1, 1].some((by) => held.has(`socket:[${inode + by}]`));
  return (
    sockets.some(isOutgoing) ||
    unixSockets().some(
      ({ inode, hasPeer }) => hasPeer && held.has(`socket:[${inode}]`) && !hasOtherEnd(inode),
    )
  );
}

class Watch {
  private owners: number[] | undefined;
  /** Its sockets that are known to be harmless, and no open connection of ours. */
  private spare = new Set<string>();

  constructor(private readonly port: number) {}

  isIdle({ forMs, connections }: IdleQuestion): boolean {
    this.owners ??= ownersOf(this.port);
    const before = blockedThreads(this.owners, forMs);
    if (!before?.mark) return false;
    const held = heldBy(before.pids);
    if (held.includes(TIMER)) return false;
    const sockets = new Set(held.filter((link) => link.startsWith('socket:')));
    // The system's tables are slow to read, and needless where it holds our connections and no others.
    const hasOnlyOurs = [...sockets].filter((link) => !this.spare.has(link)).length === connections;
    return (
      ((hasOnlyOurs && this.spare.size > 0) || this.waitsOnlyForUs(sockets)) &&
      blockedThreads(this.owners, forMs)?.mark === before.mark
    );
  }

  private waitsOnlyForUs(held: ReadonlySet<string>): boolean {
    const sockets = tcpSockets();
    if (!areSettled(sockets, this.port, held) || talksToOthers(sockets, this.port, held)) return false;
    this.spare = new Set(held);
    for (const { state, link } of sockets) if (state === STATE.established) this.spare.delete(link);
    return true;
  }
}

/** The same target, which can be seen to be idle for as long as the server that now listens there lasts. */
export function watched(target: Target): Target {
  if (process.platform !== 'linux' || !LOOPBACK.test(target.host)) return target;
  const watch = new Watch(target.port);
  return { ...target, isIdle: async (question) => watch.isIdle(question) };
}
