import pLimit from 'p-limit';
import t from 'tap';
import { stepOf } from '#conformance/engine/fuzz/script';
import { casesFor } from '#conformance/games/ruleta/catalogue';
import { WRONG_PHRASE } from '#protocol/ruleta/client/client';
import { STATEMENT_FIGURES } from '#protocol/ruleta/figures';
import { say } from '#text/messages';
import { starter } from '../../../servers/base/options.js';
import { eachReadTrimmed } from '../../../servers/base/readers.js';
import { sleep } from '../../../servers/base/timers.js';
import { inSession } from '../../../servers/faults/fault.js';
import { UNUSUAL } from '../../../servers/unusual.js';
import { BOUNDARIES, faultNamed, fuzz, scriptFor } from '../../../support/fuzz.js';
import { loadRuletaPolicy } from '../../../support/games.js';
import { failedClauses, judge, told, withVerdict } from '../../../support/judge.js';

const unusual = (id) => UNUSUAL.find((server) => server.id === id);
const statement = await loadRuletaPolicy(undefined);
const failing = (point, reading) => ({
  ...statement,
  openPoints: { ...statement.openPoints, [point]: { ...statement.openPoints[point], [reading]: 'fail' } },
});

/** Most of a run is waiting, so they go side by side. */
const checks = [];

for (const [id, line] of Object.entries(BOUNDARIES)) {
  checks.push(async () => {
    const fault = faultNamed(id);
    const script = scriptFor(await fuzz(fault, { runs: 60, until: fault.clause }), fault.clause);
    t.ok(script?.includes(`A: ${line}`) && script.length <= 5, `${id} shrinks to its boundary`, { script });
  });
}

for (const [id, lines] of [
  ['login.password/second-wrong-one-passes', 4],
  ['solo.stats/junk-is-a-loss', 6],
]) {
  checks.push(async () => {
    const fault = faultNamed(id);
    const script = scriptFor(await fuzz(fault, { runs: 60, until: fault.clause }), fault.clause);
    t.equal(script?.length, lines, `${id} shrinks to ${lines} lines`, { script });
  });
}

for (const [id, limit] of Object.entries({
  'c-strings': { characters: 200, bytes: 200, accented: 104 },
  severe: { characters: 200, bytes: 391, accented: 200 },
  'one-proverb': { characters: 200 },
  unterminated: { characters: 200 },
})) {
  checks.push(async () => {
    const run = await fuzz(unusual(id), { runs: 7, byAddress: true });
    t.strictSame(
      withVerdict(run, 'fail', 'warn', 'error', 'inconclusive').map(told),
      [],
      `${id} draws nothing`,
    );
    t.has(run.fuzz.limit, limit, `${id} has its limit measured`);
    const states = run.fuzz.reached.filter(({ command, times }) => command === 'consonant' && times > 0);
    t.ok(states.length >= 4, `${id} is played`);
  });
}

checks.push(
  async () => {
    const lateTail = inSession({
      async overflow(text) {
        super.overflow(text);
        if (text.startsWith('x')) await sleep(40);
        return this.receive([...text].slice(200, 1000).join(''));
      },
    });
    const run = await fuzz({ start: starter(lateTail) }, { runs: 5, until: 'message.overflow' });
    t.strictSame(
      scriptFor(run, 'message.overflow'),
      ['A: {x..201}'],
      'a second answer that lags at times does not stop the shrinking',
    );
  },
  async () => {
    const seating = [...'ABC'].flatMap((who, at) =>
      [
        `REGISTER -u {user${at}} -p {pass${at}}`,
        `USUARIO {user${at}}`,
        `PASSWORD {pass${at}}`,
        'PARTIDA-GRUPO',
      ].map((text) => ({ who, text })),
    );
    const moves = ['A: RESOLVER {x..10}', 'A: CONSONANTE y', 'B: CONSONANTE y', 'C: CONSONANTE y'].map(
      stepOf,
    );
    const solo = [
      ...seating.slice(0, 3),
      ...['A: PARTIDA-INDIVIDUAL', `A: RESOLVER ${WRONG_PHRASE}`].map(stepOf),
    ];
    const run = await fuzz(unusual('procedural'), {
      replay: [solo, [...seating, ...moves]],
      byAddress: true,
    });
    t.ok(run.fuzz.messages > 0, 'an odd phrase is sent at a table');
    t.strictSame(run.fuzz.findings, [], 'and the end of that table is not taken for a refusal');
  },
  async () => {
    const twoDeaths = inSession({
      receive(text) {
        return text === 'HOLA' || text.length > 150 ? this.server.die() : super.receive(text);
      },
    });
    const { fuzz: found } = await fuzz({ start: starter(twoDeaths) }, { runs: 6 });
    const scripts = found.findings.map(({ script }) => script.join()).sort();
    t.strictSame(scripts, ['A: HOLA', 'A: {x..151}'], 'one death does not hide another');
  },
  async () => {
    const run = await fuzz(faultNamed('server.survives/long-message'), { runs: 30, byAddress: true });
    t.match(run, {
      stopped: 'server-lost',
      fuzz: { findings: [{ clause: 'server.survives', shrunk: false }] },
    });
  },
  async () => {
    const options = { runs: 30, until: 'message.limit', policy: failing('limit-unit', 'bytes') };
    const run = await fuzz(unusual('c-strings'), options);
    t.strictSame(failedClauses(run), ['message.limit'], 'a reading that the policy fails is a finding');
    t.match(say(run.fuzz.findings[0].message, 'en'), /characters and 201 bytes/, 'shrunk to the byte');
  },
  async () => {
    const server = { start: starter({ reader: eachReadTrimmed }) };
    const dialect = { framing: { send: 'lf' } };
    const [asked, unasked] = await Promise.all([
      fuzz(server, { runs: 1, dialect, policy: failing('terminator', 'none') }),
      fuzz(server, { runs: 1, dialect }),
    ]);
    t.match(
      scriptFor(asked, 'message.limit'),
      [/\{pause\}|\{end\}/],
      'writes are split where the policy asks',
    );
    t.strictSame(unasked.fuzz.findings, [], 'and not otherwise');
  },
);

const share = (id, ...ordinary) => {
  const cases = casesFor(STATEMENT_FIGURES).filter(
    ({ id }) => id.endsWith('/fuzzed') || ordinary.includes(id),
  );
  return judge(faultNamed(id), { cases });
};
for (const id of ['message.overflow/tail-run-once-in', 'solo.stats/junk-is-a-loss']) {
  checks.push(async () => {
    const failures = withVerdict(await share(id), 'fail', 'blocked', 'error');
    t.match(
      failures,
      { length: 1, 0: { id: `${faultNamed(id).clause}/fuzzed` } },
      `the graded share finds ${id}`,
    );
    t.match(say(failures[0].message, 'en'), /Steps: A: /, 'and gives its steps');
  });
}
checks.push(async () => {
  const failures = withVerdict(await share('server.survives/long-password'), 'fail', 'blocked', 'error');
  t.strictSame(
    failures.map(({ id }) => id),
    ['server.survives/fuzzed'],
    'a death in the share blocks no other case',
  );
});
checks.push(async () => {
  const run = await share('login.password/any', 'login.password/wrong');
  t.strictSame(
    withVerdict(run, 'fail', 'blocked').map(({ id }) => id),
    ['login.password/wrong'],
    'the graded share does not charge again what an ordinary case has',
  );
});

await pLimit(8).map(checks, (check) => check());
