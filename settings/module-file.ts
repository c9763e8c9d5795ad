// A user's own module, which runs with all of the user's rights.
import { spawnSync } from 'node:child_process';
import { realpath, stat } from 'node:fs/promises';
import module from 'node:module';
import { pathToFileURL } from 'node:url';
import { defineTexts, UserError } from '../text/messages.js';
import { PlacedError, placeIn, placeOf, reasonOf } from './own-code.js';
import { resolve } from './resolve-own-package.js';

const PARSING_MS = 10_000;

const texts = defineTexts('moduleFile', {
  missing: { en: 'There is no file {path}.', es: 'No existe el archivo {path}.' },
  unloadable: {
    en: 'Cannot load {path}: {reason}',
    es: 'No se puede cargar {path}: {reason}',
  },
  typeScript: {
    en: 'This Node.js cannot load TypeScript. Compile {path}, and give the JavaScript file.',
    es: 'Este Node.js no carga TypeScript. Compila {path} e indica el archivo JavaScript.',
  },
  commonJs: {
    en: '{path} was read as CommonJS, where there is no "export". End its name in .mjs.',
    es: '{path} se ha leído como CommonJS, donde no existe "export". Haz que su nombre acabe en .mjs.',
  },
});

export function isModulePath(name: string): boolean {
  return /[/\\]|\.[cm]?[jt]s$/.test(name);
}

let isHooked = false;

export function shareOwnPackage(): void {
  if (isHooked) return;
  isHooked = true;
  // Node 20 has only `register`, which later versions deprecate.
  if ('registerHooks' in module && typeof module.registerHooks === 'function')
    module.registerHooks({ resolve });
  else module.register('./resolve-own-package.js', import.meta.url);
}

/** Node.js tells where a module's syntax error is only as it dies of it, so another process does that. */
function placeOfSyntaxError(url: string): string | undefined {
  const [own, theirs] = [import.meta.url, url].map((each) => `await import(${JSON.stringify(each)})`);
  const { stderr } = spawnSync(
    process.execPath,
    ['--input-type=module', '--eval', `(${own}).shareOwnPackage(); ${theirs};`],
    { encoding: 'utf8', timeout: PARSING_MS },
  );
  return placeIn(stderr ?? '');
}

export async function defaultExportOf(path: string): Promise<unknown> {
  if (!(await stat(path).catch(() => undefined))?.isFile()) throw new UserError(texts.missing({ path }));
  const url = pathToFileURL(await realpath(path)).href;
  shareOwnPackage();
  try {
    return (await import(url)).default;
  } catch (error) {
    if (error instanceof PlacedError) throw error;
    if (error instanceof UserError) throw new PlacedError(placeOf(error) ?? path, error.detail);
    const reason = String(error);
    if (/Unknown file extension "\.[cm]?ts"/.test(reason)) throw new UserError(texts.typeScript({ path }));
    if (reason.includes("token 'export'")) throw new UserError(texts.commonJs({ path }));
    const place = placeOf(error) ?? (error instanceof SyntaxError ? placeOfSyntaxError(url) : undefined);
    throw new UserError(texts.unloadable({ path: place ?? path, reason: reasonOf(error) }));
  }
}
