import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

const MAIN = fileURLToPath(import.meta.resolve('#cli/main'));

export function start(args, env = {}) {
  const child = spawn(process.execPath, [MAIN, ...args], {
    env: { ...process.env, LC_ALL: 'C', NODE_OPTIONS: '', npm_lifecycle_event: '', ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  return child;
}

export async function finish(child) {
  const [stdout, stderr, [status]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  return { status, stdout, stderr };
}

export const run = (args, env) => finish(start(args, env));

/** A run of `conformance`, with its record, and its report for people in `stderr`. */
export async function conformance(...args) {
  const result = await run(['conformance', ...args, '--json', '-']);
  return { ...result, record: JSON.parse(result.stdout) };
}

/** Reads a running command's output. `until` gives what has come since the last call, up to that text. */
export function screenOf(child) {
  let unread = '';
  const errors = text(child.stderr);
  const ended = once(child.stdout, 'end').then(() => true);
  child.stdout.setEncoding('utf8').on('data', (chunk) => {
    unread += chunk;
  });
  return {
    async until(words) {
      while (!unread.includes(words)) {
        const hasEnded = await Promise.race([once(child.stdout, 'data').then(() => false), ended]);
        if (hasEnded) throw new Error(`It ended without "${words}":\n${unread}${await errors}`);
      }
      const read = unread.slice(0, unread.indexOf(words) + words.length);
      unread = unread.slice(read.length);
      return read;
    },
  };
}
