import type { Progress } from '../bots/commands.js';
import type { Findings, RunSetup } from '../conformance/engine/run.js';
import type { PortFigure } from '../conformance/engine/suite.js';
import { LaunchError } from '../conformance/launch/launch-error.js';
import { DEFAULT_TIMEOUT_MS } from '../protocol/pace.js';
import { formatTarget } from '../protocol/target.js';
import { RECORD_FORMAT, type RunRecord } from '../reports/record.js';
import { renderTerminal } from '../reports/terminal.js';
import { textsUsedBy } from '../reports/texts-used.js';
import { SETTINGS_FORMAT } from '../settings/format.js';
import { exitCodeOf, exitWhenWritten, explainFailure, interruption } from './exit.js';
import type { Game } from './game-option.js';
import { gameFlags } from './games.js';
import { chosenLanguage, flaggedLanguage } from './language.js';
import { programWords, randomSeed } from './options.js';
import { type OutputFlags, outputFilesOf, prepareOutputs } from './output.js';
import { createProgress } from './progress.js';
import { styleOf } from './screen.js';
import { openSubject, type Subject, type SubjectContext } from './subject.js';
import { VERSION } from './version.js';

export interface JudgedFlags extends OutputFlags {
  readonly launch?: string;
  readonly policy?: string;
  readonly timeout?: number;
  readonly seed?: number;
  readonly verbose?: boolean;
  readonly only?: readonly string[];
  readonly list?: boolean;
  readonly copies?: number;
  readonly replay?: string;
}

/** What a command adds to a run that judges one server and writes its record. */
export interface JudgedRun {
  /** The command's own flags that a rerun needs. */
  readonly ownFlags?: Readonly<Record<string, string | number | undefined>>;
  /** The reports tell what has changed since this run. */
  readonly earlier?: RunRecord | undefined;
  /** Takes the record in place of the terminal. Its files are written only where this gives true. */
  readonly deliver?: ((record: RunRecord) => Promise<boolean>) | undefined;
  /** In place of the server that the address or `--launch` names. */
  readonly subject?: Subject;
  judge(setup: RunSetup<PortFigure>, progress: Progress): Promise<Findings>;
}

type JudgedGame = Game<JudgedFlags>;
type Found = Findings & Pick<RunRecord, 'subject' | 'target' | 'launch'>;

export async function performJudgedRun(game: JudgedGame, run: JudgedRun): Promise<void> {
  const { flags } = game;
  const outputs = await prepareOutputs(outputFilesOf(flags), [...game.inputs, flags.replay]);
  const language = chosenLanguage();
  const progress = createProgress(outputs.human, language);
  const seed = flags.seed ?? randomSeed();
  const signal = interruption();

  const context = { game, seed, progress, screen: outputs.human, signal };
  const startedAt = new Date();
  const recordOf = (found: Found): RunRecord => {
    const body = {
      format: RECORD_FORMAT,
      version: VERSION,
      game: game.suite.name,
      ...(game.suite.extends && { extends: game.suite.extends }),
      seed,
      startedAt: startedAt.toISOString(),
      durationMs: Date.now() - startedAt.getTime(),
      invocation: invocationOf(game, run, seed),
      ...found,
    } as const;
    return { ...body, texts: textsUsedBy(body) };
  };
  const record = await judgeSubject(game, run, context).then(recordOf, (error: unknown) => {
    if (!(error instanceof LaunchError)) throw error;
    explainFailure(error);
    return recordOf(notLaunched(game, error));
  });

  const look = { language, verbose: flags.verbose ?? false, ...styleOf(outputs.human) };
  const { earlier, deliver } = run;
  if (!deliver && record.launch?.starts !== 0) outputs.human.write(renderTerminal(record, look, earlier));
  if ((await deliver?.(record)) ?? true) await outputs.write(record, language, { earlier });
  process.exitCode = exitCodeOf(record);
  // Cases that Ctrl-C cut short may still be waiting for a server.
  if (signal.aborted) exitWhenWritten(outputs.human);
}

async function judgeSubject(
  { flags, policy, files }: JudgedGame,
  run: JudgedRun,
  context: SubjectContext,
): Promise<Found> {
  const { seed, progress, signal } = context;
  const subject = run.subject ?? (await openSubject(context));
  try {
    const options: RunSetup<PortFigure> = {
      ...files,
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
      copy: subject.copy,
      replaceByCopy: subject.replaceByCopy,
      onNote: progress.note,
      onDelay: progress.note,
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
function notLaunched({ flags, policy }: JudgedGame, { detail, lines }: LaunchError): Found {
  return {
    subject: 'launched',
    target: formatTarget({ host: '127.0.0.1', port: policy.figures.port }),
    launch: { command: flags.launch ?? '', starts: 0, output: '' },
    stopped: 'unreachable',
    policy,
    dialect: { format: SETTINGS_FORMAT },
    discovered: [detail, ...lines],
    ...{ criteria: [], clauses: [], byHand: [], cases: [], deaths: [] },
    grade: { points: 0, unjudged: 0, outOf: 0, criteria: [], causes: [], provisional: true },
  };
}

function invocationOf(
  { command, game, address, flags, ownFiles }: JudgedGame,
  run: JudgedRun,
  seed: number,
): string[] {
  const { launch, policy, timeout } = flags;
  const lang = flaggedLanguage(process.argv.slice(2));
  const given = Object.entries({ launch, policy, ...ownFiles, timeout, lang, ...run.ownFlags, seed });
  return [
    ...programWords(command),
    ...(address === undefined ? [] : [address]),
    ...gameFlags(game),
    ...given.flatMap(([flag, value]) => (value === undefined ? [] : [`--${flag}`, String(value)])),
  ];
}
