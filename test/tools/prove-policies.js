// Usage: node test/tools/prove-policies.js [COUNT] [SEED] [COMMAND,…] [INDEX,…]
// Runs each command on two correct servers under a spread of policies. None may fail, err or leave much unjudged.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { policyServer, policySpread } from '../servers/policies.js';
import { run } from '../support/cli.js';

const MOST_UNJUDGED = 2;
const COMMANDS = {
  conformance: ['--seed', '1', '--json', '-'],
  fuzz: ['--seed', '1', '--runs', '8', '--json', '-'],
  load: ['--seed', '1', '--duration', '1', '--json', '-'],
  bots: ['--games', '1'],
  handout: [],
};

const [count = 12, seed = 1, commands = Object.keys(COMMANDS).join(), indices] = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), 'ruleta-policies-'));
process.chdir(folder);

function remarksOn(command, { status, stdout, stderr }) {
  if (!COMMANDS[command].includes('--json') || stdout === '')
    return { isRight: status === 0, lines: status === 0 ? [] : [stderr.slice(-600)] };
  const { cases, grade } = JSON.parse(stdout);
  const flawed = cases.filter(({ verdict }) => verdict !== 'pass' && verdict !== 'skipped');
  const unjudged = command === 'conformance' ? grade.unjudged : 0;
  return {
    isRight: status === 0 && unjudged <= MOST_UNJUDGED,
    lines: [
      ...(unjudged > 0 ? [`${unjudged} points unjudged`] : []),
      ...flawed.map(
        ({ id, verdict, message }) => `${verdict} ${id}: ${JSON.stringify(message).slice(0, 200)}`,
      ),
    ],
  };
}

async function prove(policy, at, command, subject) {
  const server = subject === 'test' ? await policyServer(policy)({ port: 0 }) : undefined;
  const address = server ? [`127.0.0.1:${server.port}`] : [];
  const start = performance.now();
  const result = await run([command, ...address, '--policy', `${at}.yaml`, ...COMMANDS[command]]);
  await server?.close();
  const { isRight, lines } = remarksOn(command, result);
  const seconds = Math.round((performance.now() - start) / 1000);
  console.log(
    [`${isRight ? 'ok' : 'WRONG'} ${at} ${command} ${subject} ${seconds} s`, ...lines].join('\n    '),
  );
  if (!isRight) process.exitCode = 1;
}

const limit = pLimit(4);
const proofs = policySpread(Number(count), Number(seed)).flatMap((policy, at) => {
  if (indices && !indices.split(',').includes(String(at))) return [];
  writeFileSync(`${at}.yaml`, JSON.stringify({ format: 1, ...policy }));
  const scoreBands = policy.figures.scoreBands.map(({ upTo, points }) => `${upTo}:${points}`).join(' ');
  console.log(at, JSON.stringify({ ...policy.figures, scoreBands, quit: policy.commands?.quit }));
  return commands
    .split(',')
    .flatMap((command) =>
      (command === 'handout' ? ['reference'] : ['reference', 'test']).map((subject) =>
        limit(() => prove(policy, at, command, subject)),
      ),
    );
});
await Promise.all(proofs).finally(() => rmSync(folder, { recursive: true }));
