import t from 'tap';
import { say } from '#text/messages';
import { EXACTLY_FIFTY, LOAD_FAULTS } from '../../../servers/arbiter/under-load.js';
import { UNUSUAL } from '../../../servers/arbiter/unusual.js';
import { loadArbiter } from '../../../support/arbiter-load.js';
import { run } from '../../../support/cli.js';
import { failedClauses, told, withVerdict } from '../../../support/judge.js';

const OWN = /all-the-bots|many-tables|beside-nuisances/;
const PATIENT_MS = 20_000;
const only = (pattern) => ({ selects: (id) => pattern.test(id), timeoutMs: PATIENT_MS });

t.test('faults that need a crowd fail their clause', async (t) => {
  // A blocking write shows only as a time-out, which is too long to wait for here.
  for (const fault of LOAD_FAULTS.filter(({ id }) => !id.endsWith('blocking-write'))) {
    const findings = await loadArbiter(
      fault,
      {},
      only(new RegExp(`^${fault.clause}/(?:all-the-bots|many-tables)`)),
    );
    t.strictSame(failedClauses(findings), [fault.clause], fault.id, {
      cases: findings.cases.filter(({ id }) => OWN.test(id)).map(told),
    });
  }
});

t.test('a threaded server, and one with exactly 50 places, draw no failure', async (t) => {
  for (const [server, bots] of [
    [UNUSUAL.find(({ id }) => id === 'threaded'), 8],
    [EXACTLY_FIFTY, 60],
  ]) {
    const findings = await loadArbiter(server, { bots }, only(bots > 50 ? /all-the-bots/ : /many-tables/));
    t.strictSame(withVerdict(findings, 'fail', 'blocked', 'error').map(told), [], server.id);
    t.ok(withVerdict(findings, 'pass', 'warn').length > 0);
    if (bots > 50) t.strictSame(findings.load.ceiling, { served: 50, reached: true });
  }
});

t.test('the command times the reference server, and says what each pass rests on', async (t) => {
  const flags = [
    '--bots',
    '6',
    '--duration',
    '1',
    '--only',
    '*/all-the-bots',
    '--only',
    '*/many-tables',
    '--only',
    '*/beside-*',
  ];
  const { status, stdout, stderr } = await run([
    'load',
    '--game',
    'memory',
    ...flags,
    '--timeout',
    `${PATIENT_MS}`,
    '--json',
    '-',
  ]);
  const record = JSON.parse(stdout);
  t.equal(status, 0);
  t.match(stderr, /Contended tables +6 /);
  t.strictSame(
    record.load.stretches.map(({ scenario, moves }) => [scenario, moves > 0]),
    [
      ['matches', true],
      ['contended', true],
      ['nuisances', true],
    ],
  );
  const contended = record.cases.find(({ id }) => id.endsWith('many-tables'));
  t.match(say(contended.message, 'en', record.texts), /rounds checked: [1-9]\d*, at 2 tables/);
});
