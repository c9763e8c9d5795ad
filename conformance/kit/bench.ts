import { explainConnectError } from '../../protocol/target.js';
import type { WireEvent } from '../../protocol/transcript.js';
import { defineTexts } from '../../text/messages.js';
import { blocked, Concluded, type Evidence, fail, inconclusive, SURVIVAL_CLAUSE } from '../engine/case.js';
import type { PlainBench, Run } from '../engine/plain-suite.js';
import { Client } from './client.js';
import { LineClient } from './line-client.js';
import type { LineProtocol } from './line-protocol.js';
import { freshName, type Login, logIn } from './login.js';
import { described, mismatch } from './mismatch.js';
import { must } from './mistakes.js';
import { Supervisor } from './supervisor.js';
import { type Wording, worded } from './wording.js';

/** The case that is charged when no client can get in. */
export const LOGIN_CASE = 'connection.login/new-client';
/** A rerun, which confirms a failure, waits so many times as long. */
const CAREFUL_PATIENCE = 2;
/** Of the transcript of a case that would not end. */
const EVENTS_KEPT = 200;

const texts = defineTexts('kit.bench', {
  noLogin: { en: 'No client can get in.', es: 'Ningún cliente puede entrar.' },
});

/** What one case works with. Its clients are closed when it ends. */
export class Bench implements PlainBench {
  readonly log: WireEvent[] = [];
  private readonly connections: LineClient[] = [];
  private readonly timeoutMs: number;
  private readonly supervisor: Supervisor;
  private hasLeft = false;

  constructor(
    readonly run: Run,
    private readonly protocol: LineProtocol,
    careful: boolean,
  ) {
    this.timeoutMs = run.setup.timeoutMs * (careful ? CAREFUL_PATIENCE : 1);
    this.supervisor = new Supervisor(this.log, this.timeoutMs);
  }

  /** A client that has been greeted and has logged in. */
  client(): Promise<Client> {
    if (this.run.failed.has(LOGIN_CASE)) blocked([LOGIN_CASE], texts.noLogin());
    return this.supervisor.wait(() => this.enter(this.protocol.login ?? {}));
  }

  /** A client that has been greeted, and has sent nothing. */
  guest(): Promise<Client> {
    return this.supervisor.wait(() => this.enter({ greeting: this.protocol.login?.greeting }));
  }

  /** A client that has only connected. */
  connect(): Promise<Client> {
    return this.supervisor.wait(() => this.enter({}));
  }

  /** Letters that the server has never been sent. */
  freshName(): string {
    return freshName();
  }

  /** For what no assertion says. The evidence is replies. */
  fail(why: Wording, ...evidence: readonly Evidence[]): never {
    return fail(worded(why, 'fail()'), ...this.orTheTranscript(evidence));
  }

  /** The case could not see what it is about. Its points are neither earned nor lost. */
  inconclusive(why: Wording, ...evidence: readonly Evidence[]): never {
    return inconclusive(worded(why, 'inconclusive()'), ...this.orTheTranscript(evidence));
  }

  /** For the runner: runs the case within its limits. */
  supervise(conversation: () => Promise<void>): Promise<void> {
    return this.supervisor.run(conversation);
  }

  async leave(): Promise<void> {
    this.hasLeft = true;
    await Promise.all(this.connections.splice(0).map((connection) => connection.close()));
    if (this.supervisor.hasOverrun) this.log.splice(EVENTS_KEPT);
  }

  private orTheTranscript(evidence: readonly Evidence[]): readonly Evidence[] {
    must(
      evidence.every((each) => Array.isArray(each?.events)),
      '"evidence"',
      'replies',
    );
    return evidence.length > 0 ? evidence : [{ events: [...this.log] }];
  }

  private async enter(login: Login): Promise<Client> {
    const { target, journal } = this.run;
    const { timeoutMs } = this;
    const name = freshName();
    const options = { ...this.protocol.format, target, timeoutMs, name, journal, log: this.log };
    const connection = await LineClient.connect(options).catch((error: unknown) =>
      blocked([SURVIVAL_CLAUSE], explainConnectError(error, target)),
    );
    this.connections.push(connection);
    if (this.hasLeft) await this.leave();
    const failure = await logIn(connection, login, name);
    if (!failure) return new Client(connection, this.protocol, this.supervisor);
    // Where a lone client gets in and this one does not, the fault is in what this case is about.
    throw new Concluded({
      verdict: 'fail',
      message: mismatch(failure.sent, described(failure.expected), failure.received),
      evidence: [failure.received],
      causes: [LOGIN_CASE],
      lostWith: [LOGIN_CASE],
    });
  }
}
