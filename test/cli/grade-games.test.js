import { appendFileSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import t from 'tap';
import { CLAUSES } from '#conformance/games/ruleta/clauses';
import { starter } from '../servers/base/options.js';
import { writeTree } from '../support/archives.js';
import { run } from '../support/cli.js';
import { needing, scratchFolder } from '../support/sandbox.js';

t.jobs = 2;
t.setTimeout(300_000);

const SUITE = `import { check, defineSuite } from 'ruleta-bench';
import { WORD } from './word.mjs';
const echoes = (id, line) => check(id, line, async (bench) => (await (await bench.client()).ask(line)).mustBe(line));
export default defineSuite({
  name: 'echo',
  port: 7007,
  criteria: {
    plain: { title: 'Part (1)', weight: 6, clauses: { 'echo.word': 'echo a word' } },
    hard: { title: 'Part (2)', weight: 2, clauses: { 'echo.case': 'keep capitals', 'server.survives': { must: 'live', weight: 0 } } },
  },
  byHand: [{ title: 'Comment', weight: 2 }, 'It uses threads'],
  cases: [echoes('echo.word/one', WORD), echoes('echo.case/one', 'HOLA')],
});`;

const echo = (reply, start = '') => `${start}
  require('net').createServer((s) => s.on('error', () => {}).on('data', (d) => s.write(${reply}))).listen(7007, '127.0.0.1');`;

function desk(t, files) {
  const root = scratchFolder(t);
  const at = (...path) => join(root, ...path);
  writeTree(root, files(at));
  const read = (path) => readFileSync(at(path), 'utf8');
  const grades = () =>
    parse(read('out/grades.csv'), { bom: true, columns: true }).map((row) => `${row.Grade}/${row['Out of']}`);
  return { at, read, grades, grade: (...flags) => run(['grade', at('in'), '--out', at('out'), ...flags]) };
}

t.test('a class of a teacher’s own game', needing(), async (t) => {
  const { at, read, grades, grade } = desk(t, (at) => ({
    'own/echo.mjs': SUITE,
    'own/word.mjs': "export const WORD = 'hola';",
    'in/Ana/s.js': echo('d', `console.log(require('fs').existsSync('${at('own/echo.mjs')}'));`),
    'in/Bea/s.js': echo('String(d).toLowerCase()'),
    'sheet.csv':
      'Identifier,Full name,Grade,Maximum grade,Last modified (grade)\nParticipant 1,Bea,,100.00,-\n',
  }));
  const first = await grade('--game', at('own/echo.mjs'), '--worksheet', at('sheet.csv'));
  t.strictSame(grades(), ['8/8', '6/8'], first.stderr);
  t.match(read('out/worksheet.csv'), 'Bea,60,');
  t.match(
    JSON.parse(read('out/Ana/run.json')),
    { launch: { output: /^false\n/ } },
    'it cannot see the module',
  );
  t.notMatch(read('out/Bea/run.json'), at());
  t.match(read('out/Bea/report.html'), '--game echo.mjs');
  t.equal(JSON.parse(read('out/class.json')).maxUnjudged, 0.8);

  writeFileSync(
    at('out/marks.csv'),
    read('out/marks.csv').replace('Ana,,,', 'Ana,2,,').replace('Bea,,,', 'Bea,1,,0.5'),
  );
  t.match((await grade()).stdout, /--game \S*own\/echo\.mjs.*Kept from an earlier run: 2/s);
  t.strictSame(grades(), ['10/10', '7.5/10']);

  t.match(await grade('--game', 'rps'), { status: 2, stderr: /a class of "echo", not of "rps"/ });
  t.match(await grade('--dialect', 'x.yaml'), { status: 2, stderr: /--dialect is not an option/ });
  appendFileSync(at('own/word.mjs'), '\n// edited');
  t.match(await grade(), { status: 2, stderr: /has changed.*Give --game again/ });

  renameSync(at('own'), at('gone'));
  t.match(await run(['report', at('out')]), { status: 1, stdout: /With a grade: 2/ });
  writeFileSync(at('policy.yaml'), 'format: 1\nweights: { criteria: { plain: 1, hard: 7 } }');
  t.match(
    (await run(['report', at('out/Bea/run.json'), '--policy', at('policy.yaml')])).stdout,
    '1 out of 8',
  );
  t.notMatch(
    (await grade('--game', at('gone/echo.mjs'))).stdout,
    'Kept',
    'an edited module judges all again',
  );
});

t.test('a teacher’s cases add their points to the class', async (t) => {
  const server = await starter({})();
  t.teardown(() => server.close());
  const { at, read, grades } = desk(t, () => ({
    'list.csv': `name,address\nAna,127.0.0.1:${server.port}`,
    'policy.yaml': JSON.stringify({
      format: 1,
      weights: { criteria: { protocol: 80, solo: 0, group: 0, concurrency: 0 } },
      without: CLAUSES.map(({ id }) => id).filter((id) => id !== 'login.password'),
    }),
    'cases.mjs': `import { check, defineCases } from 'ruleta-bench';
      export default defineCases({
        criteria: { extra: { title: 'Extras', weight: 5, clauses: { hint: 'give a hint' } } },
        cases: [check('hint/one', 'A hint', async (bench) => (await (await bench.client()).ask('PISTA')).mustBeAccepted())],
      });`,
  }));
  const command = ['grade', at('list.csv'), '--out', at('out')];
  await run([...command, '--cases', at('cases.mjs'), '--policy', at('policy.yaml')]);
  t.strictSame(grades(), ['80/85']);
  t.match(read('out/marks.csv'), /Code quality \(0-10\).*Extras \(0-5\)/);
  t.match((await run(command)).stdout, /--cases \S*cases\.mjs.*Kept.*count out of 105/s);
});
