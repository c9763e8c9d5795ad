import { writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import t from 'tap';
import { policyFor } from '#conformance/engine/suite';
import { withCases } from '#conformance/kit/define-cases';
import { check, defineCases } from '#conformance/kit/index';
import example from '../../../examples/extra-cases.mjs';
import { starter } from '../../servers/base/options.js';
import { withExtraRules } from '../../servers/extra-rules.js';
import { WIRE_FORMATS } from '../../servers/unusual/wire-formats.js';
import { conformance, run } from '../../support/cli.js';
import { startThrowaway, suiteOf } from '../../support/games.js';
import { told } from '../../support/judge.js';

const EXAMPLE = fileURLToPath(new URL('../../../examples/extra-cases.mjs', import.meta.url));

/** The verdicts of the own cases, by id. */
async function verdictsOf(own, start, game = 'ruleta') {
  const suite = await withCases(await suiteOf(game), own);
  const server = await start({ port: 0 });
  try {
    const { judge } = await suite.conformance(suite.figures);
    const selects = (id) => own.cases.some((each) => each.id === id);
    const target = { host: '127.0.0.1', port: server.port };
    const policy = await policyFor(suite);
    const { cases } = await judge({ target, policy, selects, foundPort: false, seed: 1, timeoutMs: 3000 });
    return own.cases.map(({ id }) => cases.find((each) => each.id === id));
  } finally {
    await server.close();
  }
}

const verdicts = (cases) => cases.map((each) => each?.verdict).join(' ');
const ofClause = (...runs) =>
  defineCases({
    clauses: { extra: 'do more' },
    cases: runs.map((each, at) => check(`extra/${at}`, 'It does', each)),
  });

t.jobs = 6;

for (const id of ['unterminated', 'dirty-blocks', 'write-utf'])
  t.test(`the example passes a right server whose wire is ${id}`, async (t) => {
    const { options } = WIRE_FORMATS.find((each) => each.id === id);
    t.equal(verdicts(await verdictsOf(example, withExtraRules(options))), 'pass pass pass');
  });

t.test('the example fails each wrong rule', async (t) => {
  const judged = async (slips) => verdicts(await verdictsOf(example, withExtraRules({}, slips)));
  t.strictSame(
    await Promise.all([judged({ miscounts: true, keepsTurn: true }), judged({ hintsAnyone: true })]),
    ['fail pass fail', 'pass fail pass'],
  );
});

t.test('a line of the statement reaches a server that spells and prefixes it otherwise', async (t) => {
  const odd = starter({
    commands: { user: ['LOGIN'], solo: ['PARTIDA_INDIVIDUAL'], consonant: ['LETRA'] },
    letterCase: 'upper',
    encoding: 'windows-1252',
    voice: { dress: (text) => text.replace('+Ok.', 'OK:').replace('-Err.', 'Error:') },
  });
  const own = ofClause(
    async (bench) => {
      const ana = await bench.guest();
      (await ana.ask(`REGISTRO -u ${ana.name} -p ${ana.password}`)).mustBeAccepted();
      (await ana.ask(`USUARIO ${ana.name}`)).mustBe('+Ok. Usuario correcto');
      (await ana.ask('PASSWORD mala')).mustBe('-Err. Error en la validación');
      (await ana.ask('USUARIO')).mustMatch(/^-Err\. /);
      await ana.ask('SALIR');
      await ana.mustClose();
    },
    async (bench) => {
      const ana = await bench.soloGame();
      (await ana.ask('CONSONANTE w')).mustBe('No existe la consonante');
      if (!(await ana.win()).mustBe('Enhorabuena').numbers.includes(1)) bench.fail('No win is counted.');
    },
    async (bench) => (await (await bench.soloGame()).ask('CONSONANTE w')).mustBe('Existe la consonante'),
  );
  t.equal(verdicts(await verdictsOf(own, odd)), 'pass pass fail');
});

t.test('a clause is lost with the game that it needs, unless a case of it needs none', async (t) => {
  const noSolo = starter({ commands: { solo: [] } });
  const [plays, talks] = [(bench) => bench.soloGame(), (bench) => bench.client()];
  const own = defineCases({
    clauses: { 'solo.more': 'play more', mixed: 'do more' },
    cases: [check('solo.more/a', 'a', plays), check('mixed/a', 'a', plays), check('mixed/b', 'b', talks)],
  });
  t.equal(verdicts(await verdictsOf(own, noSolo)), 'blocked  pass');
});

t.test('a mistake in a case is an error, with its line', async (t) => {
  const own = ofClause(
    async (bench) => (await bench.client()).shout(),
    async (bench) => void bench.table(),
    async (bench) => (await bench.client()).win(),
  );
  const cases = await verdictsOf(own, starter());
  t.equal(verdicts(cases), 'error error error');
  t.match(cases.map(told), [/own-cases\.test\.js:\d+: .*shout/, /"await" is missing/, /win\(\) is for/]);
});

t.test('the arbiter and Pong take cases too', async (t) => {
  const lines = ofClause(
    async (bench) => (await (await bench.client()).ask('CREATE rps')).mustBe('+Ok.'),
    async (bench) => (await (await bench.client()).ask('RANKING')).mustBeAccepted(),
  );
  const states = ofClause(
    async (bench) => {
      const { states } = await bench.play(20, () => -1);
      if (states.at(-1).guestY <= states[0].guestY) bench.fail('The paddle did not go down.', states[0]);
    },
    async (bench) => bench.fail('It is never right.', ...(await bench.play(2)).states),
  );
  for (const [game, own] of Object.entries({ rps: lines, pong: states })) {
    const cases = await verdictsOf(own, () => startThrowaway(game, 'conformance'), game);
    t.equal(verdicts(cases), 'pass fail', game);
    t.ok(cases[1].evidence.length > 0, 'with evidence');
  }
});

t.test('the cases are listed, weighted, rerun and scored again without their module', async (t) => {
  const folder = t.testdir({
    'policy.yaml': 'format: 1\nweights: {clauses: {solo.hint: 20}}\nwithout: [group.pass/on-turn]\n',
  });
  t.match(
    (await run(['conformance', '--cases', EXAMPLE, '--list'])).stdout,
    /^solo\.hint\/words\tPISTA says/m,
  );
  const { status, stderr, record } = await conformance('--cases', EXAMPLE, '--only', 'solo.hint');
  t.equal(status, 1);
  t.match(stderr, /conformance --cases \S*extra-cases\.mjs --seed \d+ --only solo\.hint\/words/);
  t.match(
    record.clauses.find(({ id }) => id === 'solo.hint'),
    { criterion: 'solo', weight: 2 },
  );
  t.match(record.grade.causes, [{ clause: 'solo.hint', points: 1.82, blocked: ['solo.hint/no-game'] }]);

  const path = join(folder, 'run.json');
  writeFileSync(path, JSON.stringify(record).replaceAll('extra-cases.mjs', 'gone.mjs'));
  const { stdout } = await run(['report', path, '--policy', join(folder, 'policy.yaml'), '--json', '-']);
  t.match(JSON.parse(stdout).grade.causes, [{ clause: 'solo.hint', points: 10 }]);
});

t.test('a mistake in the module stops the command before anything is sent, and names the line', async (t) => {
  let connections = 0;
  const server = createServer(() => connections++);
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  t.teardown(() => server.close());
  const ok = "check('login.user/more', 'x', async () => {})";
  const mistakes = {
    "cases: [\ncheck('solo.hitt/x', 'x', async () => {})]": /:3: .*"solo\.hitt".*"solo\.hit"/,
    "cases: [\ncheck('solo.hit/vowel', 'x', async () => {})]": /:3: "solo\.hit\/vowel" is declared twice/,
    [`clauses: { 'solo.hit': 'x' }, cases: [${ok}]`]: /:2: "solo\.hit" is declared twice/,
    [`clauses: { idle: 'x' }, cases: [${ok}]`]: /:2: The clause "idle" has no case/,
    [`criteria: { sollo: { clauses: { a: 'x' } } }, cases: [${ok}]`]: /:2: .*no criterion "sollo".*"solo"/,
    [`criteria: { solo: { title: 'x', weight: 1, clauses: {} } }, cases: [${ok}]`]: /:2: .*"solo" already/,
    [`case: [${ok}]`]: /:2: defineCases does not take "case"/,
  };
  const folder = t.testdir();
  for (const [at, [body, complaint]] of Object.entries(mistakes).entries()) {
    const path = join(folder, `${at}.mjs`);
    writeFileSync(
      path,
      `import { check, defineCases } from 'ruleta-bench';\nexport default defineCases({ ${body} });\n`,
    );
    const result = await run(['conformance', `127.0.0.1:${server.address().port}`, '--cases', path]);
    t.match(result, { status: 2, stderr: complaint });
  }
  t.match(await run(['conformance', '--game', EXAMPLE]), { status: 2, stderr: 'Give it with --cases' });
  t.equal(connections, 0);
});
