import t from 'tap';
import { Solver } from '#bots/ruleta/solver/solver';
import { DEFAULT_TIMEOUT_MS } from '#protocol/pace';
import { Party } from '#protocol/ruleta/client/party';
import { Remote } from '#protocol/ruleta/client/remote';
import { Discovery } from '#protocol/ruleta/discovery/discover';
import { STATEMENT_FIGURES } from '#protocol/ruleta/figures';
import { outlineOf } from '#protocol/ruleta/outline';
import { starter } from '../../servers/base/options.js';
import { UNFINISHED } from '../../servers/unfinished.js';
import { UNUSUAL } from '../../servers/unusual.js';

async function remoteOf(t, servers, wanted) {
  const server = await servers.find(({ id }) => id === wanted).start();
  t.teardown(() => server.close());
  return new Remote({
    solver: new Solver(),
    target: { host: '127.0.0.1', port: server.port },
    timeoutMs: DEFAULT_TIMEOUT_MS,
    figures: STATEMENT_FIGURES,
  });
}

t.test('a notice that once followed the greeting is not waited for after every greeting', async (t) => {
  const remote = await remoteOf(t, UNUSUAL, 'chatty');
  await (await Discovery.begin(remote, async () => 'alive')).upTo('solo');

  const party = new Party(remote);
  const outline = outlineOf((await party.guest()).greeting.reply);
  await party.leave();
  t.ok(remote.shapes.hasEnded('greeting@guest', outline, true));
  t.notOk(remote.shapes.hasContinued('greeting@guest', outline));
});

t.test('a step that keeps ending in the same death is given up', async (t) => {
  const remote = await remoteOf(t, UNFINISHED, 'unfinished/accounts-only');
  let fate = 'alive';
  let revivals = 0;
  const discovery = await Discovery.begin(remote, async () => {
    if (fate === 'revived') revivals++;
    return fate;
  });
  fate = 'revived';
  await discovery.upTo('solo');
  t.ok(revivals >= 8 && revivals <= 16, 'a few for each of the two searches, not forty', { revivals });
});

for (const [game, commands] of [
  ['either game', {}],
  ['a table, with no individual game', { solo: [] }],
]) {
  t.test(`a miss that sounds like a refusal is known by its panel, in ${game}`, async (t) => {
    const miss = ({ panel }) => `+Ok. No tienes suerte, pierdes el turno ${panel}`;
    const remote = await remoteOf(t, [{ start: starter({ commands, voice: { miss } }) }]);
    await (await Discovery.begin(remote, async () => 'alive')).upTo('table');
    t.ok(remote.can('table.consonant'));
    t.has(remote.habits, { turnOrder: 'arrival', keepsTurnAfter: { 'consonant-miss': false } });
  });
}
