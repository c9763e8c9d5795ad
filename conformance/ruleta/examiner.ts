import { Avoided } from '../../bots/journal.js';
import { Answer } from '../../bots/ruleta/answer.js';
import type { Client } from '../../bots/ruleta/client.js';
import { Setback, type Step } from '../../bots/ruleta/setback.js';
import { OutOfLetters } from '../../bots/ruleta/table.js';
import type { WireEvent } from '../../protocol/transcript.js';
import { type Attempt, Concluded, type Conclusion, clauseOf, NotApplicable, type Stage } from '../case.js';
import type { Incident, Lifeline } from '../lifeline.js';
import { concluded, type Examiner } from '../runner.js';
import { type Performance, Scenes } from '../scenes.js';
import { type Barrier, barrierOf } from './barrier.js';
import { Bench, type RuletaCase, type RuletaScene, type Run } from './bench.js';
import type { ClauseId } from './clauses.js';
import { findings, setbacks } from './findings.js';

/** The clause that owns each step, and then others whose failure can stop it. */
const CAUSES: Readonly<Record<Exclude<Step, 'account'>, readonly [ClauseId, ...ClauseId[]]>> = {
  connect: ['capacity.fifty', 'concurrency.independent', 'capacity.release'],
  register: ['register.new', 'quit.anytime', 'login.required', 'concurrency.independent'],
  user: ['login.user', 'register.new', 'quit.anytime', 'login.required', 'concurrency.independent'],
  password: ['login.password', 'register.new', 'quit.anytime', 'login.required', 'concurrency.independent'],
  solo: ['solo.start', 'solo.replay', 'concurrency.isolation'],
  letter: ['solo.hit'],
  join: ['group.wait', 'group.start', 'group.leave', 'quit.anytime', 'concurrency.matchmaking'],
  start: [
    'group.start',
    'group.wait',
    'group.leave-queue',
    'group.leave',
    'quit.anytime',
    'concurrency.matchmaking',
  ],
  turn: ['group.pass-turn', 'group.turn', 'group.leave-queue', 'group.leave'],
};

const TURN_CLAUSES: readonly ClauseId[] = ['group.keep-turn', 'group.pass-turn'];

const OVERLAPPING_STAGES: readonly Stage[] = ['ordinary', 'odd', 'races', 'leaving'];
const NEEDS_THE_WHOLE_SERVER = /^capacity\.|^concurrency\.(?!isolation\/two)|many-close|another-dropped|fuzz/;
const TRIES_COMPANY = /^capacity\.fifty\/one-by-one|^concurrency\.independent\/idle-when-(?:guest|solo)/;
const SLOW_ANSWER_MS = 20;
const SLOW_EXCHANGE_MS = 12;
const VERY_SLOW_ANSWER_MS = 100;
const MOST_LANES = 8;
/** No case that may overlap holds more connections than this many tables. */
const TABLES_A_LANE = 2;

/** Runs ruleta's cases against one server. */
export class RuletaExaminer implements Examiner<Bench> {
  readonly lifeline: Lifeline;
  private readonly run: Run;
  private readonly failed = new Set<string>();
  private readonly benches = new Set<Bench>();
  private readonly barrier: Barrier | undefined;
  private preludeFailed = false;
  private current = '';
  private restartsSeen: number;

  constructor(shared: Omit<Run, 'scenes' | 'failed' | 'wonPhrases' | 'clientsInTheWay'>) {
    const scenes = new Scenes<Bench>(
      (scene, careful) => this.perform(scene, careful),
      () => shared.remote.atOnce > 1,
    );
    this.run = {
      ...shared,
      scenes,
      failed: this.failed,
      wonPhrases: new Set(),
      clientsInTheWay: () =>
        TRIES_COMPANY.test(this.current) ? [] : this.clients.filter(({ open }) => open),
    };
    this.lifeline = shared.lifeline;
    this.restartsSeen = shared.lifeline.restarts;
    this.barrier = barrierOf(shared.discovery);
  }

  async attempt(testCase: RuletaCase, careful: boolean): Promise<Attempt> {
    // Where the server died in discovery, the death is the barrier.
    const stopped = this.lifeline.fatal ? undefined : this.barrier?.conclusionFor(testCase);
    if (stopped)
      return { ...concluded(stopped), log: stopped.verdict === 'fail' ? this.run.discovery.log : [] };

    this.current = testCase.id;
    const { journal } = this.run.remote;
    if (this.lifeline.restarts > this.restartsSeen) this.run.scenes.forgetRecent();
    this.restartsSeen = this.lifeline.restarts;
    this.run.remote.atOnce = testCase.stage === 'prelude' ? 1 : this.lanes();
    const start = performance.now();
    const losses = journal.losses;
    const bench = new Bench(this.run, careful);
    const { outcome, log } = await this.play(bench, testCase.run);
    const conclusion =
      outcome.status === 'fulfilled'
        ? passOf(bench)
        : this.excuse(conclusionOf(outcome.reason, testCase), testCase);

    const fresh = log.filter((event) => event.at >= start);
    const setback =
      outcome.status === 'rejected' && outcome.reason instanceof Setback ? outcome.reason : undefined;
    const stopsHere = !!setback && (fresh.length > 0 || setback.cause !== undefined);
    const stumbled = stopsHere && setback.step !== 'account' && !this.failed.has(CAUSES[setback.step][0]);
    const alarming = stopsHere || journal.losses > losses || endsInSilence(fresh);
    return {
      conclusion,
      readings: bench.readings,
      log,
      alarming,
      stumbled,
      durationMs: performance.now() - start,
    };
  }

  clauseFor({ kind }: Incident): ClauseId {
    return kind === 'full' ? 'capacity.release' : 'server.survives';
  }

  /** Overlapping cases can kill a server whose games are unsound, so that one is spared unless it is very slow. */
  lanes(): number {
    const { pace, figures, dialect, habits } = this.run.remote;
    const sound = !this.preludeFailed && this.lifeline.incidents.length === 0;
    const worthIt = sound
      ? Math.max(pace.exchangeMs, pace.meanLatencyMs) > SLOW_EXCHANGE_MS
      : pace.meanLatencyMs > VERY_SLOW_ANSWER_MS;
    if (!worthIt || habits.oneAtATime || dialect.commands.register === null) return 1;
    return Math.max(
      1,
      Math.min(MOST_LANES, Math.floor(figures.ceiling / (TABLES_A_LANE * figures.tableSize))),
    );
  }

  /** Overlapping the rough cases blurs the blame for a death, which pays only where each answer is slow. */
  mayOverlap({ id, stage }: RuletaCase): boolean {
    if (OVERLAPPING_STAGES.includes(stage)) return true;
    if ((stage !== 'sharing' && stage !== 'rough') || NEEDS_THE_WHOLE_SERVER.test(id)) return false;
    const spotless = [...this.failed].every((cause) => cause.startsWith('reply.'));
    const { latencyMs, exchangeMs } = this.run.remote.pace;
    return spotless && Math.max(latencyMs, exchangeMs) > SLOW_ANSWER_MS;
  }

  noteAlive(): void {
    if (this.lifeline.restarts === this.restartsSeen) this.run.scenes.vouch();
  }

  noteSettled({ id, stage }: RuletaCase, { conclusion }: Attempt): void {
    if (conclusion?.verdict !== 'fail') return;
    this.failed.add(id).add(clauseOf(id));
    this.preludeFailed ||= stage === 'prelude';
  }

  /** After Ctrl-C: says goodbye on every open connection, without waiting for answers. */
  abandon(): void {
    for (const client of this.clients) client.flee();
  }

  private get clients(): Client[] {
    return [...this.benches].flatMap((bench) => bench.clients);
  }

  /** Where the turn follows no rule, being told to wait for it is that one fault again. */
  private excuse(conclusion: Conclusion | undefined, { id }: RuletaCase): Conclusion | undefined {
    const { erraticTurns, outOfTurnHeadline } = this.run.remote.habits;
    const causes = TURN_CLAUSES.filter((clause) => this.failed.has(clause) && clause !== clauseOf(id));
    if (conclusion?.verdict !== 'fail' || !erraticTurns || causes.length === 0) return conclusion;
    const waited = conclusion.evidence.some(
      (each) =>
        each instanceof Answer && each.reply.lines.some((line) => line.skeleton === outOfTurnHeadline),
    );
    return waited || clauseOf(id) === 'group.turn'
      ? { ...conclusion, verdict: 'blocked', causes }
      : conclusion;
  }

  private perform<T>(scene: RuletaScene<T>, careful: boolean): Promise<Performance<T>> {
    return this.play(new Bench(this.run, careful), scene);
  }

  private async play<T>(bench: Bench, script: RuletaScene<T>): Promise<Performance<T>> {
    this.benches.add(bench);
    const [outcome] = await Promise.allSettled([script(bench)]);
    const [leaving] = await Promise.allSettled([bench.leave()]);
    this.benches.delete(bench);
    const log = [...bench.log, ...bench.borrowedLogs.flat()];
    return { outcome: leaving.status === 'rejected' ? leaving : outcome, log };
  }
}

/** A hung server answers nothing more, so its last silence is not followed by any bytes. */
function endsInSilence(log: readonly WireEvent[]): boolean {
  return (
    log.findLast(({ direction }) => direction === 'silence' || direction === 'received')?.direction ===
    'silence'
  );
}

function passOf({ warning }: Bench): Conclusion {
  return warning
    ? { verdict: 'warn', ...warning }
    : { verdict: 'pass', message: findings.asExpected(), evidence: [] };
}

function conclusionOf(reason: unknown, { id }: RuletaCase): Conclusion | undefined {
  if (reason instanceof NotApplicable) return undefined;
  if (reason instanceof Concluded) return reason.conclusion;
  if (reason instanceof OutOfLetters)
    return { verdict: 'inconclusive', message: findings.outOfLetters(), evidence: [] };
  if (reason instanceof Avoided) {
    const message = findings.avoided({ text: reason.text.slice(0, 60) });
    return { verdict: 'blocked', causes: ['server.survives'], message, evidence: [] };
  }
  if (!(reason instanceof Setback)) {
    const error = reason instanceof Error ? (reason.stack ?? reason.message) : String(reason);
    return { verdict: 'error', message: findings.benchError({ error }), evidence: [] };
  }
  if (reason.step === 'account')
    return { verdict: 'inconclusive', message: findings.noAccounts(), evidence: [] };
  const causes = CAUSES[reason.step];
  const verdict = causes[0] === clauseOf(id) ? 'fail' : 'blocked';
  return { verdict, causes, message: setbacks[reason.step](), evidence: reason.answers };
}
