import { setImmediate as turn } from 'node:timers/promises';
import t from 'tap';
import { Postponed } from '#conformance/engine/case';
import { Runner } from '#conformance/engine/runner';
import { ServerMonitor } from '#conformance/engine/server-monitor';
import { Journal } from '#protocol/journal';

/** Runs cases whose attempts `outcomeOf` decides, and tells how each was tried and settled. */
async function run(ids, outcomeOf, { stage = 'ordinary', stages = {}, lanes = 1, lonely = [] } = {}) {
  const tries = Object.fromEntries(ids.map((id) => [id, []]));
  const monitor = new ServerMonitor({
    journal: new Journal(),
    health: async () => 'alive',
    revive: async () => true,
    restart: async () => true,
  });
  const examiner = {
    monitor,
    lanes: () => lanes,
    noteSettled() {},
    noteAlive() {},
    async attempt({ id }, company) {
      tries[id].push(company);
      const { verdict = 'fail', key = 'wrong', direction = 'received', at } = await outcomeOf(id, company);
      const log = [{ at: at ?? performance.now(), client: 'c1', direction, bytes: Buffer.alloc(0) }];
      const conclusion = { verdict, message: { key, params: {} }, evidence: [] };
      return { conclusion, readings: [], log, alarming: false, stumbled: false, durationMs: 1 };
    },
  };
  const cases = ids.map((id) => ({
    id,
    stage: stages[id[0]] ?? stage,
    isolation: lonely.includes(id) ? 'server' : 'none',
  }));
  const runner = new Runner(examiner, { signal: new AbortController().signal, onProgress() {} });
  const settled = await runner.run(cases);
  const verdicts = ids.map((id) => settled.get(id).conclusion.verdict);
  return { tries: Object.values(tries).map((each) => each.join(' ')), verdicts, restarts: monitor.restarts };
}

t.test(
  'a failure is run again, unless its clause has twice failed in the same words on a rerun',
  async (t) => {
    const { tries } = await run(['a/1', 'a/2', 'a/3', 'a/other', 'b/1'], (id) => ({
      key: id === 'a/other' ? 'other' : 'wrong',
    }));
    t.same(tries, ['alone careful', 'alone careful', 'alone', 'alone careful', 'alone careful']);
  },
);

t.test('a silence is always run again, since the first wait may have been short', async (t) => {
  const { tries } = await run(['a/1', 'a/2', 'a/3'], () => ({ direction: 'silence' }));
  t.same(tries, Array(3).fill('alone careful'));
});

t.test('once company has misled, no failure in company is taken on trust', async (t) => {
  const isFaulty = (id) => ['a/1', 'a/2'].includes(id);
  const { verdicts } = await run(
    ['b/1', 'a/1', 'a/2', 'a/3'],
    (id, company) => ({ verdict: company === 'company' || isFaulty(id) ? 'fail' : 'pass' }),
    { lanes: 4 },
  );
  t.same(verdicts, ['pass', 'fail', 'fail', 'pass']);
});

t.test('a case that only watched an earlier scene gives no cause for a further restart', async (t) => {
  const ids = ['a/1', 'b/1', 'c/1'];
  t.equal((await run(ids, () => ({}), { stage: 'leaving' })).restarts, 3);
  t.equal((await run(ids, () => ({ at: 0 }), { stage: 'leaving' })).restarts, 1);
});

t.test('the next stage begins beside the last case of one, unless something has gone wrong', async (t) => {
  const overtakes = async (next, verdict) => {
    const ended = [];
    const outcomeOf = async (id) => {
      if (id === 'a/long') await turn();
      ended.push(id);
      return { verdict: id === 'a/short' ? verdict : 'pass' };
    };
    await run(['a/long', 'a/short', 'b/1'], outcomeOf, { stage: 'strange', stages: { b: next }, lanes: 2 });
    return ended.indexOf('b/1') < ended.indexOf('a/long');
  };
  t.ok(await overtakes('sharing', 'pass'));
  t.notOk(await overtakes('sharing', 'fail'));
  t.notOk(await overtakes('rough', 'pass'));
});

t.test('cases in company do not overtake a gentler one that needs the server to itself', async (t) => {
  const ids = ['a/gentle', 'b/rough', 'c/rough'];
  const begun = [];
  const outcomeOf = (id) => begun.push(id) && { verdict: 'pass' };
  const { tries } = await run(ids, outcomeOf, { lanes: 2, lonely: ['a/gentle'] });
  t.same([begun, tries], [ids, ['alone', 'company', 'company']]);
});

t.test('a case that waits for a scene leaves its lane to another', async (t) => {
  let end;
  let scene = new Promise((resolve) => {
    end = resolve;
  });
  const outcomeOf = async (id) => {
    if (id === 'a/plays') await scene;
    if (id === 'a/watches' && scene) throw new Postponed(scene);
    if (id === 'a/other') [scene] = [undefined, end()];
    return { verdict: 'pass' };
  };
  const { tries } = await run(['a/plays', 'a/watches', 'a/other'], outcomeOf, { lanes: 2 });
  t.same(tries, ['company', 'company company', 'company']);
});
