import { createHash } from 'node:crypto';
import { realpath, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import type { ZodType } from 'zod';
import type { Part } from '../../reports/class/model.js';
import { storedChecks } from '../../reports/marking/checks.js';
import { RECORDED_POLICY } from '../../reports/recorded-policy.js';
import { ownWords } from '../../reports/teacher-facts.js';
import type { Policy } from '../../settings/policy.js';
import { defineTexts, type Language, say, UserError } from '../../text/messages.js';
import { countedCriteria, policyFor, type Suite } from '../engine/suite.js';
import { folded } from './input/names.js';
import type { ClassSetup } from './judge-submission.js';
import { DEFAULT_LIMITS } from './limits.js';
import { modulesOf, readModules } from './own-modules.js';
import type { Roster } from './results/class-folder.js';
import { isInSight } from './sandbox/mounts.js';
import { openSandbox } from './sandbox/open-sandbox.js';
import { asModulePath, type ClassOptions } from './saved-options.js';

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
  /** The game where none is named. */
  readonly usualGame: string;
  /** Loads and checks what `--game` and `--cases` name. */
  suiteOf(options: ClassOptions & { readonly game: string }): Promise<Suite>;
  /** The bench's command line, up to the name of a command. */
  readonly command: readonly string[];
  /** The bench's. Results of another are judged again. */
  readonly version: string;
  readonly signal: AbortSignal;
}

/** A class's game and options, read and checked. */
export interface Assignment {
  /** With no sandbox yet. */
  readonly bench: ClassSetup;
  readonly dialectSchema: ZodType<object> | undefined;
  /** The teacher's code, which no submission may see. */
  readonly moduleFiles: readonly string[];
  /** What the results must remember of it. */
  readonly remembered: Pick<Roster, 'game' | 'modules' | 'settings' | 'parts' | 'checks' | 'policy' | 'ids'>;
  /** The digest of these same options, from a version that judged under this much of a policy. */
  settingsUnder(version: string, policy: object): string;
}

/** The whole rubric: the criteria as the policy weighs them, then what the teacher judges. */
function partsOf({ rubric, client }: Suite, policy: Policy): Part[] {
  const { criteria } = rubric;
  const own = policy.byHand?.map((criterion) => ({ ...criterion, title: ownWords(criterion.title) }));
  const handCriteria = own ?? rubric.handCriteria ?? [];
  const ofClient = countedCriteria(client, policy);
  const all = [...criteria, ...ofClient, ...handCriteria];
  return all.map((criterion) => {
    const { id, title, weight } = criterion;
    // A title heads a column of the marks, so it must be the only one.
    const titleIn = (language: Language): string => {
      const words = say(title, language);
      const alike = all.filter((other) => folded(say(other.title, language)) === folded(words));
      return alike.length > 1 ? `${words} ${alike.indexOf(criterion) + 1}` : words;
    };
    const byHand = handCriteria.includes(criterion);
    return {
      id,
      title: { en: titleIn('en'), es: titleIn('es') },
      outOf: policy.weights.criteria[id] ?? weight,
      byHand,
      ...(ofClient.includes(criterion) && { isOfClient: true }),
    };
  });
}

function asFlags(values: Readonly<Record<string, string | number | undefined>>): string[] {
  return Object.entries(values).flatMap(([flag, value]) =>
    value === undefined ? [] : [`--${flag}`, String(value)],
  );
}

export async function loadAssignment(
  { usualGame, suiteOf, command, version, signal }: Judge,
  flags: ClassOptions,
): Promise<Assignment> {
  const { game = usualGame, seed, timeout, timeLimit, libs } = flags;
  const suite = await suiteOf({ ...flags, game });
  const modules = await readModules(flags);
  const policy = await policyFor(suite, flags.policy);
  const grading = await suite.grade?.(policy.figures);
  const files: Pick<Partial<ClassSetup>, 'dialect'> = (await suite.readFiles?.(flags, policy.figures)) ?? {};
  if (libs !== undefined && !(await stat(libs).catch(() => undefined))?.isDirectory())
    throw new UserError(texts.noLibs({ path: libs }));

  const naming = (pathOf: (path: string) => string, proverbs = flags.proverbs ?? null): string[] =>
    asFlags({
      game: game === usualGame ? undefined : game,
      ...Object.fromEntries(
        Object.entries(modulesOf(flags)).map(([flag, path]) => [flag, asModulePath(pathOf(path))]),
      ),
      policy: flags.policy === 'strict' ? flags.policy : flags.policy && pathOf(flags.policy),
      proverbs: proverbs === null ? undefined : pathOf(proverbs),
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
    words: grading?.serverWords ?? [],
    judge: [...command, 'conformance', ...naming(resolve)],
    client: suite.client?.rubric.clauses.some(({ id, weight }) => weight > 0 && !policy.without.includes(id))
      ? { judge: [...command, 'client', ...naming(resolve, null)], flagsToRepeat: naming(basename, null) }
      : null,
    flagsToRepeat: naming(basename),
    dialect: files.dialect,
    signal,
  };
  const settingsUnder = (by: string, sent: object): string =>
    createHash('sha256')
      .update(
        JSON.stringify([
          by,
          suite.name,
          sent,
          ...Object.values(files),
          timeout,
          seed,
          ...Object.values(modules.digests),
        ]),
      )
      .digest('hex');
  // The rest of a policy only says what the answers are worth.
  const settings = settingsUnder(version, { figures: policy.figures, without: policy.without });
  const checks = [
    suite.rubric.clauses,
    suite.client?.rubric.clauses,
    (await suite.conformance?.(policy.figures))?.cases,
    (await suite.client?.load())?.cases,
  ];
  return {
    bench,
    dialectSchema: grading?.dialectSchema,
    moduleFiles: modules.files,
    remembered: {
      game: suite.name,
      modules: modules.digests,
      settings,
      parts: partsOf(suite, policy),
      checks: storedChecks(suite.rubric.handChecks),
      policy: RECORDED_POLICY.parse(policy),
      ids: checks.flatMap((some = []) => some.map(({ id }) => id)),
    },
    settingsUnder,
  };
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
