// Runs cases on one server, or on one copy of it, and carries on across its deaths.
import { defineTexts } from '../../text/messages.js';
import {
  type Attempt,
  type Case,
  type Company,
  type Conclusion,
  clauseOf,
  Postponed,
  STAGES,
  type Stage,
} from './case.js';
import { inLanes } from './lanes.js';
import type { Incident, ServerMonitor } from './server-monitor.js';

/** What fails in these may leave the server in a state that spoils a later case. */
const SPOILING_STAGES: readonly Stage[] = ['crowd', 'races', 'leaving', 'sharing', 'queue', 'rough', 'fuzz'];
/** A death, the same death again, and then a try that avoids its input. */
const MOST_TRIES = 3;
/** In so many stages a case has gone wrong in company and not alone: this server does not keep its clients apart. */
const MOST_DISTURBED = 2;
/** In one stage. Past them, what goes wrong is not the doing of earlier cases. */
const MOST_FUTILE_RESTARTS = 2;
/** A clause has failed so often in the very same words, on a rerun too, and the next such failure is no news. */
const CONFIRMATIONS_TO_TRUST = 2;

const texts = defineTexts('worker', {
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
  lanes(stage?: Stage): number;
  /** Finds out gently whether it bears the company that it is about to get. `lanes` then tells. */
  tryCompany?(): Promise<void>;
  noteSettled(testCase: Case<Bench>, attempt: Attempt): void;
  /** No death can have spoilt what has been played so far. */
  noteAlive(): void;
}

export interface Settled extends Attempt {
  /** The conclusion of a first attempt that failed and did not repeat. */
  readonly unrepeated?: boolean;
}

type Done<Bench> = readonly [Case<Bench>, Attempt];

/** What is known of a case that is not settled yet. */
export interface Started {
  /** Its first attempt, which went wrong. */
  first?: { readonly attempt: Attempt; readonly wasInCompany: boolean };
}

/** What the workers of one run share. */
export interface Progress<Bench> {
  readonly signal: AbortSignal;
  /** The stages in which a case has gone wrong in company, and not alone. */
  readonly disturbed: Set<Stage>;
  /** By its symptom, how often a rerun has repeated a failure. */
  readonly confirmations: Map<string, number>;
  /** By the stage, and what had gone wrong in it. */
  readonly futileRestarts: Map<string, number>;
  begin(testCase: Case<Bench>): void;
  /** A failure that has been settled already would explain this one. */
  isExplained(caseId: string, attempt: Attempt): boolean;
  settle(testCase: Case<Bench>, settled: Settled): void;
}

/** Whatever goes wrong is run again with the server to itself, and that verdict stands. */
export class Worker<Bench> {
  /** The stage of the last case that it took. */
  stage: Stage | undefined;
  /** Who did what, for a death that shows only once its case is over. */
  private recent: Done<Bench>[] = [];

  /** Nothing has been run since the server was last started. */
  private isFresh = false;
  /** Since then, something has been run that may have left it in a bad state. */
  private mayBeSpoilt = false;

  constructor(
    readonly examiner: Examiner<Bench>,
    private readonly run: Progress<Bench>,
    private readonly isCopy = false,
  ) {}

  get isLost(): boolean {
    return this.examiner.monitor.fatal !== undefined;
  }

  async enter(stage: Stage): Promise<void> {
    const isGentler = !!this.stage && STAGES.indexOf(stage) < STAGES.indexOf(this.stage);

    this.stage = stage;
    if (isGentler && this.mayBeSpoilt) await this.restart();
  }

  async prepare(preparation: () => Promise<void>): Promise<void> {
    if (this.mayBeSpoilt) await this.restart();
    await preparation();
    this.isFresh = false;
  }

  /** The last case may have killed the server as it left. */
  async lookBack(): Promise<void> {
    if (this.recent.length > 0) await this.checkUp(undefined, true);
    this.recent = [];
  }

  /** How many cases it may run at once. */
  lanes(stage = this.stage): number {
    const { monitor } = this.examiner;
    const { disturbed } = this.run;
    const isDisturbed = disturbed.size >= MOST_DISTURBED || (!!stage && disturbed.has(stage));
    const isUnfit = monitor.fatal || monitor.leaksPlaces || isDisturbed;
    return isUnfit ? 1 : this.examiner.lanes(stage);
  }

  /**
   * Takes cases until one alarms, and then looks at the server. Returns the attempts that went wrong.
   * `take` is told whether any has so far.
   */
  async overlap(take: (isClean: boolean) => Case<Bench> | undefined): Promise<Map<Case<Bench>, Attempt>> {
    const { examiner } = this;
    const doubtful = new Map<Case<Bench>, Attempt>();
    this.isFresh = false;
    this.mayBeSpoilt = true;
    const done = await inLanes(
      () => this.lanes(),
      (sofar: readonly Done<Bench>[]) =>
        this.run.signal.aborted || sofar.some(([, { alarming }]) => alarming)
          ? undefined
          : take(!sofar.some(([, attempt]) => wentWrong(attempt))),
      (testCase) => {
        this.run.begin(testCase);
        return examiner.attempt(testCase, 'company');
      },
    );
    this.recent = done.filter(([, { durationMs }]) => durationMs > 0);
    const suspects = done.filter((each) => mayHaveKilled(...each));
    const death =
      suspects.length > 0 && !this.run.signal.aborted ? await this.checkUp(undefined, false) : undefined;
    for (const [testCase, attempt] of done) {
      if (death && mayHaveKilled(testCase, attempt)) continue;
      if (wentWrong(attempt) || mayBeUnlucky(attempt)) doubtful.set(testCase, attempt);
      else this.settle(testCase, attempt);
    }
    examiner.noteAlive();
    if (death)
      await this.findKiller(
        death,
        suspects.map(([testCase]) => testCase),
      );

    return doubtful;
  }

  private async findKiller(death: Incident, suspects: readonly Case<Bench>[]): Promise<void> {
    const { monitor } = this.examiner;
    for (const testCase of suspects) {
      const isKiller = monitor.fatal === death && death.during === testCase.id;
      if (isKiller) this.settle(testCase, this.ofDeath(testCase, death, []));
      else await this.runAlone(testCase).catch(unlessPostponed);
    }
    if (monitor.latest !== death) monitor.retract(death);
    else for (const stage of STAGES) this.run.disturbed.add(stage);
  }

  /** Throws `Postponed` where the case must wait for another copy. */
  async runAlone(testCase: Case<Bench>, started: Started = {}): Promise<void> {
    if (this.run.signal.aborted) return;
    this.run.begin(testCase);
    try {
      started.first ??= { attempt: await this.survive(testCase, 'alone'), wasInCompany: false };
      const { attempt, wasInCompany } = started.first;
      const isSure =
        (attempt.conclusion?.conclusive && !wasInCompany) ||
        this.run.isExplained(testCase.id, attempt) ||
        (this.isKnown(testCase, attempt) && !metSilence(attempt) && this.run.disturbed.size === 0);
      const isInDoubt = (wasInCompany || wentWrong(attempt)) && !isSure;
      this.settle(testCase, isInDoubt ? await this.confirm(testCase, attempt, wasInCompany) : attempt);
    } finally {
      this.examiner.noteAlive();
    }
    // It would take the processor from the other copies.
    if (this.examiner.monitor.spins) await this.restart();
  }

  private isKnown(testCase: Case<Bench>, attempt: Attempt): boolean {
    const confirmations = this.run.confirmations.get(symptomOf(testCase, attempt)) ?? 0;
    return !attempt.stumbled && confirmations >= CONFIRMATIONS_TO_TRUST;
  }

  private async confirm(testCase: Case<Bench>, first: Attempt, wasInCompany: boolean): Promise<Settled> {
    // What goes wrong may only show what an earlier case left behind.
    const { confirmations, futileRestarts } = this.run;
    const trouble = JSON.stringify([testCase.stage, first.conclusion?.message]);
    const isStuck =
      ((first.stumbled && first.alarming) || metSilence(first)) &&
      (futileRestarts.get(trouble) ?? 0) < MOST_FUTILE_RESTARTS;
    const isWorthARestart =
      this.mayBeSpoilt || testCase.isolation === 'server' || this.examiner.monitor.restartsCheaply;
    const mayBeLeftOver = (isWorthARestart && !this.isKnown(testCase, first)) || isStuck;
    const restarted = mayBeLeftOver && (await this.restart());
    const second = await this.survive(testCase, 'careful');
    if (wentWrong(second)) {
      const symptom = symptomOf(testCase, second);
      if (second.conclusion?.verdict === 'fail' && symptom === symptomOf(testCase, first))
        count(confirmations, symptom);
      if (restarted && isStuck) count(futileRestarts, trouble);
      const wasSeenOnce = first.conclusion?.verdict === 'fail' && second.stumbled && !wasInCompany;
      return wasSeenOnce && second.conclusion?.verdict !== 'fail' ? first : second;
    }

    const verdict = second.conclusion?.verdict;
    if (wasInCompany && (wentWrong(first) || verdict !== first.conclusion?.verdict))
      this.run.disturbed.add(testCase.stage);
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
      if (monitor.isRunningOut) await this.restart();
      const wasFresh = this.isFresh;
      const start = performance.now();
      const attempt = await examiner.attempt(testCase, company);
      // One that only watched a scene which had been played has not touched the server.
      if (attempt.log.some(({ at }) => at >= start)) {
        this.isFresh = false;
        this.mayBeSpoilt ||= SPOILING_STAGES.includes(testCase.stage);
        this.recent = [...this.recent.slice(-1), [testCase, attempt]];
      }
      // A case that needs every place has had them all, and running out afterwards is no news.
      if (wasFresh && monitor.outOfPlaces) return attempt;
      if (!mayHaveKilled(testCase, attempt) || this.run.signal.aborted) return attempt;
      const death = await this.checkUp(testCase, attempt.alarming);
      if (!death) return attempt;

      const isOwn = death.during === testCase.id && death.kind !== 'full';
      // An input that it takes at other times cannot be avoided, so a further try would end the same.
      const isHopeless = isOwn && wasFresh && !death.repeatable;
      death.repeatable ||= isHopeless;
      const isItsSubject = isOwn && examiner.clauseFor(death) === clauseOf(testCase.id);
      // What earlier cases left behind may have killed it, and a new start tells.
      if (isItsSubject && !wasFresh && !monitor.fatal && tries === 1) {
        death.repeatable = false;
        continue;
      }
      if ((attempt.unharmed || !attempt.conclusion) && !isItsSubject) return attempt;
      if (isItsSubject || isHopeless || tries === MOST_TRIES || (monitor.fatal && isOwn))
        return this.ofDeath(testCase, death, attempt.log);
    }
    if (this.isCopy) throw new Postponed(Promise.resolve());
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
    const death = monitor.latest;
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
    if (this.run.signal.aborted) return;
    this.run.settle(testCase, settled);
    this.examiner.noteSettled(testCase, settled);
  }
}

/** What discovery has shown, and shown twice, is not in doubt. */
function wentWrong({ conclusion, stumbled }: Attempt): boolean {
  return stumbled || (conclusion?.verdict === 'fail' && !conclusion.lack) || conclusion?.verdict === 'error';
}

/** It judged nothing, after a silence or a stretch of play that the company may have spoilt. */
function mayBeUnlucky(attempt: Attempt): boolean {
  const { conclusion, log } = attempt;
  const verdict = conclusion?.verdict;
  return verdict === 'inconclusive'
    ? metSilence(attempt)
    : verdict === 'blocked' && !conclusion?.lack && log.length > 0;
}

function symptomOf<Bench>({ id }: Case<Bench>, { conclusion }: Attempt): string {
  return JSON.stringify([clauseOf(id), conclusion?.verdict, conclusion?.message]);
}

function count(counts: Map<string, number>, key: string): void {
  counts.set(key, (counts.get(key) ?? 0) + 1);
}

function metSilence({ log }: Attempt): boolean {
  return log.some(({ direction }) => direction === 'silence');
}

function mayHaveKilled<Bench>({ stage }: Case<Bench>, { alarming, log, durationMs }: Attempt): boolean {
  return alarming || ((stage === 'rough' || stage === 'fuzz') && durationMs > 0 && log.length > 0);
}

export function concluded(conclusion: Conclusion): Attempt {
  return { conclusion, readings: [], log: [], alarming: false, stumbled: false, durationMs: 0 };
}

/** A postponed case stays unsettled, and the runner gives it out again. */
function unlessPostponed(error: unknown): void {
  if (!(error instanceof Postponed)) throw error;
}
