import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatLevel } from '#bots/pong/files/level-file';
import { CHROMIUM, launchChromium } from '../../support/chromium.js';
import { bridgeFor } from '../../support/pong.js';

const PRESSES = 24;
const HOLD_MS = 250;

const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))];

/** Runs in the page. A picture is counted when the left paddle is painted. */
function watch() {
  window.seen = { pictures: [], lags: [] };
  let [lastY, pressedAt] = [];
  addEventListener('keydown', ({ key, timeStamp }) => {
    if (key.length === 1) pressedAt = timeStamp;
  });
  for (const method of ['fillRect', 'drawImage']) {
    const real = CanvasRenderingContext2D.prototype[method];
    CanvasRenderingContext2D.prototype[method] = function (...args) {
      const [x, y, , height] = args.slice(-4);
      if (x === 50 && height >= 80) {
        window.seen.pictures.push(document.timeline.currentTime);
        if (pressedAt && y !== lastY) {
          window.seen.lags.push(performance.now() - pressedAt);
          pressedAt = undefined;
        }
        lastY = y;
      }
      real.apply(this, args);
    };
  }
}

/** Every cell holds the brick that takes most to draw. */
async function fullestLevel(page, folder) {
  mkdirSync(join(folder, 'pong-data/levels'), { recursive: true });
  writeFileSync(
    join(folder, 'pong-data/levels/full.txt'),
    formatLevel({ speed: 1, bricks: '3'.repeat(120) }),
  );
  for (const button of ['#menu [data-screen=editor]', '[data-screen=open]', '#open-list .choice', '#try'])
    await page.click(button);
}

async function withImages(page, folder) {
  const base64 = await page.evaluate(() => {
    const pen = Object.assign(document.createElement('canvas'), { width: 4000, height: 3000 }).getContext(
      '2d',
    );
    pen.fillStyle = 'teal';
    pen.fillRect(0, 0, 4000, 3000);
    return pen.canvas.toDataURL('image/jpeg').split(',')[1];
  });
  const file = { name: 'photo.jpg', mimeType: 'image/jpeg', buffer: Buffer.from(base64, 'base64') };
  await page.click('[data-screen=options]');
  for (const of of ['ball', 'paddle', 'court']) {
    await page.setInputFiles(`#${of}-file`, file);
    await page.waitForSelector(`#${of}-image`);
  }
  await page.click('#options [type=submit]');
  await page.waitForSelector('#menu-problem');
  await page.waitForSelector('#court-image[src]', { state: 'attached' });
  await fullestLevel(page, folder);
}

const SCENES = {
  'two players': (page) => page.click('#two'),
  'the fullest level': fullestLevel,
  'the same, with three images': withImages,
};

/** Of all the browser's processes. Unlike the frame rate, it means something on a busy machine. */
async function cpuMs(browser) {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
  return 1000 * processInfo.reduce((total, { cpuTime }) => total + cpuTime, 0);
}

async function measure(browser, start) {
  const bridge = await bridgeFor('');
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  try {
    await page.addInitScript(watch);
    await page.goto(bridge.url);
    await start(page, bridge.folder);
    await page.waitForTimeout(1000);
    await page.evaluate(() => window.seen.pictures.splice(0));
    const cpuBefore = await cpuMs(browser);
    for (let press = 0; press < PRESSES; press++) {
      await page.keyboard.press(press % 2 ? 'w' : 's', { delay: HOLD_MS });
      await page.waitForTimeout(HOLD_MS / 2);
    }
    const { pictures, lags } = await page.evaluate(() => window.seen);
    const gaps = pictures.slice(1).map((at, before) => at - pictures[before]);
    return {
      'frames a second': Number(((1000 * gaps.length) / (pictures.at(-1) - pictures[0])).toFixed(1)),
      'gap between frames, p99 (ms)': Math.round(quantile(gaps, 0.99)),
      'CPU a frame (ms)': Number((((await cpuMs(browser)) - cpuBefore) / pictures.length).toFixed(1)),
      'key to picture, median (ms)': Math.round(quantile(lags, 0.5)),
    };
  } finally {
    await page.close();
    await bridge.close();
  }
}

export async function benchmark() {
  if (!CHROMIUM) return { 'Chromium is on the PATH': false };
  const browser = await launchChromium();
  const rows = {};
  try {
    for (const [scene, start] of Object.entries(SCENES)) rows[scene] = await measure(browser, start);
  } finally {
    await browser.close();
  }
  console.table(rows);
  const rates = Object.values(rows).map((row) => row['frames a second']);
  return { '60 frames a second, within 2%': rates.every((rate) => Math.abs(rate - 60) <= 1.2) };
}
