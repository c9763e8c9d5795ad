import { existsSync, readdirSync, readFileSync } from 'node:fs';
import t from 'tap';
import { FAULTS } from './servers/faults.js';
import { docPath, GENERATED_DOCS } from './tools/generated-docs.js';

const read = (name) => readFileSync(docPath(name), 'utf8');

for (const [name, content] of Object.entries(GENERATED_DOCS))
  t.equal(read(name), content, `${name} is as npm run docs writes it`);

const unlisted = FAULTS.filter(
  ({ id, launchOnly }) => !launchOnly && !read('faults.md').includes(`\`${id}\``),
);
t.strictSame(unlisted, [], 'faults.md lists every fault');

for (const page of ['../README.md', ...readdirSync(docPath(''), { recursive: true })].filter((name) =>
  name.endsWith('.md'),
)) {
  const links = [...read(page).matchAll(/\]\((?!https?:)([^)#]+)/g)].map(([, link]) => link);
  t.strictSame(
    links.filter((link) => !existsSync(new URL(link, docPath(page)))),
    [],
    `the links of ${page} lead somewhere`,
  );
}
