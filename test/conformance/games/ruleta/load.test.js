import pLimit from 'p-limit';
import t from 'tap';
import { FAULTS } from '../../../servers/faults.js';
import { LOAD_FAULTS, LOCK_FAULTS, SOUND_LOCKS } from '../../../servers/under-load.js';
import { UNUSUAL } from '../../../servers/unusual.js';
import { told, withVerdict } from '../../../support/judge.js';
import { underLoad } from '../../../support/load.js';

const TURN_LOCK = 'concurrency.turn-lock/many-tables';
/** A fault ends its scenario early, so a long one costs nothing and is safe on a busy machine. */
const UNTIL_CAUGHT = 120;
const limit = pLimit(3);

const named = (id) => [...FAULTS, ...UNUSUAL].find((server) => server.id === id);
const remarks = (findings) => ({
  verdicts: withVerdict(findings, 'fail', 'warn', 'inconclusive', 'error').map(told),
});
const caseOf = (findings, id) => findings.cases.find((result) => result.id === id);

async function mustCatch(t, server, id, options) {
  const findings = await limit(() => underLoad(server, { only: [id], ...options }));
  t.equal(caseOf(findings, id).verdict, 'fail', `${id}: ${server.description}`, remarks(findings));
  t.ok(caseOf(findings, id).evidence.length > 0, 'with evidence');
  return findings;
}

t.test('each scenario catches its fault', async (t) => {
  const seeded = Object.entries({
    'concurrency.independent/blocking-read': 'concurrency.independent/play-beside-half-a-message',
    'concurrency.independent/waits-for-password': 'concurrency.independent/play-beside-idle',
    'concurrency.register-race/check-then-store': 'concurrency.register-race/many-at-once',
    'concurrency.matchmaking/seated-twice': 'concurrency.matchmaking/many-at-once',
  }).map(([fault, id]) => ({ ...named(fault), id, bots: 12 }));
  await Promise.all(
    [...LOAD_FAULTS, ...seeded].map((server) =>
      mustCatch(t, server, server.id, {
        bots: server.bots ?? 21,
        seconds: /sustained|individual|tables/.test(server.id) ? 6 : 1,
        timeoutMs: 1500,
      }),
    ),
  );
});

t.test('the checker names what is wrong, and keeps a short proof', async (t) => {
  const prove = async ([kind, server]) => {
    const findings = await mustCatch(t, server, TURN_LOCK, { bots: 18, seconds: UNTIL_CAUGHT });
    const { players, rows } = findings.load.proof;
    t.equal(caseOf(findings, TURN_LOCK).message.key, `ruleta.lock.${kind}`);
    t.ok(players.length === 3 && rows.every(({ cells }) => cells.length === 3), 'in three columns');
    t.equal(rows.at(-1).round === null, kind === 'score', 'only a score needs the ending');
  };
  await Promise.all(Object.entries(LOCK_FAULTS).map(prove));
});

t.test('a sound lock passes, however the server talks and whatever else it gets wrong', async (t) => {
  const prove = async (server) => {
    const findings = await limit(() => underLoad(server, { only: [TURN_LOCK], bots: 12, seconds: 2 }));
    const { turnLock } = findings.load;
    t.equal(caseOf(findings, TURN_LOCK).verdict, 'pass', server.id, remarks(findings));
    t.ok(turnLock.rounds > 0 && turnLock.tables === 4, 'on contended rounds', turnLock);
    if (server.id === 'points-for-a-hit')
      t.equal(turnLock.scores, 0, 'scores that are wrong anyway are left out');
  };
  await Promise.all([...SOUND_LOCKS, ...['unterminated', 'secretive', 'fragmented'].map(named)].map(prove));
});

t.test('the ceiling that the server really has', async (t) => {
  const only = ['capacity.fifty/all-at-once', 'capacity.ceiling/stampede'];
  const ceilingOf = async (id) => (await underLoad(named(id), { only })).load.ceiling;
  t.strictSame(await ceilingOf('capacity.fifty/ceiling-of-49'), { served: 49, reached: true });
  t.strictSame(await ceilingOf('capacity.ceiling/none'), { served: 200, reached: false });
});

t.test('no contended round is not a pass', async (t) => {
  const findings = await underLoad(named('plain'), { only: [TURN_LOCK], bots: 2 });
  t.equal(caseOf(findings, TURN_LOCK).verdict, 'inconclusive');
});
