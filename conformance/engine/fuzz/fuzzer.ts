import type { FuzzLimit } from '../../../reports/fuzz-record.js';
import { SURVIVAL_CLAUSE } from '../case.js';
import type { RunSetup } from '../run.js';
import { type FuzzOptions, Schedule, SHRINKING_MS } from './budget.js';
import { isDeath, keyOf } from './fault.js';
import type { FuzzedGame, Script, Trial } from './game.js';
import { KnownFaults } from './known-faults.js';
import { drawsFrom } from './random.js';
import { type Finding, findingOf, TRIES_FOR_LUCK } from './reproduce.js';
import type { Step } from './script.js';
import { type FuzzedServer, ScriptRunner } from './script-runner.js';
import type { Guide, Session } from './session.js';

/** So many runs of sequences come before any odd message, in case one is the end of the server. */
const GENTLE_RUNS = 3;
/** So many faults in a row suggest that an earlier script has left the server broken. */
const MOST_FAULTS_IN_A_ROW = 10;

export const UNMEASURED: FuzzLimit = { characters: null, bytes: null, triedUpTo: 0 };

/** How much was tried. */
export class Coverage {
  /** Odd ones. */
  messages = 0;
  sequences = 0;
  /** Replayed scripts that were played to their end. */
  wholeReplays = 0;
  /** How often each clause was put to the test. */
  readonly checks = new Map<string, number>();
  private readonly pairs = new Map<string, number>();

  add({ steps, checks }: Trial<Session>): void {
    for (const [clause, times] of checks) this.check(clause, times);
    this.check(SURVIVAL_CLAUSE, steps.length);
    for (const { state, command, odd } of steps) {
      this.pairs.set(`${state} ${command}`, this.timesTried(state, command) + 1);
      if (odd) this.messages++;
    }
  }

  timesTried(state: string, command: string): number {
    return this.pairs.get(`${state} ${command}`) ?? 0;
  }

  private check(clause: string, times: number): void {
    this.checks.set(clause, (this.checks.get(clause) ?? 0) + times);
  }
}

/** One run of the `fuzz` command, on any game. */
export class Fuzzer<S extends Session> {
  readonly coverage = new Coverage();
  readonly known: KnownFaults<S>;
  limit = UNMEASURED;
  private readonly runner: ScriptRunner<S>;
  private shrinkingMs = SHRINKING_MS.most;
  private done = 0;
  private faultsInARow = 0;

  constructor(
    readonly game: FuzzedGame<S>,
    server: FuzzedServer,
    private readonly setup: Pick<RunSetup, 'seed' | 'policy'>,
    readonly options: FuzzOptions,
  ) {
    this.runner = new ScriptRunner(game, server);
    this.known = new KnownFaults(this.runner);
  }

  /** Those that the policy does not leave out. */
  get findings(): Finding[] {
    return this.known.findings.filter(({ fault }) => !this.setup.policy.without.includes(fault.clause));
  }

  run(): Promise<void> {
    return this.options.replay ? this.replay(this.options.replay) : this.search();
  }

  private async search(): Promise<void> {
    const { game, runner, options } = this;
    const { mostRuns } = options.budget;
    const schedule = new Schedule(options.budget);
    const draw = drawsFrom(this.setup.seed);
    const isOver = (turn: number): boolean => runner.closed || schedule.isUp(turn);
    const lead = Math.min(GENTLE_RUNS, mostRuns);
    this.shrinkingMs = schedule.shrinkingMs;

    for (let turn = 0; turn < mostRuns + lead && !isOver(turn); turn++) {
      this.done = schedule.shareDone(turn, mostRuns + lead);
      for (const script of turn < mostRuns ? game.sequences(turn, draw) : []) {
        if (isOver(turn)) return;
        if ((await this.attempt(script)).steps.length > 1) this.coverage.sequences++;
      }
      if (turn === lead) await this.measureLimit();
      for (const script of turn >= lead ? game.messages(turn - lead, draw) : []) {
        if (isOver(turn)) return;
        await this.attempt(script);
      }
    }
  }

  private async measureLimit(): Promise<void> {
    const { game, runner } = this;
    // Whatever can be gone past is no concern of the measure.
    const guide: Guide = { overlooks: () => true, avoids: () => runner.closed };
    const limit = await game.measureLimit?.((script) => this.attempt(script, guide));
    if (limit && !runner.closed) this.limit = limit;
  }

  private async attempt(script: Script<S>, guide: Guide = this.known): Promise<Trial<S>> {
    const trial = await this.runner.explore(script, guide);
    this.coverage.add(trial);
    this.showProgress();
    this.announce(await this.known.pursue(trial, performance.now() + this.shrinkingMs));
    this.faultsInARow = trial.fault ? this.faultsInARow + 1 : 0;
    if (trial.fault && this.faultsInARow % MOST_FAULTS_IN_A_ROW === 0) await this.runner.server.restart();
    return trial;
  }

  private async replay(scripts: readonly (readonly Step[])[]): Promise<void> {
    const { game, runner, known, coverage } = this;
    for (const [at, steps] of scripts.entries()) {
      this.done = at / scripts.length;
      this.showProgress();
      const trials: Trial<S>[] = [];
      // A script may have to go past one fault to show its own.
      for (let goesOn = true; goesOn && !runner.closed; ) {
        trials.push(...(await this.playUntilFault(steps)));
        const last = trials.at(-1);
        const finding = last?.fault && known.add(findingOf(game, last, last.fault, true));
        this.announce(finding);
        goesOn = !!finding && !isDeath(finding.fault) && last.steps.length < steps.length;
      }
      const last = trials.at(-1);
      if (!last) return;
      coverage.add(last);
      coverage.sequences++;
      if (trials.some((trial) => trial.steps.length === steps.length)) coverage.wholeReplays++;
    }
  }

  /** Several times, since the server's own choices may not be ones that show the fault. */
  private async playUntilFault(steps: readonly Step[]): Promise<Trial<S>[]> {
    const { runner, known } = this;
    const guide: Guide = { overlooks: (fault) => known.overlooks(fault), avoids: () => false };
    const script = runner.following(steps);
    const trials: Trial<S>[] = [];
    while (trials.length < TRIES_FOR_LUCK && !runner.closed && !trials.at(-1)?.fault) {
      const hasty = await runner.explore(script, guide);
      const doubtful = hasty.fault ? !isDeath(hasty.fault) : trials.length === 0;
      trials.push(doubtful && !runner.closed ? await runner.explore(script, guide, true) : hasty);
    }
    return trials;
  }

  private showProgress(): void {
    const { messages, sequences } = this.coverage;
    this.options.onProgress({ messages, sequences, findings: this.findings.length }, this.done);
  }

  private announce(finding: Finding | undefined): void {
    if (finding && this.findings.includes(finding) && !this.runner.server.signal.aborted)
      this.options.onFinding(keyOf(finding.fault), finding.fault);
  }
}
