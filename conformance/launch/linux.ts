import { SocketAddress } from 'node:net';
import { endianness } from 'node:os';
import { descriptorsOf, list, portOf, read, STATE, tcpSockets, unixSockets } from './proc.js';
import { killQuietly, type Listener, type ProcessInfo, type System } from './system.js';

const MOST_LISTINGS = 5;

function processInfo(pid: string): ProcessInfo[] {
  const stat = read(`/proc/${pid}/stat`);
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  const [state, parent, , session] = fields;
  const [threads, , started] = fields.slice(17);
  // A process whose main thread has ended shows as a zombie while its other threads serve on.
  if (!started || (state === 'Z' && Number(threads) <= 1)) return [];
  return [{ pid: Number(pid), parent: Number(parent), leader: Number(session), started }];
}

/** Lists again until nothing is new, since a daemon's parent may fork and end between the list and the look. */
function processes(): ProcessInfo[] {
  const found = new Map<string, ProcessInfo[]>();
  for (let round = 0; round < MOST_LISTINGS; round++) {
    const fresh = list('/proc').filter((name) => /^\d+$/.test(name) && !found.has(name));
    if (fresh.length === 0) break;
    for (const pid of fresh) found.set(pid, processInfo(pid));
  }
  return [...found.values()].flat();
}

/** In the order of their descriptors. Leaves out Unix sockets, such as those of standard input and output. */
function networkSockets(pids: readonly number[]): string[] {
  const local = new Set(unixSockets().map(({ inode }) => `socket:[${inode}]`));
  const links = new Set(pids.flatMap((pid) => [...descriptorsOf(pid).values()]));
  return [...links].filter((link) => link.startsWith('socket:') && !local.has(link));
}

function addressOf(endpoint: string): Listener {
  const port = portOf(endpoint);
  const bytes = Buffer.from(endpoint.slice(0, -5), 'hex');
  if (endianness() === 'LE') bytes.swap32();
  if (bytes.length === 4) return { address: bytes.join('.'), port };
  const address = bytes.toString('hex').replace(/.{4}(?!$)/g, '$&:');
  return { address: new SocketAddress({ address, family: 'ipv6' }).address, port };
}

export const linux: System = {
  processes(_since, mark) {
    const living = processes();
    if (mark === undefined) return living;
    const ownStart = Number(living.find(({ pid }) => pid === process.pid)?.started);
    return living.map((info) => ({
      ...info,
      isMarked: Number(info.started) >= ownStart && read(`/proc/${info.pid}/environ`).includes(mark),
    }));
  },
  listeners(pids) {
    const owned = pids && networkSockets(pids);
    const all = tcpSockets(owned).filter(({ state }) => state === STATE.listening);
    const wanted = owned?.flatMap((own) => all.filter(({ link }) => link === own)) ?? all;
    return wanted.map(({ local }) => addressOf(local));
  },
  lingering(port) {
    const holders = tcpSockets().filter(({ local }) => portOf(local) === port);
    return holders.some(({ state }) => state === STATE.listening)
      ? []
      : holders.map(({ remote }) => addressOf(remote));
  },
  areAsleep: (pids) =>
    pids.every((pid) =>
      list(`/proc/${pid}/task`).every(
        (thread) => !/\) [RD] [^)]*$/.test(read(`/proc/${pid}/task/${thread}/stat`)),
      ),
    ),
  killBlindly: (root) => killQuietly(-root, 'SIGKILL'),
};
