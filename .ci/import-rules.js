// The import rules of the architecture. Imports of types count too.
import { readdirSync } from 'node:fs';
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

/** Each folder of conformance/games names a game, so a new one needs no change here. */
const GAMES = readdirSync(new URL('../conformance/games', import.meta.url));
const GAME_FOLDER = new RegExp(`/(${GAMES.join('|')})/`);
const GAME_LIST = 'cli/games.ts';
const PACKAGE_ENTRY = 'cli/index.ts';
const KNOWS_NO_GAME = ['conformance', 'reports', 'protocol'];

/** All that the server may share with its judge about a game. Sharing more would share mistakes. */
const SHARED_WITH_SERVER = /^protocol\/\w+\/(figures|proverb-file|rules)\.ts$/;

/** What the package exports. A built-in game may use nothing else of the bench that is not its own. */
export const KIT_ENTRIES = ['index', 'engine', 'wire', 'fuzz', 'load'].map(
  (name) => `conformance/kit/${name}.ts`,
);
const GAME_HOMES = ['conformance/games', 'protocol', 'bots', 'load'];

/** A game that is a part of another, whose folders count as its own. */
const PART_OF = { login: 'ruleta' };

const isOwnTo = (game, path) =>
  GAME_HOMES.some((home) => [game, PART_OF[game]].some((own) => path.startsWith(`${home}/${own}/`)));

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
  const game = /^conformance\/games\/([^/]+)\//.exec(from)?.[1];
  if (game && !KIT_ENTRIES.includes(to) && !isOwnTo(game, to))
    return "a suite may import only the kit's entry points and its own game's folders";
  if (from.startsWith('cli/') && from !== GAME_LIST && from !== PACKAGE_ENTRY && GAME_FOLDER.test(to))
    return `in cli, only ${GAME_LIST} may know a game`;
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
