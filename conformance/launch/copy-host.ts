// Runs inside a copy's namespaces. It starts the server there, and hands the bench sockets connected to it.

import { connect, type Socket } from 'node:net';
import type { IdleQuestion, Target } from '../../protocol/target.js';
import { findPort } from './find-port.js';
import { freePort } from './free-port.js';
import { watched } from './idle.js';
import { system } from './process-tree.js';
import { ServerProcess } from './server-process.js';

const START_TIMEOUT_MS = 30_000;
/** A server that is never seen asleep in so many looks is spinning. */
const SPINNING = { looks: 6, everyMs: 150, afterSleepMs: 450 };

export type Request = { readonly id: number } & (
  | { readonly wants: 'start'; readonly command: string; readonly port: number }
  | { readonly wants: 'socket'; readonly target: Target }
  | { readonly wants: 'idle'; readonly question: IdleQuestion }
);

export interface Response {
  readonly id: number;
  /** The end of what the server has printed since it last started. */
  readonly output: string;
  readonly spins: boolean;
  /** Where it listens, after a start that worked. */
  readonly target?: Target;
  readonly isIdle?: boolean;
  /** The system's reason for giving no socket. */
  readonly code?: string | undefined;
}

let server: ServerProcess | undefined;
let listening: Target | undefined;
let looksAwake = 0;

function respond(id: number, result: Omit<Response, 'id' | 'output' | 'spins'>, socket?: Socket): void {
  const response: Response = {
    id,
    output: server?.output() ?? '',
    spins: looksAwake >= SPINNING.looks,
    ...result,
  };
  process.send?.(response, socket);
}

async function start(command: string, port: number): Promise<{ target?: Target }> {
  await server?.stop(true);
  await freePort(port);
  // Whatever is left in these namespaces ends with this process.
  server = await ServerProcess.start(command, { killsOrphans: false });
  const { signal } = new AbortController();
  const found = await findPort(server, { expected: [port], timeoutMs: START_TIMEOUT_MS, signal });
  looksAwake = 0;
  listening = 'port' in found ? watched(found) : undefined;
  return 'port' in found ? { target: found } : {};
}

/** Each look reads every thread's state, so a server that sleeps is looked at less often. */
function lookForSpinning(): void {
  looksAwake = system.areAsleep(server?.tree.members() ?? []) ? 0 : looksAwake + 1;
  setTimeout(lookForSpinning, looksAwake > 0 ? SPINNING.everyMs : SPINNING.afterSleepMs);
}

lookForSpinning();
// Node holds back the channel's own 'disconnect' for as long as a socket is on its way.
process.stdin.on('close', () => process.exit()).resume();
process.on('message', async (request: Request) => {
  const { id } = request;
  if (request.wants === 'start') return respond(id, await start(request.command, request.port));
  if (request.wants === 'idle')
    return respond(id, { isIdle: !!(await listening?.isIdle?.(request.question)) });
  // Paused, so that the greeting is left for the bench to read.
  const socket = connect({ ...request.target, noDelay: true }).pause();
  socket.once('connect', () => respond(id, {}, socket));
  socket.once('error', ({ code }: NodeJS.ErrnoException) => respond(id, { code }));
});
