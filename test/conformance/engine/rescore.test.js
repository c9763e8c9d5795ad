import { join } from 'node:path';
import t from 'tap';
import { rescore } from '#conformance/engine/rescore';
import { textsUsedBy } from '#reports/texts-used';
import { Translator } from '#reports/translator';
import { sampleRecord } from '../../reports/sample-record.js';
import { starter } from '../../servers/base/options.js';
import { loadRuletaPolicy } from '../../support/games.js';
import { judge } from '../../support/judge.js';

const folder = t.testdir({
  'own.yaml': `format: 1
openPoints:
  second-login: { allowed: fail }
  quit-account: { deleted: pass }
weights:
  criteria: { protocol: 30, solo: 10 }
  clauses: { login.user: 7 }
without: [login.order, connection.port]
`,
  'thirty.yaml': 'format: 1\nfigures: { ceiling: 30 }\n',
});
const [usual, strict, own, thirty] = await Promise.all(
  [undefined, 'strict', join(folder, 'own.yaml'), join(folder, 'thirty.yaml')].map(loadRuletaPolicy),
);

const server = { start: starter({ allowsSecondLogin: true, quitDeletesAccount: true }) };
const selects = (id) =>
  /^connection.port|^login.user|^login.order|logged-in-elsewhere|can-come-back/.test(id);

async function runUnder(policy) {
  const findings = await judge(server, { policy, selects });
  return { ...findings, texts: textsUsedBy(findings) };
}

const scoreOf = ({ cases, grade, clauses, criteria }) => ({
  verdicts: cases.map(({ id, verdict }) => `${id} ${verdict}`),
  grade,
  clauses,
  criteria,
});

const first = await runUnder(usual);

t.test('it gives what a new run under that policy gives, and can be undone', async (t) => {
  t.strictSame(rescore(first, usual), first);
  for (const policy of [strict, own]) {
    const again = rescore(first, policy);
    t.notSame(again.grade.causes, first.grade.causes);
    t.same(scoreOf(again), scoreOf(await runUnder(policy)));
    t.same(rescore(again, usual).cases, first.cases);
    t.same(scoreOf(rescore(again, usual)), scoreOf(first));
  }
});

t.test('a clause that was never run comes back unjudged', async (t) => {
  const restored = rescore(await runUnder(own), usual);
  const { message, verdict } = restored.cases.find(({ clause }) => clause === 'login.order');
  t.same(restored.clauses, first.clauses);
  t.equal(verdict, 'skipped');
  t.match(new Translator(restored, 'es').recorded(message), 'No se ejecutó');
  t.ok(restored.grade.unjudged > first.grade.unjudged);
});

t.test('a clause that is left out stops costing points through those that it blocked', async (t) => {
  const { cases, grade } = rescore(sampleRecord(), { ...usual, without: ['group.turn'] });
  t.equal(cases.find(({ id }) => id === 'group.points/once').verdict, 'inconclusive');
  t.same(
    grade.causes.map(({ clause }) => clause),
    ['reply.wording', 'server.survives'],
  );
});

t.test('other figures need another run', async (t) => {
  t.throws(() => rescore(first, thirty), /other figures.*ceiling: 50 in the run, 30 in the policy/s);
});
