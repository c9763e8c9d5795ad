import type { RunRecord } from './record.js';

interface Coverage {
  /** The clauses with a case that was run. */
  readonly tried: ReadonlySet<string>;
  /** How many clauses apply. */
  readonly all: number;
  /** The run was never meant to grade: it is of `fuzz` or `load`, of `--failed`, or `--only` left out most clauses. */
  readonly isPartial: boolean;
  /** Every case was asked for. */
  readonly isWhole: boolean;
}

export function coverageOf({ cases, clauses, stopped, fuzz, load }: RunRecord): Coverage {
  const ran = new Set(cases.filter(({ verdict }) => verdict !== 'skipped').map(({ clause }) => clause));
  const applying = clauses.filter(({ applies }) => applies).map(({ id }) => id);
  const tried = new Set(applying.filter((id) => ran.has(id)));
  const says = (key: string): boolean => cases.some(({ message }) => message.key === key);
  const wasFiltered = says('suite.filtered');
  const isNarrow =
    (stopped === null || wasFiltered) && stopped !== 'unreachable' && tried.size < applying.length / 2;
  const hasOtherAim = stopped !== 'unreachable' && ((fuzz ?? load) !== undefined || says('suite.notRetried'));
  const isPartial = isNarrow || hasOtherAim;
  return { tried, all: applying.length, isPartial, isWhole: !isPartial && !wasFiltered };
}

/** Whether the record's points mean anything to a reader. */
export function hasGrade(record: RunRecord): boolean {
  return record.stopped !== 'unreachable' && record.stopped !== 'unreadable' && !coverageOf(record).isPartial;
}
