// Fuzzes a game whose protocol is fixed, so that there is no dialect to discover.

import { Journal } from '../../../protocol/journal.js';
import { explainConnectError, isSocketError } from '../../../protocol/target.js';
import type { WireEvent } from '../../../protocol/transcript.js';
import type { Death } from '../../../reports/record.js';
import { leavesOut } from '../../../settings/policy.js';
import type { Message } from '../../../text/messages.js';
import { clauseOf, SURVIVAL_CASE } from '../case.js';
import { type Endpoint, moveTo } from '../endpoint.js';
import type { Finished } from '../results.js';
import { gradeCases, type Rubric, type RunSetup } from '../run.js';
import { ServerMonitor } from '../server-monitor.js';
import { concluded } from '../worker.js';
import type { FuzzOptions } from './budget.js';
import type { Fault } from './fault.js';
import { Fuzzer } from './fuzzer.js';
import type { FuzzedGame } from './game.js';
import type { FuzzedServer } from './script-runner.js';
import type { Session } from './session.js';
import { expectedUnder, type FuzzFindings, withFuzzing } from './verdicts.js';

export interface Meeting {
  /** What a reader should know of the server. */
  readonly discovered: readonly Message[];
  /** Why there is nothing to fuzz. */
  readonly fault?: Omit<Fault, 'symptom'> | undefined;
}

export interface FixedGame<S extends Session> extends FuzzedGame<S> {
  /** It must have the clause `server.survives`. */
  readonly rubric: Rubric;
  /** Rejects, with the socket's error, if the server cannot be reached. */
  meet(): Promise<Meeting>;
  /** Asks on a new connection. `log` takes the transcript. */
  health(log: WireEvent[]): Promise<'alive' | Death['kind']>;
}

function serverAt(endpoint: Endpoint, health: FixedGame<Session>['health']): FuzzedServer {
  const { setup, journal } = endpoint;
  const { signal = new AbortController().signal, output } = setup;
  const monitor = new ServerMonitor({
    journal,
    output,
    health: (_thorough, log) => health(log),
    revive: async (cause) => moveTo(endpoint, await setup.revive?.(cause)),
  });
  const restart = async (): Promise<boolean> => !signal.aborted && moveTo(endpoint, await setup.restart?.());
  return { monitor, journal, signal, restart, health: () => health([]), isCheapToCheck: true };
}

export async function fuzzFixedProtocol<S extends Session>(
  gameAt: (endpoint: Endpoint) => FixedGame<S>,
  setup: RunSetup,
  options: FuzzOptions,
): Promise<FuzzFindings> {
  const startedAt = performance.now();
  const endpoint = { target: setup.target, setup, journal: new Journal() };
  const game = gameAt(endpoint);
  const { clauses } = game.rubric;
  const server = serverAt(endpoint, (log) => game.health(log));
  const fuzzer = new Fuzzer(game, server, setup, options);
  const failure = (id: string, { message, evidence }: Pick<Fault, 'message' | 'evidence'>): Finished => ({
    id,
    expected: expectedUnder(clauses, clauseOf(id)),
    settled: {
      ...concluded({ verdict: 'fail', message, evidence }),
      log: evidence.flatMap(({ events }) => events),
    },
  });

  const run = await gradeCases(game.rubric, [], setup, async () => {
    const meeting = await game.meet().catch((error: unknown) => {
      if (!isSocketError(error)) throw error;
      return {
        discovered: [explainConnectError(error, setup.target)],
        fault: undefined,
        isUnreachable: true,
      };
    });
    const { discovered, fault } = meeting;
    const isUnreachable = 'isUnreachable' in meeting;
    for (const message of discovered) setup.onNote?.(message);
    if (!isUnreachable && !fault) await fuzzer.run();

    const { monitor, signal } = server;
    const finished = [
      ...(fault ? [failure(`${fault.clause}/fuzzed`, fault)] : []),
      ...monitor.incidents.slice(0, 1).map((death) => failure(SURVIVAL_CASE, death)),
    ].filter(({ id }) => !leavesOut(setup.policy, id));
    const lost = monitor.fatal ? 'server-lost' : null;
    return {
      settled: new Map(),
      stopped: isUnreachable ? 'unreachable' : signal.aborted ? 'interrupted' : lost,
      discovered,
      dialect: {},
      deaths: monitor.deaths,
      review: () => ({ finished }),
    };
  });
  return withFuzzing(run, fuzzer, clauses, { policy: setup.policy, startedAt });
}
