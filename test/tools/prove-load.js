// Usage: node test/tools/prove-load.js [--runs N] [--jobs N] [--narrow] [rounds] [faults] [unusual] [SERVER_ID...]
// The long proofs of `load`, each through the command itself. It exits with 1 if one does not hold.
// --narrow runs only the cases of each fault's clause.
import { parseArgs } from 'node:util';
import pLimit from 'p-limit';
import { say } from '#text/messages';
import { UNUSUAL } from '../servers/unusual.js';
import { failedClauses, withVerdict } from '../support/judge.js';
import { load, loadApart } from '../support/load.js';

const ROUNDS = 100_000;
const FAULTS = [
  'capacity.fifty/ceiling-of-49',
  'capacity.ceiling/ceiling-of-51',
  'capacity.release/leak-on-reset',
  'concurrency.independent/blocking-read',
  'concurrency.turn-lock/open-during-a-move',
  'concurrency.register-race/check-then-store',
  'concurrency.matchmaking/seated-twice',
];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    runs: { type: 'string', default: '20' },
    jobs: { type: 'string', default: '2' },
    narrow: { type: 'boolean' },
  },
});
const limit = pLimit(Number(values.jobs));

function report(holds, line) {
  console.log(`${holds ? 'ok' : 'not ok'} ${line}`);
  if (!holds) process.exitCode = 1;
}

const remarksOn = (record, ...verdicts) =>
  withVerdict(record, ...verdicts)
    .map(({ verdict, id, message }) => `\n  ${verdict} ${id}: ${say(message, 'en', record.texts)}`)
    .join('');

async function proveRounds() {
  const total = { rounds: 0, leavingRounds: 0, scores: 0 };
  while (total.rounds < ROUNDS) {
    const { record } = await load('--only', 'concurrency.turn-lock/many-tables', '--duration', '300');
    if (withVerdict(record, 'pass').length !== 1)
      return report(false, `reference${remarksOn(record, 'fail', 'warn', 'inconclusive', 'error')}`);
    for (const key of Object.keys(total)) total[key] += record.load.turnLock[key];
  }
  report(true, `reference ${JSON.stringify(total)}`);
}

async function proveFault(id) {
  const [clause] = id.split('/');
  const runs = await limit.map(Array(Number(values.runs)).keys(), () =>
    loadApart(id, '--duration', '10', ...(values.narrow ? ['--only', clause] : [])),
  );
  const failed = runs.map(({ record }) => failedClauses(record));
  const caught = failed.filter((clauses) => clauses.includes(clause)).length;
  const others = [...new Set(failed.flat())].filter((other) => other !== clause);
  const errors = runs.map(({ record }) => remarksOn(record, 'error')).join('');
  report(
    caught === runs.length && !errors,
    `${id} caught ${caught} in ${runs.length}; other clauses failed: ${others.join(' ') || 'none'}${errors}`,
  );
}

async function proveCorrect(id) {
  const { record } = await limit(() => loadApart(id, '--duration', '10'));
  const rounds = record.load.turnLock?.rounds ?? 0;
  report(
    withVerdict(record, 'fail', 'blocked', 'error').length === 0 && rounds > 0,
    `${id}: ${rounds} rounds, ${Math.round(record.durationMs / 1000)} s` +
      remarksOn(record, 'fail', 'blocked', 'error', 'inconclusive', 'warn'),
  );
}

const correct = UNUSUAL.map(({ id }) => id);
const wanted = (positionals.length > 0 ? positionals : ['faults', 'unusual', 'rounds']).flatMap(
  (name) => ({ faults: FAULTS, unusual: correct })[name] ?? name,
);
await Promise.all(
  wanted.map((id) =>
    id === 'rounds' ? limit(proveRounds) : (correct.includes(id) ? proveCorrect : proveFault)(id),
  ),
);
