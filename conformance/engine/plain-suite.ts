// Runs the cases of a game whose protocol is fixed, so that there is no dialect to discover.
import { Avoided, Journal } from '../../protocol/journal.js';
import { explainConnectError } from '../../protocol/target.js';
import type { WireEvent } from '../../protocol/transcript.js';
import type { Death } from '../../reports/record.js';
import { failureOf, PlacedError, parts, placeOf } from '../../settings/own-code.js';
import { defineTexts, type Message } from '../../text/messages.js';
import {
  type Attempt,
  type Case,
  type Company,
  Concluded,
  type Conclusion,
  clauseOf,
  isCaseOf,
  NotApplicable,
  SURVIVAL_CLAUSE,
} from './case.js';
import { type Endpoint, moveTo } from './endpoint.js';
import { type Examination, type Findings, gradeCases, type Rubric, type RunSetup, runCases } from './run.js';
import { type Incident, ServerMonitor } from './server-monitor.js';
import { concluded, type Examiner } from './worker.js';

const texts = defineTexts('plainSuite', {
  asExpected: { en: 'As expected.', es: 'Como se esperaba.' },
  avoided: {
    en: 'It would send “{text}”, which kills this server.',
    es: 'Enviaría «{text}», que tumba este servidor.',
  },
  required: { en: 'It needs {id}, which has failed.', es: 'Necesita {id}, que ha fallado.' },
  benchError: { en: 'The bench failed: {error}', es: 'El banco ha fallado: {error}' },
});

/** What all the cases of a run share. */
export interface Run extends Endpoint {
  /** The cases that have failed so far, and their clauses. */
  readonly failed: ReadonlySet<string>;
  /** The server's deaths so far, for the case that looks back on them. */
  readonly incidents: readonly Incident[];
}

/** What one case works with. */
export interface PlainBench {
  readonly log: readonly WireEvent[];
  /** Its verdict if it runs to its end, where there is more to say than that it passed. */
  readonly outcome?: Conclusion | undefined;
  /** Closes all that it opened. */
  leave(): Promise<void>;
}

export interface PlainCase<Bench> extends Case<Bench> {
  /** Earlier cases or clauses that it shows nothing without. */
  readonly requires?: readonly string[];
  /** The `file:line` where a user's own suite declares it. */
  readonly place?: string | undefined;
}

export interface PlainGame<Bench extends PlainBench> {
  /** It must have the clause `server.survives`. */
  readonly rubric: Rubric;
  readonly cases: readonly PlainCase<Bench>[];
  /** Rejects, with the socket's error, if the server cannot be reached. Gives what a reader should know of it. */
  meet(run: Run, selected: readonly Case<Bench>[]): Promise<readonly Message[]>;
  /** A `careful` bench is for a rerun, and waits longer. */
  openBench(run: Run, caseId: string, careful: boolean): Bench;
  /** Asks on a new connection. `log` takes the transcript. */
  health(run: Run, log: WireEvent[]): Promise<'alive' | Death['kind']>;
  /** The verdict for an error of the game's own. */
  explain?(error: unknown, caseId: string, run: Run): Conclusion | undefined;
  /** How many cases may run at once. */
  lanes?(): number;
  readonly review?: NonNullable<Examination['review']>;
}

/** For what a case of a user's own module has thrown. It never costs the student. */
export function mistakeIn({ id, place }: Pick<PlainCase<never>, 'id' | 'place'>, error: unknown): Conclusion {
  const { detail: message } = failureOf(parts.case({ id }), error, place);
  return { verdict: 'error', message, evidence: [], conclusive: true };
}

class PlainExaminer<Bench extends PlainBench> implements Examiner<Bench> {
  readonly run: Run;
  readonly monitor: ServerMonitor;
  private readonly failed = new Set<string>();
  /** Each case that has failed or been blocked, with the failures behind it. */
  private readonly lost = new Map<string, readonly string[]>();

  constructor(
    private readonly game: PlainGame<Bench>,
    setup: RunSetup,
  ) {
    const { target, revive, restart, output } = setup;
    const journal = new Journal();
    this.monitor = new ServerMonitor({
      journal,
      health: (_thorough, log) => game.health(this.run, log),
      revive: async (cause) => moveTo(this.run, await revive?.(cause)),
      restart: restart && (async () => moveTo(this.run, await restart())),
      output,
    });
    this.run = { target, setup, journal, failed: this.failed, incidents: this.monitor.incidents };
  }

  async attempt(testCase: PlainCase<Bench>, company: Company): Promise<Attempt> {
    const unmet = this.unmetBy(testCase);
    if (unmet) return concluded(unmet);
    const start = performance.now();
    const bench = this.game.openBench(this.run, testCase.id, company === 'careful');
    const conclusion = await testCase.run(bench).then(
      (): Conclusion => bench.outcome ?? { verdict: 'pass', message: texts.asExpected(), evidence: [] },
      (error: unknown) => this.conclusionOf(error, testCase),
    );
    await bench.leave();
    // A case that a failure elsewhere stopped before it began says nothing of the server's health.
    const wentWrong = conclusion?.verdict === 'fail' || conclusion?.verdict === 'blocked';
    const alarming =
      wentWrong && (bench.log.length > 0 || !conclusion.causes?.some((c) => this.failed.has(c)));
    const durationMs = performance.now() - start;
    return {
      conclusion,
      readings: [],
      log: bench.log,
      alarming,
      stumbled: company === 'company' && wentWrong,
      durationMs,
    };
  }

  clauseFor(): string {
    return SURVIVAL_CLAUSE;
  }

  lanes(): number {
    return this.monitor.incidents.length > 0 ? 1 : (this.game.lanes?.() ?? 1);
  }

  killedBy(_testCase: Case<Bench>, { message, evidence }: Incident): Conclusion {
    return { verdict: 'blocked', causes: [SURVIVAL_CLAUSE], message, evidence };
  }

  noteSettled({ id }: Case<Bench>, { conclusion }: Attempt): void {
    if (conclusion?.verdict === 'fail') this.failed.add(id).add(clauseOf(id));
    if (conclusion?.verdict === 'fail' || conclusion?.verdict === 'blocked')
      this.lost.set(id, [id, ...(conclusion.causes ?? [])]);
  }

  noteAlive(): void {}

  private unmetBy({ id: own, requires = [] }: PlainCase<Bench>): Conclusion | undefined {
    const { without } = this.run.setup.policy;
    const isRequired = (id: string): boolean =>
      id !== own && !without.includes(clauseOf(id)) && requires.some((name) => isCaseOf(name, id));
    const [id, causes] = [...this.lost].find(([lost]) => isRequired(lost)) ?? [];
    return id && causes
      ? { verdict: 'blocked', causes, message: texts.required({ id }), evidence: [] }
      : undefined;
  }

  private conclusionOf(error: unknown, { id, place }: PlainCase<Bench>): Conclusion | undefined {
    if (error instanceof NotApplicable) return undefined;
    if (error instanceof Concluded) return error.conclusion;
    if (error instanceof Avoided) {
      const message = texts.avoided({ text: error.act.text.slice(0, 60) });
      return { verdict: 'blocked', causes: [SURVIVAL_CLAUSE], message, evidence: [] };
    }
    const own = this.game.explain?.(error, id, this.run);
    if (own) return own;
    if (error instanceof PlacedError || place || placeOf(error)) return mistakeIn({ id, place }, error);
    const trace = error instanceof Error ? (error.stack ?? error.message) : String(error);
    const message = texts.benchError({ error: trace.split(/\s*\n\s*/, 2).join(' ') });
    return { verdict: 'error', message, evidence: [] };
  }
}

/** What a case requires is run with it, so that it gets the same verdict alone as in a whole run. */
function withRequired<Bench>(
  wanted: readonly PlainCase<Bench>[],
  all: readonly PlainCase<Bench>[],
): PlainCase<Bench>[] {
  const needed = new Set(wanted);
  for (const { requires = [] } of needed)
    for (const other of all) if (requires.some((name) => isCaseOf(name, other.id))) needed.add(other);
  return all.filter((each) => needed.has(each));
}

export function runPlainSuite<Bench extends PlainBench>(
  game: PlainGame<Bench>,
  setup: RunSetup,
): Promise<Findings> {
  return gradeCases(game.rubric, game.cases, setup, async (wanted) => {
    const selected = withRequired(wanted, game.cases);
    const examiner = new PlainExaminer(game, setup);
    const [meeting] = await Promise.allSettled([game.meet(examiner.run, selected)]);
    if (meeting.status === 'rejected' && meeting.reason instanceof PlacedError) throw meeting.reason;
    const reached = meeting.status === 'fulfilled';
    const discovered = reached ? meeting.value : [explainConnectError(meeting.reason, setup.target)];
    for (const message of discovered) setup.onNote?.(message);
    const outcome = reached
      ? await runCases(examiner, selected, game.cases, setup)
      : ({ settled: new Map(), stopped: 'unreachable' } as const);
    return {
      ...outcome,
      discovered,
      dialect: {},
      deaths: examiner.monitor.deaths,
      ...(game.review && { review: game.review }),
    };
  });
}
