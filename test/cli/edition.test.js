import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import t from 'tap';
import { say } from '#text/messages';
import { EDITIONS } from '../servers/editions.js';
import { conformance, run } from '../support/cli.js';
import { loadRuletaPolicy } from '../support/games.js';

t.jobs = 3;

const folder = t.testdir();
const example = (name) => fileURLToPath(new URL(`../../examples/${name}`, import.meta.url));
const ORIGINAL_NAMES =
  /\b(?:REGISTRO|USUARIO|PASSWORD|PARTIDA|CONSONANTE|VOCAL|RESOLVER|SALIR)\b|Existe la|Enhorabuena/;

function saved(name, policy) {
  const path = join(folder, name);
  writeFileSync(path, typeof policy === 'string' ? policy : JSON.stringify({ format: 1, ...policy }));
  return path;
}

const ENGLISH = saved('english.yaml', EDITIONS.english);
const handout = async (...args) => (await run(['handout', ...args])).stdout;

t.test('a mistake in an edition names its line', async (t) => {
  const rows = [
    ['commands:\n  vowel: "CONSONANTE {letter}"', /:3: commands.vowel: A server could not tell/],
    ['commands:\n  solo: RESOLVER SOLO', /:3: .* from solve/],
    ['commands:\n  solve: ADIVINA', /:3: .*needs \{phrase\}/],
    ['commands:\n  quit: hola', /:3: .*unknown command/],
    ['commands:\n  user: null', /:3: .*needs \{user\} too/],
    ['commands:\n  solo: null', /:3: .*under "without"/],
    ['commands:\n  register: "R {user}{password}"', /:3: .*a space or a mark/],
    ['texts:\n  greting: Hola', /:3: .*Did you mean "greeting"/],
    ['texts:\n  won: +Ok. Bien', /:3: .*without its prefix/],
    ['texts:\n  won: "Bien \\e[2J"', /:3: .*no control/],
    ['texts:\n  won: Bien\n  lost: bien!', /:4: .*also the text of won/],
    [`texts:\n  won: ${'a'.repeat(195)}`, /:3: .*201 characters/],
    ['without:\n  - solo.*\n  - group.turn/vowl', /:4: .*matches no case/],
  ];
  for (const [lines, expected] of rows) {
    const error = await loadRuletaPolicy(saved('wrong.yaml', `format: 1\n${lines}\n`)).catch(
      (thrown) => thrown,
    );
    t.match(error.lines.map((line) => say(line, 'en')).join('\n'), expected);
  }
  const { without } = await loadRuletaPolicy(saved('cases.yaml', { without: ['solo.miss/*', '*/greeting'] }));
  t.strictSame(without, ['solo.miss', 'reply.prefix/greeting', 'reply.wording/greeting']);
});

t.test('every sentence has the edition’s words', async (t) => {
  for (const lang of ['en', 'es']) {
    const { stdout } = await run(['conformance', '--list', '--policy', ENGLISH, '--lang', lang]);
    t.notMatch(stdout, ORIGINAL_NAMES);
    t.match(stdout, /^command\.spelling\/salir\t.BYE. /m);
    t.notMatch(await handout('--policy', ENGLISH, '--lang', lang), ORIGINAL_NAMES);
  }
});

t.test('a record keeps its edition, and is scored again only under it', async (t) => {
  const { status, record } = await conformance('--policy', ENGLISH, '--only', 'command.spelling');
  t.equal(status, 0);
  t.notMatch(JSON.stringify([record.texts, record.clauses]), ORIGINAL_NAMES);
  const path = saved('run.json', JSON.stringify(record));
  t.match(await run(['report', path, '--policy', 'strict']), { status: 2, stderr: /commands: .*SIGNUP/ });
  const fewer = saved('fewer.yaml', { ...EDITIONS.english, without: ['command.spelling/salir'] });
  const { cases } = JSON.parse((await run(['report', path, '--policy', fewer, '--json', '-'])).stdout);
  t.equal(cases.find(({ id }) => id === 'command.spelling/salir').verdict, 'skipped');
});

t.test('play, bots, fuzz and load speak the edition', async (t) => {
  const main = fileURLToPath(import.meta.resolve('#cli/main'));
  const options = { input: 'SIGNUP ana x\nUSUARIO ana\n', encoding: 'utf8', stdio: 'pipe' };
  t.equal(
    execFileSync(process.execPath, [main, 'play', '--policy', ENGLISH], options),
    '+Ok. Who goes there?\n+Ok. Usuario registrado\n-Err. Come again?\n+Ok. Hasta pronto\n',
  );
  const commands = [
    ['bots', '--games', '1'],
    ['fuzz', '--runs', '3', '--seed', '1'],
    ['load', '--duration', '1', '--bots', '6'],
  ];
  for (const args of commands) t.match(await run([...args, '--policy', ENGLISH]), { status: 0 }, args[0]);
});

t.test('the handout of the example', async (t) => {
  const page = await handout('--policy', example('two-players/policy.yaml'), '--markdown', '-');
  t.match(page, '| `COMPRAR <letter>` |');
  t.match(page, '| a move out of turn | `-Err. Le toca a su rival` |');
  t.match(page, '### Group game (40 points)');
  t.match(page, /bea > INICIAR-PARTIDA\nana,bea < \+Ok\. Comienza el duelo\n/);
  t.notMatch(page, /solo\.|### Individual/);
  const points = [...page.matchAll(/^\| `\w+\.[\w-]+` \|.* ([\d.]+) \|$/gm)].map(([, figure]) =>
    Number(figure),
  );
  t.equal(Math.round(100 * points.reduce((sum, each) => sum + each)), 8000);
});

t.test('a handout tells what is settled, and where the samples are no model', async (t) => {
  const policy = saved('settled.yaml', { openPoints: { registering: { 'stays-out': 'fail' } } });
  const page = await handout('--policy', policy, '--markdown', '-', '--cases', example('extra-cases.mjs'));
  t.match(page, '| Registering also logs in. | Registering does not log in. |');
  t.match(page, /Do not follow the reference server .*Registering does not log in/);
  t.match(page, /## What you decide.*- Whether a user may log in on two/s);
  t.notMatch(page, /Whether registering|passes the turn| \/ |warning/);
  t.match(page, /What else is tested.*`solo\.hint` \| PISTA/s);
});

t.test('a teacher’s text stays text', async (t) => {
  const [html, markdown] = [join(folder, 'page.html'), join(folder, 'page.md')];
  await handout('--policy', saved('markup.yaml', EDITIONS.markup), '--html', html, '--markdown', markdown);
  t.notMatch(readFileSync(html, 'utf8'), /<script|<b>SOLVE|<\/table>\{/);
  t.match(readFileSync(html, 'utf8'), '&lt;script>alert(');
  const outsideCode = readFileSync(markdown, 'utf8').replace(/^```text.*?^```|(?<!\\)`[^`\n]*`/gms, '');
  t.notMatch(outsideCode, /(?<!\\)[<[`*]/);
});

t.test('any game has a handout', async (t) => {
  const games = {
    login: /ana > SALIR/,
    connect4: /docs\/arbiter\/protocol\.md.*A > NAME /s,
    pong: /A < (?:[\da-f]{2} ){12}/,
    [example('bank/suite.mjs')]: /port 7070.*pay\.funds.*A > QUIT\n +A < BYE/s,
  };
  for (const [game, expected] of Object.entries(games))
    t.match(await handout('--game', game), expected, game);
});

t.test('--list writes no report, and says so', async (t) => {
  t.match(await run(['conformance', '--list', '--html', join(folder, 'list.html')]), {
    status: 2,
    stdout: /^$/,
    stderr: /handout/,
  });
});
