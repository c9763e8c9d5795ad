import { join } from 'node:path';
import t from 'tap';
import { Connection } from '#protocol/connection';
import { run } from '../support/cli.js';

t.jobs = 3;

/** An environment in which the native files whose path has this word do not load. */
function without(t, word) {
  const folder = t.testdir({
    'no-build.cjs': `const { dlopen } = process;
      process.dlopen = (module, file, ...rest) => {
        if (file.includes('${word}')) throw new Error('invalid ELF header');
        return dlopen(module, file, ...rest);
      };`,
  });
  return { folder, env: { NODE_OPTIONS: `--require ${JSON.stringify(join(folder, 'no-build.cjs'))}` } };
}

for (const name of ['libsql', 'argon2'])
  t.test(`serve says in a sentence that ${name} has no build`, async (t) => {
    const { folder, env } = without(t, name);
    const { status, stderr } = await run(['serve', '--port', '0', '--data', join(folder, 'db')], env);
    t.equal(status, 2);
    t.match(stderr, new RegExp(`^ruleta-bench: .*${name}, which has no working build.*\\n$`));
  });

t.test('our own server is judged with no native module at all', async (t) => {
  const { status, stderr } = await run(['conformance', '--only', 'login.password'], without(t, '.node').env);
  t.same([status, stderr], [0, '']);
});

t.test('a deadline that has passed sets no negative timer, of which Node 24 warns', async (t) => {
  const timers = t.capture(globalThis, 'setTimeout', setTimeout);
  const changed = Connection.anyChanged([], -1);
  const delays = timers().map(({ args }) => args[1]);
  timers.restore();
  t.same([delays, await changed], [[0], false]);
});
