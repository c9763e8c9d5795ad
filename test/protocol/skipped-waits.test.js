import { setTimeout as sleep } from 'node:timers/promises';
import t from 'tap';
import { Waits } from '#protocol/waits';

const HOUR_MS = 3_600_000;

const waitsOn = (isIdle) => new Waits(() => isIdle, { timeoutMs: 3000, latencyMs: 0 });

/** Whether a wait of an hour is still going on after some looks at the server. */
async function goesOn(waits) {
  let isOver = false;
  const cancel = waits.after(HOUR_MS, () => {
    isOver = true;
  });
  await sleep(100);
  cancel();
  return !isOver;
}

t.test('on an idle server, waits end at once, in their order, and the clock counts them', async (t) => {
  const waits = waitsOn(async () => true);
  const start = waits.now();
  const ended = [];
  const twice = waits.pause(2 * HOUR_MS).then(() => waits.pause(2 * HOUR_MS));
  await Promise.all([
    twice.then(() => ended.push(4)),
    ...[5, 1, 3].map((hours) => waits.pause(hours * HOUR_MS).then(() => ended.push(hours))),
  ]);
  t.same(ended, [1, 3, 4, 5]);
  t.ok(waits.now() - start >= 5 * HOUR_MS);
});

t.test('a wait goes on if the server means to act before its end', async (t) => {
  const waits = waitsOn(async ({ forMs }) => forMs < HOUR_MS);
  await waits.pause(HOUR_MS / 2);
  t.ok(await goesOn(waits));
});

t.test('a short wait goes on too, if the server means to act within the time-out', async (t) => {
  const waits = waitsOn(async ({ forMs }) => forMs < 2000);
  await waits.pause(50);
  t.ok(waits.now() <= performance.now(), 'no time was skipped');
});

t.test('what a client does once its wait ends calls for a new look', async (t) => {
  let isIdle = true;
  const waits = waitsOn(async () => isIdle);
  const acted = waits.pause(HOUR_MS / 2).then(() => {
    isIdle = false;
    waits.note('sent');
  });
  const longer = goesOn(waits);
  await acted;
  t.ok(await longer);
});

t.test('nothing is cut short during other work', async (t) => {
  const waits = waitsOn(async () => true);
  t.ok(await waits.during(goesOn(waits)));
  await waits.pause(HOUR_MS);
});
