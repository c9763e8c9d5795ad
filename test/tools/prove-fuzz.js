// The figures of docs/fuzzing.md. It exits with 1 if a correct server draws a fail, or a fault is missed.
// Usage: node test/tools/prove-fuzz.js [reference] [unusual] [faults] [share]
import pLimit from 'p-limit';
import { STATEMENT_FIGURES } from '#protocol/ruleta/figures';
import { startThrowawayServer } from '#reference-server/ruleta/server';
import { FUZZ_FAULTS } from '../servers/fuzz-faults.js';
import { UNUSUAL } from '../servers/unusual.js';
import { BOUNDARIES, faultNamed, fuzz, scriptFor } from '../support/fuzz.js';
import { judge, told, withVerdict } from '../support/judge.js';

const REFERENCE = { id: 'reference', start: () => startThrowawayServer({ figures: STATEMENT_FIGURES }) };
const MOST_SECONDS = 20;
// A run mostly waits to see that nothing more arrives, so many seeds at once end far sooner than one.
const REFERENCE_SEEDS = Array.from({ length: 16 }, (_, index) => index + 1);
const RUNS_PER_SEED = 170;

function report(holds, text) {
  console.log(`${holds ? 'ok' : 'not ok'} ${text}`);
  if (!holds) process.exitCode = 1;
}

async function timed(work) {
  const start = performance.now();
  return [await work, (performance.now() - start) / 1000];
}

async function findsNothing(server, options, verdicts) {
  const [run, seconds] = await timed(fuzz(server, { byAddress: true, ...options }));
  const { messages, sequences, reached } = run.fuzz;
  const found = withVerdict(run, 'fail', 'error', 'inconclusive', ...verdicts).map(told);
  const pairs = `${reached.filter(({ times }) => times > 0).length}/${reached.length} pairs`;
  const tried = `${messages} messages, ${sequences} sequences, ${pairs}, ${seconds.toFixed(0)} s`;
  const scripts = found.length > 0 ? run.fuzz.findings.map(({ script }) => script.join(' | ')) : [];
  report(found.length === 0, [`${server.id}: ${tried}`, ...found, ...scripts].join('\n  '));
  return run.fuzz;
}

const PROOFS = {
  async reference() {
    const runs = await Promise.all(
      REFERENCE_SEEDS.map((seed) =>
        findsNothing({ ...REFERENCE, id: `reference, seed ${seed}` }, { seed, runs: RUNS_PER_SEED }, [
          'warn',
        ]),
      ),
    );
    const total = (figure) => runs.reduce((sum, run) => sum + run[figure], 0);
    const [messages, sequences] = [total('messages'), total('sequences')];
    report(messages >= 100_000 && sequences >= 2000, `in all: ${messages} messages, ${sequences} sequences`);
  },
  unusual: () => pLimit(8).map(UNUSUAL, (server) => findsNothing(server, { seconds: 120 }, [])),
  async faults() {
    for (const fault of new Set([
      ...[...Object.keys(BOUNDARIES), 'group.pass-turn/not-on-vowel'].map(faultNamed),
      ...FUZZ_FAULTS,
    ])) {
      const [run, seconds] = await timed(fuzz(fault, { seconds: 60, until: fault.clause }));
      const script = scriptFor(run, fault.clause) ?? [];
      const exact = !BOUNDARIES[fault.id] || script.includes(`A: ${BOUNDARIES[fault.id]}`);
      const shown = `${fault.id}: ${seconds.toFixed(1)} s, ${script.length} lines, ${script.at(-1)}`;
      report(script.length > 0 && exact && seconds <= MOST_SECONDS, shown);
    }
  },
  async share() {
    for (const server of [REFERENCE, ...UNUSUAL]) {
      const [{ cases }, seconds] = await timed(judge(server));
      const own = cases.filter(({ id }) => id.endsWith('/fuzzed'));
      const spent = own.reduce((sum, { durationMs }) => sum + durationMs, 0) / 1000;
      const shown = `${server.id}: ${own.length} cases, ${spent.toFixed(2)} s of ${seconds.toFixed(1)} s`;
      report(
        own.every(({ verdict }) => verdict === 'pass'),
        shown,
      );
    }
  },
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PROOFS);
if (!chosen.every((name) => Object.hasOwn(PROOFS, name))) {
  console.error(`Usage: node test/tools/prove-fuzz.js [${Object.keys(PROOFS).join('] [')}]`);
  process.exit(2);
}
for (const name of chosen) await PROOFS[name]();
