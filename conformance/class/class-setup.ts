import { createHash } from 'node:crypto';
import { realpath, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { defineTexts, UserError } from '../../text/messages.js';
import { type ClassGrading, policyFor, type Suite } from '../engine/suite.js';
import type { ClassSetup } from './judge-submission.js';
import { DEFAULT_LIMITS } from './limits.js';
import type { Roster } from './results/class-folder.js';
import { isInSight } from './sandbox/mounts.js';
import { openSandbox } from './sandbox/open-sandbox.js';
import type { ClassOptions } from './saved-options.js';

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

/** What judges each submission. */
export interface Judge {
  readonly suite: Suite;
  readonly grading: ClassGrading;
  /** The command line of `conformance` for this game. */
  readonly command: readonly string[];
  /** The bench's. Results of another are judged again. */
  readonly version: string;
  readonly signal: AbortSignal;
}

function asFlags(values: Readonly<Record<string, string | number | undefined>>): string[] {
  return Object.entries(values).flatMap(([flag, value]) =>
    value === undefined ? [] : [`--${flag}`, String(value)],
  );
}

/** The setup with no sandbox yet, and what the results must remember of it. */
export async function loadSetup(
  { suite, grading, command, version, signal }: Judge,
  flags: ClassOptions,
): Promise<{ bench: ClassSetup } & Pick<Roster, 'settings' | 'parts'>> {
  const { seed, timeout, timeLimit, libs } = flags;
  const policy = await policyFor(suite, flags.policy);
  const files: Pick<Partial<ClassSetup>, 'dialect'> = (await suite.readFiles?.(flags, policy.figures)) ?? {};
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
    words: grading.serverWords,
    judge: [...command, ...naming(resolve)],
    flagsToRepeat: naming(basename),
    dialect: files.dialect,
    signal,
  };
  const settings = createHash('sha256')
    .update(JSON.stringify([version, suite.name, policy, ...Object.values(files), timeout, seed]))
    .digest('hex');
  return { bench, settings, parts: grading.partsUnder(policy) };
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
