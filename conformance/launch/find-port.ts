import { networkInterfaces } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Target } from '../../protocol/target.js';
import { defineTexts, type Message } from '../../protocol/text.js';
import { system } from './process-tree.js';
import type { ServerProcess } from './server-process.js';
import type { Listener } from './system.js';

const POLL_MS = 40;
/** An unexpected port may be a debugger's or a build tool's, opened just before the server's own. */
const SETTLE_MS = 750;

const texts = defineTexts('launch.port', {
  exited: {
    en: 'The server ended with exit code {code} before it opened a port.',
    es: 'El servidor terminó con el código {code} antes de abrir un puerto.',
  },
  killed: {
    en: 'The server died of {signal} before it opened a port.',
    es: 'El servidor murió por {signal} antes de abrir un puerto.',
  },
  noPort: {
    en: 'The server opened no TCP port in {seconds} s.',
    es: 'El servidor no abrió ningún puerto TCP en {seconds} s.',
  },
  notLoopback: {
    en: 'The server listens only on {address}, port {port}. Make it listen on every interface or on 127.0.0.1.',
    es: 'El servidor solo escucha en {address}, puerto {port}. Haz que escuche en todas las interfaces o en 127.0.0.1.',
  },
});

export interface PortSearch {
  /** Best first. */
  readonly expected: readonly number[];
  readonly timeoutMs: number;
  readonly signal: AbortSignal;
}

function loopbackFor(address: string): string | undefined {
  const host = address.replace(/^::(?:ffff:)?(?=\d+\.)/, '');
  if (host === '0.0.0.0') return '127.0.0.1';
  if (host !== '::') return host === '::1' || host.startsWith('127.') ? host : undefined;
  // The socket may take IPv6 alone, so IPv4 is tried only where loopback has no IPv6.
  const own = Object.values(networkInterfaces()).flat();
  return own.some((entry) => entry?.address === '::1') ? '::1' : '127.0.0.1';
}

/** An expected port, or else the lowest: those that tools pick for themselves are high. IPv4 wins a tie. */
export function chooseTarget(
  listeners: readonly Listener[],
  expected: readonly number[],
): Target | undefined {
  const targets = listeners
    .flatMap(({ address, port }) => {
      const host = loopbackFor(address);
      return host ? [{ host, port }] : [];
    })
    .sort((a, b) => a.port - b.port || Number(a.host === '::1') - Number(b.host === '::1'));
  return expected.flatMap((port) => targets.filter((target) => target.port === port))[0] ?? targets[0];
}

/** Where the server listens, or why it does not. Never connects: a probe can kill a student's server. */
export async function findPort(server: ServerProcess, search: PortSearch): Promise<Target | Message> {
  const deadline = performance.now() + search.timeoutMs;
  let settledAt = Number.POSITIVE_INFINITY;
  for (; !search.signal.aborted; await sleep(POLL_MS)) {
    const exit = server.exit();
    if (exit)
      return exit.signal ? texts.killed({ signal: exit.signal }) : texts.exited({ code: exit.code ?? 0 });

    const members = server.tree.members();
    const listeners = members.length > 0 ? system.listeners(members) : [];
    const target = chooseTarget(listeners, search.expected);
    if (target && search.expected.includes(target.port)) return target;

    const [listener] = listeners;
    const now = performance.now();
    settledAt = listener ? Math.min(settledAt, now + SETTLE_MS) : Number.POSITIVE_INFINITY;
    if (now < Math.min(settledAt, deadline)) continue;
    if (listener) return target ?? texts.notLoopback({ ...listener });
    break;
  }
  return texts.noPort({ seconds: search.timeoutMs / 1000 });
}
