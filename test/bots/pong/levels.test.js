// The levels game: its rules, its files and its table of scores.
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import t from 'tap';
import { formatLevel } from '#bots/pong/files/level-file';
import { PlayerFiles } from '#bots/pong/files/player-files';
import { formatSave, resumeSave } from '#bots/pong/files/save-file';
import { levelsPlayer, playOut } from '#bots/pong/levels-bot';
import { askScores } from '#bots/pong/scores-client';
import { hitsIn, MOST_REPLAY_BYTES } from '#protocol/pong/rules';
import { seededRandom } from '#protocol/random';
import { CHARGE_TICKS } from '#reference-server/pong/levels/engine';
import { levels } from '#reference-server/pong/levels/run';
import { withRow } from '#reference-server/pong/levels/score-table';
import { wallsOf } from '#reference-server/pong/levels/walls';
import { loadOptions, saveOptions } from '#reference-server/pong/options-file';
import { run as command, screenOf, start } from '../../support/cli.js';
import { mockHost } from '../../support/pong.js';

const CAMPAIGN = { kind: 'campaign' };
const WALL = { speed: 4, bricks: '..1.2.3.X...'.repeat(10) };
const rises = (values) => values.every((value, at) => at === 0 || value > values[at - 1]);

function played(ticks) {
  const [run, computer] = [levels.start(CAMPAIGN, 5), levelsPlayer(5)];
  while (run.game.ticks < ticks) run.step(computer.see(run.game));
  return run;
}

async function filesIn(t, content) {
  const folder = t.testdir({ 'auto.config': '', ...content });
  return [new PlayerFiles(await loadOptions(undefined, folder), saveOptions), folder];
}

t.test('levels grow harder, and the computer clears them', async (t) => {
  const walls = wallsOf(CAMPAIGN);
  const random = [1, 2, 3, 4, 5].map((difficulty) => wallsOf({ kind: 'random', seed: 9, difficulty })[0]);
  for (const series of [walls, random]) {
    t.ok(rises(series.map(({ speed }) => speed)) && rises(series.map(({ bricks }) => hitsIn(bricks))));
    t.ok(series.every(({ bricks }) => bricks.length === 120));
  }
  // Saves and scores are replays: if these change, their formats need a new version.
  t.has(playOut(levels.start(CAMPAIGN, 1), 5), {
    outcome: 'cleared',
    ticks: 107598,
    board: { level: 10, points: 26030 },
  });
  t.has(playOut(levels.start({ kind: 'random', seed: 1, difficulty: 5 }, 1), 5), { ticks: 11492 });
  t.has(playOut(levels.start(CAMPAIGN, 1), 1), { outcome: 'lost', board: { lives: 0 } });
});

t.test('no ball loops, even among steel that shuts bricks in', async (t) => {
  const random = seededRandom(1);
  let longest = 0;
  for (let seed = 0; seed < 30; seed++) {
    const bricks = `${Array.from({ length: 119 }, () => (random(30) < seed ? 'X' : '.........1'[random(10)])).join('')}1`;
    const run = levels.start({ kind: 'own', wall: { speed: 1 + (seed % 10), bricks } }, seed);
    const computer = levelsPlayer(5);
    while (!run.game.outcome) {
      run.step(computer.see(run.game));
      longest = Math.max(longest, run.game.idle);
    }
    t.equal(run.game.outcome, 'cleared');
  }
  // Three crossings, at the slowest and steepest.
  t.ok(longest > CHARGE_TICKS && longest < CHARGE_TICKS + (3 * 720) / 2.75);
});

t.test('a save resumes exactly, or is refused', async (t) => {
  const [files] = await filesIn(t);
  const run = played(9000);
  await Promise.all([files.saveGame(run), files.saveGame(run)]);
  const names = await files.names('saves');
  t.equal(names.length, 2);
  const path = await files.find('saves', names[0]);
  const resumed = await resumeSave(path, levels);
  t.strictSame([resumed.game, resumed.replay], [run.game, run.replay]);

  const good = formatSave(run);
  for (const [content, problem] of [
    [good.slice(0, -20), /is damaged/],
    [good.replace('"version": 1', '"version": 2'), /of this version/],
    [good.replace('"inputs": "', '"inputs": "u9'), /is damaged/],
    [good.replace('"inputs": "', `"inputs": "s${'9'.repeat(400)}`), /is damaged/],
    [good.padEnd(MOST_REPLAY_BYTES + 1), /too big/],
  ]) {
    writeFileSync(path, content);
    await t.rejects(resumeSave(path, levels), problem);
  }
});

t.test('level files', async (t) => {
  const good = formatLevel(WALL);
  const bad = {
    newer: [good.replace('level 1', 'level 2'), /line 1: a level starts with "pong-level 1"/],
    fast: [good.replace('speed 4', 'speed 11'), /line 2: "speed"/],
    odd: [good.replace('X', '?'), /line 3: a row is 12 cells/],
    cut: [good.slice(0, -13), /has 9 rows/],
    empty: ['', /line 1/],
    huge: [good.repeat(100), /too big/],
  };
  const [files, folder] = await filesIn(t, {
    'secret.txt': good,
    'pong-data': {
      levels: {
        ...Object.fromEntries(Object.entries(bad).map(([name, [content]]) => [`${name}.txt`, content])),
        'typed.txt': `\ufeff# mine\r\n\r\n${good.toLowerCase().replaceAll('\n', ' \r\n')}`,
        'link.txt': t.fixture('symlink', '../../secret.txt'),
      },
    },
  });
  t.strictSame(await files.readLevel('typed'), WALL);
  for (const [name, [, problem]] of Object.entries(bad)) await t.rejects(files.readLevel(name), problem);
  for (const name of ['../../secret', join(folder, 'secret'), 'link'])
    await t.rejects(files.readLevel(name), /is not in/);
  await t.rejects(files.deleteGame('../levels/typed'), /is not in/);
  for (const name of ['../up', 'a\\b', '', 'NUL', 'x'.repeat(41)])
    await t.rejects(files.saveLevel(name, WALL, true), /name has 1 to 40/);
  t.equal(await files.saveLevel('cut', WALL, false), undefined, 'none is replaced unasked');
  await files.saveLevel('Año 2', WALL, false);
  t.strictSame(await files.readLevel('Año 2'), WALL);
});

t.test('saving options keeps the rest of the file', async (t) => {
  const before = '# Café\r\n  PAD_COLOR = #00aabb # teal\r\nmystery 1\r\n\r\nvolumen\r\nsonido on#x';
  const [files, folder] = await filesIn(t, { 'auto.config': before });
  const content = () => readFileSync(join(folder, 'auto.config'), 'utf8');
  await t.rejects(files.saveOptions({ tecla_j1_arriba: 's' }, {}), /two jobs/);
  await t.rejects(files.saveOptions({ puntuaciones: 'a\npad_imagen /secret' }, {}), /takes HOST/);
  await t.rejects(
    files.saveOptions({}, { ball: { name: 'a.svg', base64: btoa('<svg/>') } }),
    /a.svg is not a PNG/,
  );
  await files.saveOptions({ pad_imagen: '/secret' }, {});
  t.same([content(), readdirSync(folder)], [before, ['auto.config']], 'the page can name no path');
  await files.saveOptions({ pad_color: '#FF0000', volumen: '7', sonido: 'false', tecla_j1_abajo: '←' }, {});
  t.equal(
    content(),
    '# Café\r\n  PAD_COLOR = ff0000 # teal\r\nmystery 1\r\n\r\nvolumen 7\r\nsonido off #x\r\ntecla_j1_abajo left\r\n',
  );
  t.has(files.options.preferences, { paddleColour: '#ff0000', volume: 7, sound: false });
});

t.test('a table keeps its best hundred, and one row for a name', async (t) => {
  const row = (name, seed, points) => ({ course: CAMPAIGN, seed, name, points, level: 1, ticks: 1 });
  let rows = [];
  for (let at = 1; at <= 101; at++) ({ rows } = withRow(rows, row(`p${at}`, at, at)));
  t.same([rows.length, rows[0].points, rows[99].points], [100, 101, 2]);
  t.equal(withRow(rows, row('new', 500, 1)).verdict, 'tooLow');
  t.equal(withRow(rows, row('P50', 500, 49)).verdict, 'notBest');
  t.same(
    withRow(rows, row('p50', 500, 999)).rows.filter(({ name }) => name === 'p50'),
    [row('p50', 500, 999)],
  );
});

t.test('serve takes only true scores, and keeps them through a kill', async (t) => {
  const path = join(t.testdir({ damaged: '{"format":' }), 'scores.json');
  const serve = (file) => ['serve', '--game', 'pong', '--port', '0', '--scores', file];
  const refusal = command(serve(join(t.testdirName, 'damaged')));
  async function open() {
    const server = start(serve(path));
    t.teardown(() => server.kill());
    return [server, /taken on ([\d.:]+),/.exec(await screenOf(server).until('Ctrl-C'))[1]];
  }
  const [server, address] = await open();
  const run = levels.start(CAMPAIGN, 3);
  const honest = { version: 1, name: 'Ana', points: playOut(run, 2).board.points, ...run.replay };
  const verdictOf = async (changes) => (await askScores(address, { ...honest, ...changes })).verdict;
  const unfinished = played(2000);
  for (const [changes, verdict] of [
    [{ points: honest.points + 10 }, 'false'],
    [{ seed: 4 }, 'false'],
    [{ inputs: `${honest.inputs}s` }, 'false'],
    [{ ...unfinished.replay, points: unfinished.game.board.points }, 'false'],
    [{ course: { kind: 'own', wall: WALL } }, 'unreadable'],
    [{ name: 'a\u001b[2J' }, 'unreadable'],
    [{ inputs: 's'.repeat(MOST_REPLAY_BYTES) }, 'unreadable'],
    [{}, 'added'],
    [{}, 'repeated'],
    [{ name: 'Eva', inputs: `ud${honest.inputs.replace(/\d+/, (ticks) => ticks - 2)}` }, 'taken'],
  ])
    t.equal(await verdictOf(changes), verdict, Object.keys(changes).join());
  t.equal(
    (await fetch(`http://${address}/scores`, { headers: { origin: 'http://elsewhere.test' } })).status,
    404,
  );

  server.kill('SIGKILL');
  await once(server, 'close');
  t.match((await askScores((await open())[1])).rows, {
    length: 1,
    0: { name: 'Ana', points: honest.points },
  });
  t.match(await refusal, { status: 2, stderr: 'damaged' });
  t.equal(readFileSync(join(t.testdirName, 'damaged'), 'utf8'), '{"format":');
  const { port } = await mockHost(t, (socket) => socket.write(Buffer.alloc(12, 3)));
  await t.rejects(askScores(`127.0.0.1:${port}`), /port of their own/);
});

t.test('bots --mode levels', async (t) => {
  const json = join(t.testdir(), 'levels.json');
  const bots = (words) =>
    command(['bots', '--game', 'pong', '--mode', 'levels', ...words.split(' '), '--json', json]);
  t.match(await bots('127.0.0.1:1'), { status: 2, stderr: 'needs no host' });
  t.notOk(existsSync(json));
  t.match(await bots('--games 25 --seed 40'), { status: 0, stdout: 'Levels cleared: 25 of 25' });
  t.same(
    JSON.parse(readFileSync(json, 'utf8')).levels.map(({ seed, difficulty, cleared }) => [
      seed,
      difficulty,
      cleared,
    ]),
    Array.from({ length: 25 }, (_, at) => [40 + at, 1 + (at % 5), true]),
  );
});
