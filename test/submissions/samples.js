// Submissions as students hand them in. Each is a map from path to content.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const PROVERBS =
  'perro ladrador, poco mordedor\na caballo regalado no le mires el diente\nel que la sigue la consigue\n';

/** One of the servers beside this file, with each `[from, to]` replaced. */
function source(name, edits) {
  return edits.reduce(
    (text, [from, to]) => {
      if (!text.includes(from)) throw new Error(`${name} has no ${from}`);
      return text.replace(from, to);
    },
    readFileSync(new URL(name, import.meta.url), 'utf8'),
  );
}

function filesUnder(folder, prefix) {
  const paths = readdirSync(folder, { recursive: true }).filter((path) =>
    statSync(join(folder, path)).isFile(),
  );
  return Object.fromEntries(paths.map((path) => [`${prefix}/${path}`, readFileSync(join(folder, path))]));
}

export const java = (...edits) => ({
  'Ruleta/src/ruleta/Servidor.java': source('Servidor.java', edits),
  'Ruleta/src/ruleta/Cliente.java':
    'package ruleta;\nclass Cliente { public static void main(String[] a) throws Exception { new java.net.Socket(a[0], 2050); } }\n',
  'Ruleta/refranes.txt': PROVERBS,
});

export const python = (...edits) => ({
  'servidor.py': source('servidor.py', edits),
  'refranes.txt': PROVERBS,
});

export const c = (...edits) => ({ 'servidor.c': source('servidor.c', edits) });

export const cpp = (...edits) => ({
  'src/servidor.cpp': source('servidor.c', edits),
  Makefile: 'servidor: src/servidor.cpp\n\tg++ -o servidor src/servidor.cpp -pthread\n',
});

/** Wraps one of the test servers, with the packages that they need. */
export function node(id) {
  const { resolve } = createRequire(import.meta.url);
  const packages = ['iconv-lite', 'safer-buffer'].map((name) =>
    filesUnder(dirname(resolve(`${name}/package.json`)), `node_modules/${name}`),
  );
  const { 'lib/run.js': run, ...lib } = filesUnder(
    fileURLToPath(new URL('../servers', import.meta.url)),
    'lib',
  );
  const main = String(run)
    .replaceAll("'./", "'./lib/")
    .replace('process.argv.slice(2)', JSON.stringify([id, '2050']));
  return Object.assign({ 'package.json': '{ "type": "module" }', 'servidor.js': main }, lib, ...packages);
}
