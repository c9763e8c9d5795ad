import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import t from 'tap';
import { run } from '../support/cli.js';

const SERVERS = fileURLToPath(new URL('../servers/run.js', import.meta.url));
const launch = (id) => ['--launch', `"${process.execPath}" "${SERVERS}" ${id}`];
const home = process.cwd();
t.teardown(() => process.chdir(home));
process.chdir(t.testdir({ 'fuzz-7.txt': 'from an earlier run', 'bad.txt': 'A: HOLA\nSALIR\n' }));

const DIES = launch('server.survives/format-string');
const [found, clean, little] = await Promise.all([
  run(['fuzz', ...launch('message.overflow/tail-run'), '--runs', '5', '--seed', '7', '--json', 'run.json']),
  run(['fuzz', '--runs', '7', '--seed', '1', '--lang', 'es']),
  run(['fuzz', '--runs', '1', '--json', '-']),
]);

t.test('a finding is shown, saved beside an older file, and recorded', async (t) => {
  t.equal(found.status, 1);
  t.match(found.stdout, /Found message\.overflow\/fuzz-split: A message of 201 characters/);
  t.match(found.stdout, /To see it:\n +A: \{x\.\.201\}\n/);
  t.match(found.stdout, /--seed 7 --replay fuzz-7-2\.txt\n/);
  t.equal(readFileSync('fuzz-7.txt', 'utf8'), 'from an earlier run');
  t.match(JSON.parse(readFileSync('run.json', 'utf8')), {
    format: 1,
    game: 'ruleta',
    seed: 7,
    grade: { outOf: 80 },
    cases: [
      { id: 'message.overflow/fuzz-split', clause: 'message.overflow', verdict: 'fail', blockedBy: null },
    ],
    fuzz: { findings: [{ script: ['A: {x..201}'] }], limit: { characters: 200 } },
  });
});

t.test('our own server has nothing to find', async (t) => {
  t.equal(clean.status, 0);
  t.match(clean.stdout, /Mensajes: \d+, secuencias: \d+, hallazgos: 0/, 'progress');
  t.match(clean.stdout, /Pares de estado y comando alcanzados: \d+ de 77/);
  t.match(clean.stdout, 'Límite real: 200 caracteres, que con ñ son 391 bytes.');
  t.match(clean.stdout, 'No se ha encontrado ningún fallo.');
});

t.test('a run that tried too little is not a pass', async (t) => {
  t.equal(little.status, 3);
  t.match(little.stderr, 'Too little was tried');
  t.strictSame([...new Set(JSON.parse(little.stdout).cases.map(({ verdict }) => verdict))], ['inconclusive']);
});

t.test('--replay', async (t) => {
  writeFileSync('typed.txt', 'A: REGISTRO -u {user1} -p {pass1}\r\nA: USUARIO %s\r\n');
  const [again, mended, typed, bad] = await Promise.all([
    run(['fuzz', ...launch('message.overflow/tail-run'), '--replay', 'fuzz-7-2.txt']),
    run(['fuzz', '--replay', 'run.json']),
    run(['fuzz', ...DIES, '--replay', 'typed.txt']),
    run(['fuzz', '--replay', 'bad.txt']),
  ]);
  t.match(again, { status: 1, stdout: /× message\.overflow/ }, 'shows the fault again');
  t.match(mended, { status: 0, stdout: /No fault was found/ }, 'takes a record, and passes a mended server');
  t.match(typed, { status: 1, stdout: /The server died\./ }, 'takes a script that someone typed');
  t.match(bad, { status: 2, stderr: /line 2: “SALIR” is not a step/ });
});
