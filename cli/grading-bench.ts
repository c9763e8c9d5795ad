import { createHash } from 'node:crypto';
import { realpath, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { ClassSetup } from '../conformance/class/judge-submission.js';
import { DEFAULT_LIMITS } from '../conformance/class/limits.js';
import type { Roster } from '../conformance/class/results/class-folder.js';
import { isInSight } from '../conformance/class/sandbox/mounts.js';
import { openSandbox } from '../conformance/class/sandbox/open-sandbox.js';
import { policyFor } from '../conformance/engine/suite-value.js';
import { partsUnder, SERVER_WORDS } from '../conformance/games/ruleta/class-rubric.js';
import { ruleta } from '../conformance/games/ruleta/index.js';
import { defineTexts, UserError } from '../text/messages.js';
import type { ClassOptions } from './class-options.js';
import { interruption } from './exit.js';
import { VERSION } from './version.js';

const MAIN = fileURLToPath(new URL('main.js', import.meta.url));

const texts = defineTexts('grade.bench', {
  noLibs: {
    en: '--libs needs a folder, and {path} is not one.',
    es: '--libs necesita una carpeta, y {path} no lo es.',
  },
  inSight: {
    en: 'The students’ code could read {path}. Keep it outside /usr and outside --libs.',
    es: 'El código del alumnado podría leer {path}. Guárdalo fuera de /usr y de --libs.',
  },
});

export interface BenchFlags extends ClassOptions {
  readonly game: string;
}

function asFlags(values: Readonly<Record<string, string | number | undefined>>): string[] {
  return Object.entries(values).flatMap(([flag, value]) =>
    value === undefined ? [] : [`--${flag}`, String(value)],
  );
}

/** The bench with no sandbox yet, and what the results must remember of it. */
export async function loadBench(
  flags: BenchFlags,
): Promise<{ bench: ClassSetup } & Pick<Roster, 'settings' | 'parts'>> {
  const { game, seed, timeout, timeLimit, libs } = flags;
  const policy = await policyFor(ruleta, flags.policy);
  const { dialect, proverbs } = (await ruleta.readFiles?.(flags, policy.figures)) ?? {};
  if (libs !== undefined && !(await stat(libs).catch(() => undefined))?.isDirectory())
    throw new UserError(texts.noLibs({ path: libs }));

  const naming = (pathOf: (path: string) => string): string[] =>
    asFlags({
      policy: flags.policy === 'strict' ? flags.policy : flags.policy && pathOf(flags.policy),
      proverbs: flags.proverbs && pathOf(flags.proverbs),
      timeout,
      seed,
    });
  const bench: ClassSetup = {
    sandbox: null,
    limits: {
      ...DEFAULT_LIMITS,
      judgeMs: timeLimit === undefined ? DEFAULT_LIMITS.judgeMs : timeLimit * 1000,
    },
    libraries: libs === undefined ? null : resolve(libs),
    port: policy.figures.port,
    words: SERVER_WORDS,
    judge: [process.execPath, MAIN, 'conformance', '--game', game, ...naming(resolve)],
    flagsToRepeat: naming(basename),
    dialect,
    signal: interruption(),
  };
  const settings = createHash('sha256')
    .update(JSON.stringify([VERSION, game, policy, dialect, proverbs, timeout, seed]))
    .digest('hex');
  return { bench, settings, parts: partsUnder(policy) };
}

/** Also of a path that does not exist yet. */
function realLocation(path: string): Promise<string> {
  return realpath(path).catch(async () => join(await realLocation(dirname(resolve(path))), basename(path)));
}

/** `secrets` are the paths that no submission may see. */
export async function withSandbox(
  bench: ClassSetup,
  secrets: readonly (string | undefined)[],
): Promise<ClassSetup> {
  const sandbox = await openSandbox(bench.libraries ?? undefined, bench.limits);
  for (const path of secrets)
    if (path !== undefined && isInSight(await realLocation(path), sandbox.shares))
      throw new UserError(texts.inSight({ path }));
  return { ...bench, sandbox };
}
