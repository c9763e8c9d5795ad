import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { SocketAddress } from 'node:net';
import { endianness } from 'node:os';
import { killQuietly, type Listener, type ProcessInfo, rowsOf, type System } from './system.js';

const LISTENING = '0A';
const MOST_LISTINGS = 5;
const TABLES = ['tcp', 'tcp6'];

interface TcpSocket {
  /** In hexadecimal, as is `remote`. */
  readonly local: string;
  readonly remote: string;
  readonly state: string;
  readonly link: string;
}

/** Anything in /proc may vanish between listing it and reading it. */
function unlessGone<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

function read(path: string): string {
  return unlessGone(() => readFileSync(path, 'latin1')) ?? '';
}

function list(path: string): string[] {
  return unlessGone(() => readdirSync(path)) ?? [];
}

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

/** In the order of their descriptors. */
function openSockets(pid: number): string[] {
  const folders = list(`/proc/${pid}/task`)
    .slice(0, 2)
    .map((thread) => `/proc/${pid}/task/${thread}/fd`);
  return folders.flatMap((folder) =>
    list(folder)
      .map(Number)
      .sort((one, other) => one - other)
      .map((fd) => unlessGone(() => readlinkSync(`${folder}/${fd}`)) ?? '')
      .filter((link) => link.startsWith('socket:')),
  );
}

/** Leaves out Unix sockets, such as those of standard input and output. */
function networkSockets(pids: readonly number[]): string[] {
  const local = new Set(rowsOf(read('/proc/net/unix')).map((row) => `socket:[${row[6]}]`));
  return [...new Set(pids.flatMap(openSockets))].filter((link) => !local.has(link));
}

/** As it often is in a network of the server's own. A system that counts no socket at all is not believed. */
function isEmpty(table: string): boolean {
  const counts = read('/proc/net/sockstat') + read('/proc/net/sockstat6');
  const wanted = [/^sockets: used [1-9]/m, /^TCP:.* tw 0 /m, new RegExp(`^${table}: inuse 0\\b`, 'im')];
  return wanted.every((line) => line.test(counts));
}

function socketsIn(table: string): TcpSocket[] {
  if (isEmpty(table)) return [];
  return rowsOf(read(`/proc/net/${table}`))
    .slice(1)
    .map((row) => {
      const [, local = '', remote = '', state = ''] = row;
      return { local, remote, state, link: `socket:[${row[9]}]` };
    });
}

/** The kernel takes several milliseconds over each table, however short, so none is read once all the `owned` are found. */
function tcpSockets(owned?: readonly string[]): TcpSocket[] {
  const found: TcpSocket[] = [];
  for (const table of TABLES) {
    if (owned?.every((own) => found.some(({ link }) => link === own))) break;
    found.push(...socketsIn(table));
  }
  return found;
}

function portOf(endpoint: string): number {
  return Number.parseInt(endpoint.slice(-4), 16);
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
    const all = tcpSockets(owned).filter(({ state }) => state === LISTENING);
    const wanted = owned?.flatMap((own) => all.filter(({ link }) => link === own)) ?? all;
    return wanted.map(({ local }) => addressOf(local));
  },
  lingering(port) {
    const holders = tcpSockets().filter(({ local }) => portOf(local) === port);
    return holders.some(({ state }) => state === LISTENING)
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
