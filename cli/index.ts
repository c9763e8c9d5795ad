/// <reference types="node" preserve="true" />
// What the package exports: the kit for those who write a suite, and the arbiter for those who write a game.

export type { GuestBench } from '../conformance/games/pong/own-cases.js';
export type { DialectBench } from '../conformance/games/ruleta/own-cases/bench.js';
export * from '../conformance/kit/index.js';
export type { Game, OptionRange, Random, Rules, Seat, Step } from '../protocol/arbiter/rules.js';
export { type ArbiterSetup, type RunningArbiter, startArbiter } from '../reference-server/arbiter/server.js';
