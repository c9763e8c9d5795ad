import t from 'tap';
import { planOf } from '#bots/arbiter/play/plan';
import { playGames } from '#bots/arbiter/play/session';
import { standingsOf } from '#bots/arbiter/play/summary';
import { strategiesOf } from '#bots/arbiter/strategies/strategies';
import { seededRandom } from '#protocol/random';
import { say } from '#text/messages';
import { endgame } from '../../benchmarks/arbiter/connect4-oracle.js';
import { lookahead, urgentPosition } from '../../benchmarks/arbiter/morpion-rivals.js';
import { botOf, playOffline, sightOf } from '../../benchmarks/arbiter/offline.js';
import { RPS_RIVALS } from '../../benchmarks/arbiter/rps-rivals.js';
import { arbiter, linkTo, PATIENCE_MS, STICKS, tampered } from './rig.js';

const times = (count) => [...Array(count).keys()];

async function play(t, target, game, wishes = {}, setup = {}) {
  const strategies = strategiesOf(game);
  const usual = {
    game,
    isModule: game.includes('/'),
    options: [],
    strategies: Object.keys(strategies).slice(0, 1),
  };
  const plan = await planOf(await linkTo(t, target), { ...usual, ...wishes });
  const quiet = { watch: () => () => {}, invite() {}, signal: new AbortController().signal };
  return playGames({
    plan,
    strategies,
    target,
    seed: 1,
    pauseMs: 0,
    timeoutMs: PATIENCE_MS,
    ...quiet,
    ...setup,
  });
}

t.test('rps learns every kind of habit', async (t) => {
  for (const [kind, rivals] of Object.entries(RPS_RIVALS))
    for (const rival of rivals) {
      const { scores } = await playOffline('rps', { rounds: 200 }, [botOf('rps', 1), rival()]);
      t.ok(scores[0] - scores[1] >= 170, `${kind}: ${scores}`);
    }
});

t.test('memory uses the tiles that others open, and wastes no turn alone', async (t) => {
  const bot = botOf('memory', 1);
  for (const text of ['shown 0 1 3', 'shown 2 2 4', 'shown 3 0 3']) bot.hear({ kind: 'EVENT', text });
  t.equal(bot.move(sightOf(['????', '????', '????', '????'], 2, 3)), '0 1');
  t.equal(bot.move(sightOf(['?3??', '????', '????', '????'], 2, 3)), '3 0');
  let tiles = 0;
  for (const seed of times(200))
    tiles += (await playOffline('memory', { size: 4 }, [botOf('memory', seed)], { seed })).turns;
  t.ok(Math.abs(tiles / 400 - 12.07) < 0.25, `${tiles / 400} turns`);
});

t.test('connect4 plays endgames as an exhaustive search does', async (t) => {
  const random = seededRandom(1);
  const wrong = times(30)
    .map((n) => endgame(7 + (n % 6), random))
    .filter(({ rows, seat, results }) => {
      const move = botOf('connect4', 1).move(sightOf(rows, seat));
      return results.get(Number(move)) !== Math.max(...results.values());
    });
  t.same(wrong, []);
});

t.test('morpion takes a win or blocks the nearest four, among two to four players', async (t) => {
  const random = seededRandom(2);
  const wrong = times(60)
    .map(() => urgentPosition(random))
    .filter(
      ({ rows, seat, seats, right }) => !right.includes(botOf('morpion', 1).move(sightOf(rows, seat, seats))),
    );
  t.same(wrong, []);
});

t.test('morpion, moving second, beats one move of lookahead', async (t) => {
  const players = [lookahead(seededRandom(1)), botOf('morpion', 1)];
  t.same((await playOffline('morpion', { size: 15 }, players)).scores, [0, 1]);
});

t.test('strategies move round the seats, at several tables', async (t) => {
  const strategies = ['predict', 'cycle'];
  const wishes = { strategies, games: 4, bots: 4, options: ['rounds=30'] };
  const { games, stopped } = await play(t, await arbiter(t, 'rps'), 'rps', wishes);
  t.equal(stopped, null);
  t.same(
    games.map(({ players }) => players[0].strategy),
    [...strategies, ...strategies],
  );
  t.match(standingsOf(games, strategies), [
    { strategy: 'predict', seats: 4, won: 4, lost: 0 },
    { strategy: 'cycle', seats: 4, won: 0, lost: 4 },
  ]);
});

t.test('three bots finish memory and morpion, and two a game that they do not know', async (t) => {
  const memory = await play(t, await arbiter(t, 'memory', ['players=3']), 'memory');
  t.equal(
    memory.games[0].players.reduce((sum, { score }) => sum + score, 0),
    8,
  );
  const morpion = await play(t, await arbiter(t, 'morpion'), 'morpion', { options: ['players=3', 'size=7'] });
  t.match(morpion.games, [{ ending: /win|tie/, players: { length: 3 } }]);
  const sticks = await play(t, await arbiter(t, STICKS), './absent.js');
  t.same(sticks.games[0].players.map(({ result }) => result).sort(), ['lost', 'won']);
});

t.test('a bot leaves a seat to a person, and lets in a newcomer that joins by table', async (t) => {
  const target = await arbiter(t, 'morpion', ['size=5']);
  const person = await linkTo(t, target, 'ana');
  const wishes = { bots: 1, strategies: ['random'] };
  const first = play(t, target, 'morpion', wishes, { invite: () => person.send('PLAY morpion') });
  await person.until(() => person.state.isInvited);
  const refused = play(t, target, 'morpion', { ...wishes, table: person.state.table });
  await person.until(() => person.state.ballot !== undefined);
  await person.demand(`VOTE ${person.state.ballot} no`);
  t.equal((await refused).stopped.message.key, 'arbiter.bot.unwelcome');

  const late = play(t, target, 'morpion', { ...wishes, table: person.state.table });
  await person.until(() => person.state.ballot !== undefined);
  await person.demand(`VOTE ${person.state.ballot} yes`);
  await person.until(() => person.state.players.size === 3);
  await person.demand('LEAVE');
  for (const { games } of await Promise.all([first, late]))
    t.match(games[0].players, [
      { name: 'bot1' },
      { name: 'ana', strategy: null, result: 'lost' },
      { seat: 2 },
    ]);
});

t.test('a server that stalls, refuses or dies ends the games with its cause', async (t) => {
  const after = (pattern, change) => {
    const struck = new WeakSet();
    return (line, client) => {
      if (pattern.test(line)) struck.add(client);
      return struck.has(client) ? change(line, client) : line;
    };
  };
  const faults = [
    [/did not answer/, after(/MOVED/, () => ''), 1000],
    [/has stalled/, after(/MOVED/, (line) => line.replace(/.*TURN.*/, '')), 1000],
    [/refused MOVE.*illegal/, (line) => line.replace(/MAY .*/, 'MAY take 9')],
    [/no move/, (line) => line.replace(/.*MAY.*/, '')],
    [/closed the connection/, after(/MOVED/, (_, client) => void client.destroy())],
    [/aborted/, (line) => line.replace(/END.*/, 'END aborted')],
  ];
  const target = await arbiter(t, STICKS);
  const judge = async ([cause, rewrite, timeoutMs = PATIENCE_MS]) => {
    const { games, stopped } = await play(
      t,
      await tampered(t, target, rewrite),
      './sticks.js',
      {},
      { timeoutMs },
    );
    t.same(games, []);
    t.match(say(stopped.message, 'en'), cause);
  };
  for (const fault of faults) await judge(fault);
});

t.test('an interruption does not count the match in progress', async (t) => {
  const controller = new AbortController();
  const watch = (_, session) => session.listen(({ kind }) => kind === 'MOVED' && controller.abort());
  const target = await arbiter(t, 'rps', ['rounds=1000']);
  t.same(await play(t, target, 'rps', {}, { watch, signal: controller.signal }), {
    games: [],
    stopped: { kind: 'interrupted' },
  });
});
