import type { RunRecord } from './record.js';

export interface Coverage {
  /** The clauses with a case that was run. */
  readonly tried: ReadonlySet<string>;
  /** How many clauses apply. */
  readonly all: number;
  /** The run never meant to try most of the clauses, as with `fuzz`, `load` or a narrow `--only`. */
  readonly isPartial: boolean;
}

export function coverageOf({ cases, clauses, stopped }: RunRecord): Coverage {
  const ran = new Set(cases.filter(({ verdict }) => verdict !== 'skipped').map(({ clause }) => clause));
  const applying = clauses.filter(({ applies }) => applies).map(({ id }) => id);
  const tried = new Set(applying.filter((id) => ran.has(id)));
  return { tried, all: applying.length, isPartial: stopped === null && tried.size < applying.length / 2 };
}

/** Whether the record's points mean anything to a reader. */
export function hasGrade(record: RunRecord): boolean {
  return record.stopped !== 'unreachable' && !coverageOf(record).isPartial;
}
