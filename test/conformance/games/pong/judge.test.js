// Nearly all of a run is waiting, so every run here starts at once.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import t from 'tap';
import { pongLoad } from '#conformance/games/pong/load/index';
import { RUBRIC } from '#conformance/games/pong/rubric';
import { RECORD_SCHEMA } from '#reports/record-schema';
import { FAULTS, UNUSUAL } from '../../../servers/pong/variants.js';
import { conformance, run } from '../../../support/cli.js';
import { startThrowaway } from '../../../support/games.js';
import { failedClauses, judgedShare, told, withVerdict } from '../../../support/judge.js';
import { judgeHost } from '../../../support/pong-judge.js';
import { prove } from '../../../support/pong-proof.js';
import { listsFault } from '../../../tools/fault-table.js';
import { docPath } from '../../../tools/generated-docs.js';

/** One for each clause, chosen among those that the states prove however busy the machine is. */
const SAMPLED = [
  'settings.frame/silent',
  'settings.frame/text',
  'state.frame/short',
  'state.rate/ninety',
  'state.clock/zero',
  'connection.kept/time-out',
  'input.direction/inverted',
  'input.newest/queue',
  'input.stop/sticky',
  'input.speed/multiplies',
  'input.framing/no-buffer',
  'paddle.bounds/no-ceiling',
  'ball.serve/never',
  'ball.flight/speeds-up',
  'ball.walls/at-the-edge',
  'ball.paddles/whole-height',
  'ball.angle/inverted',
  'ball.spin/backwards',
  'ball.cap/none',
  'score.points/wrong-player',
  'score.end/never',
  'state.flags/no-bounce',
  'stranger.refused/own-game',
  'guest.lost/never',
  'server.survives/bad-direction',
];
const CORRECT = ['plain', 'whole-numbers', 'additive', 'still-host', 'fast', 'strict'];
const RUN_HOST = fileURLToPath(new URL('../../../servers/pong/run.js', import.meta.url));

const named = (id) => [...FAULTS, ...UNUSUAL].find((variant) => variant.id === id);
const verdictOf = ({ cases }, id) => cases.find((each) => each.id === id).verdict;
const launching = (id) => ['--game', 'pong', '--launch', `"${process.execPath}" "${RUN_HOST}" ${id}`];
const underLoad = (traits) =>
  judgeHost(traits, { suite: (setup) => pongLoad({ bots: 3, seconds: 4 }).judge(setup) });

t.setTimeout(300_000);

// The shots at the paddle's ends get runs of their own, beside the rest, so that no run is longer for them.
const isTipCase = (id) => id === 'ball.paddles/return-what-they-meet';
const proving = (ids, selects) => ids.map((id) => prove(named(id), { selects }));
const proofs = [
  ...proving(['one-guest'], () => true),
  ...proving([...SAMPLED, ...CORRECT], (id) => !isTipCase(id)),
  ...proving(['ball.paddles/top-corner', 'plain', 'additive', 'fast'], isTipCase),
];
const flatRallies = judgeHost(named('ball.angle/own-inverted').traits, {
  selects: (id) => /^ball\.(angle|walls)/.test(id),
});
const restarted = judgeHost(named('one-guest').traits, {
  restarts: true,
  selects: (id) => /^(guest|server)\./.test(id),
});
const launched = conformance(
  ...launching('server.survives/bad-direction'),
  '--only',
  'server.*',
  '--only',
  '*.port',
);
const loads = Promise.all([underLoad({}), underLoad(named('input.newest/queue').traits)]);
const reference = startThrowaway('pong', 'load').then(({ host, port, close }) =>
  judgeHost(
    {},
    { target: { host, port }, selects: (id) => !/^(ball|score|paddle)\.|^state\.flags|rests/.test(id) },
  ).finally(close),
);

t.test('each fault fails its clause and few others, and no correct host fails', async (t) => {
  const results = await Promise.all(proofs);
  for (const { id, holds, verdicts } of results) t.ok(holds, id, { verdicts });
  const of = (id) => results.find((result) => result.id === id).findings;
  for (const id of ['settings.frame/silent', 'settings.frame/text'])
    t.ok(of(id).grade.points < 10, `${id} earns under 10`);
  t.ok(judgedShare(of('plain')) > 0.8, 'most cases of a correct host get a verdict');
  t.strictSame(withVerdict(of('one-guest'), 'blocked').map(told), [], 'a host of one guest loses nothing');
  t.strictSame(of('one-guest').deaths, [], 'and has not died');
  t.equal(verdictOf(of('strict'), 'guest.lost/heartbeats-stop'), 'warn');
  const longest = Math.max(
    ...results.flatMap(({ findings }) => findings.cases.map(({ transcript }) => transcript.length)),
  );
  t.ok(longest < 30, 'transcripts stay short');
});

t.test('a case is blocked only by a host that lacks what it is about', async (t) => {
  const blockers = (await Promise.all(proofs)).filter(({ findings }) =>
    withVerdict(findings, 'blocked').some(({ clause, blockedBy }) => !blockedBy.startsWith(clause)),
  );
  t.strictSame(
    blockers.map(({ id }) => id),
    [
      'settings.frame/silent',
      'settings.frame/text',
      'state.frame/short',
      'ball.serve/never',
      'server.survives/bad-direction',
    ],
  );
  const findings = await flatRallies;
  for (const id of ['ball.walls/keep-it-in', 'ball.walls/mirror'])
    t.equal(verdictOf(findings, id), 'pass', `play goes on until ${id} is seen`);
});

t.test('the reference host passes', async (t) => {
  const findings = await reference;
  t.strictSame(withVerdict(findings, 'fail', 'blocked', 'error').map(told), []);
  t.equal(verdictOf(findings, 'guest.lost/heartbeats-stop'), 'pass');
});

t.test('a host of one guest is started again for each', async (t) => {
  const findings = await restarted;
  t.strictSame(withVerdict(findings, 'fail', 'blocked', 'error', 'inconclusive').map(told), []);
});

t.test('a launched host has its port judged, and its crash put down to the bytes', async (t) => {
  const { status, record, stderr } = await launched;
  t.equal(status, 1);
  t.strictSame(failedClauses(record), ['connection.port', 'server.survives']);
  t.match(stderr, /died after it was sent “80 a5/);
  t.match(stderr, /the end of 12000 bytes of junk/);
  t.ok(RECORD_SCHEMA.safeParse(record).success, 'the record can be read again');
});

t.test('load times a host, and shows the lag of a queue', async (t) => {
  const [plain, queue] = await loads;
  t.strictSame(withVerdict(plain, 'fail', 'blocked', 'error').map(told), []);
  t.strictSame(
    plain.load.stretches.map(({ scenario }) => scenario),
    ['calm', 'flood', 'strangers'],
  );
  const { message } = queue.cases.find(({ id }) => id === 'input.newest/flood');
  t.equal((message.params.found ?? message).key, 'pong.load.lag', 'the lag is what is held against it');
  t.not(verdictOf(queue, 'input.newest/flood'), 'pass');
});

t.test('load refuses a rate', async (t) => {
  t.match(await run(['load', '--game', 'pong', '--rate', '5']), {
    status: 2,
    stderr: /--rate is not an option of pong/,
  });
});

t.test('the manual and the sample keep up with the rubric', async (t) => {
  const manual = readFileSync(docPath('pong/faults.md'), 'utf8');
  t.strictSame(
    [
      ...FAULTS.filter(({ id }) => !listsFault(manual, id)),
      ...UNUSUAL.filter(({ id }) => !manual.includes(`\`${id}\``)),
    ],
    [],
  );
  const unsampled = RUBRIC.clauses.filter(({ id }) => !SAMPLED.some((fault) => fault.startsWith(`${id}/`)));
  t.strictSame(
    unsampled.map(({ id }) => id),
    ['connection.port'],
  );
});
