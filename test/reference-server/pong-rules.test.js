import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import t from 'tap';
import { isPlayable } from '#protocol/pong/frames';
import { DEFAULT_RULES, isOver, newGame, SERVE_TICKS, tick } from '#reference-server/pong/engine';
import { loadOptions, parseOptions } from '#reference-server/pong/options-file';
import { say } from '#text/messages';

const STILL = [0, 0];
const SLACK = 1e-6;
const degreesOf = ({ speedX, speedY }) => (Math.atan2(speedY, Math.abs(speedX)) * 180) / Math.PI;
const warningsOf = (options) => options.warnings.map((warning) => say(warning, 'en'));
const read = (text) => parseOptions(text, 'f');

/** Any file at all: the engine must hold for whatever the reader lets through. */
const anyRules = fc
  .record(
    {
      pantalla_ancho: fc.integer({ min: 150, max: 1200 }),
      pantalla_alto: fc.integer({ min: 80, max: 700 }),
      pad_alto: fc.integer({ min: 0, max: 400 }),
      pad_ancho: fc.integer({ min: 0, max: 120 }),
      pad_vel: fc.integer({ min: 0, max: 520 }).map((tenths) => tenths / 10),
      pelota_alto: fc.integer({ min: 0, max: 120 }),
      pelota_vel: fc.integer({ min: 0, max: 520 }).map((tenths) => tenths / 10),
    },
    { requiredKeys: [] },
  )
  .map(
    (lines) =>
      read(
        Object.entries(lines)
          .map((line) => line.join(' '))
          .join('\n'),
      ).rules,
  );
const direction = fc.constantFrom(-1, 0, 1);
const anyKeys = fc.array(fc.tuple(direction, direction), { minLength: 1, maxLength: 40 });

function broken(rules, before, after) {
  const { width, height, paddleWidth, paddleHeight, ballSize, ballSpeed } = rules;
  const within = (value, least, most) => value >= least && value <= most;
  if (!within(after.ballX, 0, width - ballSize) || !within(after.ballY, 15, height - 15 - ballSize))
    return 'ball out';
  if (!after.paddleY.every((y) => within(y, 15, height - 15 - paddleHeight))) return 'paddle out';
  const gained = after.score[0] + after.score[1] - before.score[0] - before.score[1];
  if (gained !== Number(after.point)) return 'score without its flag';
  if (before.rest > 0) return after.rest === before.rest - 1 ? undefined : 'no serve';
  if (Math.abs(Math.hypot(after.speedX, after.speedY) - ballSpeed) > SLACK) return 'speed changed';
  if (Math.abs(after.speedX) < ballSpeed / 2 - SLACK) return 'stalled';
  if (!after.bounce && !after.point && Math.abs(after.ballX - before.ballX - before.speedX) > SLACK)
    return 'jumped';

  const side = before.speedX < 0 ? 0 : 1;
  const face = side === 0 ? 50 + paddleWidth : width - 50 - paddleWidth - ballSize;
  const time = (face - before.ballX) / before.speedX;
  const turned = after.speedX * before.speedX < 0;
  if (time <= 0 || time > 1 + SLACK) return turned ? 'turned in the air' : undefined;
  if (time > 1 - SLACK) return undefined;
  // A triangle wave, in place of the engine's reflections.
  const span = height - 30 - ballSize;
  const y =
    15 +
    (span / Math.PI) * Math.acos(Math.cos((Math.PI * (before.ballY - 15 + before.speedY * time)) / span));
  const overlap = Math.min(y + ballSize - after.paddleY[side], after.paddleY[side] + paddleHeight - y);
  if (Math.abs(overlap) < 0.001 || overlap > 0 === turned) return undefined;
  return turned ? 'bounced off nothing' : 'tunnelled';
}

t.test('whatever the options and keys, the ball never tunnels, leaves the court or stalls', async (t) => {
  const seen = { returns: 0, points: 0 };
  const property = fc.property(anyRules, anyKeys, fc.nat(), (rules, keys, seed) => {
    if (!isPlayable(rules)) throw new Error('a guest would refuse these settings');
    let game = newGame(rules, seed);
    for (let ticks = 0; ticks < 1500 && !isOver(game); ticks++) {
      const next = tick(rules, Object.freeze(game), keys[(ticks >> 3) % keys.length]);
      const fault = broken(rules, game, next);
      if (fault) throw new Error(`${fault} at tick ${ticks}`);
      seen.returns += Number(next.speedX * game.speedX < 0);
      seen.points += Number(next.point);
      game = next;
    }
  });
  fc.assert(property, { seed: 8888, numRuns: 300 });
  t.ok(seen.returns > 300 && seen.points > 300, `the runs had ${JSON.stringify(seen)}`);
});

t.test('bounces', async (t) => {
  const hit = (fromCentre, move = 0) => {
    const ball = { ballX: 709, ballY: 320 + fromCentre - 2.5 * move, speedX: 3.5, speedY: 0, rest: 0 };
    return tick(DEFAULT_RULES, { ...newGame(DEFAULT_RULES, 0), ...ball }, [0, move]);
  };
  const angle = (...shot) => Math.round(degreesOf(hit(...shot))) + 0;
  t.same(
    [-49, -20, 0, 20, 49].map((offset) => angle(offset)),
    [-49, -20, 0, 20, 49],
    'further out, further turned',
  );
  t.same([angle(0, 1), angle(0, -1), angle(20, 1)], [-12, 12, 8], 'spin follows the paddle');
  t.equal(angle(49.9, -1), 60, 'the angle has a cap');
  t.has(hit(50), { bounce: false, speedX: 3.5 }, 'a ball that clears the paddle goes on');
  const atWall = { ...newGame(DEFAULT_RULES, 0), ballY: 16, speedX: 2, speedY: -3, rest: 0 };
  t.has(tick(DEFAULT_RULES, atWall, STILL), { ballY: 17, speedX: 2, speedY: 3, bounce: true });
});

t.test('serving and scoring', async (t) => {
  const play = (seed) => {
    const games = [newGame(DEFAULT_RULES, seed)];
    while (!isOver(games.at(-1))) games.push(tick(DEFAULT_RULES, games.at(-1), [1, 1]));
    return games;
  };
  const games = play(1);
  t.same(games.at(-1).score, [5, 0], 'whoever loses a point receives the next serve');
  t.equal(
    games.findIndex(({ speedX }) => speedX > 0),
    SERVE_TICKS,
  );
  t.has(
    tick(DEFAULT_RULES, games.at(-1), STILL),
    { score: [5, 0], point: false, ballX: 780 },
    'play stops at 5',
  );
  t.equal(JSON.stringify(play(1)), JSON.stringify(games), 'a seed repeats a game');
  t.not(play(2)[SERVE_TICKS].speedY, games[SERVE_TICKS].speedY);
});

t.test('the options file', async (t) => {
  t.has(read(''), { rules: DEFAULT_RULES, warnings: [] });
  const typed = read(`# mine
    pelota_color #FA0BA6 # pink
    PAD_ALTO\t100
    pad_vel = 3,5
    pantalla_ancho: 1200#wide
    tecla_j1_arriba Ñ
    tecla_j2_abajo izquierda
    sonido no`);
  t.same(warningsOf(typed), []);
  t.same(typed.rules, { ...DEFAULT_RULES, paddleHeight: 100, paddleSpeed: 3.5, width: 1200 });
  t.has(typed.preferences, {
    ballColour: '#fa0ba6',
    sound: false,
    keys: [{ up: 'ñ' }, { down: 'arrowleft' }],
  });

  const wrong = read(
    'pad_altto 9\npantalla_ancho 1.200\n\npad_alto 700\npelota_vel\ntecla_j1_abajo w\nconstructor 1',
  );
  t.same(wrong.rules, DEFAULT_RULES, 'the defaults stay');
  t.match(warningsOf(wrong), [
    'f, line 1: "pad_altto" is not an option. Did you mean pad_alto?',
    'f, line 2: pantalla_ancho takes a whole number from 200 to 8000, not "1.200". It stays at 800.',
    'f, line 4: with pad_alto 700, the ball would have no room to pass a paddle. It stays at 80.',
    'f, line 5: pelota_vel takes a number',
    'f, line 6: with tecla_j1_abajo w, one key would have two jobs. It stays at s.',
    'f, line 7: "constructor" is not an option.',
  ]);
  t.same(
    warningsOf(read('pad_alto 700\npantalla_alto 900\ntecla_j1_arriba s\ntecla_j1_abajo w')),
    [],
    'order is free',
  );
  t.has(
    read('pad_alto 700\npelota_alto 10').rules,
    { paddleHeight: 80, ballSize: 10 },
    'only the culprit goes',
  );
  t.match(warningsOf(read('pad_alto 90\npad_alto 95')), ['line 1: pad_alto is set again on line 2']);
  t.equal(warningsOf(read('x\n'.repeat(500))).at(-1), 'f: and 480 more warnings.');

  const folder = t.testdir({ 'auto.conf': '\ufeffpad_alto 90\r\n' });
  t.equal((await loadOptions(undefined, folder)).rules.paddleHeight, 90);
  writeFileSync(join(folder, 'auto.config'), 'pad_alto 70');
  t.equal((await loadOptions(undefined, folder)).rules.paddleHeight, 70, 'auto.config comes first');
  await t.rejects(loadOptions(join(folder, 'other')), /There is no file/);
});
