// Usage: sample-server.js BEHAVIOUR [ARGUMENT...]. The game tells each client its process id and the client's number.
import { spawn } from 'node:child_process';
import { pbkdf2Sync } from 'node:crypto';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';

/** Longer than a test may take, so that a sample left alive fails its test. */
const LIFETIME_MS = 900_000;
const [script, behaviour, argument, second] = process.argv.slice(1);
let clients = 0;

function listen(host = '127.0.0.1', port = 0) {
  return createServer((socket) => {
    socket.on('error', () => {}).write(`${process.pid} ${++clients}`);
    socket.on('data', () =>
      process.stderr.write(`${'noise\n'.repeat(9000)}last words\n`, () => process.exit(7)),
    );
  }).listen(port, host);
}

const onPort = (port) => listen('127.0.0.1', Number(port));
const helper = (greet) =>
  createServer((socket) => greet(socket.on('error', () => {}))).listen(0, '127.0.0.1');
const detached = (...args) => spawn(process.execPath, [script, ...args], { detached: true, stdio: 'ignore' });

/** Makes the file, or else says that an earlier start did. */
function hasRunBefore(file) {
  const has = existsSync(file);
  writeFileSync(file, '');
  return has;
}

const BEHAVIOURS = {
  plain() {
    process.stdin.on('end', () => process.exit(9)).resume();
    listen(argument);
  },
  stubborn() {
    for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(signal, () => {});
    onPort(argument);
  },
  savesAndStays() {
    process.once('SIGTERM', () => {
      pbkdf2Sync('', '', 100_000, 32, 'sha256');
      console.log('saved');
    });
    onPort(argument);
  },
  /** The server is a grandchild in a session of its own. */
  nested: () => detached('stubborn', argument),
  /** The same, and its parent ends at once. */
  daemon() {
    detached('stubborn', argument);
    process.exit();
  },
  twoPorts() {
    listen();
    onPort(argument);
    listen();
  },
  onPort: () => onPort(argument),
  /** As a C server that ignores a failed bind. */
  orAnyPort: () =>
    onPort(argument).on('error', ({ message }) => {
      console.error(message);
      listen();
    }),
  /** In its first start, the game opens only once the bench has turned to a helper. */
  afterHelpers() {
    const isFirst = !hasRunBefore(second);
    helper(() => {});
    helper((socket) => socket.write('metrics 1.0\n')).once('connection', () => onPort(argument));
    if (!isFirst) setTimeout(() => onPort(argument), 100);
  },
  /** A helper that takes the whole process down if it is touched, in the first start before the game has opened. */
  afterFragileHelper() {
    helper(() => process.exit(1));
    if (hasRunBefore(second)) setTimeout(() => onPort(argument), 1000);
  },
  afterOneOffHelper() {
    const oneOff = helper(() => {
      oneOff.close();
      onPort(argument);
    });
    if (hasRunBefore(second)) setTimeout(() => onPort(argument), 100);
  },
  /** It says nothing until asked, and dies of the question. */
  shy: () =>
    helper((socket) =>
      socket.on('data', () => socket.write(`${process.pid} ${++clients}`, () => process.exit(1))),
    ),
  /** Fails once for each time that the file is made, as a bind does while the port lingers. */
  unlessFile() {
    if (!existsSync(second)) return onPort(argument);
    rmSync(second);
    process.exit(1);
  },
  idle: () => {},
};

setTimeout(() => process.exit(), LIFETIME_MS);
BEHAVIOURS[behaviour]();
