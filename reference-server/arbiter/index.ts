// What the package exports, for those who write a game.
export type { Game, OptionRange, Random, Rules, Seat, Step } from './rules.js';
export { type ArbiterSetup, type RunningArbiter, startArbiter } from './server.js';
