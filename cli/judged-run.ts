import { randomInt } from 'node:crypto';
import type { Findings, RunSetup } from '../conformance/engine/suite.js';
import { LaunchError } from '../conformance/launch/launch-error.js';
import { DEFAULT_TIMEOUT_MS } from '../protocol/pace.js';
import { formatTarget } from '../protocol/target.js';
import { RECORD_FORMAT, type RunRecord } from '../reports/record.js';
import { textsUsedBy } from '../reports/texts-used.js';
import type { Policy } from '../settings/policy.js';
import { SETTINGS_FORMAT } from '../settings/settings-file.js';
import type { Language } from '../text/messages.js';
import { explainFailure } from './exit.js';
import { exitCodeOf } from './exit-code.js';
import { gameFlags } from './games.js';
import { interruption } from './interruption.js';
import { chosenLanguage, flaggedLanguage } from './language.js';
import { MAX_SEED } from './options.js';
import { type OutputFiles, prepareOutputs } from './output.js';
import { createProgress, type Progress } from './progress.js';
import { openSubject, type SubjectContext, type Venue } from './subject.js';
import { VERSION } from './version.js';

export interface JudgedRunFlags extends Omit<OutputFiles, 'write-dialect'> {
  readonly game: string;
  readonly launch?: string;
  readonly policy?: string;
  readonly dialect?: string;
  readonly writeDialect?: string;
  readonly proverbs?: string;
  readonly timeout?: number;
  readonly seed?: number;
  readonly verbose?: boolean;
}

/** A command that judges one server and writes a run record. */
export interface JudgedRun<Figures> {
  readonly command: string;
  readonly address: string | undefined;
  readonly flags: JudgedRunFlags;
  readonly policy: Policy<Figures>;
  readonly venue: Venue;
  /** Other files that the command reads, which no report may replace. */
  readonly inputs?: readonly (string | undefined)[];
  /** The command's own flags that a rerun needs. */
  readonly ownFlags?: Readonly<Record<string, string | number | undefined>>;
  judge(options: RunSetup<Figures>, progress: Progress): Promise<Findings>;
  render(record: RunRecord, language: Language, screen: NodeJS.WriteStream): string;
}

type Found = Findings & Pick<RunRecord, 'subject' | 'target' | 'launch'>;

export async function performJudgedRun<Figures extends object>(run: JudgedRun<Figures>): Promise<void> {
  const { command, flags, venue } = run;
  const inputs = [flags.policy, flags.dialect, flags.proverbs, ...(run.inputs ?? [])];
  const outputs = await prepareOutputs({ ...flags, 'write-dialect': flags.writeDialect }, inputs);
  const language = chosenLanguage();
  const progress = createProgress(outputs.human, language);
  const seed = flags.seed ?? randomInt(MAX_SEED);
  const signal = interruption();

  const context = { command, game: flags.game, venue, progress, screen: outputs.human, signal };
  const startedAt = new Date();
  const recordOf = (found: Found): RunRecord => {
    const body = {
      format: RECORD_FORMAT,
      version: VERSION,
      game: flags.game,
      seed,
      startedAt: startedAt.toISOString(),
      durationMs: Date.now() - startedAt.getTime(),
      invocation: invocationOf(run, seed),
      ...found,
    } as const;
    return { ...body, texts: textsUsedBy(body) };
  };
  const record = await judgeSubject(run, seed, context).then(recordOf, (error: unknown) => {
    if (!(error instanceof LaunchError)) throw error;
    explainFailure(error);
    return recordOf(notLaunched(run, error));
  });

  if (record.launch?.starts !== 0) outputs.human.write(run.render(record, language, outputs.human));
  await outputs.write(record, language);
  process.exitCode = exitCodeOf(record);
  // Cases that Ctrl-C cut short may still be waiting for a server.
  if (signal.aborted) outputs.human.write('', () => process.stdout.write('', () => process.exit()));
}

async function judgeSubject<Figures>(
  run: JudgedRun<Figures>,
  seed: number,
  context: SubjectContext,
): Promise<Found> {
  const { address, flags, policy } = run;
  const { progress, signal } = context;
  const subject = await openSubject(address, { launch: flags.launch, seed }, context);
  try {
    const options: RunSetup<Figures> = {
      target: subject.target,
      foundPort: subject.kind === 'launched',
      timeoutMs: flags.timeout ?? DEFAULT_TIMEOUT_MS,
      policy,
      seed,
      signal,
      revive: subject.revive,
      restart: subject.restart,
      output: subject.output,
      crashed: subject.crashed,
      onNote: progress.note,
      onProgress: progress.update,
    };
    const findings = await run.judge(options, progress);
    return {
      subject: subject.kind,
      target: formatTarget(subject.target),
      launch: subject.launch(),
      ...findings,
    };
  } finally {
    progress.end();
    await subject.close();
  }
}

/** Every format is still written, so that whoever reads one learns the cause. */
function notLaunched({ flags, policy, venue }: JudgedRun<object>, { detail, lines }: LaunchError): Found {
  return {
    subject: 'launched',
    target: formatTarget({ host: '127.0.0.1', port: venue.port }),
    launch: { command: flags.launch ?? '', starts: 0, output: '' },
    stopped: 'unreachable',
    policy,
    dialect: { format: SETTINGS_FORMAT },
    discovered: [detail, ...lines],
    ...{ criteria: [], clauses: [], byHand: [], cases: [], deaths: [] },
    grade: { points: 0, unjudged: 0, outOf: 0, criteria: [], causes: [], provisional: true },
  };
}

function invocationOf({ command, address, flags, ownFlags }: JudgedRun<object>, seed: number): string[] {
  const { launch, policy, dialect, proverbs, timeout } = flags;
  const lang = flaggedLanguage(process.argv.slice(2));
  const given = Object.entries({
    launch,
    policy,
    dialect,
    proverbs,
    timeout,
    lang,
    ...ownFlags,
    seed,
  }).filter(([, value]) => value !== undefined);
  const program =
    process.env.npm_lifecycle_event === command ? ['npm', 'run', command, '--'] : ['ruleta-bench', command];
  return [
    ...program,
    ...(address === undefined ? [] : [address]),
    ...gameFlags(flags.game),
    ...given.flatMap(([flag, value]) => [`--${flag}`, String(value)]),
  ];
}
