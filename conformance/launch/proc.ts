// Reads Linux's /proc.
import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { rowsOf } from './system.js';

export const STATE = { established: '01', opening: '03', listening: '0A' };
/** Their descriptors are the first. */
export const STANDARD_STREAMS = 3;
const TABLES = ['tcp', 'tcp6'];
const TCP_ROW = /^ *\d+: (\S+) (\S+) (\S+) (\w+):\S+ \S+ \S+ +\d+ +\d+ (\d+)/gm;

export interface TcpSocket {
  /** In hexadecimal, as is `remote`. */
  readonly local: string;
  readonly remote: string;
  readonly state: string;
  /** The bytes that the other end has not acknowledged. */
  readonly unsent: number;
  /** `socket:[0]` where no process holds it. */
  readonly link: string;
}

/** Anything in /proc may vanish between listing it and reading it. */
export function unlessGone<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

export function read(path: string): string {
  return unlessGone(() => readFileSync(path, 'utf8')) ?? '';
}

export function list(path: string): string[] {
  return unlessGone(() => readdirSync(path)) ?? [];
}

export function childrenOf(pid: number, thread: string): number[] {
  return (read(`/proc/${pid}/task/${thread}/children`).match(/\d+/g) ?? []).map(Number);
}

/** What each stands for, in order. A main thread that has ended shows none, and the next thread does. */
export function descriptorsOf(pid: number): Map<number, string> {
  for (const thread of list(`/proc/${pid}/task`).slice(0, 2)) {
    const folder = `/proc/${pid}/task/${thread}/fd`;
    const numbers = list(folder)
      .map(Number)
      .sort((one, other) => one - other);
    if (numbers.length > 0)
      return new Map(numbers.map((fd) => [fd, unlessGone(() => readlinkSync(`${folder}/${fd}`)) ?? '']));
  }
  return new Map();
}

/** A socket with a living peer has that one's reference as well as its own two. */
export function unixSockets(): { readonly inode: number; readonly hasPeer: boolean }[] {
  return rowsOf(read('/proc/net/unix'))
    .slice(1)
    .map((row) => ({ inode: Number(row[6]), hasPeer: Number(`0x${row[1]}`) > 2 }));
}

/** As it often is in a network of the server's own. A system that counts no socket at all is not believed. */
function isEmpty(table: string): boolean {
  const counts = read('/proc/net/sockstat') + read('/proc/net/sockstat6');
  const wanted = [/^sockets: used [1-9]/m, /^TCP:.* tw 0 /m, new RegExp(`^${table}: inuse 0\\b`, 'im')];
  return wanted.every((line) => line.test(counts));
}

function socketsIn(table: string): TcpSocket[] {
  if (isEmpty(table)) return [];
  return [...read(`/proc/net/${table}`).matchAll(TCP_ROW)].map(
    ([, local = '', remote = '', state = '', unsent, inode]) => {
      return { local, remote, state, unsent: Number(`0x${unsent}`), link: `socket:[${inode}]` };
    },
  );
}

/** The kernel takes several milliseconds over each table, however short, so none is read once all the `owned` are found. */
export function tcpSockets(owned?: readonly string[]): TcpSocket[] {
  const found: TcpSocket[] = [];
  for (const table of TABLES) {
    if (owned?.every((own) => found.some(({ link }) => link === own))) break;
    found.push(...socketsIn(table));
  }
  return found;
}

export function portOf(endpoint: string): number {
  return Number.parseInt(endpoint.slice(-4), 16);
}
