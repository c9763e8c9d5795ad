import { connect } from 'node:net';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { loopbackFor } from './open-ports.js';
import { system } from './process-tree.js';

/** Each takes a file descriptor for a moment. */
const AT_ONCE = 200;

/**
 * A server's closed connections hold its port for a minute, against a next start that lacks SO_REUSEADDR.
 * Calling the empty port from the other end of one makes the system drop it (RFC 1337).
 * Returns whether there may have been any.
 */
export async function freePort(port: number): Promise<boolean> {
  const peers = system.lingering(port);
  if (peers === undefined) return true;
  if (peers.length === 0) return false;
  while (peers.length > 0) {
    const calls = peers.splice(0, AT_ONCE).flatMap(({ address, port: localPort }) => {
      const host = loopbackFor(address);
      return host ? [connect({ host, port, localAddress: host, localPort }).on('error', () => {})] : [];
    });
    await nextTurn();
    for (const call of calls) call.destroy();
  }
  return true;
}
