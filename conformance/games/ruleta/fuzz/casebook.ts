import type { ClauseId } from '../clauses.js';
import { type Breach, keyOf } from './breach.js';
import { Hazards } from './hazards.js';
import { type Finding, investigate, isDeath } from './investigation.js';
import type { Lab, Trial } from './lab.js';
import type { Move, Terms } from './session.js';

/** A breach that fails to come again this often is left alone. */
const MOST_FALSE_ALARMS = 5;

/** All that a run of scripts has shown. As the terms of later scripts, it keeps one fault from hiding the next. */
export class Casebook implements Terms {
  readonly findings: Finding[] = [];
  readonly checks = new Map<ClauseId, number>();
  /** By state, and then by command. */
  readonly reached = new Map<string, Map<string, number>>();
  /** Odd messages sent. */
  messages = 0;
  private readonly reported = new Set<string>();
  private readonly explained = new Set<string>();
  private readonly falseAlarms = new Map<string, number>();
  private readonly hazards = new Hazards();

  constructor(private readonly lab: Lab) {}

  /** The kinds of breach that were seen, and never again when tried. */
  get unrepeated(): string[] {
    return [...this.falseAlarms.keys()].filter((key) => !this.explained.has(key));
  }

  overlooks(breach: Breach): boolean {
    return this.explained.has(keyOf(breach));
  }

  avoids(move: Move): boolean {
    return this.hazards.avoids(move);
  }

  count({ moves, checks }: Trial): void {
    for (const [clause, times] of checks) this.checks.set(clause, (this.checks.get(clause) ?? 0) + times);
    for (const { state, command, odd } of moves) {
      const row = this.reached.get(state) ?? new Map<string, number>();
      this.reached.set(state, row.set(command, (row.get(command) ?? 0) + 1));
      if (odd) this.messages++;
    }
  }

  /** Investigates the trial's breach if it is a new one, and returns the finding if that is. */
  async pursue(trial: Trial, deadline: number, terms: Terms = this): Promise<Finding | undefined> {
    const { breach, moves } = trial;
    const last = moves.at(-1);
    if (!breach || !last) return undefined;
    const key = keyOf(breach);
    const costly = isDeath(breach) || trial.played.at(-1)?.direction === 'silence';
    const strikes = costly ? this.hazards.strike(last) : 0;
    const knownDeath = last.odd ? this.hazards.resembles(last) : strikes > 0;
    const known = isDeath(breach) ? knownDeath : this.explained.has(key);
    const alarms = this.falseAlarms.get(key) ?? 0;
    if (known || alarms >= MOST_FALSE_ALARMS) return undefined;

    const finding = await investigate(this.lab, trial, (other) => terms.overlooks(other), deadline);
    if (!finding) return void this.falseAlarms.set(key, alarms + 1);
    this.explained.add(key).add(keyOf(finding.breach));
    if (costly && finding.culprit) this.hazards.learn(finding.culprit);
    return this.add(finding);
  }

  add(finding: Finding): Finding | undefined {
    const { breach, culprit, shrunk } = finding;
    const way = isDeath(breach) && culprit && shrunk ? Hazards.signatureOf(culprit) : '';
    const identity = keyOf(breach) + way;
    if (this.reported.has(identity)) return undefined;
    this.reported.add(identity);
    this.findings.push(finding);
    return finding;
  }
}
