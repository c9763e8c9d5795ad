// `ruleta-bench/engine`: for a suite with a client, a bench or a discovery of its own, as the built-in games have.

export { allEnded } from '../../protocol/all-ended.js';
export type { Block, Cell, Conversation, Section } from '../../reports/handout/document.js';
export type { Death } from '../../reports/record.js';
export { blaming, parts } from '../../settings/own-code.js';
export type { Policy } from '../../settings/policy.js';
export { leavesOut } from '../../settings/policy.js';
export { matchesGlob } from '../../text/glob.js';
export {
  allOf,
  anyOf,
  defineText,
  defineTexts,
  type Message,
  say,
  type Text,
  UserError,
} from '../../text/messages.js';
export {
  type Attempt,
  aside,
  blocked,
  type Case,
  type Company,
  Concluded,
  type Conclusion,
  clauseOf,
  type Evidence,
  fail,
  failBecause,
  failConclusively,
  type Isolation,
  inconclusive,
  NotApplicable,
  Postponed,
  type Remark,
  STAGES,
  type Stage,
  SURVIVAL_CASE,
  SURVIVAL_CLAUSE,
} from '../engine/case.js';
export { chargedWith, deathCases } from '../engine/deaths.js';
export {
  mistakeIn,
  type PlainBench,
  type PlainCase,
  type PlainGame,
  type Run,
  runPlainSuite,
} from '../engine/plain-suite.js';
export type { Finished } from '../engine/results.js';
export {
  type Examination,
  type Findings,
  gradeCases,
  type OwnCase,
  type Rubric,
  type RunSetup,
  runCases,
  type Server,
} from '../engine/run.js';
export { type Performance, type Scene, Scenes, scenesBy } from '../engine/scenes.js';
export { type Fate, type Incident, type Monitored, ServerMonitor } from '../engine/server-monitor.js';
export type { ClientSetup, Conformance, Load, PolicyRules, Statement, Suite } from '../engine/suite.js';

export type { Notice, Tracing } from '../engine/trace.js';
export { concluded, type Examiner } from '../engine/worker.js';

export { hasOwnNetwork, portsCalledDuring } from '../launch/own-network.js';
export { TerminalProcess } from '../launch/terminal-process.js';

export { Bench as LineBench } from './bench.js';
export { QUIET_MS, Reply } from './client.js';
export { described, expectations, mismatch } from './mismatch.js';
export { isLine, mustTake } from './mistakes.js';
export { OwnCommands } from './own-commands.js';
export { listensOnPort } from './port.js';
export { defineRubric } from './rubric.js';
export { SupervisedBench } from './supervised-bench.js';
export type { Supervisor } from './supervisor.js';
export { survivesWholeRun } from './survival.js';
