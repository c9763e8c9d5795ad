// The import rules of the architecture. Imports of types count too.
import { posix } from 'node:path';
import ts from 'typescript';

/** Any folder above these may import them. */
const BASE = ['protocol', 'settings', 'text'];
const MAY_IMPORT = {
  cli: ['conformance', 'load', 'bots', 'reference-server', 'reports', ...BASE],
  conformance: ['load', 'bots', 'reports', ...BASE],
  load: ['bots', ...BASE],
  bots: BASE,
  'reference-server': BASE,
  reports: BASE,
  protocol: ['settings', 'text'],
  settings: ['text'],
  text: [],
};

const GAME_FOLDER = /\/(ruleta|arbiter|pong)\//;
const KNOWS_NO_GAME = ['conformance', 'reports', 'protocol'];

/** All that the server may share with its judge about a game. Sharing more would share mistakes. */
const SHARED_WITH_SERVER = /^protocol\/\w+\/(figures|proverb-file)\.ts$/;

const folderOf = (path) => path.split('/')[0];

function importsOf(path, source) {
  return ts
    .preProcessFile(source)
    .importedFiles.map(({ fileName }) => fileName)
    .filter((name) => /^[.#]/.test(name))
    .map((name) => (name.startsWith('#') ? `${name.slice(1)}.js` : posix.join(posix.dirname(path), name)))
    .map((target) => target.replace(/\.js$/, '.ts'));
}

function objection(from, to) {
  const [own, other] = [folderOf(from), folderOf(to)];
  if (own !== other && !MAY_IMPORT[own].includes(other)) return `${own} may not import ${other}`;
  if (!GAME_FOLDER.test(to)) return undefined;
  if (KNOWS_NO_GAME.includes(own) && !GAME_FOLDER.test(from)) return "only a game's folder may know the game";
  if (own === 'reference-server' && other !== own && !SHARED_WITH_SERVER.test(to)) {
    return "the server may not share the judge's knowledge of the game";
  }
  return undefined;
}

function cyclesIn(graph) {
  const cycles = [];
  const cleared = new Set();
  function visit(path, trail) {
    if (trail.includes(path)) cycles.push([...trail.slice(trail.indexOf(path)), path]);
    else if (!cleared.has(path)) {
      for (const next of graph.get(path) ?? []) visit(next, [...trail, path]);
      cleared.add(path);
    }
  }
  for (const path of graph.keys()) visit(path, []);
  return cycles;
}

/** `sources` maps each file's path from the root, with forward slashes, to its text. */
export function violationsIn(sources) {
  const graph = new Map(
    Object.entries(sources).map(([path, text]) => [path, [...new Set(importsOf(path, text))]]),
  );
  const misplaced = [...graph].flatMap(([from, targets]) => {
    if (!Object.hasOwn(MAY_IMPORT, folderOf(from))) return [`${from}: not in one of the source folders`];
    return targets
      .filter((to) => objection(from, to))
      .map((to) => `${from} imports ${to}: ${objection(from, to)}`);
  });
  return [...misplaced, ...cyclesIn(graph).map((cycle) => `cycle: ${cycle.join(' → ')}`)];
}
