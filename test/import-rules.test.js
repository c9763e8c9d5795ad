import t from 'tap';
import { violationsIn } from '../.ci/import-rules.js';

t.test('imports that run downward are allowed', async (t) => {
  const sources = {
    'cli/a.ts': "import '../reference-server/a.js'; import '../conformance/ruleta/a.js'; import 'node:fs';",
    'conformance/ruleta/a.ts': "import '../../protocol/ruleta/reader.js'; // import '../../cli/a.js';",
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
    ['utils/a.ts', '', /not in one of the source folders/],
  ];
  for (const [path, source, violation] of broken) t.match(violationsIn({ [path]: source }), [violation]);
  t.same(violationsIn({ 'bots/a.ts': "import './b.js';", 'bots/b.ts': "import './a.js';" }), [
    'cycle: bots/a.ts → bots/b.ts → bots/a.ts',
  ]);
});
