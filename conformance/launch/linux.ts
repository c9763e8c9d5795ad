import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { SocketAddress } from 'node:net';
import { endianness } from 'node:os';
import { type Listener, type ProcessInfo, rowsOf, type System } from './system.js';

const LISTENING = '0A';

interface TcpSocket {
  readonly hexAddress: string;
  readonly port: number;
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

function openFiles(pid: number): string[] {
  const folders = list(`/proc/${pid}/task`)
    .slice(0, 2)
    .map((thread) => `/proc/${pid}/task/${thread}/fd`);
  return folders.flatMap((folder) =>
    list(folder).map((fd) => unlessGone(() => readlinkSync(`${folder}/${fd}`)) ?? ''),
  );
}

function tcpSockets(): TcpSocket[] {
  const rows = ['tcp', 'tcp6'].flatMap((table) => rowsOf(read(`/proc/net/${table}`)).slice(1));
  return rows.map((row) => {
    const [hexAddress = '', hexPort = ''] = (row[1] ?? '').split(':');
    return {
      hexAddress,
      port: Number.parseInt(hexPort, 16),
      state: row[3] ?? '',
      link: `socket:[${row[9]}]`,
    };
  });
}

function listenerOf({ hexAddress, port }: TcpSocket): Listener {
  const bytes = Buffer.from(hexAddress, 'hex');
  if (endianness() === 'LE') bytes.swap32();
  if (bytes.length === 4) return { address: bytes.join('.'), port };
  const address = bytes.toString('hex').replace(/.{4}(?!$)/g, '$&:');
  return { address: new SocketAddress({ address, family: 'ipv6' }).address, port };
}

export const linux: System = {
  processes: () =>
    list('/proc')
      .filter((name) => /^\d+$/.test(name))
      .flatMap(processInfo),
  listeners(pids) {
    const owned = pids && new Set(pids.flatMap(openFiles));
    return tcpSockets()
      .filter(({ state, link }) => state === LISTENING && (owned?.has(link) ?? true))
      .map(listenerOf);
  },
  mayLinger: (port) => tcpSockets().some((socket) => socket.port === port && socket.state !== LISTENING),
};
