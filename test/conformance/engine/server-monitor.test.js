import t from 'tap';
import { ServerMonitor } from '#conformance/engine/server-monitor';
import { Journal } from '#protocol/journal';

/** The kinds of death left once a server has gone silent to a newcomer, in each case after so many clients. */
async function deathsAfter(stops, lastAct) {
  const journal = new Journal();
  const revive = async () => journal.startOver() ?? true;
  const monitor = new ServerMonitor({ journal, health: async () => 'hung', revive });
  for (const [caseId, served] of stops) {
    journal.served = served;
    if (lastAct) journal.noteAct({ ...lastAct, text: '', client: 'A', log: [], position: 0 });
    journal.noteSilence('B', true);
    await monitor.check(caseId);
  }
  return monitor.incidents.map(({ kind }) => kind);
}

t.test('a server that is silent when full is told from a hung one by where it stops', async (t) => {
  const stops = (...counts) => counts.map((count, at) => [`quit.anytime/${at}`, count]);
  t.same(await deathsAfter(stops(33, 35)), ['full']);
  t.same(await deathsAfter(stops(33, 90)), ['hung', 'hung']);
  t.same(await deathsAfter(stops(3, 3)), ['hung', 'hung'], 'too few for a ceiling');
  t.same(await deathsAfter([...stops(33), ...stops(33)]), ['hung', 'hung'], 'one case, repeated');
  const drop = { kind: 'left', situation: 'left@lobby' };
  t.same(await deathsAfter(stops(33, 35), drop), ['hung', 'hung'], 'after what it has never outlived');
});
