import type { Client } from '../../../../protocol/ruleta/client/client.js';
import { orSetback, Setback } from '../../../../protocol/ruleta/client/setback.js';
import {
  blocked,
  Concluded,
  defineText,
  type Evidence,
  type Message,
  type Stage,
  type Text,
} from '../../../kit/engine.js';
import { type LoadPlan, LoadSession, type LoadSummary } from '../../../kit/load.js';
import type { Bench, RuletaCase } from '../bench.js';
import type { CaseId, ClauseId } from '../clauses.js';
import { findings } from '../findings.js';
import { ClientPool, noteLogins } from './clients.js';
import type { SerialReferee } from './referee.js';
import { Script } from './solo-script.js';

const SCENARIOS = {
  warmUp: { share: 0.1 },
  play: { share: 0.25, listsCommands: true },
  tables: { share: 0.35, listsCommands: true, flatOut: true },
  idle: { share: 0.03 },
  half: { share: 0.03 },
  deaf: { share: 0.03 },
  names: { share: 0.04 },
  seating: { share: 0.06 },
  churn: { share: 0.06 },
  stampede: { share: 0.05 },
};

export class RuletaSession extends LoadSession<keyof typeof SCENARIOS> {
  proof: LoadSummary['proof'];
  /** How long one command took while the server had nothing else to do. */
  private restingLatencyMs: number | undefined;
  private script: Script | undefined;
  private turnLock: { readonly tables: number; readonly referee: SerialReferee } | undefined;

  constructor(plan: LoadPlan) {
    super(plan, SCENARIOS);
  }

  /** The bots that fit on this server, with places to `spare`. */
  bots(bench: Bench, spare = 0): number {
    const { served, reached } = this.ceiling ?? { served: bench.figures.ceiling, reached: true };
    const places = reached ? served - bench.remote.placesParked : Math.max(served, this.plan.bots);
    return Math.max(1, Math.min(this.plan.bots, places - spare));
  }

  /** As many commands as a server that answers one at a time gets through in half a time-out. */
  burst(bench: Bench): number {
    const { pace } = bench.remote;
    this.restingLatencyMs ??= pace.latencyMs;
    return Math.floor(pace.timeoutMs / 2 / Math.max(1, this.restingLatencyMs));
  }

  /** A rerun reads every answer afresh. */
  scriptFor({ remote, careful }: Bench): Script {
    if (careful || !this.script) this.script = new Script(remote);
    return this.script;
  }

  /** Up to so many logged-in clients: as many as the server, or the ready-made accounts, allow. */
  async gather(bench: Bench, count: number): Promise<Client[]> {
    this.burst(bench);
    const pool = new ClientPool(bench);
    const noAccounts = await orSetback(pool.fill(count, 0));
    if (pool.served.length === 0) throw noAccounts ?? new Setback('connect', pool.rejection?.answers);
    noteLogins(pool.served, this.logins);
    return pool.served;
  }

  followTables(tables: number, referee: SerialReferee): void {
    this.turnLock = { tables, referee };
  }

  override summary(): LoadSummary {
    return {
      ...super.summary(),
      ...(this.turnLock && { turnLock: { tables: this.turnLock.tables, ...this.turnLock.referee.tally } }),
      ...(this.proof && { proof: this.proof }),
    };
  }
}

export type LoadCase = (session: RuletaSession) => RuletaCase;

/** As `checksAt`, for cases that also take the run's session. */
export function loadChecksAt(
  stage: Stage,
): (id: CaseId, text: Text, run: (bench: Bench, session: RuletaSession) => Promise<void>) => LoadCase {
  return (id, text, run) => {
    const expected = defineText(`ruleta.case.${id}`, text);
    return (session) => ({ id, stage, isolation: 'server', expected, run: (bench) => run(bench, session) });
  };
}

/** A scene that has killed the server, again and again, is not played once more for another case. */
export function wasFatal(bench: Bench, caseId: CaseId): boolean {
  return bench.run.monitor.incidents.some(({ during }) => during === caseId);
}

export function needsToHaveSurvived(bench: Bench, caseId: CaseId): void {
  if (wasFatal(bench, caseId))
    blocked(['server.survives', 'capacity.release'], findings.needs({ cause: caseId }));
}

/** Load on top of a fault that shows at rest would only take long to meet it again. */
export function needsSound(bench: Bench, ...causes: (CaseId | ClauseId)[]): void {
  const cause = causes.find((each) => bench.run.failed.has(each));
  if (cause) blocked([cause], findings.needs({ cause }));
}

/** On a server that keeps the places of those who leave, many clients would only show that again. */
export function needsPlacesBack(bench: Bench): void {
  needsSound(bench, 'capacity.release/quit');
}

/** A pass that says how much it rests on. */
export function passWith(bench: Bench, message: Message): void {
  if (!bench.warning) throw new Concluded({ verdict: 'pass', message, evidence: [] });
}

/** Puts evidence back into a transcript that has been trimmed since. */
export function kept(bench: Bench, evidence: readonly Evidence[]): readonly Evidence[] {
  bench.borrowedLogs.push(evidence.flatMap(({ events }) => events));
  return evidence;
}
