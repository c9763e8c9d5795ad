// A user's own modules: a suite or a game of the arbiter for `--game`, and more cases for `--cases`.
import { existsSync } from 'node:fs';
import type { Suite } from '../conformance/engine/suite.js';
import { withCases } from '../conformance/kit/define-cases.js';
import type { Extension, LineSuite, OwnCases } from '../conformance/kit/index.js';
import { DEFAULT_TIMEOUT_MS } from '../protocol/pace.js';
import type { CommandName } from '../settings/flags.js';
import { defaultExportOf } from '../settings/module-file.js';
import { defineTexts, UserError } from '../text/messages.js';
import { familyOf, onlyPlays } from './games.js';
import { watchModule } from './module-watch.js';

const texts = defineTexts('gameModule', {
  noSuite: {
    en: '{path} is not a suite: its default export must be what defineSuite returns, or a game for the arbiter.',
    es: '{path} no es una batería: su exportación por defecto debe ser lo que devuelve defineSuite, o un juego para el árbitro.',
  },
  noCases: {
    en: '{path} has no cases to add: its default export must be what defineCases returns.',
    es: '{path} no tiene casos que añadir: su exportación por defecto debe ser lo que devuelve defineCases.',
  },
  onlyCases: {
    en: '{path} has cases to add to a game. Give it with --cases.',
    es: '{path} tiene casos para añadir a un juego. Indícalo con --cases.',
  },
  takenName: {
    en: '{path}: "{name}" is the name of a built-in game. Choose another.',
    es: '{path}: "{name}" es el nombre de un juego incluido. Elige otro.',
  },
});

function has(value: unknown, ...keys: string[]): boolean {
  return typeof value === 'object' && value !== null && keys.every((key) => key in value);
}

function isSuite(value: unknown): value is Suite & Partial<LineSuite> {
  return has(value, 'name', 'rubric', 'figures', 'signature');
}

function isExtension(value: unknown): value is Extension {
  return has(value, 'extends', 'builtOn');
}

async function completed(exported: unknown): Promise<unknown> {
  if (!isExtension(exported)) return exported;
  const base = await familyOf(exported.extends)?.suite(exported.extends);
  return base && exported.builtOn(base);
}

function isOwnCases(value: unknown): value is OwnCases {
  return has(value, 'cases', 'joining', 'place');
}

export async function withCasesIn(
  suite: Suite,
  path: string,
  timeoutMs = DEFAULT_TIMEOUT_MS,
): Promise<Suite> {
  watchModule(timeoutMs);
  const exported = await defaultExportOf(path);
  if (!isOwnCases(exported)) throw new UserError(texts.noCases({ path }));
  return withCases(suite, exported);
}

/** Undefined where the module is left to the arbiter. */
export async function suiteIn(
  path: string,
  command: CommandName,
  timeoutMs = DEFAULT_TIMEOUT_MS,
): Promise<Suite | undefined> {
  // A player joins an arbiter without having the game's file.
  if ((command === 'play' || command === 'bots') && !existsSync(path)) return undefined;
  const isPlayed = onlyPlays(command);
  if (!isPlayed) watchModule(timeoutMs);
  const exported = await completed(await defaultExportOf(path));
  if (isOwnCases(exported)) throw new UserError(texts.onlyCases({ path }));
  if (!isSuite(exported)) {
    if (has(exported, 'rules') || has(exported, 'seats') || (isPlayed && !has(exported, 'cases')))
      return undefined;
    throw new UserError(texts.noSuite({ path }));
  }
  if (isPlayed) watchModule(timeoutMs);
  const { name, ownServer } = exported;
  if (familyOf(name)) throw new UserError(texts.takenName({ path, name }));
  if (!ownServer) return exported;
  return {
    ...exported,
    server: async () => (await import('../reference-server/own-server.js')).serverOf(name, ownServer),
  };
}
