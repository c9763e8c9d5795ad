import { createHash } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import pLimit, { type LimitFunction } from 'p-limit';
import { allEnded } from '../../protocol/all-ended.js';
import type { Status } from '../../reports/class/model.js';
import { defineTexts, type Language, UserError } from '../../text/messages.js';
import { endpointsOf } from './input/addresses.js';
import type { Submission } from './input/submissions.js';
import { type Files, unpack } from './input/unpack.js';
import { unjudged } from './job.js';
import { type ClassSetup, type Judged, SubmissionJudge } from './judge-submission.js';
import type { Override } from './override.js';
import type { ClassFolder } from './results/class-folder.js';
import { forgetHandedIn, keepHandedIn } from './results/handed-in.js';
import { publishReport } from './results/publish-students.js';
import { benchError } from './run-judge.js';
import { removeFolder } from './scratch.js';

/** These say nothing lasting of a submission, so every run tries them again. */
const PASSING: readonly Status[] = ['error', 'unreachable', 'refused'];

const texts = defineTexts('grading.class', {
  noAddress: { en: 'The list gives no address.', es: 'La lista no indica ninguna dirección.' },
  unreadable: { en: 'Its files cannot be read ({code}).', es: 'No se pueden leer sus archivos ({code}).' },
});

interface ClassRun {
  readonly bench: ClassSetup;
  readonly folder: ClassFolder;
  readonly scratch: string;
  readonly overrides: ReadonlyMap<string, Override>;
  /** How many are being built or judged at once. */
  readonly jobs: number;
  /** How many may be unpacked at once, with those that are built and await their judge. */
  readonly open: number;
  readonly language: Language;
  /** Also tries again those that an earlier run could not judge. */
  readonly retry: boolean;
  onStart(submission: Submission): void;
  /** With nothing, the result of an earlier run stands. */
  onEnd(submission: Submission, judged?: Judged): void;
}

/** One submission's place among the jobs. */
class Turn {
  #end = (): void => {};
  #isOver = false;

  constructor(private readonly jobs: LimitFunction) {}

  /** Gives up the place that it has, and queues for another. */
  take(): Promise<void> {
    this.#end();
    return new Promise((begin) => {
      void this.jobs(
        () =>
          new Promise<void>((end) => {
            this.#end = end;
            if (this.#isOver) end();
            begin();
          }),
      );
    });
  }

  finish(): void {
    this.#isOver = true;
    this.#end();
  }
}

function fingerprintOf(content: Files | string | null, override: Override | undefined): string {
  const hash = createHash('sha256').update(JSON.stringify(override ?? null));
  if (content === null || typeof content === 'string') return hash.update(String(content)).digest('hex');
  for (const [path, bytes] of content) hash.update(`\0${path}\0${bytes?.length}\0`).update(bytes ?? '');
  return hash.digest('hex');
}

/** A submission's trouble is its own status: it never stops the class. */
function setback(error: unknown): Judged {
  if (error instanceof UserError) return { outcome: unjudged('refused', error.detail) };
  const { code } = error as NodeJS.ErrnoException;
  if (code === 'EACCES') return { outcome: unjudged('refused', texts.unreadable({ code })) };
  return { outcome: benchError(error instanceof Error ? (error.stack ?? error.message) : String(error)) };
}

async function examine(
  content: Files | string | null,
  override: Override | undefined,
  run: ClassRun,
  turn: Turn,
): Promise<Judged> {
  if (content === null) return { outcome: unjudged('no-server', texts.noAddress()) };
  const scratch = await mkdtemp(join(run.scratch, 'submission-'));
  try {
    const judge = new SubmissionJudge(run.bench, scratch, () => turn.take());
    return await (typeof content === 'string'
      ? judge.ofAddress(content, override)
      : judge.ofFiles(content, override));
  } finally {
    await removeFolder(scratch);
  }
}

async function gradeOne(submission: Submission, run: ClassRun, turn: Turn): Promise<void> {
  const { bench, folder } = run;
  const { id, source } = submission;
  const override = run.overrides.get(id);
  let fingerprint = '';
  let keepFiles = (): Promise<void> => forgetHandedIn(folder, id);
  let judged: Judged | undefined;
  try {
    const uploaded = 'list' in source ? await source.list(bench.limits.files) : [];
    const content = 'address' in source ? source.address : await unpack(uploaded, id, bench.limits);
    if (content && typeof content !== 'string') keepFiles = () => keepHandedIn(folder, id, uploaded, content);
    fingerprint = fingerprintOf(content, override);
    const earlier = await folder.resultOf(id);
    const status = earlier?.fingerprint === fingerprint && earlier.outcome.status;
    if (status !== 'graded' && (!status || run.retry || PASSING.includes(status))) {
      run.onStart(submission);
      judged = await examine(content, override, run, turn);
    }
  } catch (error) {
    judged = setback(error);
  }
  if (bench.signal.aborted) return;
  if (judged) await folder.save(id, fingerprint, judged);
  await keepFiles();
  // Now, while other jobs wait for their servers, and not all at the end.
  if (judged?.record) await publishReport(folder, submission, judged.record, run.language);
  run.onEnd(submission, judged);
}

/** Each result is saved as it comes, so that a run that is cut short goes on from there. */
export async function gradeClass(submissions: readonly Submission[], run: ClassRun): Promise<void> {
  const endpoints = await Promise.all(
    submissions.map(({ source }) =>
      'address' in source && source.address ? endpointsOf(source.address) : [],
    ),
  );
  // Two students may share a server, and a judge needs it to itself.
  const lastAt = new Map<string, Promise<void>>();
  // Building comes first, so that the wait for a server that never listens is not left to the end.
  const [open, jobs] = [pLimit(run.open), pLimit(run.jobs)];
  setMaxListeners(0, run.bench.signal);
  let hasFailed = false;
  const gradeInTurn = async (submission: Submission): Promise<void> => {
    const turn = new Turn(jobs);
    await turn.take();
    try {
      if (!run.bench.signal.aborted && !hasFailed) await gradeOne(submission, run, turn);
    } catch (error) {
      hasFailed = true;
      throw error;
    } finally {
      turn.finish();
    }
  };
  const all = submissions.map((submission, index) => {
    const own = endpoints[index] ?? [];
    const graded = Promise.all(own.map((endpoint) => lastAt.get(endpoint))).then(() =>
      open(gradeInTurn, submission),
    );
    for (const endpoint of own) lastAt.set(endpoint, graded);
    return graded;
  });
  // Even after a failure to save, the folder is not free until those under way have ended.
  await allEnded(all);
}
