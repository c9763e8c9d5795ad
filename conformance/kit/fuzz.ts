// `ruleta-bench/fuzz`: the fuzzer, for a game that writes its own scripts. It loads fast-check.

export type { FuzzLimit } from '../../reports/fuzz-record.js';
export { SURVIVAL_CASE } from '../engine/case.js';
export type { Endpoint } from '../engine/endpoint.js';
export type { FuzzOptions } from '../engine/fuzz/budget.js';
export { type Fault, isDeath, loseTrack, Stop } from '../engine/fuzz/fault.js';
export { type FixedGame, fuzzFixedProtocol } from '../engine/fuzz/fixed-protocol.js';
export { Coverage, Fuzzer, UNMEASURED } from '../engine/fuzz/fuzzer.js';
export type { FuzzedGame, Script, Trial } from '../engine/fuzz/game.js';
export { KnownFaults } from '../engine/fuzz/known-faults.js';
export {
  insertions,
  type Mutation,
  mutations,
  type Padding,
  padded,
  paddings,
} from '../engine/fuzz/odd-inputs.js';
export { OddMessage } from '../engine/fuzz/odd-message.js';
export { drawn, weighted } from '../engine/fuzz/random.js';
export { type FuzzedServer, ScriptRunner } from '../engine/fuzz/script-runner.js';
export { type Guide, NO_COMMAND, type PlayedStep, Session } from '../engine/fuzz/session.js';
export { type FuzzFindings, withFuzzing } from '../engine/fuzz/verdicts.js';
