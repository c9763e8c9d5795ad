// `ruleta-bench/load`: the load driver, for a game that has its own bots.

export { admitAll, admitMany, admitWithin, CONNECTING_AT_ONCE, FREEING_MS } from '../../load/admission.js';
export { type Bot, type BotRun, drive, type Pacing } from '../../load/driver.js';
export { latencyIn, type Measurement, Meter } from '../../load/meter.js';
export type { Latency, LoadSummary, Proof, ProofCell, TurnLockSummary } from '../../reports/load-record.js';
export { keptIn, type LoadPlan, LoadSession, loadRun } from '../engine/load-run.js';
