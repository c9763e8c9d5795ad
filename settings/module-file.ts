// A user's own module, which runs with all of the user's rights.
import { stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { defineTexts, UserError } from '../text/messages.js';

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
  commonJs: {
    en: '{path} was read as CommonJS, where there is no "export". End its name in .mjs.',
    es: '{path} se ha leído como CommonJS, donde no existe "export". Haz que su nombre acabe en .mjs.',
  },
});

export function isModulePath(name: string): boolean {
  return /[/\\]|\.[cm]?[jt]s$/.test(name);
}

export async function defaultExportOf(path: string): Promise<unknown> {
  if (!(await stat(path).catch(() => undefined))?.isFile()) throw new UserError(texts.missing({ path }));
  try {
    return (await import(pathToFileURL(resolve(path)).href)).default;
  } catch (error) {
    const reason = String(error);
    if (/Unknown file extension "\.[cm]?ts"/.test(reason)) throw new UserError(texts.typeScript({ path }));
    throw new UserError(
      reason.includes("token 'export'") ? texts.commonJs({ path }) : texts.unloadable({ path, reason }),
    );
  }
}
