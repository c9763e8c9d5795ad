import type { Client } from '../../bots/ruleta/client.js';
import type { Account } from '../../bots/ruleta/dialect.js';
import type { Discovery } from '../../bots/ruleta/discovery/discover.js';
import { Party } from '../../bots/ruleta/party.js';
import type { Remote } from '../../bots/ruleta/remote.js';
import { Setback } from '../../bots/ruleta/setback.js';
import type { SoloGame } from '../../bots/ruleta/solo-game.js';
import type { Policy } from '../../protocol/policy.js';
import type { Figures } from '../../protocol/ruleta/figures.js';
import { describeReading, type OpenPoint, type ReadingOf } from '../../protocol/ruleta/open-points.js';
import { defineText, type Message, type Text } from '../../protocol/text.js';
import type { WireEvent } from '../../protocol/transcript.js';
import {
  type Attempt,
  blocked,
  type Case,
  type Evidence,
  NotApplicable,
  type Remark,
  type Stage,
} from '../case.js';
import type { Lifeline } from '../lifeline.js';
import type { Scene, Scenes } from '../scenes.js';
import type { ClauseId } from './clauses.js';
import { findings } from './findings.js';

export type CaseId = `${ClauseId}/${string}`;
export type RuletaCase = Case<Bench>;
export type RuletaScene<T> = Scene<Bench, T>;

const ONE_AT_A_TIME: readonly ClauseId[] = ['concurrency.independent', 'capacity.fifty'];

/** What all the cases of a run share. */
export interface Run {
  readonly remote: Remote;
  readonly policy: Policy<Figures>;
  readonly discovery: Discovery;
  readonly lifeline: Lifeline;
  readonly seed: number;
  /** Aborts on Ctrl-C. */
  readonly signal: AbortSignal;
  readonly scenes: Scenes<Bench>;
  readonly failed: ReadonlySet<string>;
  /** The phrases that a right `RESOLVER` has confirmed. */
  readonly wonPhrases: Set<string>;
  /** The open connections of a case and its scenes, unless it is there to try several at once. */
  clientsInTheWay(): Client[];
}

/** A case's view of the server: clients to talk with, shared scenes to watch, and somewhere to note what it saw. */
export class Bench extends Party {
  readonly readings: Attempt['readings'][number][] = [];
  readonly borrowedLogs: (readonly WireEvent[])[] = [];
  warning: Remark | undefined;

  constructor(
    readonly run: Run,
    careful: boolean,
  ) {
    super(run.remote, careful);
  }

  get figures(): Figures {
    return this.run.policy.figures;
  }

  reading<Point extends OpenPoint>(point: Point, reading: ReadingOf<Point>, ...evidence: Evidence[]): void {
    this.readings.push({ point, reading, message: describeReading(point, reading), evidence });
  }

  warn(message: Message, ...evidence: Evidence[]): void {
    this.warning ??= { message, evidence };
  }

  /** The result of a scene, whose transcript becomes part of this case's. */
  watch<T>(scene: RuletaScene<T>): Promise<T> {
    return this.run.scenes.result(scene, this.careful ? 'careful' : 'any', (log) =>
      this.borrowedLogs.push(log),
    );
  }

  /** The result of a scene that this case only builds on. */
  recall<T>(scene: RuletaScene<T>): Promise<T> {
    return this.run.scenes.result(
      scene,
      this.careful ? 'alone' : 'any',
      (log, threw) => threw && this.borrowedLogs.push(log),
    );
  }

  hasFailed(cause: CaseId | ClauseId): boolean {
    return this.run.failed.has(cause);
  }

  /** Blocks the case if one of these has failed, since it would only fail again for the same reason. */
  needs(...causes: (CaseId | ClauseId)[]): void {
    const cause = causes.find((each) => this.hasFailed(each));
    if (cause) blocked([cause], findings.needs({ cause }));
  }

  edition(has: 'solo.start' | 'group.start'): void {
    if (this.run.policy.without.includes(has)) throw new NotApplicable();
  }

  /** A new account is known to have no points, unlike a ready-made one. */
  get startsFromZero(): boolean {
    return this.remote.dialect.commands.register !== null && !this.hasFailed('solo.stats/first-game');
  }

  get playsSolo(): boolean {
    return this.remote.dialect.hole !== undefined && !this.run.policy.without.includes('solo.start');
  }

  /** Where only one client is served at a time, a second would only wait out the time-out, case after case. */
  override async stranger(): Promise<Client> {
    const others = this.remote.habits.oneAtATime ? this.run.clientsInTheWay() : [];
    if (others.some(({ phase }) => phase !== 'guest' && phase !== 'named'))
      blocked(ONE_AT_A_TIME, findings.oneAtATime());
    for (const other of others) {
      await this.dismiss(other);
      other.forbid(() => blocked(ONE_AT_A_TIME, findings.oneAtATime()));
    }
    return super.stranger();
  }

  override soloGame(player?: Client): Promise<SoloGame> {
    this.edition('solo.start');
    return super.soloGame(player);
  }

  /** A connection that has not logged in, and a new account that it could log in with. */
  async registered(account?: Account): Promise<{ client: Client; account: Account }> {
    const { accounts, dialect, habits } = this.remote;
    if (dialect.commands.register === null) {
      const ready = accounts.borrow(this);
      if (!ready || account) throw new Setback('account');
      accounts.giveBack(ready, true);
      return { client: await this.guest(), account: ready };
    }
    const registrar = await this.guest();
    const created = await this.register(registrar, account);
    if (habits.accountsLast === 'one-connection' && !dialect.registerLogsIn)
      return { client: registrar, account: created };
    if (habits.accountsLast === 'until-quit') await registrar.hangUp();
    else await this.dismiss(registrar);
    if (habits.accountsLast === 'once-another-has-come') await this.dismiss(await this.member('fresh'));
    return { client: await this.guest(), account: created };
  }

  /** As `registered`, for a case that leaves the account as it was, so that a used one will do. */
  async returning(): Promise<{ client: Client; account: Account }> {
    const { accounts, habits } = this.remote;
    const reusable = habits.accountsLast === 'always' && !this.careful && !this.hasFailed('quit.anytime');
    const account = reusable ? accounts.borrow(this) : undefined;
    return account ? { client: await this.guest(), account } : this.registered();
  }
}

/** Gives a file its `check`, which declares a case: its id, what it expects of the server, and its script. */
export function checksAt(
  stage: Stage,
): (id: CaseId, expected: Text | Message, run: RuletaCase['run']) => RuletaCase {
  return (id, expected, run) => ({
    id,
    stage,
    expected: 'key' in expected ? expected : defineText(`ruleta.case.${id}`, expected),
    run,
  });
}
