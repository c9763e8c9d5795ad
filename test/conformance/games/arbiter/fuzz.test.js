import { readFileSync } from 'node:fs';
import pLimit from 'p-limit';
import t from 'tap';
import { formatScripts, parseScripts } from '#conformance/engine/fuzz/script-file';
import { SYMBOLS } from '#conformance/games/arbiter/fuzz/session';
import { GAME_NAMES } from '#conformance/games/arbiter/rubric';
import { inSession, variant } from '../../../servers/arbiter/base/server.js';
import { FAULTS } from '../../../servers/arbiter/faults.js';
import { UNUSUAL } from '../../../servers/arbiter/unusual.js';
import { fuzzArbiter, referenceArbiter } from '../../../support/arbiter-judge.js';
import { told, withVerdict } from '../../../support/judge.js';

const PATIENT = { timeoutMs: 20_000 };
const named = (servers, ...ids) => ids.map((id) => servers.find((each) => each.id === id));
const clausesOf = ({ fuzz }) => [...new Set(fuzz.findings.map(({ clause }) => clause))].sort();

t.test('it finds nothing in correct servers', async (t) => {
  const servers = [...GAME_NAMES.map(referenceArbiter), ...named(UNUSUAL, 'other-readings')];
  await pLimit(3).map(servers, async (server) => {
    const findings = await fuzzArbiter(server, { runs: 5, ...PATIENT });
    t.strictSame(withVerdict(findings, 'fail', 'error', 'inconclusive').map(told), [], server.id);
    t.ok(findings.fuzz.reached.filter(({ times }) => times > 0).length > 40, `${server.id} is tried widely`);
  });
});

t.test('too little tried is not a pass', async (t) => {
  const { cases } = await fuzzArbiter(referenceArbiter('rps'), { runs: 1, ...PATIENT });
  t.strictSame([...new Set(cases.map(({ verdict }) => verdict))], ['inconclusive']);
});

t.test('a fault is shrunk to a few lines, which show it again', async (t) => {
  const faults = named(FAULTS, 'line.limit/bytes', 'secret.move/turn-shrinks');
  await pLimit(4).map(faults, async (fault) => {
    const { fuzz } = await fuzzArbiter(fault, { runs: 6, ...PATIENT });
    const finding = fuzz.findings.find(({ clause }) => clause === fault.clause);
    if (!t.ok(finding, fault.id, { fuzz })) return;
    t.ok(finding.script.length <= 14, `${fault.id} is shrunk`, finding);
    const replay = parseScripts(formatScripts([finding]), 'findings', SYMBOLS);
    t.strictSame(clausesOf(await fuzzArbiter(fault, { replay, ...PATIENT })), [fault.clause], 'it replays');
    t.strictSame(
      clausesOf(await fuzzArbiter(referenceArbiter(fault.game), { replay, ...PATIENT })),
      [],
      'not on the reference',
    );
  });
});

t.test('one finding does not hide the next', async (t) => {
  const flawed = inSession({
    ok() {
      this.write('+OK');
    },
    isLong: (line) => line.length > 5000,
    isAllowed(states, verb) {
      return super.isAllowed(states) || verb === 'NAME';
    },
  });
  const findings = await fuzzArbiter(variant('three', 'rps', 'Has three faults.', flawed), {
    runs: 6,
    ...PATIENT,
  });
  for (const clause of ['command.state', 'line.limit', 'reply.form'])
    t.ok(clausesOf(findings).includes(clause), clause);
});

t.test('a death ends the run, with all that was sent', async (t) => {
  const [fault] = named(FAULTS, 'server.survives/bad-utf-8');
  const { stopped, fuzz } = await fuzzArbiter(fault, { runs: 20, ...PATIENT });
  t.equal(stopped, 'server-lost');
  t.match(fuzz.findings, [{ clause: 'server.survives', shrunk: false }]);
  t.match(fuzz.findings[0].script.at(-1), /\\x[89a-f]/i);
});

t.test('the manual’s script is one that can be replayed', async (t) => {
  const manual = readFileSync(new URL('../../../../docs/arbiter/judging.md', import.meta.url), 'utf8');
  const replay = parseScripts(manual.match(/```text\n(A: [^`]*)```/)[1], 'manual', SYMBOLS);
  const [fault] = named(FAULTS, 'secret.move/turn-shrinks');
  t.strictSame(clausesOf(await fuzzArbiter(fault, { replay, ...PATIENT })), ['secret.move']);
});
