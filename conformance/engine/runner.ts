import { defineTexts } from '../../text/messages.js';
import {
  type Attempt,
  type Case,
  type Company,
  type Conclusion,
  clauseOf,
  isCaseOf,
  STAGES,
  type Stage,
} from './case.js';
import type { Incident, ServerMonitor } from './server-monitor.js';

/** What fails in these may leave the server in a state that spoils a later case. */
const SPOILING_STAGES: readonly Stage[] = ['crowd', 'races', 'leaving', 'sharing', 'queue', 'rough'];
/** A death, the same death again, and then a try that avoids its input. */
const MOST_TRIES = 3;
/** So many cases have gone wrong in company and not alone: this server does not keep its clients apart. */
const MOST_DISTURBED = 2;
/** In one stage. Past them, what goes wrong is not the doing of earlier cases. */
const MOST_FUTILE_RESTARTS = 2;

const texts = defineTexts('runner', {
  interrupted: {
    en: 'The run was interrupted before this case.',
    es: 'La ejecución se interrumpió antes de este caso.',
  },
  lost: {
    en: 'The server was lost before this case could be judged. With --launch the bench restarts it.',
    es: 'El servidor se perdió antes de poder evaluar este caso. Con --launch el banco lo reinicia.',
  },
});

/** One game's side of a run. */
export interface Examiner<Bench> {
  readonly monitor: ServerMonitor;
  /** What finds out all that the cases of this stage must know of the server, where some is still unknown. */
  preparationFor?(stage: Stage): (() => Promise<void>) | undefined;
  attempt(testCase: Case<Bench>, company: Company): Promise<Attempt>;
  /** The clause that this way of dying is charged to. */
  clauseFor(incident: Incident): string;
  /** For a case that the server cannot live through, where that is not the case's own subject. */
  killedBy(testCase: Case<Bench>, incident: Incident): Conclusion;
  /** How many cases this server has room for at once. */
  lanes(): number;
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

/**
 * Runs cases from gentle to rough, side by side where they allow it, and carries on across the server's
 * deaths. Whatever goes wrong is run again with the server to itself, and that verdict stands.
 */
export class Runner<Bench> {
  private readonly settled = new Map<string, Settled>();
  /** Who did what, for a death that shows only once its case is over. */
  private recent: (readonly [Case<Bench>, Attempt])[] = [];
  private disturbed = 0;
  /** By what had gone wrong. */
  private readonly futileRestarts = new Map<string, number>();
  /** Nothing has been run since the server was last started. */
  private isFresh = false;
  /** Since then, something has been run that may have left it in a bad state. */
  private mayBeSpoilt = false;

  constructor(
    private readonly examiner: Examiner<Bench>,
    private readonly options: RunOptions,
  ) {}

  /** Runs the wanted cases, and then any others that may explain what went wrong in them. */
  async run(wanted: readonly Case<Bench>[], all = wanted): Promise<ReadonlyMap<string, Settled>> {
    const { signal } = this.options;
    const interrupted = new Promise<void>((resolve) => signal.addEventListener('abort', () => resolve()));
    const runAll = async (): Promise<void> => {
      for (let cases = wanted; cases.length > 0 && !signal.aborted; cases = this.unrunCauses(all))
        for (const stage of STAGES)
          await this.runStage(
            stage,
            cases.filter((each) => each.stage === stage),
          );
    };
    if (!signal.aborted) await Promise.race([runAll(), interrupted]);
    const left = concluded({ verdict: 'skipped', message: texts.interrupted(), evidence: [] });
    return new Map([...wanted.map(({ id }) => [id, left] as const), ...this.settled]);
  }

  private unrunCauses(all: readonly Case<Bench>[]): Case<Bench>[] {
    const unexplained = [...this.settled].filter(([id, attempt]) => !this.isExplained(id, attempt));
    const causes = unexplained.flatMap(([, { conclusion }]) => conclusion?.causes ?? []);
    return all.filter(({ id }) => !this.settled.has(id) && causes.some((cause) => isCaseOf(cause, id)));
  }

  private isExplained(caseId: string, { conclusion }: Attempt): boolean {
    const explains = (id: string, { conclusion: other }: Attempt): boolean =>
      id !== caseId && other?.verdict === 'fail' && (!other.lack || conclusion?.verdict === 'blocked');
    return (conclusion?.causes ?? []).some((cause) =>
      [...this.settled].some(([id, attempt]) => isCaseOf(cause, id) && explains(id, attempt)),
    );
  }

  private async runStage(stage: Stage, cases: readonly Case<Bench>[]): Promise<void> {
    const { examiner, options } = this;
    if (cases.length === 0 || options.signal.aborted) return;
    this.futileRestarts.clear();
    const prepare = examiner.preparationFor?.(stage);
    if (prepare) {
      if (this.mayBeSpoilt) await this.restart();
      await prepare();
      this.isFresh = false;
    }
    // The last case may have killed the server as it left.
    if (stage === 'final' && this.recent.length > 0) await this.checkUp(undefined, true);

    const waiting = cases.filter(({ isolation }) => isolation === 'none');
    const inCompany = new Map<string, Attempt>();
    while (stage !== 'final' && waiting.length > 1 && this.lanes() > 1 && !options.signal.aborted)
      await this.overlap(waiting, inCompany);
    for (const testCase of cases) await this.settleAlone(testCase, inCompany.get(testCase.id));
  }

  private lanes(): number {
    const { monitor } = this.examiner;
    const isUnfit = monitor.fatal || monitor.leaksPlaces || this.disturbed >= MOST_DISTURBED;
    return isUnfit ? 1 : this.examiner.lanes();
  }

  /** Takes cases from `waiting` until one alarms, and then looks at the server. What went wrong goes to `doubtful`. */
  private async overlap(waiting: Case<Bench>[], doubtful: Map<string, Attempt>): Promise<void> {
    const { examiner, options } = this;
    const { monitor } = examiner;
    const done: (readonly [Case<Bench>, Attempt])[] = [];
    const mayGoOn = (): boolean => !options.signal.aborted && !done.some(([, { alarming }]) => alarming);
    const lane = async (): Promise<void> => {
      for (let next = waiting.shift(); next; next = mayGoOn() ? waiting.shift() : undefined) {
        options.onProgress(this.settled, next.id);
        done.push([next, await examiner.attempt(next, 'company')]);
      }
    };
    this.isFresh = false;
    this.mayBeSpoilt = true;
    await Promise.all(Array.from({ length: this.lanes() }, lane));
    this.recent = done.filter(([, { durationMs }]) => durationMs > 0);
    const suspects = done.filter((each) => mayHaveKilled(...each));
    const death =
      suspects.length > 0 && !options.signal.aborted ? await this.checkUp(undefined, false) : undefined;
    for (const [testCase, attempt] of done) {
      if (death && mayHaveKilled(testCase, attempt)) continue;
      if (wentWrong(attempt)) doubtful.set(testCase.id, attempt);
      else this.settle(testCase, attempt);
    }
    if (!death) return examiner.noteAlive();

    const deaths = monitor.incidents.length;
    for (const [testCase] of suspects) {
      const isKiller = monitor.fatal === death && death.during === testCase.id;
      if (isKiller) this.settle(testCase, this.ofDeath(testCase, death, []));
      else await this.settleAlone(testCase, undefined);
    }
    if (monitor.incidents.length > deaths) monitor.retract(death);
    else this.disturbed = MOST_DISTURBED;
  }

  private async settleAlone(testCase: Case<Bench>, inCompany: Attempt | undefined): Promise<void> {
    if (this.settled.has(testCase.id) || this.options.signal.aborted) return;
    this.options.onProgress(this.settled, testCase.id);
    const first = inCompany ?? (await this.survive(testCase, 'alone'));
    const isSure = (first.conclusion?.conclusive && !inCompany) || this.isExplained(testCase.id, first);
    this.settle(
      testCase,
      wentWrong(first) && !isSure ? await this.confirm(testCase, first, !!inCompany) : first,
    );
    this.examiner.noteAlive();
  }

  private async confirm(testCase: Case<Bench>, first: Attempt, wasInCompany: boolean): Promise<Settled> {
    // What goes wrong may only show what an earlier case left behind.
    const symptom = JSON.stringify(first.conclusion?.message);
    const futile = this.futileRestarts.get(symptom) ?? 0;
    const isStuck = first.stumbled && first.alarming && futile < MOST_FUTILE_RESTARTS;
    const restarted = (this.mayBeSpoilt || isStuck) && (await this.restart());
    const second = await this.survive(testCase, 'careful');
    if (wentWrong(second)) {
      if (restarted && isStuck) this.futileRestarts.set(symptom, futile + 1);
      const wasSeenOnce = first.conclusion?.verdict === 'fail' && second.stumbled && !wasInCompany;
      return wasSeenOnce && second.conclusion?.verdict !== 'fail' ? first : second;
    }

    if (wasInCompany) this.disturbed++;

    const verdict = second.conclusion?.verdict;
    if (wasInCompany || first.conclusion?.verdict !== 'fail') return second;
    if (verdict !== 'pass' && verdict !== 'warn') return this.examiner.monitor.fatal ? second : first;
    if (restarted) return second;
    return { ...first, conclusion: { ...first.conclusion, verdict: 'warn' }, readings: [], unrepeated: true };
  }

  private async restart(): Promise<boolean> {
    this.isFresh ||= await this.examiner.monitor.refresh();
    this.mayBeSpoilt &&= !this.isFresh;
    return this.isFresh;
  }

  /** One attempt that the server lived through. */
  private async survive(testCase: Case<Bench>, company: Company): Promise<Attempt> {
    const { examiner } = this;
    const { monitor } = examiner;
    if (testCase.stage === 'final') return examiner.attempt(testCase, company);
    for (let tries = 1; !monitor.fatal; tries++) {
      if (monitor.runningOutOfPlaces) await this.restart();
      const wasFresh = this.isFresh;
      const attempt = await examiner.attempt(testCase, company);
      if (attempt.durationMs > 0 && attempt.log.length > 0) {
        this.isFresh = false;
        this.mayBeSpoilt ||= SPOILING_STAGES.includes(testCase.stage);
        this.recent = [...this.recent.slice(-1), [testCase, attempt]];
      }
      // A case that needs every place has had them all, and running out afterwards is no news.
      if (wasFresh && monitor.outOfPlaces) return attempt;
      if (!mayHaveKilled(testCase, attempt) || this.options.signal.aborted) return attempt;
      const death = await this.checkUp(testCase, attempt.alarming);
      if (!death) return attempt;

      const isOwn = death.during === testCase.id && death.kind !== 'full';
      // An input that it takes at other times cannot be avoided, so a further try would end the same.
      const isHopeless = isOwn && wasFresh && !death.repeatable;
      death.repeatable ||= isHopeless;
      const isItsSubject = isOwn && examiner.clauseFor(death) === clauseOf(testCase.id);
      if (attempt.unharmed && !isItsSubject) return attempt;
      if (isItsSubject || isHopeless || tries === MOST_TRIES || (monitor.fatal && isOwn))
        return this.ofDeath(testCase, death, attempt.log);
    }
    return concluded({ verdict: 'inconclusive', message: texts.lost(), evidence: [] });
  }

  /** Looks at the server. A death is put down to the case that did the last thing that it took badly. */
  private async checkUp(alone: Case<Bench> | undefined, thorough: boolean): Promise<Incident | undefined> {
    const { monitor } = this.examiner;
    const isOneOfMany = !alone && !thorough;
    if (monitor.fatal || (await monitor.check(alone?.id ?? null, thorough, !isOneOfMany)) === 'alive')
      return undefined;
    this.isFresh = !monitor.fatal;
    this.mayBeSpoilt = false;
    const death = monitor.incidents.at(-1);
    const [culprit] =
      this.recent.findLast(([, { log }]) => death?.log.some((event) => log.includes(event))) ?? [];
    if (death && culprit) death.during = culprit.id;
    if (death && isOneOfMany && !monitor.fatal) death.repeatable = false;
    return death;
  }

  private ofDeath(testCase: Case<Bench>, death: Incident, log: Attempt['log']): Attempt {
    const { message, evidence } = death;
    const isItsSubject = this.examiner.clauseFor(death) === clauseOf(testCase.id);
    const conclusion: Conclusion = isItsSubject
      ? { verdict: 'fail', message, evidence, conclusive: true }
      : this.examiner.killedBy(testCase, death);
    return { ...concluded(conclusion), log: [...new Set([...log, ...death.log])] };
  }

  private settle(testCase: Case<Bench>, settled: Settled): void {
    if (this.options.signal.aborted) return;
    this.settled.set(testCase.id, settled);
    this.examiner.noteSettled(testCase, settled);
  }
}

/** What discovery has shown, and shown twice, is not in doubt. */
function wentWrong({ conclusion, stumbled }: Attempt): boolean {
  return stumbled || (conclusion?.verdict === 'fail' && !conclusion.lack) || conclusion?.verdict === 'error';
}

function mayHaveKilled<Bench>({ stage }: Case<Bench>, { alarming, log, durationMs }: Attempt): boolean {
  return alarming || (stage === 'rough' && durationMs > 0 && log.length > 0);
}

export function concluded(conclusion: Conclusion): Attempt {
  return { conclusion, readings: [], log: [], alarming: false, stumbled: false, durationMs: 0 };
}
