import type { Text } from '../text/messages.js';

/** What a reading of an open point is worth. */
export type Tolerance = 'pass' | 'warn' | 'fail';

/** Open point → reading → its worth. */
export type Tolerances = Readonly<Record<string, Readonly<Record<string, Tolerance>>>>;

/** Points that the teacher gives. */
export interface HandCriterion {
  readonly id: string;
  readonly title: Text;
  readonly weight: number;
}

/** Points, or a share of the grade earned. */
export interface Cost {
  readonly amount: number;
  readonly isPercent: boolean;
}

export interface LateRule {
  /** The last minute that is in time, as `2027-01-15 23:59`. */
  readonly deadline: string;
  readonly penalty: Cost;
  readonly per: 'day' | 'hour' | 'once';
  readonly most?: Cost;
}

/** A teacher's choices, with every default filled in. */
export interface Policy<Figures = object> {
  readonly format: 1;
  /** Turns every `warn` into a `fail`. */
  readonly strict: boolean;
  readonly figures: Figures;
  readonly openPoints: Tolerances;
  /** Only the weights that differ from the rubric. Those of the criteria add up to the same total. */
  readonly weights: {
    readonly criteria: Readonly<Record<string, number>>;
    readonly clauses: Readonly<Record<string, number>>;
  };
  /** The clauses, and the single cases, that this edition of the assignment leaves out, with globs expanded. */
  readonly without: readonly string[];
  /** In place of the game's. */
  readonly byHand?: readonly HandCriterion[] | undefined;
  readonly late?: LateRule | undefined;
}

export const BUILT_IN_STRICT = 'strict';

/** The policy of a teacher who has written none. */
export function statementPolicy<Figures>(
  figures: Figures,
  openPoints: Tolerances,
  strict: boolean,
): Policy<Figures> {
  return { format: 1, strict, figures, openPoints, weights: { criteria: {}, clauses: {} }, without: [] };
}

/** Whether the policy leaves out this case, by itself or with its clause. */
export function leavesOut({ without }: Pick<Policy, 'without'>, caseId: string): boolean {
  return without.some((id) => id === caseId || caseId.startsWith(`${id}/`));
}
