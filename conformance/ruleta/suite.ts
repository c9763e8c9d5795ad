import type { GivenDialect } from '../../bots/ruleta/dialect.js';
import { dialectDocument } from '../../bots/ruleta/dialect-file.js';
import { describeDialect } from '../../bots/ruleta/discovery/describe.js';
import { type Discovery, discover } from '../../bots/ruleta/discovery/discover.js';
import { healthOf } from '../../bots/ruleta/health.js';
import { Remote } from '../../bots/ruleta/remote.js';
import { Setback } from '../../bots/ruleta/setback.js';
import type { Figures } from '../../protocol/ruleta/figures.js';
import { explainConnectError, type Target } from '../../protocol/target.js';
import type { Message } from '../../protocol/text.js';
import { Lifeline } from '../lifeline.js';
import {
  type Examination,
  type Findings,
  gradeCases,
  type Rubric,
  type RunSetup,
  runCases,
} from '../suite.js';
import { barrierOf } from './barrier.js';
import type { RuletaCase } from './bench.js';
import { hintFor } from './case-hints.js';
import { casesFor } from './catalogue.js';
import { BY_HAND, CLAUSES, CRITERIA } from './clauses.js';
import { RuletaExaminer } from './examiner.js';

const RUBRIC: Rubric = { criteria: CRITERIA, clauses: CLAUSES, byHand: BY_HAND, hintFor };

export interface SuiteOptions extends RunSetup<Figures> {
  /** Runs these in place of the whole catalogue. */
  readonly cases?: readonly RuletaCase[];
  readonly dialect?: GivenDialect | undefined;
  readonly proverbs?: readonly string[] | undefined;
}

type Outcome = Pick<Examination, 'settled' | 'stopped' | 'discovered'>;

export async function runSuite(options: SuiteOptions): Promise<Findings> {
  const { target, policy, timeoutMs, dialect = {}, proverbs = [], restart } = options;
  const remote = new Remote({ target, timeoutMs, figures: policy.figures, dialect, proverbs });

  let logsIn = false;
  const moveTo = (restarted: Target | undefined): boolean => {
    if (restarted) remote.restartedAt(restarted);
    return restarted !== undefined;
  };
  const lifeline = new Lifeline({
    journal: remote.journal,
    health: (thorough, log) => healthOf(remote, thorough && logsIn, log),
    revive: async (cause) => moveTo(await options.revive?.(cause)),
    output: options.output,
    restart: restart && (async () => moveTo(await restart())),
  });
  return gradeCases(RUBRIC, options.cases ?? casesFor(policy.figures), options, async (selected) => {
    const outcome = await examine(remote, lifeline, selected, options, (discovery) => {
      logsIn = !discovery.barrier;
    });
    return { ...outcome, dialect: dialectDocument(remote.dialect), deaths: lifeline.deaths };
  });
}

async function examine(
  remote: Remote,
  lifeline: Lifeline,
  cases: readonly RuletaCase[],
  options: SuiteOptions,
  onDiscovery: (discovery: Discovery) => void,
): Promise<Outcome> {
  const { policy, seed, signal = new AbortController().signal, onNote } = options;
  const nothing = (stopped: Outcome['stopped'], discovered: Message[]): Outcome => ({
    settled: new Map(),
    stopped,
    discovered,
  });
  for (const game of ['solo', 'group'] as const)
    if (policy.without.includes(`${game}.start`)) remote.leaveOut(game);

  const interrupted = new Promise<undefined>((resolve) =>
    signal.addEventListener('abort', () => resolve(undefined)),
  );
  const discovery = await Promise.race([
    discover(remote, () => lifeline.check(null)).catch(unreachable),
    interrupted,
  ]);
  if (!discovery) return nothing('interrupted', []);
  if (discovery instanceof Setback) {
    const cause = explainConnectError(discovery.cause, remote.target);
    onNote?.(cause);
    return nothing('unreachable', [cause]);
  }

  onDiscovery(discovery);
  const barrier = lifeline.fatal ? undefined : barrierOf(discovery);
  const discovered = (): Message[] =>
    barrier ? [barrier.message] : discovery.barrier ? [] : describeDialect(remote);
  for (const message of discovered()) onNote?.(message);

  const examiner = new RuletaExaminer({ remote, policy, discovery, lifeline, seed, signal });
  const outcome = await runCases(examiner, cases, options);
  if (signal.aborted) examiner.abandon();
  else await remote.unpark();
  return { ...outcome, discovered: discovered() };
}

function unreachable(error: unknown): Setback {
  if (error instanceof Setback) return error;
  throw error;
}
