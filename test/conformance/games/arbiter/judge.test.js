import { readFileSync } from 'node:fs';
import pLimit from 'p-limit';
import t from 'tap';
import { listedCases } from '#conformance/games/arbiter/catalogue';
import { GAMES } from '#conformance/games/arbiter/model/games';
import { CLAUSES, GAME_NAMES, rubricFor } from '#conformance/games/arbiter/rubric';
import { inSession, variant } from '../../../servers/arbiter/base/server.js';
import { refuseIf } from '../../../servers/arbiter/base/session.js';
import { FAULTS } from '../../../servers/arbiter/faults.js';
import { OWN_FAULTS } from '../../../servers/arbiter/own-games.js';
import { STRANGERS } from '../../../servers/arbiter/strangers.js';
import { UNUSUAL } from '../../../servers/arbiter/unusual.js';
import { judgeArbiter, referenceArbiter } from '../../../support/arbiter-judge.js';
import { conformance, run } from '../../../support/cli.js';
import { failedClauses, told, withVerdict } from '../../../support/judge.js';
import { listsFault } from '../../../tools/fault-table.js';

/** A correct server is never waited for, so this only guards against a stalled machine. */
const PATIENT = { timeoutMs: 20_000 };
const named = (servers, ...ids) => ids.map((id) => servers.find((each) => each.id === id));
const within = (...clauses) => ({ selects: (id) => clauses.some((clause) => id.startsWith(clause)) });
const unfair = (findings) => withVerdict(findings, 'fail', 'blocked', 'error').map(told);

t.test('every clause has cases in each of its games, and a seeded fault', async (t) => {
  for (const game of GAME_NAMES) {
    const tried = new Set(listedCases(GAMES[game]).map(({ id }) => id.split('/')[0]));
    t.strictSame(
      [...tried].sort(),
      rubricFor(GAMES[game])
        .clauses.map(({ id }) => id)
        .sort(),
      game,
    );
  }
  const unproved = CLAUSES.filter(
    ({ id }) => ![...FAULTS, ...OWN_FAULTS].some(({ clause }) => clause === id),
  );
  t.strictSame(
    unproved.map(({ id }) => id),
    ['connection.port'],
    'the port is tried with --launch',
  );
  const listed = readFileSync(new URL('../../../../docs/arbiter/faults.md', import.meta.url), 'utf8');
  t.strictSame(
    FAULTS.filter(({ id }) => !listsFault(listed, id)),
    [],
    'faults.md lists every fault',
  );
});

t.test('correct servers lose nothing', async (t) => {
  const whole = GAME_NAMES.map(referenceArbiter);
  const partial = named(UNUSUAL, 'line-by-line', 'threaded', 'chatty', 'teachers-options', 'other-readings');
  const some = within(
    'secret.move/held-rock',
    'secret.tiles',
    'line.framing',
    'table.',
    'match.disconnect',
    'concurrency.turn-lock',
  );
  await pLimit(5).map([...partial, ...whole], async (server) => {
    const findings = await judgeArbiter(server, { ...PATIENT, ...(partial.includes(server) && some) });
    t.strictSame(unfair(findings), [], `${server.id} draws no failure`);
    t.ok(
      withVerdict(findings, 'pass').length > (partial.includes(server) ? 20 : 100),
      `${server.id} is judged`,
    );
  });
});

t.test('the first fault of each clause, and every third leak, fails that clause', async (t) => {
  const sample = FAULTS.filter(
    (fault, at) =>
      (fault.clause.startsWith('secret.') && at % 3 === 0) ||
      fault === FAULTS.find(({ clause }) => clause === fault.clause),
  );
  await pLimit(10).map(sample, async (fault) => {
    const findings = await judgeArbiter(fault, within(`${fault.clause}/`));
    t.strictSame(failedClauses(findings), [fault.clause], fault.id, { verdicts: unfair(findings) });
  });
});

t.test('a violation in every exchange costs its own clause, and the game is still judged', async (t) => {
  const ids = [
    'reply.order/reply-first',
    'reply.form/capitals',
    'connection.hello/a-reply',
    'command.ping/unknown',
  ];
  const some = within('reply.', 'connection.', 'command.ping', 'game.result', 'move.', 'table.sync');
  await pLimit(5).map(named(FAULTS, ...ids), async (fault) => {
    const findings = await judgeArbiter(fault, { ...PATIENT, ...some });
    t.strictSame(failedClauses(findings), [fault.clause], fault.id, { verdicts: unfair(findings) });
    t.strictSame(withVerdict(findings, 'blocked', 'error').map(told), [], `${fault.id} blocks nothing`);
  });
});

t.test('a violation that only another clause’s case meets is charged to its own', async (t) => {
  const [fault] = named(FAULTS, 'reply.code/only-for-chat');
  const findings = await judgeArbiter(fault, { ...PATIENT, ...within('reply.code', 'chat.peers') });
  t.strictSame(
    withVerdict(findings, 'fail', 'blocked').map(({ id }) => id),
    ['reply.code/in-other-cases'],
  );
});

t.test('a case is blocked only by a server that lacks what it is about', async (t) => {
  const [turnStays, oneYes] = named(FAULTS, 'memory.miss/turn-stays', 'vote.admit/one-yes');
  const noMoves = variant(
    'move.legal/none',
    'connect4',
    'Refuses every move.',
    inSession({ MOVE: () => refuseIf(true, 'illegal') }),
  );
  const clausesWith = (findings, verdict) => [
    ...new Set(withVerdict(findings, verdict).map(({ clause }) => clause)),
  ];

  const followed = await judgeArbiter(turnStays, {
    ...PATIENT,
    ...within('memory.', 'secret.', 'move.', 'game.'),
  });
  t.strictSame(
    ['fail', 'blocked', 'inconclusive'].map((verdict) => clausesWith(followed, verdict)),
    [['memory.miss'], [], ['game.result']],
    'the judge plays on from a wrong turn',
  );
  const stopped = await judgeArbiter(oneYes, { ...PATIENT, ...within('vote.admit', 'vote.refuse/one-no') });
  t.notOk(clausesWith(stopped, 'blocked').includes('vote.refuse'));
  t.ok(clausesWith(stopped, 'inconclusive').includes('vote.refuse'), 'what it could not see is unjudged');
  const lacking = await judgeArbiter(noMoves, {
    ...PATIENT,
    ...within('move.legal', 'game.win', 'match.leave'),
  });
  t.ok(clausesWith(lacking, 'blocked').includes('game.win'), 'with no moves, nobody wins');
  t.notOk(clausesWith(lacking, 'blocked').includes('match.leave'), 'but a player may still leave');
});

t.test('a server that is no arbiter earns nothing, for one reason', async (t) => {
  await pLimit(5).map(STRANGERS, async (server) => {
    const { grade } = await judgeArbiter(server, { timeoutMs: 1000 });
    t.equal(grade.points, 0, server.id);
    t.strictSame(
      grade.causes.map(({ clause }) => clause),
      ['connection.protocol'],
      `${server.id} has one cause`,
    );
  });
});

t.test('the command lists cases, and judges the port of a server that it launches', async (t) => {
  const launch = `"${process.execPath}" test/servers/arbiter/run.js plain`;
  const [listing, { status, record }] = await Promise.all([
    run(['conformance', '--game', 'memory', '--list', '--only', 'secret.*']),
    conformance('--game', 'connect4', '--launch', launch, '--only', 'connection.*', '--timeout', '20000'),
  ]);
  t.match(listing.stdout, /^secret\.shuffle\/each-match\t.*\n(?:secret\..*\n){4}$/);
  t.equal(status, 1);
  t.strictSame(failedClauses(record), ['connection.port']);
  t.strictSame(
    withVerdict(record, 'warn').map(({ id }) => id),
    ['connection.bye/when-stopped'],
  );
});
