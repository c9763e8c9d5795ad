import { fork } from 'node:child_process';
import { once } from 'node:events';
import { availableParallelism } from 'node:os';

const LESS_GARBAGE_COLLECTION = [
  '--min-semi-space-size=32',
  '--max-semi-space-size=64',
  '--single-threaded-gc',
];

async function judgeInChild(servers) {
  const child = fork(new URL('judge-child.js', import.meta.url), {
    execArgv: LESS_GARBAGE_COLLECTION,
    env: { ...process.env, NODE_OPTIONS: '' },
  });
  const died = once(child, 'exit').then(([code]) =>
    Promise.reject(new Error(`The judge ended with ${code}`)),
  );
  child.send(servers);
  const [findings] = await Promise.race([once(child, 'message'), died]);
  child.disconnect();
  return findings;
}

/**
 * Judges many test servers or recipes of combined ones, each whole or `only` a case or clause, and
 * gives their findings in order, without the transcripts. It uses other
 * processes, since tap's hooks on every promise make a run cost a third more.
 */
export async function judgeApart(servers, { everyCore = false } = {}) {
  const count = everyCore ? availableParallelism() : 1;
  const shares = await Promise.all(
    Array.from({ length: count }, (_, share) =>
      judgeInChild(
        servers
          .filter((_, at) => at % count === share)
          .map((server) => (server.id ? { id: server.id, only: server.only } : server)),
      ),
    ),
  );
  return servers.map((_, at) => shares[at % count][Math.floor(at / count)]);
}
