import { randomInt } from 'node:crypto';
import { readDialectFile } from '../bots/ruleta/dialect-file.js';
import { casesFor } from '../conformance/ruleta/catalogue.js';
import { runSuite } from '../conformance/ruleta/suite.js';
import { selectorOf } from '../conformance/selection.js';
import { DEFAULT_TIMEOUT_MS } from '../protocol/pace.js';
import { readProverbs } from '../protocol/ruleta/proverb-file.js';
import { formatTarget } from '../protocol/target.js';
import { RECORD_FORMAT, type RunRecord } from '../reports/record.js';
import { renderTerminal } from '../reports/terminal.js';
import { textsUsedBy } from '../reports/texts-used.js';
import { EXIT } from './exit.js';
import { chosenLanguage, tell } from './language.js';
import { MAX_SEED } from './options.js';
import { type OutputFiles, prepareOutputs } from './output.js';
import { createProgress } from './progress.js';
import { loadRuletaPolicy } from './ruleta-policy.js';
import { styleOf } from './screen.js';
import { openSubject } from './subject.js';
import { VERSION } from './version.js';

export interface ConformanceFlags extends Omit<OutputFiles, 'write-dialect'> {
  readonly game: string;
  readonly launch?: string;
  readonly only?: readonly string[];
  readonly list?: boolean;
  readonly policy?: string;
  readonly dialect?: string;
  readonly writeDialect?: string;
  readonly proverbs?: string;
  readonly timeout?: number;
  readonly seed?: number;
  readonly verbose?: boolean;
}

export async function runConformance(address: string | undefined, flags: ConformanceFlags): Promise<void> {
  const policy = await loadRuletaPolicy(flags.policy);
  const { figures } = policy;
  const cases = casesFor(figures);
  const selects = selectorOf(
    flags.only,
    cases.map(({ id }) => id),
  );
  if (flags.list) {
    const listed = cases.filter(({ id }) => selects(id)).toSorted((a, b) => a.id.localeCompare(b.id, 'en'));
    return void process.stdout.write(listed.map(({ id, expected }) => `${id}\t${tell(expected)}\n`).join(''));
  }

  const dialect = flags.dialect === undefined ? undefined : await readDialectFile(flags.dialect);
  const proverbs =
    flags.proverbs === undefined ? undefined : await readProverbs(flags.proverbs, figures.messageLimit);
  const outputs = await prepareOutputs({ ...flags, 'write-dialect': flags.writeDialect }, [
    flags.policy,
    flags.dialect,
    flags.proverbs,
  ]);
  const language = chosenLanguage();
  const progress = createProgress(outputs.human, language);
  const seed = flags.seed ?? randomInt(MAX_SEED);
  const signal = interruption();

  const context = { command: 'conformance', figures, proverbs, progress, screen: outputs.human, signal };
  const subject = await openSubject(address, { launch: flags.launch, seed }, context);
  const startedAt = new Date();
  let record: RunRecord;
  try {
    const findings = await runSuite({
      target: subject.target,
      foundPort: subject.kind === 'launched',
      timeoutMs: flags.timeout ?? DEFAULT_TIMEOUT_MS,
      policy,
      dialect,
      proverbs,
      selects,
      signal,
      revive: subject.revive,
      restart: subject.restart,
      onNote: progress.note,
      onProgress: progress.update,
    });
    const body = {
      format: RECORD_FORMAT,
      version: VERSION,
      game: flags.game,
      subject: subject.kind,
      target: formatTarget(subject.target),
      seed,
      startedAt: startedAt.toISOString(),
      durationMs: Date.now() - startedAt.getTime(),
      invocation: invocationOf(address, flags, subject.kind === 'reference' ? seed : undefined),
      launch: subject.launch(),
      ...findings,
    } as const;
    record = { ...body, texts: textsUsedBy(body) };
  } finally {
    progress.end();
    await subject.close();
  }

  outputs.human.write(
    renderTerminal(record, { language, verbose: flags.verbose ?? false, ...styleOf(outputs.human) }),
  );
  await outputs.write(record, language);
  process.exitCode = exitCodeOf(record);
  // Cases that Ctrl-C cut short may still be waiting for a server.
  if (signal.aborted) outputs.human.write('', () => process.stdout.write('', () => process.exit()));
}

/** The handlers stay on: under `npm run`, one Ctrl-C arrives twice. */
function interruption(): AbortSignal {
  const controller = new AbortController();
  process.on('SIGINT', () => controller.abort()).on('SIGTERM', () => controller.abort());
  return controller.signal;
}

function invocationOf(
  address: string | undefined,
  flags: ConformanceFlags,
  seed: number | undefined,
): string[] {
  const { launch, policy, dialect, proverbs, timeout } = flags;
  const given = Object.entries({ launch, policy, dialect, proverbs, timeout, seed }).filter(
    ([, value]) => value !== undefined,
  );
  const program =
    process.env.npm_lifecycle_event === 'conformance'
      ? ['npm', 'run', 'conformance', '--']
      : ['ruleta-bench', 'conformance'];
  return [
    ...program,
    ...(address === undefined ? [] : [address]),
    ...given.flatMap(([flag, value]) => [`--${flag}`, String(value)]),
  ];
}

function exitCodeOf({ cases, stopped }: RunRecord): number {
  const has = (...verdicts: string[]): boolean => cases.some(({ verdict }) => verdicts.includes(verdict));
  if (has('fail', 'blocked')) return EXIT.failed;
  return stopped !== null || has('error') || !has('pass', 'warn') ? EXIT.notJudged : EXIT.ok;
}
