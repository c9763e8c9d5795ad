// The example, used as its reader would: from a folder where nothing is installed.
import { once } from 'node:events';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import t from 'tap';
import { conformance, finish, run, start } from '../../support/cli.js';

const folder = mkdtempSync(join(tmpdir(), 'ruleta-bench-'));
cpSync(new URL('../../../examples/bank', import.meta.url), folder, { recursive: true });
const home = process.cwd();
process.chdir(folder);
t.teardown(() => {
  process.chdir(home);
  rmSync(folder, { recursive: true, force: true });
});

const read = (name) => readFileSync(name, 'utf8');
const GAME = ['--game', './suite.mjs'];
const lost = ({ cases }) =>
  cases
    .filter(({ verdict }) => verdict !== 'pass' && verdict !== 'skipped')
    .map(({ id, verdict }) => `${verdict} ${id}`);

function variant(name, source, right, wrong) {
  if (!read(source).includes(right)) throw new Error(`${source} has no ${right}`);
  writeFileSync(name, read(source).replace(right, wrong));
  return `./${name}`;
}

const launching = (...change) => ['--launch', `"${process.execPath}" ${variant(...change)} 0`];
const OVERDRAWS = launching(
  'overdraws.mjs',
  'server.mjs',
  'amount > payer.balance',
  'amount > payer.balance + 1',
);
const CRASHES = launching('crashes.mjs', 'server.mjs', "'ERR unknown command'", 'process.exit(1)');

t.test('it is short, and its own server gets a full grade', async (t) => {
  t.ok(read('suite.mjs').split('\n').length < 150);
  t.match(await conformance(...GAME), {
    status: 0,
    record: { game: 'bank', grade: { points: 100, outOf: 100 } },
  });
  t.match(await run(['conformance', ...GAME, '--list', '--only', 'quit']), {
    stdout: 'quit/closes\tQUIT ends the connection\n',
  });
});

t.test('a fault is named, with its evidence, and its record needs no module', async (t) => {
  const { status, stdout } = await run(['conformance', ...GAME, ...OVERDRAWS, '--json', 'run.json']);
  t.equal(status, 1);
  t.match(stdout, /expected a refusal, and got “OK”.*Compare with the balance first/s);
  t.match(stdout, /--game \.\/suite\.mjs.*--only\s+pay\.funds/s);
  t.same(lost(JSON.parse(read('run.json'))), ['fail pay.funds/too-much']);

  writeFileSync('run.json', read('run.json').replaceAll('./suite.mjs', './gone.mjs'));
  t.match(await run(['report', 'run.json', '--html', 'run.html', '--lang', 'es']), { status: 1, stderr: '' });
  t.match(read('run.html'), /rechazar un descubierto.*PAY [a-z]+ 101/s);
  writeFileSync('policy.yaml', 'format: 1\nwithout: [pay.funds]\n');
  t.match(await run(['report', 'run.json', '--policy', 'policy.yaml']), {
    status: 0,
    stdout: /100 out of 100/,
  });
  t.match(await conformance(...GAME, ...OVERDRAWS, '--policy', 'policy.yaml'), { status: 0 });
});

t.test('a launched server that dies is started again, and is charged for it', async (t) => {
  const { record } = await conformance(...GAME, ...CRASHES);
  t.same(lost(record), ['blocked command.unknown/word', 'fail server.survives/whole-run']);
  t.match(record.deaths, [
    { kind: 'died', restarted: true, message: { params: { act: { params: { text: 'DANCE' } } } } },
  ]);
});

t.test('fuzzing finds nothing in its own server, and shrinks the fault of another', async (t) => {
  const fuzz = (...flags) => run(['fuzz', ...GAME, '--seed', '1', '--json', '-', ...flags]);
  t.match(await fuzz('--runs', '3'), { status: 0 });
  const { status, stdout } = await fuzz('--runs', '3', ...OVERDRAWS);
  const { findings, savedTo } = JSON.parse(stdout).fuzz;
  t.same(
    [status, findings.map(({ clause, script }) => [clause, script.length <= 3])],
    [1, [['pay.funds', true]]],
  );
  t.match(await fuzz('--replay', savedTo, ...OVERDRAWS), { status: 1, stderr: /pay\.funds/ });
});

t.test('it is served, and loaded by its address', async (t) => {
  const server = start(['serve', ...GAME, '--port', '0']);
  t.teardown(() => server.kill());
  const [, address] = /on (\S+)\./.exec(await once(server.stdout, 'data'));
  const { status, stdout } = await run([
    'load',
    address,
    ...GAME,
    '--duration',
    '1',
    '--bots',
    '10',
    '--json',
    '-',
  ]);
  t.equal(status, 0);
  t.ok(JSON.parse(stdout).load.stretches[0].moves > 10);
  server.kill();
  t.match(await finish(server), { status: 0 });
});

t.test('a mistake in a module stops the command, and is placed', async (t) => {
  const mistakes = [
    ["'quit/closes'", "'quit closes'", /wrong\.mjs:\d+: "quit closes" must be of the form/],
    ['port: 7070', 'port: PORT', /wrong\.mjs:\d+: ReferenceError: PORT/],
    ["name: 'bank'", "name: 'pong'", /name of a built-in game/],
    ['export default defineSuite', 'export default Object', /must be what defineSuite returns/],
    ['server: bank,', '', /has no server of its own/],
  ];
  for (const [right, wrong, stderr] of mistakes)
    t.match(await run(['conformance', '--game', variant('wrong.mjs', 'suite.mjs', right, wrong)]), {
      status: 2,
      stdout: /^$/,
      stderr,
    });
  t.match(await run(['bots', ...GAME]), { status: 2, stderr: /nothing for the command bots/ });
  t.match(await run(['load', ...GAME, '--dialect', 'x']), {
    status: 2,
    stderr: /--dialect is not an option/,
  });
  t.match(await run(['conformance', ...GAME, '--json', 'suite.mjs']), {
    status: 2,
    stderr: /would overwrite/,
  });
});

/** The suite with one change, and a pattern for a message that is placed at the changed line. */
function mistaken(right, wrong, words, source = 'suite.mjs') {
  const line = read(source).split(right)[0].split('\n').length;
  const changed = variant(`wrong-${source}`, source, right, wrong);
  const game = source === 'suite.mjs' ? changed : variant('uses.mjs', 'suite.mjs', `./${source}`, changed);
  return { game: ['--game', game], said: new RegExp(`wrong-${source}:${line}: ${words}`) };
}

async function told(t, [command, ...flags], status, { game, said }) {
  const result = await run([command, ...game, ...flags]);
  const output = (result.stdout + result.stderr).replace(/\s+/g, ' ');
  t.equal(result.status, status, said.source);
  t.equal(output.split(said).length - 1, 1, 'it is told once', { output });
  t.notMatch(output, /file:\/\/|Internal error|debugger/);
  return output;
}

const CLOSES = 'await ana.mustClose();';
const RULES = "if (command === 'BALANCE') return";

t.test('a mistake in a case is told at its line, and the run is graded', async (t) => {
  for (const [wrong, words] of [
    ["throw new Error('oops');", 'Error: oops'],
    ['ana.mustClose();', 'It ended while .* "await" is missing'],
    ["ana.ask('x').mustBe('y');", 'TypeError: .* Is an "await" missing'],
    ["(await (await bench.client()).ask('x')).mustBeRefused();", 'mustBeRefused\\(\\) needs { control'],
    ['await new Promise(() => setTimeout(() => ana.nope(), 1));', 'TypeError: ana.nope'],
    ['(async () => ana.nope())(); await bench.client();', 'TypeError: ana.nope'],
    [
      'await bench.guest(); await new Promise(() => setInterval(() => {}, 50));',
      'It had not ended after 7.5 s',
    ],
  ]) {
    const mistake = mistaken(CLOSES, wrong, `The suite’s case quit/closes failed: ${words}`);
    t.match(await told(t, ['conformance', '--timeout', '500'], 3, mistake), /Grade: [\d.]+ to 100/);
  }
});

t.test('a mistake elsewhere is laid to its part of the suite', async (t) => {
  const model = () => mistaken(RULES, `own.a.b; ${RULES}`, 'The suite’s model failed: TypeError');
  await told(t, ['load', '--duration', '1'], 3, model());
  await told(t, ['fuzz', '--runs', '1'], 2, model());
  const { game } = mistaken('  rule(accounts', '  async rule(accounts');
  await told(t, ['fuzz', '--runs', '1'], 2, { game, said: /model failed: rule\(\) must give/ });
  const login = mistaken(
    '(name) => [[',
    '(name) => globalThis.used++ ? name.a.b : (globalThis.used = 1) && [[',
    'The suite’s login failed',
  );
  await told(t, ['fuzz', '--runs', '1'], 2, login);
  for (const [status, ...change] of [
    [2, 'const accounts = new Map();', 'null.a;', 'The suite’s server failed: TypeError', 'server.mjs'],
    [3, "return 'OK';", 'null.a;', 'The suite’s own code failed: TypeError.* no grade', 'server.mjs'],
    [2, "if (!account.name) return 'ERR open", "if (a b) return '", 'SyntaxError', 'server.mjs'],
    [2, 'port: 7070,', 'port: 7070 refusal: 1,', 'SyntaxError'],
    [2, "'quit/closes'", "'qiut/closes'", 'The case qiut/closes is of the clause'],
  ])
    await told(t, ['conformance'], status, mistaken(...change));
});

t.test('a module that ends the process, or holds it up, is named', async (t) => {
  const stops = (right, wrong, words) =>
    mistaken(right, wrong, `The suite’s own code failed: ${words}.* no grade`);
  await told(t, ['conformance'], 3, stops(CLOSES, 'process.exit(0);', 'It called process.exit'));
  await told(t, ['load', '--timeout', '200'], 3, stops(RULES, `for (;;); ${RULES}`, 'It has run for 3 s'));
  const { game } = mistaken('const clauses', 'await new Promise(() => {}); const clauses');
  await told(t, ['conformance'], 3, { game, said: /nothing is left to settle.* no grade/ });
});

t.test('--only suggests what would match, or nothing', async (t) => {
  const only = async (glob) => (await run(['conformance', ...GAME, '--only', glob])).stderr;
  t.match(await only('pay'), 'The nearest is "pay.*"');
  t.match(await only('zzzzzz'), 'matches no case; --list');
});

t.test('bots that fill whole games are not said to have been kept out', async (t) => {
  const { stdout } = await run(['load', ...GAME, '--duration', '1', '--bots', '5', '--rate', '50']);
  t.notMatch(stdout, 'asked for');
  t.match(stdout, /4 clients were served.*At 50 moves a second.*Cases \(7\)/s);
});

t.test('a fuzzing run that found a fault does not say that it found out nothing', async (t) => {
  const lies = launching('lies.mjs', 'server.mjs', "'ERR unknown command'", "'OK'");
  const { stdout } = await run(['fuzz', ...GAME, ...lies, '--runs', '1', '--seed', '1']);
  t.match(stdout, /a line like “ERR…”.*Faults found: 1.*There may be more faults/s);
});
