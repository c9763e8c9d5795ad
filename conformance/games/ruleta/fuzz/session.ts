import type { Answer } from '../../../../protocol/ruleta/client/answer.js';
import type { Account } from '../../../../protocol/ruleta/client/dialect.js';
import { describeReading, type OpenPoint, type ReadingOf } from '../../../../protocol/ruleta/open-points.js';
import type { Message } from '../../../../text/messages.js';
import type { Step } from '../../../engine/fuzz/script.js';
import { isRefusal } from '../assertions.js';
import type { Bench } from '../bench.js';
import type { ClauseId } from '../clauses.js';
import { findings, hints } from '../findings.js';
import type { State } from '../states.js';
import { type Breach, breach, loseTrack, Stop } from './breach.js';
import type { Lore } from './lore.js';
import { type Actor, Identity } from './model.js';
import type { OddMessage } from './odd-message.js';
import type { Command } from './orders.js';

/** A step, with what the model made of it. */
export interface Move extends Step {
  readonly state: State;
  readonly command: Command | 'unknown' | 'disconnect';
  /** Undefined for a well-formed command. */
  readonly odd: OddMessage | undefined;
  /** Which of the session's connections made it, from 0. */
  readonly connection: number;
}

export interface Terms {
  /** Whether to go on past a breach that can be followed, such as one already reported. */
  overlooks(breach: Breach): boolean;
  avoids(move: Move): boolean;
  /** Odd messages are only sent: the server is known to mishandle them. */
  readonly survivalOnly?: boolean;
}

/** One script being played: the judge's model of the server, and the assertions that its rules share. */
export class Session {
  readonly moves: Move[] = [];
  readonly actors = new Map<string, Actor>();
  /** How often each clause was put to the test. */
  readonly checks = new Map<ClauseId, number>();
  /** Something happened whose effect the statement leaves open. Play goes on, but proves no breach. */
  adrift = false;
  leftTheQueue = false;
  private readonly identities = new Map<number, Identity>();
  private readonly borrowed: Account[] = [];

  constructor(
    readonly bench: Bench,
    readonly lore: Lore,
    readonly terms: Terms,
  ) {}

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
    try {
      await this.bench.leave();
    } finally {
      for (const account of this.borrowed) this.bench.remote.accounts.giveBack(account, false);
    }
  }

  /** It has registered, on a server where that may have logged it in. */
  mayBeIn(actor: Actor): boolean {
    return (
      this.bench.remote.dialect.registerLogsIn === undefined && !actor.identity && actor.registered.length > 0
    );
  }

  tests(clause: ClauseId): void {
    if (!this.adrift) this.checks.set(clause, (this.checks.get(clause) ?? 0) + 1);
  }

  require(holds: boolean, clause: ClauseId, symptom: string, message: Message, ...evidence: Answer[]): void {
    this.tests(clause);
    if (!holds) breach(clause, symptom, message, ...evidence);
  }

  /** As `require`, for a breach that leaves the model true. Once reported, it hides nothing behind it. */
  expect(holds: boolean, clause: ClauseId, symptom: string, message: Message, ...evidence: Answer[]): void {
    this.tests(clause);
    if (!holds) this.object({ clause, symptom, message, evidence });
  }

  object(found: Breach): void {
    if (!this.adrift && !this.terms.overlooks(found)) throw new Stop(found);
  }

  /** A reading of an open point is a breach as far as the policy says. */
  reading<Point extends OpenPoint>(
    point: Point,
    reading: ReadingOf<Point>,
    clause: ClauseId,
    describe: (message: Message) => Message,
    ...evidence: Answer[]
  ): void {
    if ((this.bench.run.policy.openPoints[point]?.[reading] ?? 'pass') === 'pass') return;
    const message = describe(describeReading(point, reading));
    this.object({ clause, symptom: reading, message, evidence, reading: { point, reading } });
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
    if (!answer.taken) breach(clause, 'refused', findings.refused(), answer);
    this.lore.controls.set(command, answer);
  }

  refuses(answer: Answer, command?: Command): boolean {
    return isRefusal(this.bench, answer, command && this.lore.controls.get(command));
  }

  mustRefuse(answer: Answer, clause: ClauseId, command?: Command): void {
    this.mustAnswer(answer, clause);
    if (this.refuses(answer, command)) return;
    // With nothing to compare it with, a mild answer may be a refusal in unknown words.
    if (command && !this.lore.controls.has(command) && !answer.panel && !answer.opening) loseTrack();
    breach(clause, 'not-refused', findings.notRefused(), answer);
  }

  /** For a command that the server may take or refuse: which it did. */
  follow(answer: Answer): boolean {
    if (answer.stance !== 'accepted' && answer.stance !== 'refused') loseTrack();
    return answer.taken;
  }
}
