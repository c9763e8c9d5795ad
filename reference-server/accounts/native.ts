import { defineTexts, UserError } from '../../text/messages.js';

const texts = defineTexts('native', {
  noBuild: {
    en: 'serve keeps its accounts with {name}, which has no working build on this system ({system}). Installing again may mend it. The other commands do not need it.',
    es: 'serve guarda las cuentas con {name}, que no tiene una versión compilada que funcione en este sistema ({system}). Puede que se arregle al reinstalar. Los demás comandos no lo necesitan.',
  },
});

const NATIVE_MODULES = { libsql: () => import('libsql'), '@node-rs/argon2': () => import('@node-rs/argon2') };

/** Throws a `UserError` that names the first which does not load. */
export async function requireNativeModules(): Promise<void> {
  for (const [name, load] of Object.entries(NATIVE_MODULES))
    await load().catch(() => {
      throw new UserError(texts.noBuild({ name, system: `${process.platform} ${process.arch}` }));
    });
}
