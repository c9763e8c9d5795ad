import { performance } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { defineTexts } from '../../text/messages.js';
import { type Attempt, type Case, isCaseOf, Postponed, STAGES, type Stage } from './case.js';
import { concluded, type Examiner, type Progress, type Settled, type Started, Worker } from './worker.js';

/** These build on all that came before, so they wait for it, and run on the original server. */
const CLOSING_STAGES: readonly Stage[] = ['fuzz', 'final'];
/** These would kill or spoil the server for a case of an earlier stage that has not ended. */
const WAITING_STAGES: readonly Stage[] = ['repeated', 'crowd', 'queue', 'rough', ...CLOSING_STAGES];
/** A copy is started while each has more work ahead than this. */
const BACKLOG_MS = 2500;
/** What a case is taken to cost, with the weight of so many, until this server has shown its own pace. */
const GUESS = { ms: 40, cases: 50 };
const COPIES_STARTING_AT_ONCE = 2;
/** A copy helps a run that waits, and not one that keeps the bench this busy. */
const BUSY = { share: 0.7, overMs: 50 };

const texts = defineTexts('runner', {
  interrupted: {
    en: 'The run was interrupted before this case.',
    es: 'La ejecución se interrumpió antes de este caso.',
  },
});

export interface RunOptions<Bench> {
  readonly signal: AbortSignal;
  readonly onProgress: (settled: ReadonlyMap<string, Settled>, current: string) => void;
  /** Starts a copy of the server. Undefined once there can be no more. */
  readonly addCopy?: (() => Promise<Examiner<Bench> | undefined>) | undefined;
}

/** A case that is not settled yet. */
interface Job extends Started {
  state: 'waiting' | 'postponed' | 'running';
}

/**
 * Decides what runs when, and where. One server gets its cases from gentle to rough. With copies of it, each
 * takes the stage that has the most work left for each of its workers.
 */
export class Runner<Bench> implements Progress<Bench> {
  readonly signal: AbortSignal;
  readonly disturbed = new Set<Stage>();
  readonly confirmations = new Map<string, number>();
  readonly futileRestarts = new Map<string, number>();
  private readonly settled = new Map<string, Settled>();
  private readonly jobs = new Map<Case<Bench>, Job>();
  private readonly original: Worker<Bench>;
  private readonly copies = new Set<Worker<Bench>>();
  /** Cases from this stage on wait for what the original is finding out. */
  private preparing: Stage | undefined;
  private busy = 0;
  /** What the workers have spent in all, up to that moment. */
  private worked = { ms: 0, at: performance.now() };
  private isOver = false;
  private sleepers: (() => void)[] = [];

  constructor(
    examiner: Examiner<Bench>,
    private readonly options: RunOptions<Bench>,
  ) {
    this.signal = options.signal;
    this.original = new Worker(examiner, this);
  }

  /** Runs the wanted cases, and then any others that may explain what went wrong in them. */
  async run(wanted: readonly Case<Bench>[], all = wanted): Promise<ReadonlyMap<string, Settled>> {
    const runAll = async (): Promise<void> => {
      for (let cases = wanted; cases.length > 0 && !this.signal.aborted; cases = this.unrunCauses(all)) {
        for (const testCase of cases) this.jobs.set(testCase, { state: 'waiting' });
        await this.work(this.original, () => this.jobs.size + this.busy === 0);
      }
    };
    await new Promise<void>((resolve, reject) => {
      this.signal.addEventListener('abort', () => resolve());
      runAll().then(resolve, reject);
      for (let each = 0; each < COPIES_STARTING_AT_ONCE; each++) this.addCopies(reject).catch(reject);
    }).finally(() => {
      this.isOver = true;
      this.wake();
    });
    const left = concluded({ verdict: 'skipped', message: texts.interrupted(), evidence: [] });
    return new Map([...wanted.map(({ id }) => [id, left] as const), ...this.settled]);
  }

  begin({ id }: Case<Bench>): void {
    this.options.onProgress(this.settled, id);
  }

  settle(testCase: Case<Bench>, settled: Settled): void {
    this.settled.set(testCase.id, settled);
    this.jobs.delete(testCase);
  }

  isExplained(caseId: string, { conclusion }: Attempt): boolean {
    const explains = (id: string, { conclusion: other }: Attempt): boolean =>
      id !== caseId && other?.verdict === 'fail' && (!other.lack || conclusion?.verdict === 'blocked');
    return (conclusion?.causes ?? []).some((cause) =>
      [...this.settled].some(([id, attempt]) => isCaseOf(cause, id) && explains(id, attempt)),
    );
  }

  private unrunCauses(all: readonly Case<Bench>[]): Case<Bench>[] {
    const unexplained = [...this.settled].filter(([id, attempt]) => !this.isExplained(id, attempt));
    const causes = unexplained.flatMap(([, { conclusion }]) => conclusion?.causes ?? []);
    return all.filter(({ id }) => !this.settled.has(id) && causes.some((cause) => isCaseOf(cause, id)));
  }

  private async addCopies(onError: (error: unknown) => void): Promise<void> {
    const { addCopy } = this.options;
    const isWorthIt = (): boolean => {
      const caseMs = (GUESS.ms * GUESS.cases + this.workedMs()) / (GUESS.cases + this.settled.size);
      const waiting = [...this.jobs.values()].filter(({ state }) => state !== 'running').length;
      return !this.isOver && waiting * caseMs > BACKLOG_MS * (this.copies.size + 1);
    };
    while (addCopy && !this.isOver) {
      const before = performance.eventLoopUtilization();
      await sleep(BUSY.overMs);
      if (!isWorthIt() || performance.eventLoopUtilization(before).utilization > BUSY.share) continue;
      const examiner = await addCopy();
      if (!examiner) return;
      const copy = new Worker(examiner, this, true);
      this.copies.add(copy);
      this.work(copy, () => this.isOver || copy.isLost).then(() => {
        this.copies.delete(copy);
        this.wake();
      }, onError);
    }
  }

  private async work(worker: Worker<Bench>, isDone: () => boolean): Promise<void> {
    while (!isDone() && !this.signal.aborted) {
      const step = this.stepFor(worker);
      if (!step) {
        await new Promise<void>((resolve) => this.sleepers.push(resolve));
        continue;
      }
      this.addBusy(1);
      await step();
      this.addBusy(-1);
      this.wake();
    }
  }

  private workedMs(): number {
    return this.worked.ms + this.busy * (performance.now() - this.worked.at);
  }

  private addBusy(workers: number): void {
    this.worked = { ms: this.workedMs(), at: performance.now() };
    this.busy += workers;
  }

  private wake(): void {
    for (const resolve of this.sleepers.splice(0)) resolve();
  }

  /** The cases of a stage that no worker has taken. */
  private waitingAt(stage: Stage): [Case<Bench>, Job][] {
    return [...this.jobs].filter(([testCase, { state }]) => testCase.stage === stage && state === 'waiting');
  }

  private sociableAt(stage: Stage): [Case<Bench>, Job][] {
    return this.waitingAt(stage).filter(([{ isolation }, { first }]) => isolation === 'none' && !first);
  }

  private isUnprepared(stage: Stage): boolean {
    const { original, preparing } = this;
    const isBehind = !!preparing && STAGES.indexOf(stage) >= STAGES.indexOf(preparing);
    return isBehind || original.examiner.preparationFor?.(stage) !== undefined;
  }

  /** A lone server that has nothing to confirm begins the next stage while the last cases of this one end. */
  private flowOn(worker: Worker<Bench>, stage: Stage): Stage {
    const next = STAGES[STAGES.indexOf(stage) + 1];
    if (!next || this.copies.size > 0 || WAITING_STAGES.includes(next) || this.isUnprepared(next))
      return stage;
    if (worker.lanes(next) === 1) return stage;
    worker.stage = next;
    return next;
  }

  /** Undefined where it has to wait for another worker. */
  private stepFor(worker: Worker<Bench>): (() => Promise<void>) | undefined {
    const { original, copies } = this;
    const waiting = new Set<Stage>();
    for (const [{ stage }, { state }] of this.jobs) if (state === 'waiting') waiting.add(stage);
    const stages = STAGES.filter((stage) => waiting.has(stage));
    // Only the original can prepare, so it does that first where copies can take the cases meanwhile.
    const unprepared = stages
      .slice(0, this.options.addCopy ? undefined : 1)
      .find((stage) => this.isUnprepared(stage));
    if (worker === original && unprepared) return () => this.prepare(unprepared);

    if (worker.isLost && copies.size > 0) return undefined;
    const open = stages.filter((stage) => !this.isUnprepared(stage) && !CLOSING_STAGES.includes(stage));
    const backlog = (stage: Stage): number => {
      const crew = [original, ...copies].filter((each) => each.stage === stage).length;
      const costs = this.waitingAt(stage).map(([{ isolation }]) =>
        isolation === 'none' ? 1 : worker.lanes(),
      );
      return costs.reduce((sum, cost) => sum + cost, 0) / (crew + 1);
    };
    const stage =
      open.find((each) => each === worker.stage) ??
      (copies.size > 0 ? open.toSorted((a, b) => backlog(b) - backlog(a)) : open)[0];
    if (stage) return () => this.runSome(worker, stage);

    const [closing] = stages;
    const isAllSettled = this.busy === 0 && [...this.jobs.values()].every(({ state }) => state === 'waiting');
    return closing && worker === original && isAllSettled ? () => this.runSome(worker, closing) : undefined;
  }

  private async prepare(stage: Stage): Promise<void> {
    const preparation = this.original.examiner.preparationFor?.(stage);
    this.preparing = stage;
    if (preparation) await this.original.prepare(preparation);
    this.preparing = undefined;
  }

  /** Within a stage too, cases go from gentle to rough, so those in company do not overtake one that is next. */
  private overlapsAt(worker: Worker<Bench>, stage: Stage): boolean {
    const [next] = this.waitingAt(stage).find(([, { first }]) => !first) ?? [];
    const hasCompany = next?.isolation === 'none' && this.sociableAt(stage).length > 1;
    return stage !== 'final' && hasCompany && worker.lanes() > 1;
  }

  /** As many side by side as the server has room for, or else the next one alone. */
  private async runSome(worker: Worker<Bench>, stage: Stage): Promise<void> {
    if (stage === 'final') await Promise.all([worker, ...this.copies].map((each) => each.lookBack()));
    await worker.enter(stage);

    if (this.overlapsAt(worker, stage)) await worker.examiner.tryCompany?.();
    if (this.overlapsAt(worker, stage)) {
      const taken: Job[] = [];
      let current: Stage = stage;
      const take = (isClean: boolean): Case<Bench> | undefined => {
        if (isClean && this.sociableAt(current).length === 0) current = this.flowOn(worker, current);
        const [[testCase, job] = []] = this.sociableAt(current);
        if (job) taken.push(Object.assign(job, { state: 'running' }));
        return testCase;
      };
      for (const [testCase, attempt] of await worker.overlap(take))
        this.jobs.set(testCase, { state: 'waiting', first: { attempt, wasInCompany: true } });
      for (const job of taken) job.state = 'waiting';
      return;
    }
    const [next] = this.waitingAt(stage);
    if (!next) return;
    const [testCase, job] = next;
    job.state = 'running';
    await worker.runAlone(testCase, job).catch((error: unknown) => {
      if (!(error instanceof Postponed)) throw error;
      job.state = 'postponed';
      void error.until.then(() => {
        job.state = 'waiting';
        this.wake();
      });
    });
  }
}
