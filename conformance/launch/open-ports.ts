import { networkInterfaces } from 'node:os';
import type { Target } from '../../protocol/target.js';
import { system } from './process-tree.js';
import type { ServerProcess } from './server-process.js';
import type { Listener } from './system.js';

/** What Java's, Node's and GDB's debuggers print as they open their port. */
const DEBUGGER =
  /^(?:Listening for transport dt_socket at address: |Debugger listening on ws:\/\/\S+:|Process .* created; pid = \d+\nListening on port )(\d+)/gm;

export function loopbackFor(address: string): string | undefined {
  const host = address.replace(/^::(?:ffff:)?(?=\d+\.)/, '');
  if (host === '0.0.0.0') return '127.0.0.1';
  if (host !== '::') return host === '::1' || host.startsWith('127.') ? host : undefined;
  // The socket may take IPv6 alone, so IPv4 is tried only where loopback has no IPv6.
  const own = Object.values(networkInterfaces()).flat();
  return own.some((entry) => entry?.address === '::1') ? '::1' : '127.0.0.1';
}

/** One for each port that loopback reaches, in the listeners' order. IPv4 wins a tie. */
export function targetsOf(listeners: readonly Listener[]): Target[] {
  const hosts = new Map<number, string>();
  for (const { address, port } of listeners) {
    const host = loopbackFor(address);
    if (host && (hosts.get(port) ?? '::1') === '::1') hosts.set(port, host);
  }
  return [...hosts].map(([port, host]) => ({ host, port }));
}

export function listenersOf(server: ServerProcess): Listener[] {
  const members = server.tree.members();
  return members.length > 0 ? system.listeners(members) : [];
}

export function debuggerPorts(server: ServerProcess): number[] {
  return [...server.output().matchAll(DEBUGGER)].map(([, port]) => Number(port));
}

/** Whether a stranger listens there too, as SO_REUSEPORT allows. The system then deals the clients between them. */
export function isShared(server: ServerProcess, { host, port }: Target): boolean {
  const count = (listeners: readonly Listener[]): number =>
    listeners.filter((each) => each.port === port && loopbackFor(each.address) === host).length;
  // All come first, so that a socket which the server opens meanwhile is not taken for a stranger's.
  const all = count(system.listeners());
  return all > 1 && all > count(listenersOf(server));
}
