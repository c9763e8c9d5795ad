import type { Target } from '../../protocol/target.js';
import type { HandCheck } from '../../reports/marking/checks.js';
import type { Criterion, Death, Milestone, RunRecord } from '../../reports/record.js';
import { leavesOut, type Policy } from '../../settings/policy.js';
import { defineTexts, type Message } from '../../text/messages.js';
import { type Case, clauseOf } from './case.js';
import { type Finished, resultsOf } from './results.js';
import { applyPolicy, type ClauseDefinition } from './rubric.js';
import { Runner } from './runner.js';
import { gradeOf } from './scoring.js';
import { concluded, type Examiner, type Settled } from './worker.js';

/** Every game's rubric may have it. It is judged only where the bench had to find the port. */
const PORT_CLAUSE = 'connection.port';

const texts = defineTexts('suite', {
  filtered: { en: 'Left out by --only.', es: 'Excluido por --only.' },
  notRetried: { en: 'Only earlier failures were run.', es: 'Solo se han repetido los fallos anteriores.' },
  leftOut: { en: 'The policy leaves this clause out.', es: 'La política excluye esta cláusula.' },
  caseLeftOut: { en: 'The policy leaves this case out.', es: 'La política excluye este caso.' },
  portGiven: { en: 'The port is judged only with --launch.', es: 'El puerto solo se evalúa con --launch.' },
  notReached: { en: 'The run ended before this case.', es: 'La ejecución terminó antes de este caso.' },
});

/** One running server. */
export interface Server {
  readonly target: Target;
  /** Brings a dead server back, and says where it now listens. */
  readonly revive?: (cause: Message) => Promise<Target | undefined>;
  /** Restarts a living server, where the bench launched it. */
  readonly restart?: (() => Promise<Target | undefined>) | undefined;
  /** The end of what a launched server has printed since it last started. */
  readonly output?: (() => string) | undefined;
  /** Whether a copy has lately kept a processor busy without pause. */
  readonly spins?: () => boolean;
}

/** A case of a user's own module. The game chooses the bench that it gets. */
export interface OwnCase extends Case<object> {
  readonly requires?: readonly string[];
  readonly place?: string | undefined;
}

/** What a run of any game's cases is given. */
export interface RunSetup<Figures = object> extends Server {
  /** The bench had to find the port, so it can be judged. */
  readonly foundPort: boolean;
  readonly policy: Policy<Figures>;
  readonly timeoutMs: number;
  readonly seed: number;
  /** The cases that a teacher has added to the game, and its rubric with their clauses. */
  readonly own?: { readonly rubric: Rubric; readonly cases: readonly OwnCase[] };
  readonly selects?: (caseId: string) => boolean;
  /** It selects what failed in an earlier run. */
  readonly isRetry?: boolean;
  readonly signal?: AbortSignal;
  /** Starts a spare copy of a launched server. Undefined once there can be no more. */
  readonly copy?: (() => Promise<Server | undefined>) | undefined;
  /** Ends a launched server, for a copy that `works` to take its place. Outside the sandbox, `copy` gives none until then. */
  readonly replaceByCopy?:
    | ((works: (copy: Server) => Promise<boolean>) => Promise<Server | undefined>)
    | undefined;
  /** Whether a launched server has ended by a signal, rather than by its own choice. */
  readonly crashed?: (() => boolean) | undefined;
  readonly onNote?: (message: Message) => void;
  /** Says why nothing seems to happen. */
  readonly onDelay?: (message: Message) => void;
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
  | 'milestones'
  | 'byHand'
  | 'cases'
  | 'inapplicable'
  | 'nextStep'
  | 'deaths'
  | 'learnt'
  | 'grade'
  | 'fuzz'
  | 'load'
  | 'judged'
> &
  // Only a client's run knows these by itself.
  Partial<Pick<RunRecord, 'target' | 'launch'>>;

export interface Rubric {
  readonly criteria: readonly Criterion[];
  readonly clauses: readonly ClauseDefinition[];
  /** The order in which the work is built, where that is not the criteria's. */
  readonly milestones?: readonly Milestone[];
  readonly byHand: readonly Message[];
  /** The points that the teacher gives for some of that. They count only in a class's grades. */
  readonly handCriteria?: readonly Criterion[];
  /** What a class's marking page looks for in each student's files. */
  readonly handChecks?: readonly HandCheck[];
  /** The usual cause of a case's failure, where it is not its clause's. */
  readonly hintFor?: (caseId: string) => Message | undefined;
}

/** What came of running the selected cases. */
export interface Examination {
  readonly settled: ReadonlyMap<string, Settled>;
  readonly stopped: RunRecord['stopped'];
  readonly discovered: readonly Message[];
  readonly nextStep?: Message;
  readonly dialect: object;
  readonly deaths: readonly Death[];
  readonly learnt?: NonNullable<RunRecord['learnt']>;
  /** Looks over all the cases before they are graded. It may add to them, and doubt the bench's own reading. */
  readonly review?: (finished: readonly Finished[]) => { finished: readonly Finished[]; doubt?: Message };
}

/** Has `examine` run those of the cases that the user and the policy want, and grades what it finds. */
export async function gradeCases<Bench>(
  gameRubric: Rubric,
  cases: readonly Case<Bench>[],
  setup: RunSetup,
  examine: (selected: readonly Case<Bench>[]) => Promise<Examination>,
): Promise<Findings> {
  const { policy, foundPort } = setup;
  const rubric = { ...gameRubric, ...setup.own?.rubric };
  const startedAt = performance.now();
  const wanted = cases.filter(({ id }) => !whySkipped(id, setup));
  // A case that looks back has nothing to look at by itself.
  const isLonely = wanted.length > 0 && wanted.every(({ looksBack }) => looksBack);
  const selected = isLonely ? cases.filter(({ id }) => !leavesOut(policy, id)) : wanted;
  const { settled, review, ...examination } = await examine(selected);

  const notReached = concluded({ verdict: 'skipped', message: texts.notReached(), evidence: [] });
  const ran = cases.map(({ id, expected, stage }) => ({
    id,
    expected,
    stage,
    settled: settled.get(id) ?? notReached,
    skipped: whySkipped(id, setup),
  }));
  const { finished, doubt } = review?.(ran) ?? { finished: ran };
  const stopped = examination.stopped ?? (doubt ? 'unreadable' : null);
  const order = (id: string): number => rubric.clauses.findIndex((clause) => clause.id === clauseOf(id));
  const usualCause = (id: string): Message | null =>
    rubric.hintFor?.(id) ?? rubric.clauses[order(id)]?.hint ?? null;
  const results = resultsOf(finished, { policy, startedAt, usualCause }).toSorted(
    (a, b) => order(a.id) - order(b.id),
  );
  const reported = new Set(results.map(({ id }) => id));
  const inapplicable = finished
    .filter(({ id }) => !reported.has(id))
    .map(({ id, settled: { remedy = null } }) => ({ id, remedy }));
  const weighed = applyPolicy(rubric.criteria, rubric.clauses, policy, foundPort ? [] : [PORT_CLAUSE]);
  return {
    ...examination,
    stopped,
    discovered: [...(doubt ? [doubt] : []), ...examination.discovered],
    policy,
    ...weighed,
    ...(rubric.milestones && { milestones: rubric.milestones }),
    byHand: rubric.byHand,
    cases: results,
    ...(inapplicable.length > 0 && { inapplicable }),
    grade: gradeOf({ ...weighed, cases: results, provisional: stopped !== null }, policy.without),
  };
}

function whySkipped(id: string, { policy, foundPort, selects, isRetry }: RunSetup): Message | undefined {
  if (policy.without.includes(clauseOf(id))) return texts.leftOut();
  if (leavesOut(policy, id)) return texts.caseLeftOut();
  if (clauseOf(id) === PORT_CLAUSE && !foundPort) return texts.portGiven();
  if (!selects || selects(id)) return undefined;
  return isRetry ? texts.notRetried() : texts.filtered();
}

export async function runCases<Bench>(
  examiner: Examiner<Bench>,
  cases: readonly Case<Bench>[],
  all: readonly Case<Bench>[],
  { signal = new AbortController().signal, onProgress, copy }: RunSetup,
  /** Undefined for a copy that does not behave as the original does. */
  examinerOf?: (copy: Server) => Promise<Examiner<Bench> | undefined>,
): Promise<Pick<Examination, 'settled' | 'stopped'>> {
  const runner = new Runner(examiner, {
    signal,
    addCopy: copy && examinerOf && (() => copy().then((server) => server && examinerOf(server))),
    onProgress: (settled, current) => {
      const failed = [...settled.values()].filter(({ conclusion }) => conclusion?.verdict === 'fail').length;
      onProgress?.(Math.min(settled.size, cases.length), cases.length, current, failed);
    },
  });
  const settled = await runner.run(cases, all);
  return {
    settled,
    stopped: signal.aborted ? 'interrupted' : examiner.monitor.fatal ? 'server-lost' : null,
  };
}
