import { join } from 'node:path';
import t from 'tap';
import { handedInOf, keepHandedIn } from '#conformance/class/results/handed-in';
import { jointRoster, mergeInto } from '#conformance/class/results/merge';
import { classIn, students } from '../../support/sample-class.js';

t.test('a student’s own files are kept, replaced whole, and follow a shard', async (t) => {
  const root = t.testdir();
  const shard = await classIn(join(root, 'shard'), { only: students.slice(0, 1) });
  const keep = (...paths) =>
    keepHandedIn(shard, 's0', [{ path: 'p.zip' }], new Map(paths.map((path) => [path, Buffer.from(path)])));
  await keep('old.c');
  await keep('p/Año.java', 'p/A.class', 'p/node_modules/x/a.js', 'p/node_modules/b.js', 'run.json');
  const merged = await mergeInto(join(root, 'out'), jointRoster([shard]), [shard]);
  const { names, leftOut, read } = await handedInOf(merged, 's0');
  t.strictSame([names, leftOut], [['p.zip'], ['p/A.class', 'p/node_modules/']]);
  t.strictSame([...(await read())].map(String), ['p/Año.java,p/Año.java', 'run.json,run.json']);
  t.equal(await handedInOf(merged, 's1'), undefined);
});
