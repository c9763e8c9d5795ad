import type { GivenDialect } from '../../bots/ruleta/dialect.js';
import { dialectDocument } from '../../bots/ruleta/dialect-file.js';
import { describeDialect } from '../../bots/ruleta/discovery/describe.js';
import { type Discovery, discover } from '../../bots/ruleta/discovery/discover.js';
import { healthOf } from '../../bots/ruleta/health.js';
import { Remote } from '../../bots/ruleta/remote.js';
import { Setback } from '../../bots/ruleta/setback.js';
import type { Policy } from '../../protocol/policy.js';
import type { Figures } from '../../protocol/ruleta/figures.js';
import { explainConnectError, type Target } from '../../protocol/target.js';
import { defineTexts, type Message } from '../../protocol/text.js';
import type { RunRecord } from '../../reports/record.js';
import { type Conclusion, clauseOf } from '../case.js';
import { Lifeline } from '../lifeline.js';
import { resultsOf } from '../results.js';
import { applyPolicy } from '../rubric.js';
import { concluded, Runner, type Settled } from '../runner.js';
import { gradeOf } from '../scoring.js';
import { barrierOf } from './barrier.js';
import type { RuletaCase } from './bench.js';
import { hintFor } from './case-hints.js';
import { casesFor } from './catalogue.js';
import { BY_HAND, CLAUSES, CRITERIA } from './clauses.js';
import { RuletaExaminer } from './examiner.js';

const texts = defineTexts('ruleta.suite', {
  filtered: { en: 'Left out by --only.', es: 'Excluido por --only.' },
  leftOut: { en: 'The policy leaves this clause out.', es: 'La política excluye esta cláusula.' },
  portGiven: { en: 'The port is judged only with --launch.', es: 'El puerto solo se evalúa con --launch.' },
  notReached: { en: 'The run ended before this case.', es: 'La ejecución terminó antes de este caso.' },
});

export interface SuiteOptions {
  readonly target: Target;
  /** The bench had to find the port, so it can be judged. */
  readonly foundPort: boolean;
  readonly policy: Policy<Figures>;
  readonly timeoutMs: number;
  readonly seed: number;
  /** Runs these in place of the whole catalogue. */
  readonly cases?: readonly RuletaCase[];
  readonly dialect?: GivenDialect | undefined;
  readonly proverbs?: readonly string[] | undefined;
  readonly selects?: (caseId: string) => boolean;
  readonly signal?: AbortSignal;
  /** Brings a dead server back, and says where it now listens. */
  readonly revive?: (cause: Message) => Promise<Target | undefined>;
  /** Restarts a living server, where the bench launched it. */
  readonly restart?: (() => Promise<Target | undefined>) | undefined;
  /** The end of what a launched server has printed since it last started. */
  readonly output?: (() => string) | undefined;
  readonly onNote?: (message: Message) => void;
  readonly onProgress?: (done: number, total: number, current: string, failed: number) => void;
}

/** The part of the run record that comes from talking to the server. */
export type Findings = Pick<
  RunRecord,
  | 'stopped'
  | 'policy'
  | 'dialect'
  | 'discovered'
  | 'criteria'
  | 'clauses'
  | 'byHand'
  | 'cases'
  | 'deaths'
  | 'grade'
  | 'fuzz'
  | 'load'
>;

interface Examination {
  readonly settled: ReadonlyMap<string, Settled>;
  readonly stopped: RunRecord['stopped'];
  readonly discovered: () => Message[];
}

export async function runSuite(options: SuiteOptions): Promise<Findings> {
  const { target, policy, timeoutMs, dialect = {}, proverbs = [], restart } = options;
  const startedAt = performance.now();
  const remote = new Remote({ target, timeoutMs, figures: policy.figures, dialect, proverbs });
  const { criteria, clauses } = applyPolicy(
    CRITERIA,
    CLAUSES,
    policy,
    options.foundPort ? [] : ['connection.port'],
  );
  const cases = options.cases ?? casesFor(policy.figures);
  const skipped = new Map(
    cases.flatMap(({ id }) => whySkipped(id, options).map((message) => [id, message] as const)),
  );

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
  const selected = cases.filter(({ id }) => !skipped.has(id));
  const { settled, stopped, discovered } = await examine(remote, lifeline, selected, options, (discovery) => {
    logsIn = !discovery.barrier;
  });

  const skip = (message: Message): Conclusion => ({ verdict: 'skipped', message, evidence: [] });
  const finished = cases.map(({ id, expected }) => ({
    id,
    expected,
    settled: settled.get(id) ?? concluded(skip(skipped.get(id) ?? texts.notReached())),
  }));
  const usualCause = (caseId: string): Message | null =>
    hintFor(caseId) ?? CLAUSES.find(({ id }) => id === clauseOf(caseId))?.hint ?? null;
  const order = (id: string): number => CLAUSES.findIndex((clause) => clause.id === clauseOf(id));
  const results = resultsOf(finished, { policy, startedAt, usualCause }).toSorted(
    (a, b) => order(a.id) - order(b.id),
  );
  return {
    stopped,
    policy,
    dialect: dialectDocument(remote.dialect),
    discovered: discovered(),
    criteria,
    clauses,
    byHand: BY_HAND,
    cases: results,
    deaths: lifeline.deaths,
    grade: gradeOf({ criteria, clauses, cases: results, provisional: stopped !== null }),
  };
}

function whySkipped(id: string, { policy, foundPort, selects }: SuiteOptions): Message[] {
  if (policy.without.includes(clauseOf(id))) return [texts.leftOut()];
  if (clauseOf(id) === 'connection.port' && !foundPort) return [texts.portGiven()];
  return selects && !selects(id) ? [texts.filtered()] : [];
}

async function examine(
  remote: Remote,
  lifeline: Lifeline,
  cases: readonly RuletaCase[],
  options: SuiteOptions,
  onDiscovery: (discovery: Discovery) => void,
): Promise<Examination> {
  const { policy, seed, signal = new AbortController().signal, onNote, onProgress } = options;
  const nothing = (stopped: RunRecord['stopped'], discovered: Message[]): Examination => ({
    settled: new Map(),
    stopped,
    discovered: () => discovered,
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
  const runner = new Runner(examiner, {
    signal,
    onProgress: (settled, current) => {
      const failed = [...settled.values()].filter(({ conclusion }) => conclusion?.verdict === 'fail').length;
      onProgress?.(settled.size, cases.length, current, failed);
    },
  });
  const settled = await runner.run(cases);
  if (signal.aborted) examiner.abandon();
  else await remote.unpark();
  return {
    settled,
    discovered,
    stopped: signal.aborted ? 'interrupted' : lifeline.fatal ? 'server-lost' : null,
  };
}

function unreachable(error: unknown): Setback {
  if (error instanceof Setback) return error;
  throw error;
}
