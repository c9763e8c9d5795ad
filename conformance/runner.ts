import pLimit from 'p-limit';
import { defineTexts, type Message } from '../protocol/text.js';
import { type Attempt, type Case, type Conclusion, clauseOf, STAGES, type Stage } from './case.js';
import type { Incident, Lifeline } from './lifeline.js';

const TAINTING_STAGES: readonly Stage[] = ['crowd', 'races', 'leaving', 'sharing', 'rough'];
/** A death, the same death again, and then a try that avoids its input. */
const MOST_TRIES = 3;

const texts = defineTexts('runner', {
  interrupted: {
    en: 'The run was interrupted before this case.',
    es: 'La ejecución se interrumpió antes de este caso.',
  },
});

/** One game's side of a run. */
export interface Examiner<Bench> {
  readonly lifeline: Lifeline;
  /** A `careful` attempt is a rerun, and waits longer. */
  attempt(testCase: Case<Bench>, careful: boolean): Promise<Attempt>;
  /** The clause that this way of dying is charged to. */
  clauseFor(incident: Incident): string;
  /** How many cases may run at once. More than one only pays on a slow server. */
  lanes(): number;
  mayOverlap(testCase: Case<Bench>): boolean;
  noteSettled(testCase: Case<Bench>, attempt: Attempt): void;
  /** No death can have spoilt what has been played so far. */
  noteAlive(): void;
}

export interface Settled extends Attempt {
  /** The conclusion of a first attempt that failed and did not repeat. */
  readonly unrepeated?: boolean;
}

export interface RunOptions {
  readonly signal: AbortSignal;
  readonly onProgress: (settled: ReadonlyMap<string, Settled>, current: string) => void;
}

/** Runs cases from gentle to rough, confirms failures, and carries on across the server's deaths. */
export class Runner<Bench> {
  private readonly settled = new Map<string, Settled>();
  /** The last attempt may have left the server in a state that would spoil the next. */
  private tainted = false;

  constructor(
    private readonly examiner: Examiner<Bench>,
    private readonly options: RunOptions,
  ) {}

  async run(cases: readonly Case<Bench>[]): Promise<ReadonlyMap<string, Settled>> {
    const { signal } = this.options;
    const interrupted = new Promise<void>((resolve) => signal.addEventListener('abort', () => resolve()));
    if (!signal.aborted) await Promise.race([this.runStages(cases), interrupted]);
    const left = concluded({ verdict: 'skipped', message: texts.interrupted(), evidence: [] });
    return new Map(cases.map(({ id }) => [id, this.settled.get(id) ?? left]));
  }

  private async runStages(cases: readonly Case<Bench>[]): Promise<void> {
    const { lifeline } = this.examiner;
    for (const stage of STAGES) {
      const staged = cases.filter((testCase) => testCase.stage === stage);
      // The last case may have killed the server as it left.
      const talked = [...this.settled.values()].some(({ durationMs }) => durationMs > 0);
      if (stage === 'final' && talked && !this.options.signal.aborted) await lifeline.check(null);
      const together = staged.filter((testCase) => this.examiner.mayOverlap(testCase));
      const lanes = together.length > 0 && !lifeline.fatal ? this.examiner.lanes() : 1;
      const doubtful = lanes > 1 ? await this.overlap(together, lanes) : new Map<string, Attempt>();
      for (const testCase of staged.filter(({ id }) => !this.settled.has(id))) {
        if (this.options.signal.aborted) return;
        this.options.onProgress(this.settled, testCase.id);
        this.settle(testCase, await this.confirm(testCase, doubtful.get(testCase.id)));
        this.examiner.noteAlive();
      }
    }
  }

  /** Keeps only what went well. The rest may be the overlap's doing, and is run again alone. */
  private async overlap(cases: readonly Case<Bench>[], lanes: number): Promise<Map<string, Attempt>> {
    const doubtful = new Map<string, Attempt>();
    const trueIfAlive: [Case<Bench>, Attempt][] = [];
    await pLimit(lanes).map(cases, async (testCase) => {
      if (this.options.signal.aborted) return;
      this.options.onProgress(this.settled, testCase.id);
      const attempt = await this.examiner.attempt(testCase, false);
      const verdict = attempt.conclusion?.verdict;
      if (verdict === 'fail' || verdict === 'blocked' || verdict === 'error')
        doubtful.set(testCase.id, attempt);
      else if (attempt.alarming || verdict === 'inconclusive') trueIfAlive.push([testCase, attempt]);
      else this.settle(testCase, attempt);
    });
    if (this.options.signal.aborted || (await this.examiner.lifeline.check(null)) !== 'alive')
      return new Map();
    for (const [testCase, attempt] of trueIfAlive) this.settle(testCase, attempt);
    this.examiner.noteAlive();
    return doubtful;
  }

  private async confirm(testCase: Case<Bench>, overlapped: Attempt | undefined): Promise<Settled> {
    const first =
      overlapped?.conclusion?.verdict === 'fail' ? overlapped : await this.survive(testCase, !!overlapped);
    if (first.conclusion?.verdict !== 'fail' || (first.conclusion.conclusive && first !== overlapped))
      return first;

    const second = await this.survive(testCase, true);
    const verdict = second.conclusion?.verdict;
    if (verdict === 'pass' || verdict === 'warn') {
      return {
        ...first,
        conclusion: { ...first.conclusion, verdict: 'warn' },
        readings: [],
        unrepeated: true,
      };
    }
    return verdict === 'fail' || first === overlapped ? second : first;
  }

  /** One attempt that the server lived through. */
  private async survive(testCase: Case<Bench>, careful: boolean): Promise<Attempt> {
    const { examiner } = this;
    const { lifeline } = examiner;
    if (testCase.stage === 'final') return examiner.attempt(testCase, careful);
    for (let tries = 1; !lifeline.fatal; tries++) {
      const fresh = (this.tainted || lifeline.runningOutOfPlaces) && (await lifeline.refresh());
      const attempt = await examiner.attempt(testCase, careful);
      this.tainted =
        attempt.stumbled ||
        (TAINTING_STAGES.includes(testCase.stage) && attempt.conclusion?.verdict === 'fail');
      // A case that needs every place has had them all, and running out afterwards is no news.
      if ((fresh || tries > 1) && lifeline.outOfPlaces) return attempt;
      const unwell = attempt.alarming || (testCase.stage === 'rough' && attempt.log.length > 0);
      if (!unwell || this.options.signal.aborted) return attempt;
      if ((await lifeline.check(testCase.id, attempt.alarming)) === 'alive') {
        // An ordinary step that fails may only show what an earlier case left behind.
        if (!attempt.stumbled || tries > 1 || !(await lifeline.refresh())) return attempt;
        this.tainted = false;
        continue;
      }
      this.tainted = false;

      const incident = lifeline.incidents.at(-1);
      if (!incident) return attempt;
      const clause = examiner.clauseFor(incident);
      const own = incident.log.some((event) => attempt.log.includes(event));
      const { message, evidence } = incident;
      const log = [...new Set([...attempt.log, ...incident.log])];
      if (own && clause === clauseOf(testCase.id)) {
        return {
          ...attempt,
          log,
          readings: [],
          conclusion: { verdict: 'fail', message, evidence, conclusive: true },
        };
      }
      if (tries === MOST_TRIES || lifeline.fatal) {
        return {
          ...attempt,
          log,
          readings: [],
          conclusion: { verdict: 'blocked', causes: [clause], message, evidence },
        };
      }
    }
    return blockedBy(examiner.clauseFor(lifeline.fatal), lifeline.fatal.message);
  }

  private settle(testCase: Case<Bench>, settled: Settled): void {
    if (this.options.signal.aborted) return;
    this.settled.set(testCase.id, settled);
    this.examiner.noteSettled(testCase, settled);
  }
}

export function concluded(conclusion: Conclusion): Attempt {
  return { conclusion, readings: [], log: [], alarming: false, stumbled: false, durationMs: 0 };
}

function blockedBy(clause: string, message: Message): Attempt {
  return concluded({ verdict: 'blocked', causes: [clause], message, evidence: [] });
}
