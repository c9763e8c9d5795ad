import { spawnSync } from 'node:child_process';
import { lastLines } from '../../reports/server-output.js';
import { defineTexts } from '../../text/messages.js';
import { ToolError } from './launch-error.js';

const TOOL_TIMEOUT_MS = 60_000;

const texts = defineTexts('launch.system', {
  noTool: {
    en: '--launch needs {tool} to find the server. Install it, or start the server yourself and give its address.',
    es: '--launch necesita {tool} para encontrar el servidor. Instálalo, o arranca tú el servidor e indica su dirección.',
  },
  toolFailed: {
    en: '--launch needs {tool} to find the server, and it fails on this machine ({cause}). Mend that, or start the server yourself and give its address.',
    es: '--launch necesita {tool} para encontrar el servidor, y falla en esta máquina ({cause}). Arréglalo, o arranca tú el servidor e indica su dirección.',
  },
  noAnswer: { en: 'it prints nothing', es: 'no muestra nada' },
});

export interface ProcessInfo {
  readonly pid: number;
  readonly parent: number;
  /** The process that it descends from, as far as the system remembers once its parent is gone. */
  readonly leader: number;
  /** Tells a process from a later one with the same id. */
  readonly started: string;
  /** It has the mark that was asked for in its environment. */
  readonly isMarked?: boolean;
}

export interface Listener {
  /** `0.0.0.0` and `::` stand for every interface. */
  readonly address: string;
  readonly port: number;
}

/** What the operating system tells of processes and sockets. Synchronous, to work as the bench exits. */
export interface System {
  /** The living processes. Those that started before `since` (epoch milliseconds) may be left out. */
  processes(since: number, mark?: string): ProcessInfo[];
  /** The listening TCP sockets of these processes, in an order that is the same at each start, or of all. */
  listeners(pids?: readonly number[]): Listener[];
  /** The other ends of the closed connections that hold a port where nobody listens. Undefined where they cannot be seen. */
  lingering(port: number): Listener[] | undefined;
  /** Whether none of their threads is running or waiting for the disk. False where that cannot be seen. */
  areAsleep(pids: readonly number[]): boolean;
  /** Ends what it can of a process's descendants, for when they cannot be listed. */
  killBlindly(root: number): void;
}

/** Throws if the tool prints no row, unless it `mayFindNothing`: no answer must not read as no server. */
export function outputOf(tool: string, args: readonly string[], mayFindNothing = false): string {
  const { error, stdout, stderr } = spawnSync(tool, args, {
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'pipe'],
    windowsHide: true,
    maxBuffer: 64 * 1024 * 1024,
    timeout: TOOL_TIMEOUT_MS,
  });
  const code = (error as NodeJS.ErrnoException | undefined)?.code;
  if (code === 'ENOENT') throw new ToolError(texts.noTool({ tool }));
  if (!error && (mayFindNothing || /^\s*(?:\d|TCP)/m.test(stdout))) return stdout;
  const [complaint] = lastLines(stderr || stdout || '', Number.POSITIVE_INFINITY);
  throw new ToolError(texts.toolFailed({ tool, cause: code ?? complaint ?? texts.noAnswer() }));
}

export function killQuietly(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch {
    // It has just ended by itself.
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
