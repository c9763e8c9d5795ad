import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import t from 'tap';
import { FAMILIES } from '#cli/games';

const asModule = (source) => `data:text/javascript,${encodeURIComponent(source)}`;
const HOOK = asModule(`import { writeSync } from 'node:fs';
  export const load = (url, context, next) => (writeSync(1, '\\nloads ' + url + '\\n'), next(url, context));`);
const SPY = asModule(`import { register } from 'node:module'; register(${JSON.stringify(HOOK)});`);
const OF_A_GAME_OR_HEAVY = /dist\/.*\/(ruleta|arbiter|pong)\/|node_modules\/(zod|yaml|fast-check)\//;

function loadedBy(entry, ...args) {
  const output = execFileSync(process.execPath, [
    '--import',
    SPY,
    fileURLToPath(import.meta.resolve(entry)),
    ...args,
  ]);
  return String(output).match(/(?<=^loads ).*/gm);
}

t.test('the help and the version load no game', async (t) => {
  for (const flag of ['--help', '--version'])
    t.same(
      loadedBy('#cli/main', flag).filter((url) => OF_A_GAME_OR_HEAVY.test(url)),
      [],
    );
});

t.test('a run with no file to read loads no parser, nor the fuzzer for another case', async (t) => {
  const loaded = loadedBy('#cli/main', 'conformance', '--only', 'connection.greeting');
  t.same(
    loaded.filter((url) => /node_modules\/(zod|yaml|log-update|fast-check)\//.test(url)),
    [],
  );
});

t.test('the package loads no large library', async (t) => {
  t.same(
    loadedBy('ruleta-bench').filter((url) => /node_modules\/(zod|yaml|fast-check)\/|games\/ruleta/.test(url)),
    [],
  );
});

t.test('what the list tells the help is true of each suite', async (t) => {
  const partsOf = async ({ conformance, client, fuzz, load, server, play, bots }) => ({
    conformance,
    client,
    fuzz,
    load,
    grade: conformance,
    serve: (await server?.())?.serve,
    play,
    bots,
  });
  for (const { games, lacks = [], suite } of FAMILIES)
    for (const game of games) {
      const value = await suite(game);
      const parts = await partsOf(value);
      t.same([value.name, Object.keys(parts).filter((command) => !parts[command])], [game, lacks]);
    }
});
