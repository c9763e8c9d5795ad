import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import t from 'tap';
import { starter } from '../../../servers/base/options.js';
import { startSibling } from '../../../servers/siblings.js';
import { conformance, run } from '../../../support/cli.js';
import { failedClauses, told, withVerdict } from '../../../support/judge.js';

const DICE = fileURLToPath(new URL('../../../../examples/dice-suite.mjs', import.meta.url));
const OF_A_GAME = /partida|consonante|vocal|resolver|jugar|individual|grupo|letra/i;

async function judging(t, starting, ...args) {
  const server = await starting;
  t.teardown(() => server.close());
  return conformance(`127.0.0.1:${server.port}`, ...args);
}

const only = (...globs) => globs.flatMap((glob) => ['--only', glob]);

t.jobs = 3;

t.test('a right server passes every case that is listed, under an edition of its own', async (t) => {
  const policy = join(t.testdir(), 'policy.yaml');
  writeFileSync(
    policy,
    'format: 1\nfigures: {ceiling: 12, messageLimit: 120}\ncommands: {quit: ADIOS}\ntexts: {greeting: Hola y bienvenido, unknown-command: No te entiendo}\n',
  );
  const flags = ['--game', 'login', '--policy', policy];
  const { status, record } = await conformance(...flags);
  const listed = (await run(['conformance', ...flags, '--list'])).stdout.trim().split('\n');
  t.equal(status, 0);
  t.match(record.grade, { points: 30, outOf: 30 });
  const passed = withVerdict(record, 'pass').map(({ id }) => id);
  t.strictSame(
    listed.map((line) => line.split('\t')[0]).filter((id) => !passed.includes(id)),
    ['concurrency.register-race/many-times', 'connection.port/listens'],
    'all but those that need --launch',
  );
  t.match(record.inapplicable, [
    { id: 'concurrency.register-race/many-times', remedy: { key: /needsLaunch/ } },
  ]);
  t.ok(passed.includes('reply.wording/unknown-command'));
  t.strictSame(Object.keys(record.policy.figures).sort(), [
    'ceiling',
    'commands',
    'messageLimit',
    'port',
    'texts',
  ]);
});

t.test('a policy cannot set what only ruleta has', async (t) => {
  const policy = join(
    t.testdir({ 'policy.yaml': 'format: 1\ncommands:\n  solve: DECIR {phrase}\n' }),
    'policy.yaml',
  );
  t.match(await run(['conformance', '--game', 'login', '--policy', policy]), {
    status: 2,
    stderr: /policy\.yaml.*3/s,
  });
});

t.test(
  'a server that cuts a byte off each message, and spells its goodbye otherwise, loses only what it gets wrong',
  async (t) => {
    const heard = [];
    const { record } = await judging(t, startSibling({ quit: 'Salir', heard }), '--game', 'login');
    t.equal(record.dialect.framing.send, 'lf');
    t.strictSame(failedClauses(record).sort(), ['capacity.ceiling', 'command.spelling', 'command.unknown']);
    t.strictSame(withVerdict(record, 'error').map(told), []);
    t.strictSame(
      heard.filter((text) => OF_A_GAME.test(text)),
      [],
      'no command of a game is sent',
    );
  },
);

t.test('a server that accepts everything earns little, and is sent no command of a game', async (t) => {
  const heard = [];
  class Session extends (await import('../../../servers/base/session.js')).Session {
    run(text) {
      heard.push(text);
      this.say('validated');
    }
  }
  const { record } = await judging(t, starter({ Session })({ port: 0 }), '--game', 'login');
  t.ok(record.grade.points < 3, `${record.grade.points} points`);
  t.strictSame(
    heard.filter((text) => OF_A_GAME.test(text)),
    [],
  );
});

t.test('a suite extends it, and its record is scored again without the module', async (t) => {
  const folder = t.testdir({
    'policy.yaml':
      'format: 1\nfigures: {ceiling: 50}\nweights: {clauses: {die.throw: 1}}\nopenPoints: {quit: {goodbye: warn}}\n',
    'dialect.yaml': 'format: 1\ncommands: {quit: Salir}\n',
  });
  const flags = ['--game', DICE, '--dialect', join(folder, 'dialect.yaml'), ...only('die.*', 'login.user')];
  const right = await judging(t, startSibling({ quit: 'Salir' }), ...flags);
  t.match(right.record, { game: 'dados', extends: 'login', grade: { outOf: 100 } });
  t.equal(right.status, 0);

  const { record } = await judging(t, startSibling({ quit: 'Salir', die: 7 }), ...flags);
  t.match(record.grade.causes, [{ clause: 'die.throw', points: 52.5 }]);
  const path = join(folder, 'run.json');
  writeFileSync(path, JSON.stringify(record).replaceAll('dice-suite.mjs', 'gone.mjs'));
  const { stdout } = await run(['report', path, '--policy', join(folder, 'policy.yaml'), '--json', '-']);
  t.match(JSON.parse(stdout).grade.causes, [{ clause: 'die.throw', points: 35 }]);
});
