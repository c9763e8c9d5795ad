// A network in which every address is this machine. A client that is run there reaches no real host, and one with a
// fixed address or port can still be answered. Linux only.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, readSync } from 'node:fs';
import { libc } from '../../protocol/libc.js';

const VARIABLE = 'RULETA_BENCH_OWN_NETWORK';
const SET_UP = 'PATH=$PATH:/usr/sbin:/sbin; ip link set lo up && ip route add local default dev lo';
const RAW_TCP_SOCKET = [2, 3 | 0x800 | 0x80000, 6];
const SYN = 0x02;

/** What goes before a program that has just been given an empty network. */
export const CLAIM_NETWORK = ['/bin/sh', '-c', `(${SET_UP}) 2> /dev/null; ${VARIABLE}=1 exec "$@"`, 'sh'];

export function hasOwnNetwork(): boolean {
  return process.env[VARIABLE] !== undefined;
}

/** Runs this very command again in such a network, and gives its exit code. Undefined where there can be none. */
export async function rerunInOwnNetwork(): Promise<number | null | undefined> {
  if (process.platform !== 'linux' || hasOwnNetwork()) return undefined;
  const flags = process.getuid?.() === 0 ? ['--net'] : ['--map-root-user', '--net'];
  if (spawnSync('unshare', [...flags, '/bin/sh', '-c', SET_UP], { stdio: 'ignore' }).status !== 0)
    return undefined;
  const self = [process.execPath, ...process.execArgv, ...process.argv.slice(1)];
  const child = spawn('unshare', [...flags, ...CLAIM_NETWORK, ...self], { stdio: 'inherit' });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(signal, () => child.kill(signal));
  await once(child, 'exit');
  return child.exitCode;
}

/** The ports that anything calls during the `work`, answered or not. It looks at no network but the bench's own. */
export async function portsCalledDuring(work: () => Promise<unknown>): Promise<number[]> {
  const socket = hasOwnNetwork() ? (libc()?.socket(...RAW_TCP_SOCKET) ?? -1) : -1;
  await work();
  if (socket < 0) return [];
  const ports = new Set<number>();
  const packet = Buffer.alloc(128);
  try {
    while (readSync(socket, packet) > 0) {
      const segment = packet.subarray((packet.readUInt8(0) & 0x0f) * 4);
      if (segment.readUInt8(13) === SYN) ports.add(segment.readUInt16BE(2));
    }
  } catch {
    // No packet is left.
  }
  closeSync(socket);
  return [...ports];
}
