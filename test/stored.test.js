// The files in stored/ were written by version 0.1.0. Teachers still have such files, so never write them again.
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { parse as parseCsv } from 'csv-parse/sync';
import t from 'tap';
import { parse as parseYaml } from 'yaml';
import { readOverride } from '#conformance/class/override';
import { ClassFolder } from '#conformance/class/results/class-folder';
import { handedInOf } from '#conformance/class/results/handed-in';
import { DIALECT_SCHEMA, readDialectFile } from '#protocol/ruleta/client/dialect-file';
import { parseRecord } from '#reports/record-file';
import { greeted, PHRASE, serverFor } from './reference-server/line-client.js';
import { readZip, writeTree } from './support/archives.js';
import { run } from './support/cli.js';
import { loadRuletaPolicy } from './support/games.js';

const stored = (name) => fileURLToPath(new URL(`stored/${name}`, import.meta.url));

function settingsIn(name) {
  const { format: _, ...settings } = parseYaml(readFileSync(stored(name), 'utf8'));
  return settings;
}

t.test('an account database', async (t) => {
  const dataFile = join(t.testdir(), 'accounts.db');
  copyFileSync(stored('accounts.sqlite'), dataFile);
  const client = await greeted(await serverFor(t, { dataFile }));
  const answers = await client.ask(
    'USUARIO player',
    'PASSWORD k',
    'PARTIDA-INDIVIDUAL',
    `RESOLVER ${PHRASE}`,
  );
  t.match(answers.join('\n'), /acertadas: 2\n.*falladas: 1\n.*total: 300/);
});

t.test('a run record', async (t) => {
  const source = String(gunzipSync(readFileSync(stored('run.json.gz'))));
  t.hasStrict(parseRecord(source, 'run.json'), JSON.parse(source));
});

t.test('a policy, a dialect and an override', async (t) => {
  const { without: _, ...choices } = settingsIn('policy.yaml');
  const policy = await loadRuletaPolicy(stored('policy.yaml'));
  t.hasStrict(policy, choices);
  t.strictSame(
    ['solo.hit', 'login.user', 'login.password'].map((id) => policy.without.includes(id)),
    [true, true, false],
  );
  t.hasStrict(await readDialectFile(stored('dialect.yaml')), settingsIn('dialect.yaml'));
  t.hasStrict(await readOverride(stored('override.yaml'), DIALECT_SCHEMA), settingsIn('override.yaml'));
});

t.test('a class folder', async (t) => {
  const files = await readZip(stored('class-folder.zip'));
  const root = t.testdir();
  const out = writeTree(join(root, 'grades'), files);
  const read = (name) => readFileSync(join(out, name), 'utf8');

  const bare = await run(['grade', stored('submissions.zip'), '--out', out]);
  t.match(
    bare,
    { status: 2, stderr: /does not say which options/ },
    'it is not judged anew under the defaults',
  );

  const uploaded = join(root, 'uploaded.csv');
  writeFileSync(uploaded, files['worksheet.csv']);
  await run(['report', out, '--worksheet', uploaded]);
  for (const name of ['grades.csv', 'marks.csv', 'Student One_101/run.json'])
    t.equal(read(name), files[name], name);
  t.match(parseCsv(read('worksheet.csv'), { bom: true, columns: true }), [
    {
      Grade: /^1\.7$/,
      'Feedback comments': /^ruleta-bench: 17 out of 100\.(?!.*ruleta-bench).* Check the password$/,
    },
    { Grade: /^$/ },
  ]);

  const graded = ['grade', stored('submissions.zip'), '--out', out, '--no-sandbox'];
  t.match((await run([...graded, '--policy', stored('policy.yaml')])).stdout, 'earlier run: 2');
  t.equal(read('grades.csv'), files['grades.csv'], 'under its own policy it stands');
  const kept = await handedInOf(await ClassFolder.open(out), 'Student One_101');
  t.match([...(await kept.read()).keys()].join(), /servidor\./, 'and gains the files handed in');
});
