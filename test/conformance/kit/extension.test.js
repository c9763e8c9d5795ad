// A teacher's game inside the login frame: its verdicts, its handout and its load.
import { join } from 'node:path';
import t from 'tap';
import { DEFAULTS, starter } from '../../servers/base/options.js';
import { conformance, run } from '../../support/cli.js';

t.jobs = 3;

const moduleWith = (more) => `import { check, defineSuite } from 'ruleta-bench';
const asks = async (bench, line) => (await bench.client()).ask(line);
const refuses = (line) => async (bench) =>
  (await asks(bench, line)).mustBeRefused({ control: await asks(bench, 'TRY 50') });
export default defineSuite({
  name: 'guess', port: 2000, extends: 'login',
  clauses: { hint: 'answer TRY with a hint', range: 'refuse a number past 100', digits: 'refuse a word' },
  cases: [
    check('hint/first', 'It hints', async (bench) => (await asks(bench, 'TRY 50')).mustBe('Es mayor')),
    check('hint/again', 'It hints again', async (bench) => (await asks(bench, 'TRY 51')).mustBe('Es mayor')),
    check('range/101', 'It refuses 101', refuses('TRY 101')),
    check('digits/word', 'It refuses a word', { requires: ['hint/again'] }, refuses('TRY x')),
  ],
  login: { greeting: /./ },
  model: { start: () => 0, moves: () => ['TRY 1'], rule: () => ({ clause: 'hint', outcomes: [{ reply: /./ }] }) },
  ${more}
});`;

const folder = t.testdir({
  'bare.mjs': moduleWith(''),
  'stated.mjs': moduleWith(
    "commands: { 'TRY <n>': 'Gives a hint.' }, rules: ['The secret is 77.'], sample: [['TRY 5', '+Ok. Es mayor']]",
  ),
  'wrong.mjs': moduleWith("sample: ['TRY 5']"),
  'loose.mjs': `import { check, defineCases } from 'ruleta-bench';
    export default defineCases({ clauses: { loose: 'x' }, cases: [
      check('loose/promise', 'x', async (bench) => { Promise.reject(new Error('loose')); await bench.client(); }),
      check('loose/at-once', 'x', () => { throw new Error('at once'); }),
      check('loose/sound', 'x', (bench) => bench.client()),
    ] });`,
  'small.yaml': 'format: 1\nfigures: {ceiling: 4}\n',
  'own.yaml': 'format: 1\nweights: {clauses: {solo.holes: 2}}\nwithout: [mine, mine/case]\n',
});
const game = (name) => ['--game', join(folder, `${name}.mjs`)];

/** It answers a number up to 100 with a hint, and any other with `beyond`. With none, it has not got the command. */
async function addressOf(t, beyond) {
  class Session extends DEFAULTS.Session {
    unknown(text) {
      const [, number] = /^TRY (\S+)/.exec(text) ?? [];
      return number && beyond ? this.say(number <= 100 ? 'higher' : 'beyond') : super.unknown(text);
    }
  }
  const server = await starter({ Session, voice: { higher: '+Ok. Es mayor', beyond } })({ port: 0 });
  t.teardown(() => server.close());
  return `127.0.0.1:${server.port}`;
}

async function judged(t, beyond, ...globs) {
  const only = globs.flatMap((glob) => ['--only', glob]);
  const { record } = await conformance(await addressOf(t, beyond), ...game('bare'), ...only);
  return record.cases.filter(({ verdict }) => verdict !== 'skipped');
}

t.test('to differ from the control is no refusal', async (t) => {
  const verdicts = { '+Ok. Es menor': 'fail', 'Es menor': 'fail', '-Err. Fuera de rango': 'pass' };
  for (const [beyond, verdict] of Object.entries(verdicts))
    t.match(await judged(t, beyond, 'range'), [{ verdict }], beyond);
});

t.test('a command that the server has not got loses its clauses, once', async (t) => {
  const lost = { verdict: 'blocked', blockedBy: 'hint/first' };
  t.match(await judged(t, undefined, 'hint', 'range', 'digits'), [{ verdict: 'fail' }, lost, lost, lost]);
  t.match(await judged(t, undefined, 'range'), [{ verdict: 'fail' }], 'also where only a control shows it');
});

t.test('what a case throws, from wherever, is an error of that case alone', async (t) => {
  const { record } = await conformance('--cases', join(folder, 'loose.mjs'), '--only', 'loose');
  const own = record.cases.filter(({ clause }) => clause === 'loose');
  t.strictSame(
    own.map(({ verdict }) => verdict),
    ['error', 'error', 'pass'],
  );
});

t.test('the handout has the module’s game, and nothing of ruleta', async (t) => {
  const page = async (name) => (await run(['handout', ...game(name), '--markdown', '-'])).stdout;
  const [bare, stated] = await Promise.all([page('bare'), page('stated')]);
  t.match(bare, /name below is part of this assignment.*## The game\n\nThe server must:\n\n- answer TRY/s);
  t.match(stated, /\| `SALIR` .*\n\| `TRY <n>` \| Gives a hint\. \|/);
  t.match(stated, /## The game\n\n- The secret is 77\..*ana > TRY 5\nana < \+Ok\. Es mayor/s);
  t.notMatch(stated, 'name below');
  t.match(bare, 'ana > USUARIO ana');
  t.notMatch(bare, /PARTIDA|panel|phrase|vowel/i);
  t.match(await run(['handout', ...game('wrong')]), {
    status: 2,
    stderr: /wrong\.mjs:\d+: "sample" must be/,
  });
});

t.test('load keeps to the policy’s ceiling', async (t) => {
  const flags = ['--policy', join(folder, 'small.yaml'), '--duration', '1', '--json', '-'];
  const { stdout } = await run(['load', await addressOf(t, '-Err.'), ...game('bare'), ...flags]);
  t.match(JSON.parse(stdout).load, { plan: { bots: 4 } });
});

t.test('a policy that names what the game has not got points to --cases', async (t) => {
  const { stderr } = await run(['conformance', '--policy', join(folder, 'own.yaml')]);
  t.match(stderr, /:2: .*solo\.holes.*--cases.*\n.*:3: .*"mine".*--cases/);
});
