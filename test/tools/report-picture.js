// Writes docs/report.png: the top of the HTML report on a test server with three seeded faults.
import { fileURLToPath } from 'node:url';
import { renderHtml } from '#reports/html';
import { starter } from '../servers/base/options.js';
import { GROUP_TURN_FAULTS } from '../servers/faults/group-turns.js';
import { LOGIN_FAULTS } from '../servers/faults/login.js';
import { SOLO_SCORE_FAULTS } from '../servers/faults/solo-scores.js';
import { launchChromium } from '../support/chromium.js';
import { conformance } from '../support/cli.js';

const SEEDED = ['group.turn/vowels-unchecked', 'login.password/ignores-case', 'solo.score/100-for-3'];
const WIDTH = 1000;

const faults = [...GROUP_TURN_FAULTS, ...LOGIN_FAULTS, ...SOLO_SCORE_FAULTS].filter(({ id }) =>
  SEEDED.includes(id),
);
const server = await starter(...faults.map(({ change }) => change))();
const { record } = await conformance(`127.0.0.1:${server.port}`, '--seed', '1').finally(() => server.close());

const browser = await launchChromium();
const page = await browser.newPage({ viewport: { width: WIDTH, height: 800 } });
await page.setContent(renderHtml(record, 'en'));
const { y, height } = await page.locator('.cause').first().boundingBox();
await page.screenshot({
  path: fileURLToPath(new URL('../../docs/report.png', import.meta.url)),
  fullPage: true,
  clip: { x: 0, y: 0, width: WIDTH, height: y + height + 10 },
});
await browser.close();
