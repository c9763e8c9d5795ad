import t from 'tap';
import { KIT_ENTRIES, violationsIn } from '../.ci/import-rules.js';

t.test('imports that run downward are allowed', async (t) => {
  const sources = {
    'cli/games.ts':
      "import '../reference-server/a.js'; import '../conformance/games/ruleta/a.js'; import 'node:fs';",
    'conformance/games/ruleta/a.ts':
      "import '../../../protocol/ruleta/reader.js'; // import '../../../cli/a.js';",
    'conformance/games/pong/a.ts':
      "import '../../kit/engine.js'; import '../../../bots/pong/a.js'; import 'fast-check';",
    'reference-server/a.ts': "import '../protocol/ruleta/figures.js'; import './ruleta/b.js';",
  };
  t.same(violationsIn(sources), []);
});

t.test('each rule can be broken', async (t) => {
  const broken = [
    ['protocol/a.ts', "import type { A } from '../reports/a.js';", /protocol may not import reports/],
    ['conformance/a.ts', "await import('../reference-server/a.js');", /may not import reference-server/],
    ['bots/a.ts', "export * from '#cli/main';", /bots may not import cli/],
    ['reports/a.ts', "import '../protocol/ruleta/figures.js';", /only a game's folder/],
    ['reference-server/a.ts', "import '../protocol/ruleta/reader.js';", /the judge's knowledge/],
    ['conformance/games/pong/a.ts', "import '../../engine/case.js';", /only the kit's entry points/],
    ['conformance/games/pong/a.ts', "import '../../kit/mistakes.js';", /only the kit's entry points/],
    ['conformance/games/pong/a.ts', "import '../../../protocol/ruleta/a.js';", /its own game's folders/],
    ['cli/a.ts', "await import('../bots/pong/a.js');", /only cli\/games.ts/],
    ['utils/a.ts', '', /not in one of the source folders/],
  ];
  for (const [path, source, violation] of broken) t.match(violationsIn({ [path]: source }), [violation]);
  t.same(violationsIn({ 'bots/a.ts': "import './b.js';", 'bots/b.ts': "import './a.js';" }), [
    'cycle: bots/a.ts → bots/b.ts → bots/a.ts',
  ]);
});

t.test('all that a built-in suite may import of the kit, the package exports', async (t) => {
  for (const entry of KIT_ENTRIES) {
    const path = entry.replace(/\.ts$/, '');
    const exported = await import(path.replace('conformance/kit', 'ruleta-bench').replace('/index', ''));
    t.same(
      Object.keys(exported).filter((name) => name !== 'startArbiter'),
      Object.keys(await import(`#${path}`)),
    );
  }
});
