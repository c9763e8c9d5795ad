import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { request } from 'node:http';
import { createServer } from 'node:net';
import { join } from 'node:path';
import t from 'tap';
import { formatSave } from '#bots/pong/files/save-file';
import { levelsPlayer } from '#bots/pong/levels-bot';
import { Playback } from '#bots/pong/page/playback';
import { levels } from '#reference-server/pong/levels/run';
import { startScoreServer } from '#reference-server/pong/levels/score-server';
import { saveFile } from '#settings/own-files';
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
  const question = (body, headers = { origin }) =>
    statusOf('questions?page=1', { method: 'POST', headers, body });
  t.equal(await question('{"ask":"saves"}'), 200);
  t.equal(await question('{"ask":"saves"}', { origin: 'http://elsewhere.test' }), 403, 'nor its files');
  t.equal(await question('{"ask":"image","of":"../auto.config"}'), 400);
  for (let more = 0; more < 4; more++) await ask('events');
  t.same([await post(LEAVE), await post(LEAVE, { origin }, 5)], [204, 409], 'a fifth page is refused');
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
      window.seen = { sounds: 0, paddles: [], pictures: new Set() };
      spy(CanvasRenderingContext2D.prototype, 'drawImage', (_, [{ width, height }]) =>
        window.seen.pictures.add(`${width}x${height}`),
      );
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
  const said = (page) => page.locator('.problem:visible').textContent();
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
    t.match(await result(page), ['The connection was lost', /at either end\.0 – 0$/]);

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

    await guest.click('#again');
    await guest.waitForSelector('text=Esperando a que el anfitrión');
    await page.click('#again');
    await guest.waitForSelector('#again');
    t.match(await guest.textContent('#notice-lines'), FINAL_SCORE, 'a rematch, guest first, on port 0');
    await guest.click('#readdress');
    t.equal(await guest.inputValue('#address:focus'), address);
    await guest.keyboard.type(':x\n');
    t.match(await said(guest), '192.0.2.7:8888');
  });

  await t.test('options and images', async (t) => {
    const bridge = await serve(t, '# mine\nvolumen 50 # quiet\npad_imagen auto.config\n');
    const page = await open(t, bridge);
    t.match(await page.locator('#warnings:visible').textContent(), 'auto.config is not a PNG');
    await page.dblclick('[data-screen=computer]');
    t.ok(await page.isVisible('#computer'), 'a double click is one action');
    await press(page, 'Escape', 'm');
    t.equal(await page.getAttribute('#sound', 'aria-checked'), 'false');

    await page.click('[data-screen=options]');
    const drawn = (width, height) =>
      page
        .evaluate(
          (size) => {
            const canvas = Object.assign(document.createElement('canvas'), size);
            canvas.getContext('2d').fillText('Pong', 0, 9);
            return canvas.toDataURL().split(',')[1];
          },
          { width, height },
        )
        .then((base64) => Buffer.from(base64, 'base64'));
    const png = await drawn(40, 30);
    const choose = (name, buffer) =>
      page.setInputFiles('#ball-file', { name, mimeType: 'image/png', buffer });
    for (const [name, buffer, problem] of [
      ['cut.png', png.subarray(0, png.length / 2), 'is damaged'],
      ['wide.png', await drawn(6001, 1), 'is too big'],
    ]) {
      await choose(name, buffer);
      await page.waitForSelector(`text=${name} ${problem}`);
    }
    await choose('ball.png', png);
    await page.waitForSelector('#ball-image');
    await page.click('#paddle-remove');
    await page.click('[name=tecla_j1_arriba]');
    await press(page, 'ArrowUp');
    await page.fill('[name=volumen]', '20');
    await page.click('#options [type=submit]');
    await page.waitForSelector('#menu-problem');
    t.match(await page.textContent('#two'), '↑ S against W ↓');
    t.match(
      readFileSync(join(bridge.folder, 'auto.config'), 'utf8'),
      /^pad_color 00aabb\n# mine\nvolumen 20 # quiet\npad_imagen no\ntecla_j1_arriba up\ntecla_j2_arriba w\npelota_imagen pong-data\S+png\n$/,
    );
    await page.click('#campaign');
    await page.waitForFunction(() => window.seen.pictures.has('40x30'));
  });

  await t.test('the editor, a saved game and its score', async (t) => {
    const bridge = await serve(t, '', { ticksPerSecond: 1000 });
    const table = await startScoreServer({ host: '127.0.0.1', port: 0, path: join(bridge.folder, 'scores') });
    t.teardown(() => table.close());
    const page = await open(t, bridge, '?lang=es');
    await page.setViewportSize({ width: 640, height: 320 });
    const drawing = () =>
      page.$$eval('[data-cell]', (cells) => cells.map((cell) => cell.dataset.brick).join(''));
    const fits = () =>
      page.$eval(
        'main',
        (main) => main.scrollHeight <= main.clientHeight && main.scrollWidth <= main.clientWidth,
      );
    t.ok(await fits(), 'the menu fits a short window');

    await page.click('#menu [data-screen=editor]');
    await page.click('#try');
    t.match(await said(page), 'al menos un ladrillo');
    await page.dragAndDrop('[data-cell="0"]', '[data-cell="108"]');
    const column = `1${'.'.repeat(11)}`.repeat(10);
    t.equal(await drawing(), column);
    await press(page, 'Control+z');
    t.equal(await drawing(), '.'.repeat(120), 'a stroke is undone at once');
    await page.click('#redo');
    await page.fill('#level-name', 'Muro');
    await press(page, 'Enter');
    t.match(await said(page), 'Muro.txt');
    t.ok(await fits(), 'so does the editor');
    await page.click('#clear');
    await page.click('[data-screen=open]');
    await page.click('#open-list .choice');
    await page.waitForSelector('#editor');
    t.equal(await drawing(), column);
    await page.click('#try');
    await page.waitForSelector('#game');
    await press(page, 'Escape', 'Escape');

    const run = levels.start({ kind: 'random', seed: 7, difficulty: 5 }, 7);
    const computer = levelsPlayer(5);
    while (run.game.ticks < 1000) run.step(computer.see(run.game));
    await saveFile(join(bridge.folder, 'pong-data/saves/a.json'), formatSave(run));
    await page.click('[data-screen=saves]');
    await page.click('.save .choice');
    await page.click('#save');
    t.match(await said(page), 'Guardada');
    t.ok(await fits(), 'and the game');
    const folder = join(bridge.folder, 'pong-data/saves');
    t.same(
      readdirSync(folder).map((name) => readFileSync(join(folder, name), 'utf8')),
      [formatSave(run), formatSave(run)],
    );
    await page.click('#resume');
    while (!run.game.outcome) run.step(0);
    t.match(
      await result(page),
      ['Fin de la partida', `${run.game.board.points} puntos`],
      'it goes on as it would have',
    );

    await page.click('#send');
    await page.fill('#server', `127.0.0.1:${table.port}`);
    await page.fill('#player', '<b>Ana</b>');
    await press(page, 'Enter');
    t.match(await page.locator('.own').textContent(), `1<b>Ana</b>${run.game.board.points}#7`);
  });

  t.same(errors, [], 'the browser complained of nothing');
});
