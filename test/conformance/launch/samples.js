import { once } from 'node:events';
import { connect } from 'node:net';
import { fileURLToPath } from 'node:url';
import { launchServer } from '#conformance/launch/launch-server';
import { system } from '#conformance/launch/process-tree';

export const beside = (name) => fileURLToPath(new URL(name, import.meta.url));
export const commandOf = (...words) => words.map((word) => `"${word}"`).join(' ');
export const sample = (...args) => commandOf(process.execPath, beside('sample-server.js'), ...args);
export const isAlive = (pid) => system.processes(0).some((info) => info.pid === pid);

const signature = { questions: ['who\n'], matches: (heard) => /^\d+ \d+$/.test(heard) };
const taken = new Set(system.listeners().map(({ port }) => port));
let lastPort = 20_000 + (process.pid % 200) * 50;

/** Below those that the system picks, so that no other test's socket takes it. */
export function unusedPort() {
  do lastPort++;
  while (taken.has(lastPort));
  return lastPort;
}

export async function launch(t, command, options) {
  const server = await launchServer(command, { preferredPort: unusedPort(), signature, ...options });
  t.teardown(() => server.stop());
  return server;
}

export async function visit(target) {
  const socket = connect(target).on('error', () => {});
  const closed = new Promise((resolve) => socket.on('close', resolve));
  const [pid, clients] = String(await once(socket, 'data'))
    .split(' ')
    .map(Number);
  return { socket, pid, clients, closed };
}
