import { explainConnectError } from '../../protocol/target.js';
import { defineTexts } from '../../text/messages.js';
import { blocked, Concluded, SURVIVAL_CLAUSE } from '../engine/case.js';
import type { PlainBench, Run } from '../engine/plain-suite.js';
import { Client } from './client.js';
import { LineClient } from './line-client.js';
import type { LineProtocol } from './line-protocol.js';
import { freshName, type Login, logIn } from './login.js';
import { described, mismatch } from './mismatch.js';
import type { OwnCommands } from './own-commands.js';
import { SupervisedBench } from './supervised-bench.js';

/** The case that is charged when no client can get in. */
export const LOGIN_CASE = 'connection.login/new-client';

const texts = defineTexts('kit.bench', {
  noLogin: { en: 'No client can get in.', es: 'Ningún cliente puede entrar.' },
});

/** What one case works with. Its clients are closed when it ends. */
export class Bench extends SupervisedBench implements PlainBench {
  private readonly connections: LineClient[] = [];
  private hasLeft = false;

  constructor(
    readonly run: Run,
    private readonly protocol: LineProtocol,
    careful: boolean,
    private readonly commands: OwnCommands,
  ) {
    super([], run.setup.timeoutMs, careful);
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

  async leave(): Promise<void> {
    this.hasLeft = true;
    await Promise.all(this.connections.splice(0).map((connection) => connection.close()));
    this.cutTranscript();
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
    if (!failure) return new Client(connection, this.protocol, this.supervisor, this.commands);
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
