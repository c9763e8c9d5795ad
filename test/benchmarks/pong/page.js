import { CHROMIUM, launchChromium } from '../../support/chromium.js';
import { bridgeFor } from '../../support/pong.js';

const PRESSES = 40;
const HOLD_MS = 250;

const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))];

/** Runs in the page. A picture is counted when the left paddle is painted. */
function watch() {
  window.seen = { pictures: [], lags: [] };
  let [lastY, pressedAt] = [];
  addEventListener('keydown', ({ key, timeStamp }) => {
    if (key.length === 1) pressedAt = timeStamp;
  });
  const { fillRect } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.fillRect = function (x, y, width, height) {
    if (x === 50 && width === 20 && height === 80) {
      window.seen.pictures.push(document.timeline.currentTime);
      if (pressedAt && y !== lastY) {
        window.seen.lags.push(performance.now() - pressedAt);
        pressedAt = undefined;
      }
      lastY = y;
    }
    fillRect.call(this, x, y, width, height);
  };
}

async function play(page) {
  await page.waitForSelector('#menu');
  await page.keyboard.press('Enter');
  await page.waitForSelector('#game');
  await page.waitForTimeout(1000);
  await page.evaluate(() => window.seen.pictures.splice(0));
  for (let press = 0; press < PRESSES; press++) {
    await page.keyboard.press(press % 2 ? 'w' : 's', { delay: HOLD_MS });
    await page.waitForTimeout(HOLD_MS / 2);
  }
  return page.evaluate(() => window.seen);
}

export async function benchmark() {
  if (!CHROMIUM) return { 'Chromium is on the PATH': false };
  const [bridge, browser] = [await bridgeFor(''), await launchChromium()];
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    await page.addInitScript(watch);
    await page.goto(bridge.url);
    const { pictures, lags } = await play(page);
    const gaps = pictures.slice(1).map((at, before) => at - pictures[before]);
    const rate = (1000 * gaps.length) / (pictures.at(-1) - pictures[0]);
    console.table({
      'frames a second': rate.toFixed(1),
      'gap between frames, p99 (ms)': quantile(gaps, 0.99).toFixed(1),
      'key to picture, median (ms)': quantile(lags, 0.5).toFixed(0),
    });
    return { '60 frames a second, within 2%': Math.abs(rate - 60) <= 1.2 };
  } finally {
    await browser.close();
    await bridge.close();
  }
}
