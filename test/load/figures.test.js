import t from 'tap';
import { fingerprint } from '#conformance/games/ruleta/load/solo-script';
import { nthOrder } from '#conformance/games/ruleta/load/tables/game';
import { latencyIn, Meter } from '#load/meter';
import { Schedule } from '#load/schedule';

const near = (value, expected) => Math.abs(value - expected) <= expected / 500;

t.test('a meter keeps each command apart, and all together', async (t) => {
  const meter = new Meter(2, { everyMs: 60_000 });
  for (let ms = 1; ms <= 100; ms++) meter.record('slow', ms);
  for (let count = 0; count < 100; count++) meter.record('instant', 0);
  const { commands, latency, series } = meter.stop();
  const [slow, instant, ...rest] = commands;
  t.ok(near(slow.p50Ms, 50) && near(slow.p99Ms, 99) && near(slow.maxMs, 100), 'percentiles', { slow });
  t.strictSame([slow.count, instant.count, instant.maxMs, rest], [100, 100, 0.001, []]);
  t.ok(near(latency.p99Ms, 98), 'the total is over both', { latency });
  t.match(series, [{ clients: 2, latency }], 'a short stretch still has a sample');
});

t.test('a stretch with no answers has no latency', async (t) => {
  const { latency, series } = new Meter(1, { everyMs: 60_000 }).stop();
  t.strictSame([latency, series[0].latency, series[0].movesPerSecond], [null, null, 0]);
});

t.test('latency runs from the command to the first bytes after it', async (t) => {
  const events = Object.entries({ 1: 'received', 2: 'sent', 7: 'received', 9: 'received' }).map(
    ([at, direction]) => ({ at: Number(at), direction }),
  );
  t.equal(latencyIn(events), 5);
  t.equal(latencyIn(events.slice(0, 2)), undefined);
});

t.test('at a fixed rate, a stall is charged to every move that it held up', async (t) => {
  const schedule = new Schedule(0, 10);
  const latencies = [1, 45, 1, 1, 1, 1, 1].map((serviceMs) => schedule.complete(serviceMs));
  t.strictSame(latencies, [1, 45, 36, 27, 18, 9, 1]);
  t.strictSame([schedule.backlogAt(70), schedule.backlogAt(105)], [0, 3]);
});

t.test('a fingerprint sees every byte but digits', async (t) => {
  const of = (text, length = text.length) => fingerprint(Buffer.from(text), length);
  t.equal(of('+Ok. Total: 150\n'), of('+Ok. Total: 0\n'));
  t.equal(of('--n- --\nleft over', 8), of('--n- --\n'));
  t.not(of('--n- --\n'), of('-n-- --\n'));
  t.not(of('--n- --\n'), of('--n- -r\n'));
});

t.test('counting goes through every order', async (t) => {
  for (const [seats, orders] of [
    ['ab', 2],
    ['abc', 6],
    ['abcd', 24],
  ]) {
    const seen = Array.from({ length: orders }, (_, nth) => nthOrder([...seats], nth + 5).join(''));
    t.equal(new Set(seen).size, orders);
    t.ok(seen.every((order) => [...order].sort().join('') === seats));
  }
});
