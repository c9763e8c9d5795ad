// Usage: sample-server.js BEHAVIOUR [ARGUMENT]. It tells each client its process id and the client's number.
import { spawn } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';

/** Longer than a test may take, so that a sample left alive fails its test. */
const LIFETIME_MS = 900_000;
const [script, behaviour, argument] = process.argv.slice(1);
let clients = 0;

function listen(host = '127.0.0.1', port = 0) {
  return createServer((socket) => {
    socket.on('error', () => {}).write(`${process.pid} ${++clients}`);
    socket.on('data', () =>
      process.stderr.write(`${'noise\n'.repeat(9000)}last words\n`, () => process.exit(7)),
    );
  }).listen(port, host);
}

const BEHAVIOURS = {
  plain() {
    process.stdin.on('end', () => process.exit(9)).resume();
    listen(argument);
  },
  stubborn() {
    for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(signal, () => {});
    listen();
  },
  /** The server is a grandchild in a session of its own. */
  nested: () => spawn(process.execPath, [script, 'stubborn'], { detached: true, stdio: 'ignore' }),
  twoPorts() {
    listen('127.0.0.1', Number(argument));
    listen();
    listen();
  },
  onPort: () => listen('127.0.0.1', Number(argument)),
  /** Fails once for each time that the file is made, as a bind does while the port lingers. */
  unlessFile() {
    if (!existsSync(argument)) return listen();
    rmSync(argument);
    process.exit(1);
  },
  idle: () => {},
};

setTimeout(() => process.exit(), LIFETIME_MS);
BEHAVIOURS[behaviour]();
