// A user's own module, which runs with all of the user's rights.
import { realpath, stat } from 'node:fs/promises';
import module from 'node:module';
import { pathToFileURL } from 'node:url';
import { defineTexts, UserError } from '../text/messages.js';
import { resolve } from './resolve-own-package.js';

const texts = defineTexts('moduleFile', {
  missing: { en: 'There is no file {path}.', es: 'No existe el archivo {path}.' },
  unloadable: {
    en: 'Cannot load {path}: {reason}. Run it with node to see the line.',
    es: 'No se puede cargar {path}: {reason}. Ejecútalo con node para ver la línea.',
  },
  typeScript: {
    en: 'This Node.js cannot load TypeScript. Compile {path}, and give the JavaScript file.',
    es: 'Este Node.js no carga TypeScript. Compila {path} e indica el archivo JavaScript.',
  },
  at: { en: '{place}: {mistake}', es: '{place}: {mistake}' },
  commonJs: {
    en: '{path} was read as CommonJS, where there is no "export". End its name in .mjs.',
    es: '{path} se ha leído como CommonJS, donde no existe "export". Haz que su nombre acabe en .mjs.',
  },
});

export function isModulePath(name: string): boolean {
  return /[/\\]|\.[cm]?[jt]s$/.test(name);
}

let isHooked = false;

function shareOwnPackage(): void {
  if (isHooked) return;
  isHooked = true;
  // Node 20 has only `register`, which later versions deprecate.
  if ('registerHooks' in module && typeof module.registerHooks === 'function')
    module.registerHooks({ resolve });
  else module.register('./resolve-own-package.js', import.meta.url);
}

/** The path, with the line of that file which the error came through. */
function placeOf(error: unknown, path: string, url: string): string {
  const line = error instanceof Error ? /^\d+/.exec(error.stack?.split(`${url}:`)[1] ?? '')?.[0] : undefined;
  return line ? `${path}:${line}` : path;
}

export async function defaultExportOf(path: string): Promise<unknown> {
  if (!(await stat(path).catch(() => undefined))?.isFile()) throw new UserError(texts.missing({ path }));
  const url = pathToFileURL(await realpath(path)).href;
  shareOwnPackage();
  try {
    return (await import(url)).default;
  } catch (error) {
    const place = placeOf(error, path, url);
    if (error instanceof UserError) throw new UserError(texts.at({ place, mistake: error.detail }));
    const reason = String(error);
    if (/Unknown file extension "\.[cm]?ts"/.test(reason)) throw new UserError(texts.typeScript({ path }));
    throw new UserError(
      reason.includes("token 'export'")
        ? texts.commonJs({ path })
        : texts.unloadable({ path: place, reason }),
    );
  }
}
