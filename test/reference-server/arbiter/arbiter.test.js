// The conformance suite holds the arbiter to its protocol. These are the things that it cannot see.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import t from 'tap';
import { seededRandom } from '#protocol/random';
import { BUILT_IN_GAMES, loadGame } from '#reference-server/arbiter/load-game';
import { readOptions } from '#reference-server/arbiter/options';
import { finish, run, start } from '../../support/cli.js';
import { greeted } from '../line-client.js';
import { arbiterFor, atTable, named } from './players.js';

const blocksOf = (page, language) => {
  const text = readFileSync(new URL(`../../../docs/arbiter/${page}`, import.meta.url), 'utf8');
  return [...text.matchAll(new RegExp(`\`\`\`${language}\\n(.*?)\`\`\``, 'gs'))].map(([, code]) => code);
};
const [NIM, EMBEDDING] = blocksOf('new-game.md', 'js');
const nimWith = (from, to) => NIM.replace(from, to);

const folder = t.testdir({
  'nim.mjs': NIM,
  'saved-on-windows.mjs': `\ufeff${NIM.replaceAll('\n', '\r\n')}`,
  'embedding.mjs': EMBEDDING,
  'broken.mjs': 'export default {',
  'empty.mjs': '',
  'nameless.mjs': nimWith("'nim'", "'two words'"),
  'seats.mjs': nimWith('min: 2, max: 4', 'min: 3, max: 2'),
  'option.mjs': nimWith('default: 3', 'default: 30'),
  'lacking.mjs': nimWith('view:', 'veiw:'),
  'throwing.mjs': nimWith('random(5)', 'rand(5)'),
  'two-lines.mjs': nimWith('}: ', '}:\\n'),
});

t.test('the example of the protocol is what the server says', async (t) => {
  const server = await arbiterFor(t, 'rps');
  const [ana, leo] = [await greeted(server), await named(server, 'leo')];
  const rival = { '* PLAYER 1 leo O': 'JOIN 1', '* MOVED 0 rock': 'MOVE scissors' };
  const example = blocksOf('protocol.md', 'text')[0].trimEnd().split('\n');
  const heard = [ana.greeting];
  for (const line of example.slice(1)) {
    if (rival[line]) await leo.say(rival[line]);
    if (line.startsWith('> ')) ana.socket.write(`${line.slice(2)}\n`);
    heard.push(line.startsWith('> ') ? line : await ana.line());
  }
  t.strictSame(heard, example);
  t.equal(await ana.line(), undefined, 'and then it closes');
});

t.test('the guide’s game is served by its path, played to its end, and stopped by SIGTERM', async (t) => {
  t.ok(NIM.split('\n').length <= 50);
  const child = start(['serve', '--game', join(folder, 'nim.mjs'), '--option', 'heaps=2', '--port', '0']);
  t.teardown(() => child.kill('SIGKILL'));
  const [, port] = /127\.0\.0\.1:(\d+), with .*heaps=2/.exec(await once(child.stdout, 'data'));
  const server = { host: '127.0.0.1', port: Number(port) };
  const [first, second, third] = await atTable(server, 'nim players=3', 3);
  const takeAll = async (player) => player.say((await player.say('MOVES')).at(-2).replace('* MAY', 'MOVE'));

  t.strictSame(await first.say('MOVE 2 1'), ['-Err. illegal']);
  t.match((await takeAll(first)).join('|'), /EVENT heap 1 is empty.*TURN 1/);
  await second.say('LEAVE');
  t.match((await takeAll(third)).join('|'), /SCORES 0 0 1.*END win 2/);

  await first.say('PLAY nim');
  await third.say('PLAY nim');
  await first.news();
  if (process.platform === 'win32') return;
  child.kill('SIGTERM');
  for (const player of [first, third])
    t.strictSame(
      await player.until(/never/),
      ['* BYE The server is stopping.', undefined],
      'nobody wins by it',
    );
  t.has(await finish(child), { status: 0, stderr: '' });
});

t.test('the guide’s program runs on the package’s exports', async (t) => {
  const child = spawn(process.execPath, ['embedding.mjs'], {
    cwd: folder,
    env: { ...process.env, NODE_OPTIONS: '' },
  });
  t.match(await finish(child), { status: 0, stdout: /^\d+\n$/, stderr: /^$/ });
});

t.test('a module that is no game is refused with its cause', async (t) => {
  t.has(await loadGame(join(folder, 'saved-on-windows.mjs')), { name: 'nim' });
  const causes = {
    absent: /There is no file/,
    broken: /Cannot load .*SyntaxError/,
    empty: /default export must be an object/,
    nameless: /"name" must be/,
    seats: /"seats" must be/,
    option: /default in range/,
    lacking: /its rules lack view/,
    throwing: /first position fails with ReferenceError: rand /,
    'two-lines': /VIEW that is not one line/,
  };
  for (const [name, cause] of Object.entries(causes))
    await t.rejects(loadGame(join(folder, `${name}.mjs`)), cause, name);
  t.match(await run(['serve', '--game', 'memory', '--option', 'size=5']), {
    status: 2,
    stderr: /size takes .* 2 to 8, in steps of 2/,
  });
});

/** All bid at once, for ever, and come and go. The bid `fail` makes the rules throw. */
const AUCTION = {
  name: 'auction',
  seats: { min: 2, max: 4 },
  rules: () => ({
    start: (players) => [...Array(players).keys()],
    toMove: (seats) => seats,
    legal: () => ['low', 'high', 'fail'],
    play(seats, moves) {
      if ([...moves.values()].includes('fail')) throw new Error('a mistake');
      return { state: seats };
    },
    view: (_seats, seat) => [`for ${seat}`],
    scores: () => [0, 0, 0],
    join: (seats, seat) => ({ state: [...seats, seat] }),
    leave: (seats, seat) => ({ state: seats.filter((other) => other !== seat) }),
  }),
};

t.test('leaving discards the held moves unseen, and each seat has its own view', async (t) => {
  const [a, b, c] = await atTable(await arbiterFor(t, AUCTION), 'auction players=3', 3);
  await a.say('MOVE high');
  await c.say('LEAVE');
  t.strictSame(await b.say('MOVE low'), [
    '* LEFT 2 left',
    '* SCORES 0 0 0',
    '* VIEW for 1',
    '* TURN 0 1',
    '+Ok.',
  ]);
  t.match((await a.say('MOVE low')).join('|'), /MOVED 0 low\|\* MOVED 1 low\|.*VIEW for 0/);
});

t.test('rules that throw cost their own match only', async (t) => {
  const faults = [];
  const server = await arbiterFor(t, AUCTION, { onFault: (error) => faults.push(error.message) });
  const [a, b] = await atTable(server, 'auction');
  const [c, d, asker] = [await named(server, 'c'), await named(server, 'd'), await named(server, 'asker')];
  for (const player of [c, d]) await player.say('PLAY auction');
  await asker.say('JOIN 1');
  await a.say('MOVE fail');
  t.strictSame((await b.say('MOVE low')).slice(1), ['* REFUSED asker', '* END aborted', '+Ok.']);
  t.strictSame(faults, ['a mistake']);
  t.match(await asker.say('LIST'), ['* REFUSED asker', /^\* TABLE 2 auction playing 2 c/, '+Ok.']);
  t.strictSame(await d.say('MOVE low'), ['+Ok.']);
});

function frozen(value) {
  for (const part of Object.values(value)) if (typeof part === 'object') frozen(part);
  return Object.freeze(value);
}

t.test('every built-in game ends under random play, and never changes a state', (t) => {
  for (const game of BUILT_IN_GAMES) {
    const players = fc.integer(game.seats);
    const ends = fc.property(players, fc.nat(), (count, seed) => {
      const random = seededRandom(seed);
      const rules = game.rules(readOptions(game, game.name === 'morpion' ? ['size=6'] : []));
      let state = frozen(rules.start(count, random));
      for (let turns = 0; turns < 5000 && rules.toMove(state).length > 0; turns++) {
        const pick = (moves) => moves[random(moves.length)];
        const moves = new Map(rules.toMove(state).map((seat) => [seat, pick(rules.legal(state, seat))]));
        state = frozen(rules.play(state, moves).state);
      }
      return rules.toMove(state).length === 0 && rules.scores(state).length === count;
    });
    t.doesNotThrow(() => fc.assert(ends, { seed: 1, numRuns: 25 }), game.name);
  }
  t.end();
});
