// What the author of a suite imports. `engine.ts`, `wire.ts`, `fuzz.ts` and `load.ts` hold what a line protocol has no need of.
export type { Stage } from '../engine/case.js';
export type { Bench } from './bench.js';
export { type Check, check, type Needs } from './check.js';
export type { Client, Reply } from './client.js';
export { type CasesDefinition, defineCases, type OwnCases } from './define-cases.js';
export {
  defineSuite,
  type Extension,
  type ExtensionDefinition,
  type LineSuite,
  type SuiteDefinition,
} from './define-suite.js';
export type { LineFormat, LineMatch } from './line-client.js';
export type { Login } from './login.js';
export type { Line, Model, Outcome, Player, Ruling } from './model.js';
export type { ClauseRow, Clauses, CriterionRow } from './rubric.js';
export type { Wording } from './wording.js';
