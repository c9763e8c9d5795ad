import type { LimitFunction } from 'p-limit';
import type { AccountNeed } from '../../../protocol/ruleta/client/accounts.js';
import type { Client } from '../../../protocol/ruleta/client/client.js';
import type { Account } from '../../../protocol/ruleta/client/dialect.js';
import { Party, sideBySide } from '../../../protocol/ruleta/client/party.js';
import type { Ability, Move } from '../../../protocol/ruleta/client/profile.js';
import { isSlowAtTable } from '../../../protocol/ruleta/client/profile.js';
import type { Remote } from '../../../protocol/ruleta/client/remote.js';
import { Setback } from '../../../protocol/ruleta/client/setback.js';
import type { SoloGame } from '../../../protocol/ruleta/client/solo-game.js';
import type { Discovery } from '../../../protocol/ruleta/discovery/discover.js';
import type { Figures } from '../../../protocol/ruleta/figures.js';
import { describeReading, type OpenPoint, type ReadingOf } from '../../../protocol/ruleta/open-points.js';
import {
  type Attempt,
  blocked,
  type Case,
  type Company,
  defineText,
  type Evidence,
  inconclusive,
  type Message,
  NotApplicable,
  type Policy,
  Postponed,
  type Remark,
  type Scene,
  type Scenes,
  type ServerMonitor,
  type Stage,
  type Text,
} from '../../kit/engine.js';
import type { WireEvent } from '../../kit/wire.js';
import type { CaseId, ClauseId } from './clauses.js';
import { findings } from './findings.js';
import { Lacking } from './lacks.js';
import type { Subject } from './subjects.js';

export interface RuletaCase extends Case<Bench> {
  /** The abilities without which it is lost, where they are not those of its clause. */
  readonly requires?: readonly Ability[];
  /** Of a teacher's case: the kinds of input that it is there to try, and the failures that it is lost with. */
  readonly subject?: Required<Pick<Subject, 'inputs' | 'blockedBy'>>;
}
export type RuletaScene<T> = Scene<Bench, T>;

/** These need the server to themselves, or would spoil it for others. */
const LONELY_STAGES: readonly Stage[] = ['crowd', 'rough', 'fuzz', 'final'];

/** Past this, a case's clients log in side by side. */
const SLOW_ANSWER_MS = 8;

/** What all the cases of a run share. */
export interface Run {
  readonly remote: Remote;
  readonly policy: Policy<Figures>;
  readonly discovery: Discovery;
  readonly monitor: ServerMonitor;
  readonly seed: number;
  /** Aborts on Ctrl-C. */
  readonly signal: AbortSignal;
  readonly scenes: Scenes<Bench>;
  /** What has failed so far. It only spares a server risks, and work that would meet the same fault again. */
  readonly failed: ReadonlySet<string>;
  /** How many cases the server has room for at once. */
  lanes(): number;
  openClients(): Client[];
  readonly connecting: LimitFunction;
}

/** A case's view of the server: clients to talk with, shared scenes to watch, and somewhere to note what it saw. */
export class Bench extends Party {
  readonly readings: Attempt['readings'][number][] = [];
  readonly borrowedLogs: (readonly WireEvent[])[] = [];
  /** The cases or clauses whose failure would explain one of this case. */
  readonly doubts = new Set<string>();
  warning: Remark | undefined;
  /** Other cases may have spoilt a scene that it watched, so its bytes alone prove nothing. */
  watchedInCompany = false;
  /** A case that needs more clients at once does not apply to this edition. */
  mostClients = Number.POSITIVE_INFINITY;

  constructor(
    readonly run: Run,
    private readonly company: Company,
    /** It is a case's own, and no scene's. */
    private readonly isOfACase = false,
  ) {
    const careful = company === 'careful';
    const lanes = careful || run.remote.pace.latencyMs < SLOW_ANSWER_MS ? 1 : run.lanes();
    super(run.remote, careful, lanes > 1 ? lanes * run.remote.habits.tableSize : 1);
  }

  get isInCompany(): boolean {
    return this.company === 'company';
  }

  get hasty(): boolean {
    return !this.careful && !this.remote.isTimed;
  }

  /** Where a move out of turn is refused, play finds the turn even if the requests overtake each other. */
  get queuesAtOnce(): boolean {
    const isSafe = this.remote.habits.outOfTurn === 'refused' && !this.seating.hasRooms;
    return this.isInCompany && this.atOnce > 1 && isSafe;
  }

  /** Plays these one by one, or a table's worth at once on a slow server that has company anyway and is likely to bear more. */
  async each<Item, Result>(items: readonly Item[], play: (item: Item) => Promise<Result>): Promise<Result[]> {
    const bearsMore = this.run.monitor.canRestart || this.run.failed.size === 0;
    if (this.isInCompany && this.atOnce > 1 && bearsMore)
      return sideBySide(this.remote.habits.tableSize, items, play);
    const results: Result[] = [];
    for (const item of items) results.push(await play(item));
    return results;
  }

  get transcript(): WireEvent[] {
    return [...this.log, ...this.borrowedLogs.flat()];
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
  async watch<T>(scene: RuletaScene<T>): Promise<T> {
    this.makeWayFor(scene);
    return this.run.scenes.result(
      scene,
      this.careful ? 'careful' : 'any',
      ({ log, doubts = [] }, overlapped) => {
        this.watchedInCompany ||= overlapped;
        this.borrowedLogs.push(log);
        for (const doubt of doubts) this.doubts.add(doubt);
      },
    );
  }

  /**
   * The result of a scene that this case only builds on. One that was played in company is played again
   * alone unless it `willDo`, which by default is so for all but a rerun.
   */
  async recall<T>(scene: RuletaScene<T>, willDo: (result: T) => boolean = () => !this.careful): Promise<T> {
    const { scenes } = this.run;
    this.makeWayFor(scene);
    const isGood = await scenes.result(scene, 'any').then(willDo, () => !this.careful);
    return scenes.result(
      scene,
      isGood || this.isInCompany ? 'any' : 'alone',
      ({ log, outcome }) => outcome.status === 'rejected' && this.borrowedLogs.push(log),
    );
  }

  private makeWayFor(scene: RuletaScene<unknown>): void {
    if (!this.isOfACase || this.log.length > 0) return;
    const { scenes } = this.run;
    const until = this.isInCompany ? scenes.underWay(scene) : scenes.heldElsewhere(scene);
    if (until) throw new Postponed(until);
  }

  /** From here on, a failure may only show one of these again. The runner finds out whether it does. */
  restsOn(...causes: (CaseId | ClauseId)[]): void {
    for (const cause of causes) this.doubts.add(cause);
  }

  /** As `restsOn`, for what only a client with an account of its own can show. */
  restsOnOwnAccounts(): void {
    const { entry } = this.remote.habits;
    if (entry === 'regardless' || entry === 'none') inconclusive(findings.noOwnAccounts());
  }

  /** Ends a case that passes through something that the server has not got. */
  requires(ability: Ability | Move): void {
    const { lacks } = this.remote.profile;
    const isMove = ability === 'consonant' || ability === 'vowel' || ability === 'solve';
    const lack = isMove ? lacks[`solo.${ability}`] && lacks[`table.${ability}`] : lacks[ability];
    if (lack) throw new Lacking(lack);
  }

  /** For a rare situation at a table, whose rule has been judged in the usual ones. */
  requiresQuickTable(): void {
    if (isSlowAtTable(this.remote.habits)) throw new NotApplicable();
  }

  get playsSolo(): boolean {
    return this.remote.can('solo');
  }

  /** Where only one client is served at a time, those who have not logged in make way for a newcomer. */
  override async stranger(): Promise<Client> {
    if (this.clients.filter(({ open }) => open).length >= this.mostClients) throw new NotApplicable();
    const others = this.remote.can('company') ? [] : this.run.openClients();
    if (others.some(({ phase }) => phase !== 'guest' && phase !== 'named')) this.requires('company');
    for (const other of others) {
      await this.dismiss(other);
      other.forbid(() => this.requires('company'));
    }
    return super.stranger();
  }

  /** A short listen backlog drops connections that come together, and the system retries only after a second. */
  override guest(): Promise<Client> {
    const takesTurns = this.isInCompany && this.remote.pace.latencyMs < SLOW_ANSWER_MS;
    return takesTurns ? this.run.connecting(() => super.guest()) : super.guest();
  }

  override signIn(client: Client, need?: AccountNeed): Promise<boolean> {
    this.requires('enter');
    return super.signIn(client, need);
  }

  override soloGame(player?: Client): Promise<SoloGame> {
    this.requires('solo');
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
    const created = await this.register(registrar, account).catch((error: unknown) => {
      // Every connection is in from the start, so there is no login of its own to judge.
      if (error instanceof Setback && habits.entry === 'regardless')
        blocked(['login.required'], findings.noOwnAccounts(), ...error.answers);
      throw error;
    });
    if (habits.accountsLast === 'one-connection' && habits.entry === 'login')
      return { client: registrar, account: created };
    if (habits.accountsLast === 'until-quit') await registrar.hangUp();
    else await this.dismiss(registrar);
    if (habits.accountsLast === 'once-another-has-come') await this.dismiss(await this.member('fresh'));
    return { client: await this.guest(), account: created };
  }

  /** As `registered`, for a case that leaves the account as it was, so that a used one will do. */
  async returning(): Promise<{ client: Client; account: Account }> {
    const { accounts, habits } = this.remote;
    const reusable = habits.accountsLast === 'always' && !this.careful && this.remote.can('password');
    const account = reusable ? accounts.borrow(this) : undefined;
    return account ? { client: await this.guest(), account } : this.registered();
  }
}

/** Gives a file its `check`, which declares a case: its id, what it expects of the server, and its script. */
export function checksAt(
  stage: Stage,
  needs: Partial<Pick<RuletaCase, 'requires' | 'isolation' | 'looksBack'>> = {},
): (id: CaseId, expected: Text | Message, run: RuletaCase['run']) => RuletaCase {
  return (id, expected, run) => ({
    id,
    stage,
    isolation: LONELY_STAGES.includes(stage) ? 'server' : 'none',
    ...needs,
    expected: 'key' in expected ? expected : defineText(`ruleta.case.${id}`, expected),
    run,
  });
}
