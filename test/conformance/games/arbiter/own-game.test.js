import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import pLimit from 'p-limit';
import t from 'tap';
import { OWN_FAULTS, OWN_GAMES } from '../../../servers/arbiter/own-games.js';
import { conformance, run } from '../../../support/cli.js';
import { failedClauses, told, withVerdict } from '../../../support/judge.js';
import { againstOwnGame, judgeOwnGame } from '../../../support/own-game.js';

const NIM = fileURLToPath(new URL('../../../../examples/nim.mjs', import.meta.url));
const matching = (pattern) => ({ selects: (id) => pattern.test(id) });
const unfair = (findings) => withVerdict(findings, 'fail', 'blocked', 'error').map(told);

t.jobs = 4;

t.test('the game of the docs is judged from its rules alone', async (t) => {
  const page = readFileSync(new URL('../../../../docs/arbiter/new-game.md', import.meta.url), 'utf8');
  t.ok(page.includes(readFileSync(NIM, 'utf8')), 'the page shows the example');
  const { status, record } = await conformance('--game', NIM);
  t.equal(status, 0);
  t.equal(record.game, 'nim');
  t.match(record.grade, { points: 80, unjudged: 0 });
  t.equal((await run(['load', '--game', NIM, '--duration', '1', '--bots', '6'])).status, 0, 'load');
});

t.test('right servers of other kinds of game lose nothing', async (t) => {
  const { pig, auction, count, fairWar, war } = OWN_GAMES;
  const ofRules = matching(/^(?:game|move|secret|vote\.admit|match\.(?:leave|full)|table\.options)/);
  for (const game of [pig, auction, count, fairWar]) {
    const findings = await judgeOwnGame({ game }, ofRules);
    t.strictSame([...unfair(findings), ...withVerdict(findings, 'inconclusive').map(told)], [], game.name);
  }
  const hidden = await judgeOwnGame({ game: war }, matching(/^game\.end\/whole/));
  t.strictSame(unfair(hidden), [], 'chance that cannot be followed fails nothing');
  t.match(withVerdict(hidden, 'inconclusive').map(told), [/hidden chance/]);
});

t.test('a wrong rule fails its own clause', async (t) => {
  await pLimit(3).map(OWN_FAULTS, async (server) => {
    const selects = (id) => id.startsWith(`${server.clause}/`) || id === 'move.relay/to-everyone';
    t.strictSame(failedClauses(await judgeOwnGame(server, { selects })), [server.clause], server.id);
  });
});

t.test('fuzzing finds a wrong rule, and none in a right server', async (t) => {
  const fuzz = (server, mostRuns) =>
    againstOwnGame(server, async (suite, setup) =>
      (await suite.fuzz()).judge(setup, {
        budget: { leastRuns: 0, mostRuns, durationMs: Number.POSITIVE_INFINITY },
        onProgress() {},
        onFinding() {},
      }),
    );
  for (const game of [OWN_GAMES.nim, OWN_GAMES.auction, OWN_GAMES.count])
    t.strictSame(unfair(await fuzz({ game }, 3)), [], game.name);
  const faulty = OWN_FAULTS.find(({ id }) => id === 'nim/no-events');
  t.strictSame(failedClauses(await fuzz(faulty, 3)), ['game.events']);
});

t.test('a mistake in the rules stops the command before anything is sent', async (t) => {
  const source = readFileSync(NIM, 'utf8');
  const folder = t.testdir({
    'throws.mjs': source.replace('const won = left.every', 'const won = lefty.every'),
    'taken.mjs': source.replace("'nim'", "'rps'"),
  });
  const line = source.split('\n').findIndex((each) => each.includes('const won')) + 1;
  const judging = (file) => run(['conformance', '127.0.0.1:1', '--game', join(folder, file)]);
  t.match(await judging('throws.mjs'), { status: 2, stderr: `throws.mjs:${line}: ` });
  t.match(await judging('taken.mjs'), { status: 2, stderr: '"rps" is the name of a built-in game' });
});
