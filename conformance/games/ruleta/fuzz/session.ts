import type { Answer } from '../../../../protocol/ruleta/client/answer.js';
import type { Account } from '../../../../protocol/ruleta/client/dialect.js';
import { describeReading, type OpenPoint, type ReadingOf } from '../../../../protocol/ruleta/open-points.js';
import type { Message } from '../../../kit/engine.js';
import {
  type Guide,
  loseTrack,
  type NO_COMMAND,
  type PlayedStep,
  type Script,
  Session,
  Stop,
} from '../../../kit/fuzz.js';
import type { WireEvent } from '../../../kit/wire.js';
import { isRefusal } from '../assertions.js';
import type { Bench } from '../bench.js';
import type { ClauseId } from '../clauses.js';
import { findings, hints } from '../findings.js';
import type { State } from '../states.js';
import type { Baseline } from './baseline.js';
import { fail } from './fault.js';
import type { RuletaMessage } from './odd-message.js';
import { Identity, type Player } from './state.js';
import type { Command } from './syntax.js';

export interface RuletaStep extends PlayedStep {
  readonly state: State;
  readonly command: Command | keyof typeof NO_COMMAND;
  readonly odd: RuletaMessage | undefined;
  /** Which of the session's connections made it, from 0. */
  readonly connection: number;
}

export type RuletaScript = Script<RuletaSession>;

/** One script being played: what the judge knows of the server, and the assertions that its rules share. */
export class RuletaSession extends Session<RuletaStep> {
  readonly players = new Map<string, Player>();
  /** Odd messages are only sent: the server is known to mishandle them. */
  survivalOnly = false;
  leftTheQueue = false;
  private readonly identities = new Map<number, Identity>();
  private readonly borrowed: Account[] = [];

  constructor(
    readonly bench: Bench,
    readonly baseline: Baseline,
    guide: Guide<RuletaStep>,
  ) {
    super(guide);
  }

  get log(): readonly WireEvent[] {
    return this.bench.log;
  }

  identity(number: number): Identity {
    const identity = this.identities.get(number) ?? new Identity(number, this.bench.remote.accounts.invent());
    this.identities.set(number, identity);
    return identity;
  }

  /** Where the server has no registration, a ready-made account stands in for a new one. */
  borrowAccount(number: number): void {
    if (this.identity(number).exists) return;
    const account = this.bench.remote.accounts.borrow(this.bench) ?? loseTrack();
    this.borrowed.push(account);
    const used = { exists: true, password: number, hasPlayed: true, career: undefined };
    this.identities.set(number, Object.assign(new Identity(number, account), used));
  }

  async leave(): Promise<void> {
    const { bench } = this;
    const { signal, monitor } = bench.run;
    try {
      await bench.leave();
    } finally {
      for (const account of this.borrowed) bench.remote.accounts.giveBack(account, false);
      // A server may keep a player who left its queue, and seat that ghost in the next script.
      if (this.leftTheQueue && !signal.aborted && !monitor.fatal)
        await bench.seating.table().finally(() => bench.leave());
    }
  }

  override abandon(): void {
    for (const client of this.bench.clients) client.flee();
  }

  /** It has registered, on a server where that may have logged it in. */
  mayBeIn(player: Player): boolean {
    return (
      this.bench.remote.dialect.registerLogsIn === undefined &&
      !player.identity &&
      player.registered.length > 0
    );
  }

  require(holds: boolean, clause: ClauseId, symptom: string, message: Message, ...evidence: Answer[]): void {
    this.tests(clause);
    if (!holds) fail(clause, symptom, message, ...evidence);
  }

  /** As `require`, for a fault that leaves the model true. Once reported, it hides nothing behind it. */
  expect(holds: boolean, clause: ClauseId, symptom: string, message: Message, ...evidence: Answer[]): void {
    this.tests(clause);
    if (!holds) this.report({ clause, symptom, message, evidence });
  }

  /** A reading of an open point is a fault as far as the policy says. */
  reading<Point extends OpenPoint>(
    point: Point,
    reading: ReadingOf<Point>,
    clause: ClauseId,
    describe: (message: Message) => Message,
    ...evidence: Answer[]
  ): void {
    if ((this.bench.run.policy.openPoints[point]?.[reading] ?? 'pass') === 'pass') return;
    const message = describe(describeReading(point, reading));
    this.report({ clause, symptom: reading, message, evidence, reading: { point, reading } });
  }

  mustAnswer(answer: Answer, clause: ClauseId): void {
    this.tests(clause);
    const { missing } = answer;
    if (!missing) return;
    const hint = missing === 'silent' ? hints.silence() : hints.closed();
    throw new Stop({ clause, symptom: missing, message: findings[missing](), hint, evidence: [answer] });
  }

  mustAccept(answer: Answer, clause: ClauseId, command: Command): void {
    this.mustAnswer(answer, clause);
    if (!answer.taken) fail(clause, 'refused', findings.refused(), answer);
    this.baseline.controls.set(command, answer);
  }

  refuses(answer: Answer, command?: Command): boolean {
    return isRefusal(this.bench, answer, command && this.baseline.controls.get(command));
  }

  mustRefuse(answer: Answer, clause: ClauseId, command?: Command): void {
    this.mustAnswer(answer, clause);
    if (this.refuses(answer, command)) return;
    // With nothing to compare it with, a mild answer may be a refusal in unknown words.
    if (command && !this.baseline.controls.has(command) && !answer.panel && !answer.opening) loseTrack();
    fail(clause, 'not-refused', findings.notRefused(), answer);
  }

  /** For a command that the server may take or refuse: which it did. */
  follow(answer: Answer): boolean {
    if (answer.stance !== 'accepted' && answer.stance !== 'refused') loseTrack();
    return answer.taken;
  }
}
