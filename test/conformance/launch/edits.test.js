import { rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import t from 'tap';
import { Edits } from '#conformance/launch/edits';
import { WatchedSources } from '#conformance/launch/watched-sources';

const names = (paths) => paths.map((path) => basename(path)).sort();

function project(t) {
  const root = t.testdir({ 'A.java': '', 'data.txt': '', target: {}, src: { build: {} }, '.git': {} });
  return { root, write: (name, text = 'new') => writeFileSync(join(root, name), text) };
}

t.test('only sources count, and only new contents', async (t) => {
  const { root, write } = project(t);
  const sources = new WatchedSources([root]);
  for (const name of ['A.class', 'data.txt', 'r.html', 'r.json', 'A.java~', '.A.java.swp', '.#A.java'])
    write(name);
  for (const name of ['#A.java#', 'A.java___jb_tmp___', 'target/B.java', '.git/hook.sh']) write(name);
  write('A.java', '');
  t.strictSame(sources.changes(), []);
  write('src/build/B.java');
  write('Makefile');
  rmSync(join(root, 'A.java'));
  t.strictSame(names(sources.changes()), ['A.java', 'B.java', 'Makefile']);
});

t.test('a file that is named counts whatever its kind, and nothing to watch is an error', async (t) => {
  const { root, write } = project(t);
  const sources = new WatchedSources([join(root, 'data.txt')]);
  write('data.txt');
  t.strictSame(names(sources.changes()), ['data.txt']);
  t.throws(() => new WatchedSources([join(root, 'target')]), { detail: { key: 'watchedSources.none' } });
  t.throws(() => new WatchedSources([join(root, 'no')]), { detail: { key: 'watchedSources.missing' } });
});

t.test(
  'a source that each round writes ends no loop, and one that a person edits is never dropped',
  async (t) => {
    const { root, write } = project(t);
    const outputs = [];
    const edits = new Edits(new WatchedSources([root]), (path) => outputs.push(path));
    write('A.java');
    t.strictSame(names(await edits.next(() => false)), ['A.java']);
    const seen = [];
    for (let round = 0; round < 5; round++) {
      await edits.during(async () => {
        for (const name of ['A.java', 'Stamp.java']) write(name, 'x'.repeat(round));
      });
      seen.push(names(await edits.next(() => true)).join());
    }
    t.strictSame(seen, [...Array(3).fill('A.java,Stamp.java'), 'A.java', 'A.java']);
    t.strictSame(names(outputs), ['Stamp.java']);
  },
);
