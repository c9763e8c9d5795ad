import type { TurnLockSummary } from '../../../kit/load.js';
import { type Objection, objectionTo, scoresDue, type TableRules } from './serial-order.js';
import type { History } from './tables/history.js';
import type { Referee } from './tables/table-bot.js';

export interface Dispute {
  readonly history: History;
  readonly objection: Objection;
}

/** Checks each history as it grows, and stops at the first that no serial order explains. */
export class SerialReferee implements Referee {
  dispute: Dispute | undefined;
  rounds = 0;
  leavingRounds = 0;
  /** Final scores that were as the history has them. */
  scores = 0;

  constructor(public rules: TableRules) {}

  get tally(): Omit<TurnLockSummary, 'tables'> {
    const { rounds, leavingRounds, scores, rules } = this;
    return { rounds, leavingRounds, scores, panelsChecked: rules.checksPanels };
  }

  fits(history: History): boolean {
    return objectionTo(history, this.rules) === undefined;
  }

  accepts(history: History): boolean {
    const objection = objectionTo(history, this.rules);
    const latest = history.ending ? undefined : history.rounds.at(-1);
    if (latest) this.rounds++;
    if (latest?.calls.some(({ letter }) => letter === undefined)) this.leavingRounds++;
    if (objection) this.dispute = { history: { ...history, rounds: [...history.rounds] }, objection };
    else if (this.rules.checksScores) this.scores += scoresDue(history, this.rules).length;
    return !objection;
  }
}

/** With one move at a time, a wrong panel or score is not the lock's fault. It is left out of the check. */
export class RehearsalReferee extends SerialReferee {
  override accepts(history: History): boolean {
    const kind = objectionTo(history, this.rules)?.kind;
    if (kind === 'panel') this.rules = { ...this.rules, checksPanels: false, checksScores: false };
    if (kind === 'score') this.rules = { ...this.rules, checksScores: false };
    return super.accepts(history);
  }

  /** What this server has been seen to get right. */
  get provenRules(): TableRules {
    return { ...this.rules, checksScores: this.rules.checksScores && this.scores > 0 };
  }
}
