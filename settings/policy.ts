/** What a reading of an open point is worth. */
export type Tolerance = 'pass' | 'warn' | 'fail';

/** Open point → reading → its worth. */
export type Tolerances = Readonly<Record<string, Readonly<Record<string, Tolerance>>>>;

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
