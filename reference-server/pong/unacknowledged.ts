import { readFile } from 'node:fs/promises';
import type { Socket } from 'node:net';

/** A row of Linux's table: both ports, the state (01 is established) and the bytes not yet acknowledged. */
const ROW = /^ *\d+: \w+:(\w{4}) \w+:(\w{4}) 01 (\w{8}):/gm;

/**
 * How many of the bytes written the other machine has yet to acknowledge, or 0 where the system does not say.
 * It is the only sign of a pulled cable when the peer is silent: keep-alive probes wait for an idle
 * connection, and Node cannot set TCP_USER_TIMEOUT.
 */
export async function unacknowledgedBytes({ localPort, remotePort, remoteFamily }: Socket): Promise<number> {
  if (process.platform !== 'linux') return 0;
  const path = `/proc/self/net/${remoteFamily === 'IPv6' ? 'tcp6' : 'tcp'}`;
  const table = await readFile(path, 'latin1').catch(() => '');
  const queues = [...table.matchAll(ROW)]
    .map((row) => row.slice(1).map((hex) => Number.parseInt(hex, 16)))
    .filter(([local, remote]) => local === localPort && remote === remotePort)
    .map(([, , queue = 0]) => queue);
  return queues.length > 0 ? Math.min(...queues) : 0;
}
