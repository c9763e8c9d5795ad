import { CostlySteps } from './costly-steps.js';
import { type Fault, isDeath, keyOf } from './fault.js';
import type { Trial } from './game.js';
import { type Finding, Reproducer } from './reproduce.js';
import type { ScriptRunner } from './script-runner.js';
import type { Guide, PlayedStep, Session } from './session.js';

/** A fault that fails to come again this often is left alone. */
const MOST_FALSE_ALARMS = 5;

/** The faults that scripts have shown. As the guide of later scripts, it keeps one from hiding the next. */
export class KnownFaults<S extends Session> implements Guide {
  readonly findings: Finding[] = [];
  private readonly reported = new Set<string>();
  private readonly explained = new Set<string>();
  private readonly falseAlarms = new Map<string, number>();
  private readonly costly = new CostlySteps();
  /** The kinds of step that always end a script. */
  private readonly deadEnds = new Set<string>();

  constructor(private readonly runner: ScriptRunner<S>) {}

  /** The kinds of fault that were seen, and never again when tried. */
  get unrepeated(): string[] {
    return [...this.falseAlarms.keys()].filter((key) => !this.explained.has(key));
  }

  overlooks(fault: Pick<Fault, 'clause' | 'symptom'>): boolean {
    return this.explained.has(keyOf(fault)) || this.isFull(fault.clause);
  }

  avoids(step: PlayedStep): boolean {
    return (step.kind !== undefined && this.deadEnds.has(step.kind)) || this.costly.avoids(step);
  }

  /** Reproduces the trial's fault if it is a new one, and returns the finding if that is. */
  async pursue(
    trial: Trial<S>,
    deadline: number,
    guide: Pick<Guide, 'overlooks'> = this,
  ): Promise<Finding | undefined> {
    const { fault } = trial;
    const last = trial.steps.at(-1);
    if (!fault || !last) return undefined;
    const key = keyOf(fault);
    const isCostly = isDeath(fault) || trial.timedOut;
    const strikes = isCostly ? this.costly.strike(last) : 0;
    const knownDeath = last.odd ? this.costly.resembles(last) : strikes > 0;
    const isKnown = isDeath(fault) ? knownDeath : this.overlooks(fault);
    if (isKnown) this.noteDeadEnd(fault, last);
    const alarms = this.falseAlarms.get(key) ?? 0;
    if (isKnown || alarms >= MOST_FALSE_ALARMS) return undefined;

    const finding = await new Reproducer(this.runner, trial, fault, guide).run(deadline);
    if (!finding) return void this.falseAlarms.set(key, alarms + 1);
    this.explained.add(key);
    if (finding.culprit) this.noteDeadEnd(finding.fault, finding.culprit);
    if (finding.culprit && isCostly) this.costly.learn(finding.culprit);
    return this.add(finding);
  }

  /** Returns the finding, unless it only repeats another. */
  add(finding: Finding): Finding | undefined {
    const { fault, culprit, shrunk } = finding;
    this.explained.add(keyOf(fault));
    const way = isDeath(fault) && culprit && shrunk ? CostlySteps.signatureOf(culprit) : '';
    const identity = keyOf(fault) + way;
    if (this.reported.has(identity) || this.isFull(fault.clause)) return undefined;
    this.reported.add(identity);
    this.findings.push(finding);
    return finding;
  }

  private isFull(clause: string): boolean {
    const { mostFindingsPerClause = Number.POSITIVE_INFINITY } = this.runner.game;
    return this.findings.filter(({ fault }) => fault.clause === clause).length >= mostFindingsPerClause;
  }

  private noteDeadEnd({ recurs }: Fault, { kind }: PlayedStep): void {
    if (recurs && kind !== undefined) this.deadEnds.add(kind);
  }
}
