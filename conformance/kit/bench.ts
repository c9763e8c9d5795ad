import { explainConnectError } from '../../protocol/target.js';
import type { WireEvent } from '../../protocol/transcript.js';
import { defineTexts } from '../../text/messages.js';
import { blocked, Concluded, type Evidence, fail, inconclusive, SURVIVAL_CLAUSE } from '../engine/case.js';
import type { PlainBench, Run } from '../engine/plain-suite.js';
import { Client, type LineKinds, mismatch, type Track } from './client.js';
import { LineClient, type LineFormat } from './line-client.js';
import { freshName, type Login, logIn } from './login.js';
import { type Wording, worded } from './wording.js';

/** The case that is charged when no client can get in. */
export const LOGIN_CASE = 'connection.login/new-client';
/** A rerun, which confirms a failure, waits so many times as long. */
const CAREFUL_PATIENCE = 2;

const texts = defineTexts('kit.bench', {
  noLogin: { en: 'No client can get in.', es: 'Ningún cliente puede entrar.' },
});

/** How a suite's clients talk. */
export interface LineProtocol extends LineKinds {
  readonly format?: LineFormat | undefined;
  readonly login?: Login | undefined;
}

/** What one case works with. Its clients are closed when it ends. */
export class Bench implements PlainBench {
  readonly log: WireEvent[] = [];
  private readonly connections: LineClient[] = [];
  private waits = 0;
  private failure: { readonly error: unknown } | undefined;

  constructor(
    readonly run: Run,
    private readonly protocol: LineProtocol,
    private readonly careful: boolean,
  ) {}

  /** A client that has been greeted and has logged in. */
  client(): Promise<Client> {
    if (this.run.failed.has(LOGIN_CASE)) blocked([LOGIN_CASE], texts.noLogin());
    return this.track(this.enter(this.protocol.login ?? {}));
  }

  /** A client that has been greeted, and has sent nothing. */
  guest(): Promise<Client> {
    return this.track(this.enter({ greeting: this.protocol.login?.greeting }));
  }

  /** A client that has only connected. */
  connect(): Promise<Client> {
    return this.track(this.enter({}));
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

  /** Throws if the case has ended without seeing how one of its waits came out. */
  checkWaits(): void {
    if (this.failure) throw this.failure.error;
    if (this.waits > 0) throw new Error('The case ended while a client was waiting: an "await" is missing');
  }

  async leave(): Promise<void> {
    await Promise.all(this.connections.splice(0).map((connection) => connection.close()));
  }

  private orTheTranscript(evidence: readonly Evidence[]): readonly Evidence[] {
    if (!evidence.every((each) => Array.isArray(each?.events)))
      throw new TypeError('Evidence must be replies');
    return evidence.length > 0 ? evidence : [{ events: [...this.log] }];
  }

  private readonly track: Track = (wait) => {
    this.waits++;
    wait.then(
      () => this.waits--,
      (error: unknown) => {
        this.failure ??= { error };
      },
    );
    return wait;
  };

  private async enter(login: Login): Promise<Client> {
    const { target, journal, setup } = this.run;
    const timeoutMs = setup.timeoutMs * (this.careful ? CAREFUL_PATIENCE : 1);
    const name = freshName();
    const options = { ...this.protocol.format, target, timeoutMs, name, journal, log: this.log };
    const connection = await LineClient.connect(options).catch((error: unknown) =>
      blocked([SURVIVAL_CLAUSE], explainConnectError(error, target)),
    );
    this.connections.push(connection);
    const failure = await logIn(connection, login, name);
    if (!failure) return new Client(connection, this.protocol, this.track);
    // Where a lone client gets in and this one does not, the fault is in what this case is about.
    throw new Concluded({
      verdict: 'fail',
      message: mismatch(failure.sent, failure.expected, failure.received),
      evidence: [failure.received],
      causes: [LOGIN_CASE],
      lostWith: [LOGIN_CASE],
    });
  }
}
