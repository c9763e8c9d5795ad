import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import t from 'tap';
import { CLAUSES } from '#conformance/games/ruleta/clauses';
import { starter } from '../servers/base/options.js';
import { c, node } from '../submissions/samples.js';
import { moodleZip, readZip, writeTree } from '../support/archives.js';
import { finish, run, start } from '../support/cli.js';
import { needing, scratchFolder } from '../support/sandbox.js';

t.jobs = 2;
t.setTimeout(300_000);

const KEPT = ['connection.port', 'login.password'];
const SHORT_POLICY = JSON.stringify({
  format: 1,
  weights: { criteria: { protocol: 80, solo: 0, group: 0, concurrency: 0 } },
  without: CLAUSES.map(({ id }) => id).filter((id) => !KEPT.includes(id)),
});

/** A teacher's folder, with a policy that keeps the runs short. */
function desk(t, files) {
  const root = writeTree(scratchFolder(t), { 'policy.yaml': SHORT_POLICY, ...files });
  const at = (...path) => join(root, ...path);
  return {
    at,
    args: (input, out, ...flags) => [
      'grade',
      at(input),
      '--out',
      at(out),
      '--policy',
      at('policy.yaml'),
      ...flags,
    ],
    grades: (out) =>
      Object.fromEntries(
        parse(readFileSync(at(out, 'grades.csv')), { bom: true, columns: true }).map((row) => [
          row.Name,
          row.Grade || row.Status,
        ]),
      ),
  };
}

t.test('a Moodle class: judged at once, resumed, and mended with an override', needing('gcc'), async (t) => {
  const { at, args, grades } = desk(t, {
    'class.zip': await moodleZip({
      Ana: node('plain'),
      Bea: c(['strcmp(passwords[*user], password) == 0', '1']),
      Cris: c(['handle(line, &user)', 'ATENDER(line, &user)'], ['USUARIO %', 'QUIEN %']),
      Dani: Buffer.from('not a ZIP'),
    }),
    'sheet.csv':
      'Identifier,Grade,Maximum grade,Last modified (grade)\nParticipant 101,,10.00,-\nParticipant 103,,10.00,-\n',
  });
  const command = args('class.zip', 'out', '--worksheet', at('sheet.csv'));
  const first = await run(command);
  t.equal(first.status, 1);
  t.match(grades('out'), { Ana: /^80$/, Bea: /^[1-7]\d/, Cris: 'did-not-build', Dani: 'refused' });
  t.match(readFileSync(at('out/worksheet.csv'), 'utf8'), 'Participant 101,8,10.00,-\r\nParticipant 103,,');
  const record = readFileSync(at('out/Ana_101/run.json'), 'utf8');
  t.match(JSON.parse(record), { target: '127.0.0.1:2050', launch: { command: /^node servidor\.js$/ } });
  t.notMatch(record, at(), 'a record has none of the teacher’s paths');
  t.match(
    (await readZip(at('out/feedback.zip')))['Cris_103_assignsubmission_file/report.html'],
    /undefined reference to .ATENDER/,
  );

  const judgedAt = statSync(at('out/Ana_101/run.json')).mtimeMs;
  const override =
    'format: 1\nbuild: gcc -DATENDER=handle servidor.c -pthread\ndialect:\n  commands: { user: "QUIEN {user}" }\n';
  writeFileSync(at('out/overrides/cris.yaml'), override);
  const bare = await run(['grade', at('class.zip'), '--out', at('out')]);
  t.match(bare.stdout, 'Kept from an earlier run: 2.');
  t.equal(grades('out').Cris, '80', 'under the class’s policy, which this command left out');
  t.match(readFileSync(at('out/worksheet.csv'), 'utf8'), 'Participant 103,8,');
  t.equal(statSync(at('out/Ana_101/run.json')).mtimeMs, judgedAt);

  writeFileSync(at('out/overrides/cris.yaml'), override.replace('{user}', ''));
  t.match(await run(command), { status: 2, stderr: /cris\.yaml:4/ });
});

t.test('Ctrl-C keeps what is finished, and nothing of what is not', needing(), async (t) => {
  const { at, args } = desk(t, { 'in/a/leeme.txt': '', 'in/b/s.js': 'setInterval(() => x.listen(), 1e6)' });
  const child = start(args('in', 'out'));
  const result = finish(child);
  while (!existsSync(at('out/a/status.json')) && child.exitCode === null)
    await new Promise((go) => setTimeout(go, 50));
  child.kill('SIGINT');
  t.match(await result, { status: 3, stdout: /repeat the command/ });
  t.notOk(existsSync(at('out/b')));
  writeFileSync(at('in/b/s.js'), 'x.listen()');
  t.match((await run(args('in', 'out'))).stdout, /b · Did not start\nKept from an earlier run: 1\./);
});

t.test('addresses need no sandbox, and shards merge', async (t) => {
  const [server, gone] = [await starter({})(), await starter({})()];
  t.teardown(() => server.close());
  const slow = await starter({ replyDelay: 2500 })();
  t.teardown(() => slow.close());
  await gone.close();
  const rows = Object.entries({ Ana: server, Bea: gone, Cris: slow }).map(
    ([name, { port }]) => `${name};127.0.0.1:${port}`,
  );
  const { at, args, grades } = desk(t, { 'list.csv': ['nombre;dirección', ...rows].join('\n') });
  const shard = (index, ...flags) =>
    run(args('list.csv', `s${index}`, '--shard', `${index}/3`, ...flags), { PATH: '' });
  const results = await Promise.all([shard(1), shard(2), shard(3, '--time-limit', '1')]);
  t.strictSame(
    results.slice(0, 2).map(({ status }) => status),
    [0, 3],
  );
  t.strictSame(grades('s1'), { Ana: '80', Bea: 'pending', Cris: 'pending' });
  await run(['report', at('s1'), at('s2'), at('s3'), '--out', at('all')]);
  t.strictSame(grades('all'), { Ana: '80', Bea: 'unreachable', Cris: 'timed-out' });

  await server.close();
  const weights = { criteria: { protocol: 70, solo: 0, group: 0, concurrency: 0 } };
  const byHand = [{ title: 'Defence', weight: 30 }];
  writeFileSync(at('new.yaml'), JSON.stringify({ ...JSON.parse(SHORT_POLICY), weights, byHand }));
  await run(['report', at('all'), '--policy', at('new.yaml')]);
  t.equal(grades('all').Ana, '70', 'new weights need no server');
  t.match(readFileSync(at('all/Ana/report.html'), 'utf8'), /Defence \(30 points\).*--policy new\.yaml/s);
});

t.test('with no sandbox it says so, and runs code only when told to', async (t) => {
  const { at, args } = desk(t, {});
  writeTree(at('in'), {
    'a/s.js': `require('fs').writeFileSync(${JSON.stringify(at('ran'))}, ''); x.listen()`,
  });
  t.match(await run(args('in', 'out'), { PATH: '' }), {
    status: 2,
    stderr: /no sandbox here.*--no-sandbox/s,
  });
  t.match(await run(args('in', 'out', '--no-sandbox', '--jobs', '2')), { status: 2, stderr: /must be 1/ });
  t.match(await run(args('in', 'out', '--shard', '3/2')), { status: 2, stderr: /I\/N/ });
  t.notOk(existsSync(at('ran')));
  t.match(await run(args('in', 'out', '--no-sandbox', '--lang', 'es')), {
    status: 3,
    stdout: /Sin aislamiento.*No arrancó/s,
  });
  t.ok(existsSync(at('ran')));
  writeTree(at('c'), { 'a/s.c': c()['servidor.c'] });
  const { stdout } = await run(args('c', 'out2', '--no-sandbox'), { PATH: at('in') });
  t.match(stdout, 'gcc is not installed', 'a missing compiler is not the student’s fault');
});
