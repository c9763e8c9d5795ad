import { once } from 'node:events';
import t from 'tap';
import { Schedule } from '#load/schedule';
import { RECORD_SCHEMA } from '#reports/record-schema';
import { renderLoad } from '#reports/terminal/load';
import { listen } from '../servers/base/listen.js';
import { starter } from '../servers/base/options.js';
import { finish, run, start } from '../support/cli.js';
import { told, withVerdict } from '../support/judge.js';
import { load, loadApart, underLoad } from '../support/load.js';

const SUSTAINED = ['--only', 'capacity.fifty/sustained'];

t.test('the reference server holds up, and the record has its figures', async (t) => {
  const { status, stderr, stdout, record } = await load('--duration', '1');
  const { series, commands, stretches, ceiling, turnLock } = record.load;
  t.equal(status, 0);
  t.strictSame(withVerdict(record, 'fail', 'blocked', 'inconclusive', 'error', 'skipped').map(told), []);
  t.strictSame(ceiling, { served: 50, reached: true });
  t.ok(turnLock.tables === 16 && turnLock.rounds >= 16, 'contended rounds', turnLock);
  t.strictSame(stretches.map(({ scenario }) => scenario).sort(), ['deaf', 'half', 'idle', 'play', 'tables']);
  t.ok(stretches.every(({ moves, resets }) => moves > 0 && resets === 0));
  t.ok(series.length >= 5 && series.every(({ at }, index) => at >= (series[index - 1]?.at ?? 0)));
  t.match(
    commands.find(({ command }) => command === 'PASSWORD'),
    { login: true },
  );
  t.ok(RECORD_SCHEMA.safeParse(record).success, 'report can read it');
  t.ok(stdout.length < 200_000, 'it stays small');
  t.match(stderr, /Contended rounds checked: \d+.*The server held up under load/s);
});

t.test('a violation is shown in three columns, as text', async (t) => {
  const only = ['--only', 'concurrency.turn-lock/many-tables', '--bots', '9', '--duration', '120'];
  const { status, record } = await loadApart('concurrency.turn-lock/open-during-a-move', ...only);
  t.equal(status, 1);
  const { players, rows } = record.load.proof;
  rows[0].cells[0].received.push('\x1b[2Jgone');
  for (const language of ['en', 'es']) {
    const page = renderLoad(record, { language, colour: false, width: 80, verbose: false });
    t.match(page, new RegExp(`│ ${players.join(' +│ ')} +│`));
    t.match(page, /│ \d> CONSONANTE \w +│ \d> CONSONANTE \w +│ \d> CONSONANTE \w +│|\d> SALIR/);
    t.ok(page.includes('\\x1B[2Jgone') && !page.includes('\x1b'), 'a server cannot drive the terminal');
    t.strictSame(
      page.split('\n').filter((line) => line.length > 80 && !line.includes('--only')),
      [],
    );
  }
});

t.test('at a fixed rate, a slow server is charged for the queue that it causes', async (t) => {
  const server = await starter({ replyDelay: 40 })();
  t.teardown(() => server.close());
  const plan = ['--bots', '2', '--rate', '200', '--duration', '4'];
  const { record, stderr } = await load(`127.0.0.1:${server.port}`, ...SUSTAINED, ...plan);
  const [{ moves, missed }] = record.load.stretches;
  t.ok(missed > 0 && Math.abs(moves + missed - 200) <= 4, 'each move that was due is sent or missed', {
    moves,
    missed,
  });
  t.match(stderr, /That rate was not kept up/);
});

t.test('at a fixed rate, the latency recorded is the schedule’s, which counts that queue', async (t) => {
  const { complete } = Schedule.prototype;
  t.capture(Schedule.prototype, 'complete', function (serviceMs) {
    complete.call(this, serviceMs);
    return 5000;
  });
  const { load } = await underLoad({ start: starter({}) }, { only: [SUSTAINED[1]], bots: 2, rate: 200 });
  t.equal(Math.round(load.stretches[0].latency.p50Ms / 100), 50);
});

t.test('Ctrl-C ends a long run, and keeps its record', { skip: process.platform === 'win32' }, async (t) => {
  const child = start(['load', ...SUSTAINED, '--duration', '3600', '--json', '-']);
  const finished = finish(child);
  for (let said = ''; !said.includes('It answers in'); ) said += await once(child.stderr, 'data');
  child.kill('SIGINT');
  const { status, stdout } = await finished;
  t.strictSame([status, JSON.parse(stdout).stopped], [3, 'interrupted']);
});

t.test('wrong usage, and a server that is not there', async (t) => {
  for (const [flag, value] of [
    ['--bots', '1001'],
    ['--duration', '0'],
    ['--rate', 'fast'],
    ['--only', 'nothing'],
  ])
    t.match(await run(['load', flag, value]), { status: 2, stderr: new RegExp(`${flag} .*"${value}"`) });
  const gone = await listen(0, () => {});
  await gone.close();
  t.match(await run(['load', `127.0.0.1:${gone.port}`]), { status: 3, stdout: /could not be reached/ });
});
