import { createRequire } from 'node:module';

/** The path is relative to the built file, in dist/cli. */
export const VERSION: string = createRequire(import.meta.url)('../../package.json').version;
