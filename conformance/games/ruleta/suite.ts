import { Solver } from '../../../bots/ruleta/solver/solver.js';
import type { GivenDialect } from '../../../protocol/ruleta/client/dialect.js';
import { dialectDocument } from '../../../protocol/ruleta/client/dialect-document.js';
import { healthOf } from '../../../protocol/ruleta/client/health.js';
import { Remote } from '../../../protocol/ruleta/client/remote.js';
import { orSetback, Setback } from '../../../protocol/ruleta/client/setback.js';
import { describeDialect } from '../../../protocol/ruleta/discovery/describe.js';
import { Discovery } from '../../../protocol/ruleta/discovery/discover.js';
import type { Figures } from '../../../protocol/ruleta/figures.js';
import {
  deathCases,
  defineTexts,
  type Examination,
  type Fate,
  type Findings,
  type Finished,
  gradeCases,
  leavesOut,
  type Message,
  type Monitored,
  OwnCommands,
  type Rubric,
  type RunSetup,
  runCases,
  type Server,
  ServerMonitor,
  SURVIVAL_CLAUSE,
} from '../../kit/engine.js';
import { explainConnectError, type Target } from '../../kit/wire.js';
import { audit } from './audit.js';
import type { RuletaCase } from './bench.js';
import { hintFor } from './case-hints.js';
import { casesFor } from './catalogue.js';
import { BY_HAND, CLAUSES, CRITERIA, MILESTONES } from './clauses.js';
import { RuletaExaminer } from './examiner.js';
import { barrierOf, nextStepOf } from './lacks.js';
import { inDialect } from './own-cases/in-dialect.js';

/** Fewer are over before copies of the server would pay. */
const CASES_FOR_COPIES = 20;
const RUBRIC: Rubric = {
  criteria: CRITERIA,
  clauses: CLAUSES,
  milestones: MILESTONES,
  byHand: BY_HAND,
  hintFor,
};

const texts = defineTexts('ruleta.suite', {
  unanswered: {
    en: 'The server has not answered the first command. Trying other line ends and spellings, which can take over a minute. Answer every line, if only with -Err., and flush.',
    es: 'El servidor no ha respondido al primer comando. Se prueban otros fines de línea y otras formas de escribirlo, lo que puede llevar más de un minuto. Responde a cada línea, aunque sea con -Err., y haz flush.',
  },
});

export interface SuiteOptions extends RunSetup<Figures> {
  /** Runs these in place of the whole catalogue. */
  readonly cases?: readonly RuletaCase[];
  /** In place of ruleta's. A game that it has no clause for is never asked for. */
  readonly rubric?: Rubric;
  readonly dialect?: GivenDialect | undefined;
  readonly proverbs?: readonly string[] | undefined;
  readonly isTimed?: boolean;
}

/** `isKnown` says that discovery has found the way in. */
function monitorOf(
  remote: Remote,
  server: () => Server,
  isKnown: () => boolean,
  original?: ServerMonitor,
): ServerMonitor {
  const logsIn = (): boolean => isKnown() && remote.can('enter');
  const moveTo = async (restarted: Target | undefined): Promise<boolean> => {
    if (restarted) remote.restartedAt(restarted);
    // A case that is run alone comes after discovery's logins, and some faults show only after one.
    if (restarted && logsIn()) await healthOf(remote, true);
    return restarted !== undefined;
  };
  const monitored: Monitored = {
    journal: remote.journal,
    health: (thorough, log) => healthOf(remote, thorough && logsIn(), log),
    revive: async (cause) => moveTo(await server().revive?.(cause)),
    output: () => server().output?.() ?? '',
    isSpent: () => remote.accounts.wantsARestart,
    spins: () => server().spins?.() ?? false,
    restart: server().restart && (async () => moveTo(await server().restart?.())),
  };
  return new ServerMonitor(monitored, original);
}

export async function runSuite(options: SuiteOptions): Promise<Findings> {
  const { target, policy, timeoutMs, dialect = {}, proverbs = [], isTimed } = options;
  const rubric = { ...RUBRIC, ...options.rubric };
  const applies = (clause: string): boolean =>
    rubric.clauses.some(({ id }) => id === clause) && !policy.without.includes(clause);
  const without = (['solo', 'group'] as const).filter((game) => !applies(`${game}.start`));
  const solver = new Solver(proverbs);
  const remote = new Remote({
    target,
    timeoutMs,
    figures: policy.figures,
    dialect,
    solver,
    without,
    isTimed,
    skipsWaits: !isTimed,
  });

  let isKnown = false;
  let original: Server = options;
  const monitor = monitorOf(
    remote,
    () => original,
    () => isKnown,
  );
  const ownCommands = new OwnCommands();
  const cases = [
    ...(options.cases ?? casesFor(policy.figures)),
    ...(options.own?.cases.map((each) => inDialect(each, ownCommands)) ?? []),
  ];

  const examine = async (
    selected: readonly RuletaCase[],
  ): Promise<Pick<Examination, 'settled' | 'stopped' | 'discovered' | 'nextStep'>> => {
    const { seed, signal = new AbortController().signal, onNote } = options;
    const interrupted = new Promise<undefined>((resolve) =>
      signal.addEventListener('abort', () => resolve(undefined)),
    );
    const aftercare = (): Promise<Fate> => monitor.check(null, false);
    const begun = Discovery.begin(remote, aftercare, () => options.onDelay?.(texts.unanswered()));
    const discovery = await Promise.race([orSetback(begun), interrupted]);
    if (!discovery) return { settled: new Map(), stopped: 'interrupted', discovered: [] };
    if (discovery instanceof Setback) {
      const cause = explainConnectError(discovery.cause, remote.target);
      onNote?.(cause);
      return { settled: new Map(), stopped: 'unreachable', discovered: [cause] };
    }

    isKnown = true;
    const barrier = monitor.fatal ? [] : barrierOf(discovery);
    const describe = (): Message[] =>
      barrier.length > 0 || discovery.isBaffled ? barrier : describeDialect(remote);
    const nextStep = monitor.fatal ? undefined : nextStepOf(discovery);
    if (nextStep) onNote?.(nextStep);
    let isTold = false;
    const tell = (): void => {
      for (const message of isTold ? [] : describe()) onNote?.(message);
      isTold = true;
    };
    const examiner = new RuletaExaminer({ remote, policy, discovery, monitor, seed, signal }, () => {
      if (discovery.hasDone('table')) tell();
    });
    const remoteOf = async (server: Server): Promise<Remote | undefined> => {
      const copy = remote.copyAt(server.target);
      copy.profile = discovery.profile;
      // One that needs the network, as for a database, does not work where a copy runs.
      return (await healthOf(copy, copy.can('enter'))) === 'alive' ? copy : undefined;
    };
    const examinerOf = async (server: Server): Promise<RuletaExaminer | undefined> => {
      const copy = await remoteOf(server);
      return (
        copy &&
        examiner.copyWith(
          copy,
          monitorOf(
            copy,
            () => server,
            () => true,
            monitor,
          ),
        )
      );
    };
    // A few cases, spread over copies, would leave one that looks back too little to see on any of them.
    const looksBackOnFew =
      selected.some(({ looksBack }) => looksBack) &&
      cases.some((each) => !selected.includes(each) && !leavesOut(policy, each.id));
    if (selected.length >= CASES_FOR_COPIES && !looksBackOnFew && barrier.length === 0 && !monitor.fatal) {
      original = (await options.replaceByCopy?.(async (copy) => !!(await remoteOf(copy)))) ?? options;
      if (original !== options) remote.restartedAt(original.target);
    }
    const { settled, stopped } = await runCases(examiner, selected, cases, options, examinerOf);
    if (signal.aborted) examiner.abandon();
    else await remote.unpark();
    tell();
    return {
      settled,
      stopped: stopped ?? (discovery.isBaffled ? 'unreadable' : null),
      discovered: describe(),
      ...(nextStep && { nextStep }),
    };
  };

  /** Each way of dying is a case, unless the policy leaves out the input that kills or survival itself. */
  const withDeaths = (finished: readonly Finished[]): Finished[] => {
    const isCharged = (id: string): boolean => !leavesOut(policy, id);
    const incidents = monitor.incidents.filter(({ during }) => isCharged(during ?? ''));
    const deaths = policy.without.includes(SURVIVAL_CLAUSE) ? [] : deathCases(incidents);
    const hasFailed = ({ settled, skipped }: Finished): boolean =>
      !skipped && settled.conclusion?.verdict === 'fail';
    const kept = finished.filter((each) => hasFailed(each) || !deaths.some(({ id }) => id === each.id));
    return [...kept, ...deaths.filter(({ id }) => !kept.some((each) => each.id === id))];
  };

  return gradeCases(rubric, cases, options, async (selected) => ({
    ...(await examine(selected)),
    dialect: dialectDocument(remote),
    deaths: monitor.deaths,
    learnt: { phrases: [...remote.notebook.wonPhrases], killers: remote.journal.killers.lethal },
    review: (finished) => audit(ownCommands.review(withDeaths(finished)), remote.dialect),
  }));
}
