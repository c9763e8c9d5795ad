import { fork } from 'node:child_process';

const LESS_GARBAGE_COLLECTION = [
  '--min-semi-space-size=32',
  '--max-semi-space-size=64',
  '--single-threaded-gc',
];

/**
 * Judges many test servers, and gives their verdicts and dialects in order. It uses another process, since
 * tap's hooks on every promise make a run cost a third more.
 */
export function judgeApart(servers) {
  const child = fork(
    new URL('judge-child.js', import.meta.url),
    servers.map(({ id }) => id),
    {
      execArgv: LESS_GARBAGE_COLLECTION,
      env: { ...process.env, NODE_OPTIONS: '' },
      serialization: 'advanced',
    },
  );
  return new Promise((resolve, reject) => {
    child.once('message', (findings) => {
      child.disconnect();
      resolve(findings);
    });
    child.once('error', reject);
    child.once('exit', (status) => reject(new Error(`The judging process ended with ${status}.`)));
  });
}
