import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import t from 'tap';
import { starter } from '../servers/base/options.js';
import { Session } from '../servers/base/session.js';
import { conformance, run } from '../support/cli.js';
import { failedClauses, judgedShare, withVerdict } from '../support/judge.js';

t.jobs = 3;

const SLASH_COMMANDS = [
  [/^\/alta (\S+) (\S+)$/, 'REGISTRO -u $1 -p $2'],
  [/^\/solo$/, 'PARTIDA-INDIVIDUAL'],
  [/^\/sala (?:abrir|entrar) \w+$/, 'PARTIDA-GRUPO'],
  [/^\/c\b/, 'CONSONANTE'],
  [/^\/v\b/, 'VOCAL'],
  [/^\/digo\b/, 'RESOLVER'],
  [/^\/adios$/, 'SALIR'],
];

/** Slash commands, rooms, and a login in one step. */
class SlashSession extends Session {
  async run(text) {
    const [, user, password] = /^\/entrar (\S+) (\S+)$/.exec(text) ?? [];
    if (user) {
      this.muted = true;
      await super.run(`USUARIO ${user}`);
      this.muted = false;
      return super.run(`PASSWORD ${password}`);
    }
    const [pattern, command] = SLASH_COMMANDS.find(([each]) => each.test(text)) ?? [/.*/s, '?'];
    return super.run(text.replace(pattern, command));
  }

  say(...message) {
    if (!this.muted) super.say(...message);
  }
}

const SLASH_DIALECT = `format: 1
commands:
  register: "/alta {user} {password}"
  user: null
  password: "/entrar {user} {password}"
  solo: /solo
  group: "/sala abrir {room}"
  join: "/sala entrar {room}"
  consonant: "/c {letter}"
  vowel: "/v {letter}"
  solve: "/digo {phrase}"
  quit: /adios
`;

async function serving(t, options) {
  const server = await starter(options)();
  t.teardown(() => server.close());
  return `127.0.0.1:${server.port}`;
}

const fileWith = (t, content) => join(t.testdir({ 'dialect.yaml': content }), 'dialect.yaml');

t.test('the usual other spellings are found, cost one clause, and can be written out', async (t) => {
  const commands = { solo: ['PARTIDA_INDIVIDUAL'], group: ['INICIAR-PARTIDA'], solve: ['SOLUCION'] };
  const address = await serving(t, { commands });
  const file = join(t.testdir(), 'found.yaml');
  const { record, stderr } = await conformance(address, '--write-dialect', file);
  t.match(stderr, 'Spelt otherwise: PARTIDA_INDIVIDUAL, INICIAR-PARTIDA and SOLUCION.');
  t.strictSame(failedClauses(record), ['command.spelling']);
  t.strictSame(withVerdict(record, 'blocked'), []);
  t.match(readFileSync(file, 'utf8'), 'solve: "SOLUCION {phrase}"');

  const again = await conformance(address, '--dialect', file, '--only', 'solo.solve');
  t.equal(again.status, 0);
  t.strictSame(again.record.dialect, record.dialect);
});

t.test('slash commands and rooms need a file', async (t) => {
  const address = await serving(t, { Session: SlashSession });
  t.match((await conformance(address)).stderr, /A sent │ USUARIO.*No grade.*--dialect/s);
  const { record } = await conformance(address, '--dialect', fileWith(t, SLASH_DIALECT));
  t.strictSame(failedClauses(record), ['command.spelling']);
  t.ok(judgedShare(record) > 0.85);
  t.equal(record.grade.criteria.find(({ id }) => id === 'solo').points, 20);
  t.equal(record.grade.criteria.find(({ id }) => id === 'group').points, 25);
});

t.test('ready-made accounts stand in for registration, and patterns for words', async (t) => {
  const accounts = ['uno', 'dos', 'tres', 'cuatro', 'cinco', 'seis'].map((user) => ({
    user,
    password: `clave${user}`,
  }));
  class NoRegistration extends Session {
    async run(text) {
      this.muted = true;
      if (!this.server.seeded)
        for (const { user, password } of accounts) await super.run(`REGISTRO -u ${user} -p ${password}`);
      this.server.seeded = true;
      this.muted = false;
      return super.run(text.replace(/^REGIST/i, '?'));
    }

    say(...message) {
      if (!this.muted) super.say(...message);
    }
  }
  const address = await serving(t, {
    Session: NoRegistration,
    voice: { invalid: '+Ok. Naranjas de la China' },
  });
  const dialect = { format: 1, commands: { register: null }, accounts, patterns: { refused: ['naranjas'] } };
  const { record } = await conformance(address, '--dialect', fileWith(t, JSON.stringify(dialect)));
  t.strictSame(failedClauses(record), ['reply.prefix', 'reply.wording', 'register.new']);
  const verdictOf = (id) => record.cases.find((result) => result.id === id)?.verdict;
  t.strictSame(['command.unknown/lobby', 'solo.hit/consonant', 'group.turn/consonant'].map(verdictOf), [
    'pass',
    'pass',
    'pass',
  ]);
  t.equal(verdictOf('command.spelling/registro'), undefined, 'the missing command costs once');
  t.equal(verdictOf('solo.score/9-attempts'), 'pass', 'earlier points are taken off the total');
  t.equal(verdictOf('server.survives/closed-when-on-turn'), 'pass', 'the accounts last to the end');
  t.equal(verdictOf('capacity.fifty/one-by-one'), 'inconclusive');
  t.notMatch(JSON.stringify(record.dialect), 'clave');
});

t.test('a mistake in the file is told with its line', async (t) => {
  const content = 'format: 1\ncommands:\n  solv: "X {phrase}"\n  vowel: VOCAL\npatterns:\n  hit: ["("]\n';
  const { status, stderr } = await run(['conformance', '--dialect', fileWith(t, content)]);
  t.equal(status, 2);
  t.match(stderr, /:3: .*Did you mean "solve"/);
  t.match(stderr, /:4: .*needs \{letter\}/);
  t.match(stderr, /:6: .*not a regular expression/);
});
