import { readFileSync } from 'node:fs';
import ts from 'typescript';
import { violationsIn } from './import-rules.js';

const paths = ts.sys.readDirectory('.', ['.ts'], ['node_modules', 'dist', 'test'], ['**/*']);
const sources = Object.fromEntries(
  paths.map((path) => [path.replace(/^\.\//, ''), readFileSync(path, 'utf8')]),
);
const violations = violationsIn(sources);

for (const violation of violations) console.error(violation);
console.log(`Import rules: ${paths.length} files, ${violations.length} violations`);
process.exitCode = violations.length > 0 || paths.length === 0 ? 1 : 0;
