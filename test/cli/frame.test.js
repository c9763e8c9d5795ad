import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import t from 'tap';
import { languageOf } from '#cli/language';
import { VERSION } from '#cli/version';

const MAIN = fileURLToPath(import.meta.resolve('#cli/main'));
const SAMPLE = fileURLToPath(new URL('sample-program.js', import.meta.url));
const env = { ...process.env, LC_ALL: 'C', NODE_OPTIONS: '' };

function run(script, ...args) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [script, ...args], {
    env,
    encoding: 'utf8',
  });
  return { status, stdout, stderr };
}

t.test('the language comes from --lang, then the variables, then the system', async (t) => {
  const language = (args, env, systemLocale) => languageOf({ args, env, systemLocale });
  t.equal(language(['x', '--lang', 'es'], { LANG: 'en_GB' }), 'es');
  t.equal(language(['--lang=en'], { LANG: 'es_ES.UTF-8' }), 'en');
  t.equal(language([], { LC_ALL: '', LC_MESSAGES: 'es_MX', LANG: 'en_US' }), 'es');
  t.equal(language([], { LC_ALL: 'C', LANG: 'es_ES' }, 'es-ES'), 'en');
  t.equal(language([], {}, 'es-ES'), 'es');
  t.equal(language(['--lang', 'fr'], { LANG: 'esu_US' }), 'en');
});

t.test('version and help', async (t) => {
  t.same(run(MAIN, '--version'), { status: 0, stdout: `${VERSION}\n`, stderr: '' });
  t.match(run(MAIN, '--help'), { status: 0, stdout: /^Usage: ruleta-bench/ });
  t.match(run(SAMPLE), { status: 2, stderr: /Commands:/ });
  const { stdout } = run(SAMPLE, 'sample', '--help', '--lang', 'es');
  t.match(stdout, /^Uso: ruleta-bench sample \[opciones\]/);
  t.notMatch(stdout, /options|default|display/i);
});

t.test('shared options', async (t) => {
  const { stdout } = run(SAMPLE, 'sample', 'options', '--seed', '0', '--timeout=250');
  t.strictSame(JSON.parse(stdout), { game: 'ruleta', seed: 0, timeout: 250 });
});

t.test('wrong usage is one line and exit code 2', async (t) => {
  const mistakes = [
    ['sampel', 'There is no command "sampel". Did you mean sample?'],
    ['sample', 'The argument action is missing. See --help.'],
    ['sample x --sed 1 --lang es', 'No existe la opción --sed. ¿Querías decir --seed?'],
    ['sample x --seed', 'The option --seed <n> needs a value. See --help.'],
    ['sample x --seed 1e3', '--seed takes a whole number from 0 to 4294967295, not "1e3".'],
    ['sample x --timeout 0', '--timeout takes a whole number from 1 to 3600000, not "0".'],
    ['sample x --lang fr', '--lang does not take "fr". It takes: en or es.'],
    [
      'sample x --game go',
      '--game does not take "go". It takes: ruleta, login, rps, connect4, memory, morpion or pong.',
    ],
  ];
  for (const [words, line] of mistakes) {
    t.same(run(SAMPLE, ...words.split(' ')), { status: 2, stdout: '', stderr: `ruleta-bench: ${line}\n` });
  }
  t.match(run(SAMPLE, 'sample', 'x', 'y'), { status: 2, stderr: /Too many arguments/ });
});

t.test("the user's failures exit with 2, and the bench's with 3", async (t) => {
  t.has(run(SAMPLE, 'sample', 'refuse'), {
    status: 2,
    stderr: 'ruleta-bench: bad \\x1B[2J\n  first\n  second\n',
  });
  for (const action of ['crash', 'crashLater']) {
    t.match(run(SAMPLE, 'sample', action), { status: 3, stderr: /Internal error.*\nError: boom/ });
  }
});

t.test('a closed pipe is quiet and keeps the exit code', async (t) => {
  const child = spawn(process.execPath, [SAMPLE, 'sample', 'flood'], { env });
  child.stdout.destroy();
  const [stderr, [code]] = await Promise.all([text(child.stderr), once(child, 'exit')]);
  t.same({ stderr, code }, { stderr: '', code: 1 });
});
