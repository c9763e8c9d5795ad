import { CLAUSES, CRITERIA } from '../../conformance/games/ruleta/clauses.js';
import { type Figures, STATEMENT_FIGURES } from '../../protocol/ruleta/figures.js';
import { FIGURES_SCHEMA } from '../../protocol/ruleta/figures-schema.js';
import { DEFAULT_TOLERANCES } from '../../protocol/ruleta/open-points.js';
import type { Policy } from '../../settings/policy.js';
import { loadPolicy } from '../../settings/policy-file.js';

export function loadRuletaPolicy(fileOrStrict: string | undefined): Promise<Policy<Figures>> {
  return loadPolicy(fileOrStrict, {
    figures: STATEMENT_FIGURES,
    figuresSchema: FIGURES_SCHEMA,
    tolerances: DEFAULT_TOLERANCES,
    criteria: Object.fromEntries(CRITERIA.map(({ id, weight }) => [id, weight])),
    clauses: CLAUSES.map(({ id }) => id),
  });
}

export const policyFor = (_game: string, fileOrStrict: string | undefined): Promise<Policy<Figures>> =>
  loadRuletaPolicy(fileOrStrict);
