import { setImmediate as tick } from 'node:timers/promises';
import t from 'tap';
import { admitMany, admitWithin } from '#load/admission';
import { drive } from '#load/driver';
import { Meter } from '#load/meter';

const AN_HOUR = 3_600_000;

/** `after` is given the number of each move once it is made. */
function botOf(after = () => {}) {
  return {
    moves: 0,
    async move(run) {
      await tick();
      run.timeMove('MOVE', 0);
      return after(++this.moves, run);
    },
  };
}

t.test('a fault takes one bot out, and the others play on', async (t) => {
  const bots = [botOf((moves) => (moves === 50 ? 'late' : undefined)), botOf(() => 'early')];
  t.strictSame(await drive(bots, new Meter(2), { durationMs: AN_HOUR }), ['early', 'late']);
  t.match(bots, [{ moves: 50 }, { moves: 1 }]);
});

t.test('flat out, each bot moves at least once', async (t) => {
  const bots = [botOf(), botOf()];
  await drive(bots, new Meter(2), { durationMs: 0 });
  t.match(bots, [{ moves: 1 }, { moves: 1 }]);
});

t.test('an error, Ctrl-C or a bot ends the run, even for one that waits for its time', async (t) => {
  const interrupt = new AbortController();
  const run = async (after, signal) => {
    const waiting = botOf();
    await drive([botOf(after), waiting], new Meter(2), { durationMs: AN_HOUR, rate: 0.001, signal });
    return waiting.moves;
  };
  await t.rejects(
    run(() => Promise.reject(new Error('broken'))),
    /broken/,
  );
  t.equal(await run(() => interrupt.abort(), interrupt.signal), 0);
  t.equal(await run((_, { stop }) => stop()), 0);
});

t.test('at a fixed rate, each move that is due is made or missed', async (t) => {
  const [bots, meter] = [[botOf(), botOf()], new Meter(2)];
  await drive(bots, meter, { durationMs: 500, rate: 100 });
  const moves = bots[0].moves + bots[1].moves;
  t.ok(moves <= 51 && moves + meter.counts.missed >= 48, 'of 50', { moves, ...meter.counts });
});

t.test('admission stops at the first rejection, unless a place is freed in time', async (t) => {
  let tries = 0;
  t.equal(await admitMany(10, async () => (++tries > 3 ? `full at ${tries}` : undefined), 1), 'full at 4');
  t.equal(tries, 4);
  t.equal(await admitWithin(AN_HOUR, async () => (++tries < 7 ? 'full' : undefined)), undefined);
  t.equal(await admitWithin(0, async () => 'full'), 'full');
});

t.test('a meter times endless kinds of command in bounded memory', async (t) => {
  const meter = new Meter(1);
  for (let guess = 0; guess < 1000; guess++) meter.record(`${guess}`, 1);
  const { commands } = meter.stop();
  t.match([commands.length, commands.at(-1)], [25, { command: '…', count: 976 }]);
});
