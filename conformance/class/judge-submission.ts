import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { fileURLToPath } from 'node:url';
import { stringify } from 'yaml';
import { z } from 'zod';
import { clientResultOf, clientTexts } from '../../reports/class/client.js';
import type { ClientResult, Outcome } from '../../reports/class/model.js';
import type { RunRecord } from '../../reports/record.js';
import { readRecord } from '../../reports/record-file.js';
import { textsUsedBy } from '../../reports/texts-used.js';
import { SETTINGS_FORMAT } from '../../settings/format.js';
import { DetailedError } from '../../text/detailed-error.js';
import { type Catalogue, defineTexts, type Message, UserError } from '../../text/messages.js';
import { runCommand } from './command.js';
import { type Files, writeFiles } from './input/unpack.js';
import { type ClientJob, type Instructions, type Job, type JudgedClient, unjudged } from './job.js';
import { type Override, OWN_OVERRIDE, readOverride } from './override.js';
import { benchError, GRACE_MS, runJudge } from './run-judge.js';
import { outerLayer, STAGED_FILES } from './sandbox/bubblewrap.js';
import { withJdkFirst } from './tools.js';

const WORKER = fileURLToPath(new URL('worker.js', import.meta.url));
/** Builds and starts have their own limits, but a submission may offer several of each. */
const BUILDS_ALLOWED = 3;

const texts = defineTexts('grading.examine', {
  own: { en: 'Its own {path} was followed.', es: 'Se ha seguido su propio {path}.' },
  ownDialect: {
    en: 'Its own {path} was followed, but for its dialect: only the teacher’s files can set one.',
    es: 'Se ha seguido su propio {path}, salvo el dialecto: solo pueden fijarlo los archivos del docente.',
  },
  ownUnusable: {
    en: 'Its own {path} was ignored. {mistake}',
    es: 'Se ha ignorado su propio {path}. {mistake}',
  },
  noClientRun: {
    en: 'Its client was not run: the submission is too large to copy, or passed a limit.',
    es: 'No se ejecutó su cliente: la entrega es demasiado grande para copiarla, o superó un límite.',
  },
  slow: {
    en: 'It was still being built after {seconds} s.',
    es: 'Seguía compilándose al cabo de {seconds} s.',
  },
});

/** What is the same for every submission of a class. */
export interface ClassSetup
  extends Pick<Job, 'sandbox' | 'limits' | 'libraries' | 'port' | 'words' | 'judge'> {
  /** For those whose override has none. */
  readonly dialect: object | undefined;
  /** What a student types to repeat a run, but for the address. */
  readonly flagsToRepeat: readonly string[];
  readonly client: Omit<ClientJob, 'outcomeFile'> | null;
  readonly signal: AbortSignal;
}

export interface Judged {
  readonly outcome: Outcome;
  /** The sentences of a worker, which this process may not have. */
  readonly texts?: Catalogue;
  readonly record?: RunRecord;
  readonly client?: ClientResult | undefined;
  readonly clientRecord?: RunRecord | undefined;
}

/** Builds, starts and judges one submission. `scratch` is an empty folder that only the bench can see. */
export class SubmissionJudge {
  constructor(
    private readonly bench: ClassSetup,
    private readonly scratch: string,
    /** Awaited between building and judging. */
    private readonly nextTurn = async (): Promise<void> => {},
  ) {}

  async ofAddress(address: string, override: Override | undefined): Promise<Judged> {
    const { limits, signal } = this.bench;
    const outcome = await runJudge([...(await this.#judge(override)), address], limits.judgeMs, signal);
    return this.#withRecord({ outcome });
  }

  async ofFiles(files: Files, teachers: Override | undefined): Promise<Judged> {
    const { sandbox, limits, libraries, port, words, client, signal } = this.bench;
    const root = join(this.scratch, 'files');
    await writeFiles(files, root);
    const { instructions, notes } = teachers
      ? { instructions: teachers, notes: [] }
      : await this.#ownInstructions(files, root);

    const [jobFile, outcomeFile] = [join(this.scratch, 'job.json'), join(this.scratch, 'outcome.json')];
    const job: Job = {
      ...{ sandbox, limits, libraries, port, words, outcomeFile },
      root: sandbox ? STAGED_FILES : root,
      instructions,
      client: client && { ...client, outcomeFile: this.#clientFile },
      judge: await this.#judge(teachers),
    };
    await writeFile(jobFile, JSON.stringify(job));
    const judgingMs = limits.judgeMs + (client ? limits.buildMs + limits.clientMs : 0) + 2 * GRACE_MS;
    const timeoutMs = BUILDS_ALLOWED * (limits.buildMs + limits.startMs) + judgingMs;
    const worker = [...(sandbox ? outerLayer(sandbox, limits, root) : []), process.execPath, WORKER, jobFile];
    const { timedOut, output } = await runCommand(worker, {
      timeoutMs,
      signal,
      env: withJdkFirst(),
      onMessage: this.nextTurn,
    });
    if (timedOut) return { outcome: unjudged('timed-out', texts.slow({ seconds: timeoutMs / 1000 })) };
    if (!existsSync(outcomeFile)) return { outcome: benchError(output) };
    const told: Judged = JSON.parse(await readFile(outcomeFile, 'utf8'));
    const judged = await this.#withRecord({
      ...told,
      outcome: { ...told.outcome, notes: [...notes, ...told.outcome.notes] },
    });
    return client ? this.#withClient(judged) : judged;
  }

  get #clientFile(): string {
    return join(this.scratch, 'client.json');
  }

  /** The server's report tells of it among the checks by hand. */
  async #withClient({ outcome, record, texts: sentences }: Judged): Promise<Judged> {
    const told: JudgedClient = existsSync(this.#clientFile)
      ? JSON.parse(await readFile(this.#clientFile, 'utf8'))
      : { reason: texts.noClientRun(), steps: [], texts: {} };
    const client = clientResultOf(told.reason, told.record);
    const line = clientTexts.byHand({ summary: client.summary });
    const used = { ...told.texts, ...textsUsedBy(line) };
    return {
      outcome: { ...outcome, steps: [...outcome.steps, ...told.steps] },
      texts: { ...sentences, ...used },
      client,
      clientRecord: told.record,
      ...(record && {
        record: { ...record, byHand: [...record.byHand, line], texts: { ...used, ...record.texts } },
      }),
    };
  }

  get #recordFile(): string {
    return join(this.scratch, 'record.json');
  }

  async #judge(override: Override | undefined): Promise<string[]> {
    const words = [...this.bench.judge, '--json', this.#recordFile];
    const dialect = override?.dialect ?? this.bench.dialect;
    if (!dialect) return words;
    const file = join(this.scratch, 'dialect.yaml');
    await writeFile(file, stringify({ format: SETTINGS_FORMAT, ...dialect }));
    return [...words, '--dialect', file];
  }

  /** A student says how to build and start, never how to be judged. A mistake costs only the file. */
  async #ownInstructions(
    files: Files,
    root: string,
  ): Promise<{ instructions: Instructions; notes: Message[] }> {
    const [path] = [...files.keys()]
      .filter((each) => OWN_OVERRIDE.test(each))
      .sort((a, b) => a.length - b.length);
    if (path === undefined) return { instructions: {}, notes: [] };
    try {
      const { dialect, ...own } = await readOverride(join(root, path), z.looseObject({}));
      const folder = posix.join(posix.dirname(path), own.folder ?? '.');
      return {
        instructions: { ...own, folder },
        notes: [(dialect ? texts.ownDialect : texts.own)({ path })],
      };
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      const told = (error instanceof DetailedError && error.lines[0]) || error.detail;
      const name = posix.basename(path);
      const mistake = { ...told, params: { ...told.params, file: name, path: name } };
      return { instructions: {}, notes: [texts.ownUnusable({ path, mistake })] };
    }
  }

  async #withRecord(judged: Judged): Promise<Judged> {
    const { outcome } = judged;
    const steps = outcome.steps.filter(({ kind }) => kind !== 'judge');
    if (!existsSync(this.#recordFile)) {
      if (outcome.status !== 'graded') return judged;
      const failed = benchError(outcome.steps.at(-1)?.output ?? '');
      return {
        ...judged,
        outcome: { ...failed, notes: outcome.notes, steps: [...steps, ...failed.steps] },
      };
    }
    const record = await readRecord(this.#recordFile);
    const [cause] = record.discovered;
    if (record.stopped === 'unreachable' && cause)
      return {
        outcome: unjudged(record.launch?.starts === 0 ? 'did-not-start' : 'unreachable', cause, steps),
        texts: { ...judged.texts, ...record.texts },
      };
    // The sandbox's command line, and the teacher's paths, are of no use to a student.
    const launch = record.launch && { ...record.launch, command: steps.at(-1)?.command ?? '' };
    const invocation = ['ruleta-bench', 'conformance', record.target, ...this.bench.flagsToRepeat];
    return { ...judged, outcome: { ...outcome, steps }, record: { ...record, launch, invocation } };
  }
}
