import { execFileSync } from 'node:child_process';
import { defineTexts, UserError } from '../../protocol/text.js';

const texts = defineTexts('launch.system', {
  noTool: {
    en: '--launch needs {tool} to find the server. Install it, or start the server yourself and give its address.',
    es: '--launch necesita {tool} para encontrar el servidor. Instálalo, o arranca tú el servidor e indica su dirección.',
  },
});

export interface ProcessInfo {
  readonly pid: number;
  readonly parent: number;
  /** The process that it descends from, as far as the system remembers once its parent is gone. */
  readonly leader: number;
  /** Tells a process from a later one with the same id. */
  readonly started: string;
}

export interface Listener {
  /** `0.0.0.0` and `::` stand for every interface. */
  readonly address: string;
  readonly port: number;
}

/** What the operating system tells of processes and sockets. Synchronous, to work as the bench exits. */
export interface System {
  /** The living processes. Those that started before `since` (epoch milliseconds) may be left out. */
  processes(since: number): ProcessInfo[];
  /** The listening TCP sockets of these processes, or of all. */
  listeners(pids?: readonly number[]): Listener[];
  /** Whether closed connections still hold the port; true where that cannot be seen. */
  mayLinger(port: number): boolean;
}

/** A failing status is no error: lsof has one whenever it finds nothing. */
export function outputOf(tool: string, args: readonly string[]): string {
  try {
    return execFileSync(tool, args, {
      encoding: 'utf8',
      stdio: ['ignore', 'pipe', 'ignore'],
      windowsHide: true,
      maxBuffer: 64 * 1024 * 1024,
    });
  } catch (error) {
    const { code, stdout } = error as NodeJS.ErrnoException & { stdout?: string };
    if (code === 'ENOENT') throw new UserError(texts.noTool({ tool }));
    return stdout ?? '';
  }
}

export function rowsOf(table: string): string[][] {
  return table
    .split('\n')
    .map((line) => line.trim().split(/\s+/))
    .filter((row) => row[0] !== '');
}

/** Reads `host:port` or `[host]:port`. */
export function listenerAt(endpoint: string): Listener {
  const colon = endpoint.lastIndexOf(':');
  return {
    address: endpoint.slice(0, colon).replace(/^\[|\]$/g, ''),
    port: Number(endpoint.slice(colon + 1)),
  };
}
