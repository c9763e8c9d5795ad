import { once } from 'node:events';
import { request } from 'node:http';
import { createServer } from 'node:net';
import t from 'tap';
import { Playback } from '#bots/pong/page/playback';
import { CHROMIUM, launchChromium } from '../../support/chromium.js';
import { bridgeFor, mockHost, QUICK_OPTIONS, rawGuest, until } from '../../support/pong.js';

const FINAL_SCORE = /^(?:5 – [0-4]|[0-4] – 5)$/;

function isFree(port) {
  const server = createServer().listen(port, '127.0.0.1');
  return once(server, 'listening').then(
    () => once(server.close(), 'close'),
    () => false,
  );
}

t.setTimeout(600_000);

t.test('the local process answers only its page', async (t) => {
  const bridge = await bridgeFor('');
  t.teardown(() => bridge.close());
  const { origin, port } = new URL(bridge.url);
  const ask = async (path, { body, ...options } = {}) => {
    const [response] = await once(request(new URL(path, bridge.url), options).end(body), 'response');
    return response.on('error', () => {}).resume();
  };
  const statusOf = async (...question) => (await ask(...question)).statusCode;
  const post = (body, headers = { origin }, page = 1) =>
    statusOf(`commands?page=${page}`, { method: 'POST', headers, body });
  const LEAVE = '{"do":"leave"}';

  t.match(await ask(''), { statusCode: 200, headers: { 'content-security-policy': "default-src 'none'" } });
  t.equal(await statusOf('events'), 200);
  t.equal(await post(LEAVE), 204);
  t.equal(await statusOf('/'), 403, 'no secret');
  t.equal(await statusOf(`/${'0'.repeat(32)}/`), 403, 'a wrong secret');
  t.equal(await statusOf('', { headers: { host: `elsewhere.test:${port}` } }), 403, 'another name');
  t.equal(await statusOf('events', { headers: { origin: 'null' } }), 403);
  t.equal(await post(LEAVE, { origin: 'http://elsewhere.test' }), 403, 'another page');
  t.equal(await post(LEAVE, {}), 403, 'no page');
  t.equal(await statusOf('..%2Fguest.js'), 404);
  t.equal(await post(LEAVE.padEnd(5000)), 413);
  t.equal(await post('{'), 400);
  t.equal(await post('{"do":"steer","directions":[9,0]}'), 400);
  for (let more = 0; more < 4; more++) await ask('events');
  t.same(
    [await post(LEAVE), await post(LEAVE, { origin }, 2)],
    [409, 204],
    'a fifth page puts out the first',
  );
});

t.test('ticks that come unevenly are drawn evenly', async (t) => {
  const playback = new Playback();
  const places = [];
  let sent = 0;
  for (let picture = 0; picture < 300; picture++) {
    // Every seventh tick is a whole picture late.
    for (; sent <= picture - Number(picture % 7 === 6); sent++)
      playback.add({ ballX: 4 * sent, ballY: 0, paddleY: [0, 0] });
    places.push(playback.at((picture * 1000) / 60).ballX);
  }
  const steps = places.slice(100).map((x, at) => x - places[99 + at]);
  t.ok(Math.min(...steps) > 3.5 && Math.max(...steps) < 4.5);
});

t.test('in Chromium', { skip: !CHROMIUM && 'no chromium' }, async (t) => {
  const browser = await launchChromium();
  t.teardown(() => browser.close());
  const errors = [];

  async function open(t, bridge, search = '') {
    const page = await browser.newPage({ viewport: { width: 480, height: 600 } });
    t.teardown(() => page.close());
    page.setDefaultTimeout(120_000);
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (line) => line.type() === 'error' && errors.push(line.text()));
    // Notes each sound, and where the paddles were last painted.
    await page.addInitScript(() => {
      const spy = (owner, name, note) => {
        const real = owner[name];
        owner[name] = function (...args) {
          note(this, args);
          return real.apply(this, args);
        };
      };
      window.seen = { sounds: 0, paddles: [] };
      spy(OscillatorNode.prototype, 'start', () => window.seen.sounds++);
      spy(CanvasRenderingContext2D.prototype, 'fillRect', (pen, [x, y]) => {
        if (pen.fillStyle === '#00aabb') window.seen.paddles[Number(x > 50)] = y;
      });
    });
    await page.goto(bridge.url + search);
    await page.waitForSelector('section:not([hidden])');
    return page;
  }
  async function serve(t, options, others) {
    const bridge = await bridgeFor(`pad_color 00aabb\n${options}`, others);
    t.teardown(() => bridge.close());
    return bridge;
  }
  async function press(page, ...keys) {
    for (const key of keys) await page.keyboard.press(key);
  }
  /** Until the paddles are at these heights: 15 is the top. */
  async function hold(page, keys, heights) {
    for (const key of keys) await page.keyboard.down(key);
    await page.waitForFunction((wanted) => String(window.seen.paddles) === wanted, String(heights));
    for (const key of keys) await page.keyboard.up(key);
  }
  async function host(page, port) {
    await page.fill('#port', String(port));
    await press(page, 'Enter');
  }
  async function waitAsHost(page) {
    await press(page, 'ArrowDown', 'ArrowDown', 'Enter');
    await host(page, 0);
    await page.waitForSelector('#notice');
    return /127\.0\.0\.1:\d+/.exec(await page.textContent('#notice-lines'))[0];
  }
  async function result(page) {
    await page.waitForSelector('#again');
    return [await page.textContent('#notice-title'), await page.textContent('#notice-lines')];
  }

  await t.test('keys move the paddles, here and online', async (t) => {
    const slow = 'pantalla_ancho 8000\npelota_vel 1\npad_vel 30\ntecla_j1_arriba q\n<b>x</b> 1';
    const bridge = await serve(t, slow);
    const page = await open(t, bridge);
    t.match(await page.textContent('#warnings'), 'line 6: "<b>x</b>" is not an option');
    await press(page, 'Enter');
    await page.waitForSelector('#game');
    t.equal(await page.locator('section:visible').count(), 1);
    await hold(page, ['q', 'ArrowDown'], [15, 565]);
    await press(page, 'Space');
    t.ok(await page.isVisible('#paused'));
    await press(page, 'Space');
    await hold(page, ['s', 'ArrowUp'], [565, 15]);
    await press(page, 'Escape');

    const address = await waitAsHost(page);
    const guest = await open(t, await serve(t, '', { address }), '?lang=es');
    await guest.waitForSelector('#game');
    await hold(guest, ['w'], [290, 15]);
    await hold(page, ['ArrowDown'], [565, 15]);
    await guest.close();
    t.same(await result(page), ['The connection was lost', 'The guest has left.0 – 0']);

    await press(page, 'Escape', 'ArrowDown', 'ArrowDown', 'Enter');
    await host(page, (await mockHost(t, () => {})).port);
    t.match(await page.locator('#host-problem:visible').textContent(), 'is in use');
    await press(page, 'Escape');
    const port = Number((await waitAsHost(page)).split(':')[1]);
    const visitor = rawGuest({ host: '127.0.0.1', port });
    await visitor.moreStates(1);
    await page.close();
    await until(async () => visitor.socket.closed && (await isFree(port)), 'closing the page frees the port');
  });

  await t.test('a whole game in each mode', async (t) => {
    const bridge = await serve(t, QUICK_OPTIONS, { ticksPerSecond: 300 });
    const page = await open(t, bridge);
    await press(page, 'Enter');
    t.match(await result(page), [/^Player [12] wins$/, FINAL_SCORE]);
    t.ok(await page.evaluate(() => window.seen.sounds > 0), 'with sounds');

    await press(page, 'Escape', 'ArrowDown', 'Enter', 'ArrowUp', 'ArrowUp', 'Enter');
    const [title, score] = await result(page);
    t.match(score, FINAL_SCORE);
    t.equal(title, score.startsWith('5') ? 'You win' : 'You lose');
    t.equal(await page.textContent('#right-name'), 'Computer, level 1');

    await press(page, 'Escape');
    const address = await waitAsHost(page);
    const guest = await open(t, bridge, '?lang=es');
    await press(guest, 'ArrowDown', 'ArrowDown', 'ArrowDown', 'Enter', 'Enter');
    t.match(await guest.locator('#join-problem:visible').textContent(), 'Escribe la dirección');
    await guest.keyboard.type(`${address}\n`);
    const [[hostTitle, hostScore], guestResult] = [await result(page), await result(guest)];
    t.match(hostScore, FINAL_SCORE);
    t.same(guestResult, [hostTitle === 'You win' ? 'Has perdido' : 'Has ganado', hostScore]);
  });

  t.same(errors, [], 'the browser complained of nothing');
});
