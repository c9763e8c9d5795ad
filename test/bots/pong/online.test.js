// The host, the guest and the computer player, against each other and against bad peers.
import { once } from 'node:events';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import t from 'tap';
import { playAsGuest } from '#bots/pong/bot';
import { Computer } from '#bots/pong/computer';
import { LEVELS, SKILLS } from '#bots/pong/levels';
import { opponent } from '#bots/pong/opponent';
import { DEFAULT_SETTINGS } from '#protocol/pong/figures';
import { encodeHeartbeat, encodeInput } from '#protocol/pong/frames';
import { DEFAULT_RULES, isOver, newGame, tick } from '#reference-server/pong/engine';
import { GuestConnection } from '#reference-server/pong/guest-connection';
import { startHost } from '#reference-server/pong/host';
import { parseOptions } from '#reference-server/pong/options-file';
import { unacknowledgedBytes } from '#reference-server/pong/unacknowledged';
import { settingsFrame, stateFrame } from '#reference-server/pong/wire';
import { say } from '#text/messages';
import { finish, run, start } from '../../support/cli.js';
import { mockHost, QUICK_OPTIONS, rawGuest, until } from '../../support/pong.js';
import { isReachable, isReturned, playShot, rounded, shotsAt } from '../../support/pong-shots.js';

const SETTINGS = settingsFrame(DEFAULT_SETTINGS);
const stateWith = (changes) => stateFrame({ ...newGame(DEFAULT_RULES, 0), ...changes }, 0);
const inputs = (...directions) => Buffer.concat(directions.map((direction) => encodeInput(direction, 0)));

/** Its ball is too slow for a game to end by itself. */
async function slowHost(t) {
  const ends = [];
  const seat = () => ({ see: () => 0, onEnd: (game) => ends.push(game) });
  const host = await startHost({
    port: 0,
    rules: { ...DEFAULT_RULES, ballSpeed: 0.1, paddleSpeed: 2 },
    seat,
  });
  t.teardown(() => host.close());
  return { ...host, ends };
}

t.setTimeout(600_000);

t.test('the computer player', async (t) => {
  const shots = shotsAt(DEFAULT_RULES, 400, 3).filter((shot) => isReachable(DEFAULT_RULES, shot));
  const returns = LEVELS.map(
    (level) => shots.filter((shot) => isReturned(DEFAULT_RULES, shot, SKILLS[level], rounded)).length,
  );
  t.ok(shots.length > 390);
  t.equal(returns.at(-1), shots.length, 'the top level returns every reachable ball');
  t.ok(
    returns.slice(1).every((count, at) => count > returns[at]),
    `less delay, more returns: ${returns}`,
  );

  const swings = (skill) =>
    shots.slice(0, 50).filter((shot) => {
      const computer = new Computer(DEFAULT_RULES, 1, skill);
      let last;
      playShot(DEFAULT_RULES, shot, (game) => (last = computer.see(game)));
      return last !== 0;
    }).length;
  t.ok(
    swings(SKILLS[5]) > 40 && swings({ delay: 0, spin: false }) < 5,
    'only the top level is moving as it hits',
  );

  const idle = new Computer(DEFAULT_RULES, 0, SKILLS[3]);
  let game = { ...newGame(DEFAULT_RULES, 0), paddleY: [15, 15] };
  for (let ticks = 0; ticks < 130; ticks++) game = tick(DEFAULT_RULES, game, [idle.see(game), 0]);
  t.ok(Math.abs(game.paddleY[0] - 290) <= 5, 'it returns to the centre');

  for (const level of [1, 2, 3]) {
    const computer = new Computer(DEFAULT_RULES, 1, SKILLS[level]);
    const games = [newGame(DEFAULT_RULES, level)];
    while (!isOver(games.at(-1)) && games.length < 50_000) {
      const [now, late] = [games.at(-1), games.at(-15) ?? games[0]];
      const gap = now.paddleY[0] + 30 - late.ballY;
      games.push(tick(DEFAULT_RULES, now, [Math.abs(gap) < 10 ? 0 : Math.sign(gap), computer.see(now)]));
    }
    t.equal(
      games.at(-1).score[0],
      5,
      `level ${level} loses to someone who only follows the ball, 250 ms late`,
    );
  }
});

t.test('a guest that has sent a heartbeat may be silent for 1.5 s, and no longer', async (t) => {
  let now = 0;
  t.capture(performance, 'now', () => now);
  const socket = new PassThrough();
  const bridge = new GuestConnection(socket, 60, () => {});
  socket.emit('data', encodeHeartbeat(0));
  const isDroppedAt = (ms) => {
    now = ms;
    for (let ticks = 0; ticks < 20; ticks++) bridge.steer();
    return socket.destroyed;
  };
  t.same([isDroppedAt(1499), isDroppedAt(1500)], [false, true]);
});

t.test('peers', async (t) => {
  t.jobs = 20;

  t.test('the newest input wins, and silence stops the paddle', async (t) => {
    const guest = rawGuest(await slowHost(t));
    const settlesAt = async (y) => {
      await until(() => guest.states.at(-1).guestY === y, `the paddle at ${y}`);
      t.equal((await guest.moreStates(10)).guestY, y);
    };
    await guest.moreStates(1);
    t.same(guest.settings, DEFAULT_SETTINGS);
    guest.socket.write(inputs(...Array(200).fill(-1), 1));
    await settlesAt(282);
    t.ok(
      guest.states.every(({ guestY }) => guestY <= 290),
      'the older inputs did nothing',
    );
    for (const byte of inputs(-100)) {
      guest.socket.write(Buffer.of(byte));
      await guest.moreStates(1);
    }
    await settlesAt(290);
  });

  t.test('a stranger is refused, and the next guest gets a new game', async (t) => {
    const host = await slowHost(t);
    const guest = rawGuest(host);
    await guest.moreStates(1);
    const stranger = rawGuest(host);
    stranger.socket.write(inputs(1, 1));
    await until(() => stranger.socket.closed);
    t.equal(stranger.socket.bytesRead, 0);
    t.equal((await guest.moreStates(5)).guestY, 290);
    guest.socket.write(Buffer.of(1, 0, 0), () => guest.socket.resetAndDestroy());
    await until(() => host.ends.length === 1);
    t.has(await rawGuest(host).moreStates(1), { hostScore: 0, guestScore: 0, guestY: 290 });
  });

  t.test('silence is loss only after a heartbeat', async (t) => {
    const [quiet, promising] = [rawGuest(await slowHost(t)), rawGuest(await slowHost(t))];
    promising.socket.write(encodeHeartbeat(0));
    await until(() => promising.socket.closed);
    await quiet.moreStates(30);
    t.notOk(quiet.socket.closed);
  });

  t.test('junk from a guest that never reads does no harm', async (t) => {
    const host = await slowHost(t);
    const { socket } = rawGuest(host);
    await new Promise((resolve) =>
      socket.pause().end(Buffer.alloc(4_000_001, 'junk\xff\x80', 'latin1'), resolve),
    );
    await until(() => host.ends.length === 1);
    socket.destroy();
    t.has(await rawGuest(host).moreStates(3), { guestY: 290 });
  });

  t.test(
    'the system tells what a peer has not acknowledged',
    { skip: process.platform !== 'linux' },
    async (t) => {
      let sender;
      const { socket } = rawGuest(await mockHost(t, (accepted) => (sender = accepted)));
      t.teardown(() => socket.destroy());
      socket.pause();
      await until(() => sender);
      t.equal(await unacknowledgedBytes(sender), 0);
      sender.write(Buffer.alloc(16_000_000));
      await until(async () => (await unacknowledgedBytes(sender)) > 1440);
    },
  );

  const endless = (socket) => {
    let ballX = 0;
    const timer = setInterval(() => socket.write(stateWith({ ballX: 300 + (ballX++ % 9) })), 10);
    socket.on('close', () => clearInterval(timer)).write(SETTINGS);
  };
  const sends =
    (...frames) =>
    (socket) =>
      socket.write(Buffer.concat(frames));
  const BAD_HOSTS = {
    busy: [(socket) => socket.end(), 'refused', /someone else/],
    mute: [() => {}, 'refused', /sent no settings/, { timeoutMs: 1000 }],
    'of another game': [sends(Buffer.from('+Ok. Usuario conectado\n')), 'refused', /make no court/],
    'with a huge paddle': [
      sends(settingsFrame({ ...DEFAULT_SETTINGS, paddleHeight: 660 })),
      'refused',
      /no court/,
    ],
    'that goes quiet': [sends(SETTINGS, stateWith({})), 'broken', /either end/],
    'that leaves in mid-frame': [
      (socket) => socket.end(Buffer.concat([SETTINGS, Buffer.of(1)])),
      'broken',
      /connection closed/,
    ],
    'with a wild ball': [sends(SETTINGS, stateWith({ ballY: -30_000 })), 'broken', /no game can have/],
    'with a wild score': [sends(SETTINGS, stateWith({ score: [200, 0] })), 'broken', /no game can have/],
    'that floods': [sends(SETTINGS, Buffer.alloc(1_600_000, stateWith({}))), 'broken', /far more states/],
    'that never scores': [
      endless,
      'broken',
      /Nobody has scored/,
      { patience: { restMs: 60_000, pointMs: 200 } },
    ],
  };
  for (const [name, [behave, how, cause, plan]] of Object.entries(BAD_HOSTS)) {
    t.test(`a host ${name}`, async (t) => {
      const [game, ...others] = await playAsGuest(await mockHost(t, behave), { games: 3, level: 5, ...plan });
      t.same([game.how, others], [how, []]);
      t.match(say(game.cause, 'en'), cause);
    });
  }

  t.test('two players that never miss still finish, game after game', async (t) => {
    const rules = parseOptions('pantalla_ancho 300\npantalla_alto 200\npelota_vel 15\npad_vel 15').rules;
    const host = await startHost({
      port: 0,
      rules,
      seed: 1,
      ticksPerSecond: 600,
      seat: () => opponent.seat(rules, 5),
    });
    t.teardown(() => host.close());
    const patience = { rallyTicks: 100, restMs: 60_000, pointMs: 60_000 };
    const games = await playAsGuest(host, { games: 2, level: 5, patience });
    t.same(
      games.map(({ how }) => how),
      ['finished', 'finished'],
    );
    t.ok(games[0].returns > 0 && games[0].points.some(({ conceded }) => conceded));
  });
});

t.test('the commands', async (t) => {
  const config = join(t.testdir({ quick: `${QUICK_OPTIONS}pad_altto 1\n` }), 'quick');
  const server = start(['serve', '--game', 'pong', '--port', '0', '--level', '1', '--config', config]);
  t.teardown(() => server.kill());
  const alone = run(['bots', '--game', 'pong', '--config', config, '--games', '2', '--json', '-']);
  const [, port] = /127\.0\.0\.1:(\d+)/.exec((await once(server.stdout, 'data'))[0]);
  const guest = rawGuest({ host: '127.0.0.1', port });
  await guest.moreStates(1);
  t.has(guest.settings, { width: 400, paddleHeight: 20 });
  server.kill('SIGINT');
  t.match(await finish(server), { status: 0, stderr: 'line 5: "pad_altto"', stdout: 'Stopped.' });

  const { status, stdout, stderr } = await alone;
  t.equal(status, 0);
  t.match(stderr, 'Games finished: 2 of 2.');
  t.has(JSON.parse(stdout), {
    game: 'pong',
    standings: { finished: 2 },
    games: [{ settings: { width: 400 } }],
  });
});
