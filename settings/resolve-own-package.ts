// A module hook. A user's module gets this very copy of the package, wherever it is and whatever is installed beside it.
import type { ResolveHook } from 'node:module';

export const resolve: ResolveHook = (specifier, context, next) =>
  next(
    specifier,
    /^ruleta-bench(?:\/|$)/.test(specifier) ? { ...context, parentURL: import.meta.url } : context,
  );
