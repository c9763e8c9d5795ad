import t from 'tap';
import { Scenes } from '#conformance/engine/scenes';

/** Its one scene has gone well once, and breaks down from then on. */
async function playedOnce(inCompany) {
  let plays = 0;
  const perform = async () => ({
    outcome:
      plays++ === 0
        ? { status: 'fulfilled', value: 'first' }
        : { status: 'rejected', reason: new Error('broke') },
    log: [],
  });
  const scenes = new Scenes(perform, () => inCompany && plays === 1);
  const result = (demand) => scenes.result(perform, demand, () => {});
  await result('any');
  return result;
}

t.test('a replay that breaks down leaves the first performance standing', async (t) => {
  t.equal(await (await playedOnce(false))('careful'), 'first');
});

t.test('one that had company then confirms nothing, though others may build on it', async (t) => {
  const result = await playedOnce(true);
  await t.rejects(result('careful'), { message: 'broke' });
  t.equal(await result('any'), 'first');
});
