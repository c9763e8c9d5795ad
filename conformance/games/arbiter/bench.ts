import type { Options } from '../../../protocol/arbiter/lines.js';
import {
  blocked,
  type Case,
  Concluded,
  type Conclusion,
  clauseOf,
  fail,
  type Isolation,
  type Message,
  NotApplicable,
  type PlainBench,
  type Run,
  type Stage,
  type Text,
} from '../../kit/engine.js';
import { check } from '../../kit/index.js';
import { CLIENTS, type WireEvent } from '../../kit/wire.js';
import { LiveMatch } from './live-match.js';
import { optionWords, usualOptions } from './model/games.js';
import { allows, type Game } from './model/match.js';
import type { Table } from './model/table.js';
import type { Quirks } from './quirks.js';
import { freshName, type Player, Referee } from './referee.js';
import type { ClauseId, Games } from './rubric.js';
import { Overtaken, type Violation } from './violation.js';

/** A default clock or ballot shorter than this could run out in a case that is not about it. */
const AMPLE_SECONDS = { clock: 60, vote: 20 };

/** The games that take more than two players. */
export const MANY_SEATS: Games = ['many-seats'];

/** A violation that a case saw, of another clause than its own. */
export interface Sighting {
  readonly violation: Violation;
  readonly caseId: string;
  readonly log: readonly WireEvent[];
  /** How often the server had died by then. */
  readonly deaths: number;
  /** A refusal shortly before may have changed something. */
  readonly followsRefusal: boolean;
}

/** What the cases of one run share, besides the `Run`. */
export interface Session {
  readonly game: Game;
  readonly quirks: Quirks;
  readonly sightings: Sighting[];
}

export interface ArbiterCase extends Case<Bench> {
  /** Where it is for fewer games than its clause. */
  readonly games?: Games | undefined;
}

export function isolationAt(stage: Stage): Isolation {
  return stage === 'ordinary' || stage === 'odd' || stage === 'leaving' ? 'none' : 'server';
}

/** Declares the cases of one stage. */
export function checksAt(stage: Stage, games?: Games) {
  return (
    id: `${ClauseId}/${string}`,
    expected: Text,
    run: (bench: Bench) => Promise<unknown>,
  ): ArbiterCase => ({ ...check(id, expected, { stage, isolation: isolationAt(stage) }, run), games });
}

/**
 * What one case works with. The referee checks every line. A violation of the case's own clause fails it;
 * any other is left to its own clause, and stops this case only if the conversation cannot go on.
 */
export class Bench implements PlainBench {
  readonly log: WireEvent[] = [];
  readonly game: Game;
  outcome: Conclusion | undefined;
  referee: Referee;
  private readonly referees: Referee[] = [];
  private readonly clause: string;
  private readonly causes = new Map<string, ClauseId>();
  private doubt: Violation | undefined;
  private connections = 0;
  private isProbing = false;
  private needed: readonly string[] = [];

  constructor(
    readonly run: Run,
    readonly session: Session,
    readonly caseId: string,
    /** The case failed, and this is the run that confirms it. */
    readonly isRerun = false,
  ) {
    this.game = session.game;
    this.clause = clauseOf(caseId);
    this.referee = this.newReferee();
  }

  /** Two, unless the game needs more. */
  get usualPlayers(): number {
    return Math.max(2, this.game.ranges.players.least);
  }

  /** For a conversation that runs alongside the others. */
  newReferee(): Referee {
    const { target, journal } = this.run;
    const { game, quirks } = this.session;
    const referee = new Referee({
      target,
      journal,
      game,
      quirks,
      log: this.log,
      onViolation: (violation) => this.weigh(violation),
    });
    this.referees.push(referee);
    return referee;
  }

  guest(referee = this.referee): Promise<Player> {
    // Lettered across the referees, as the transcript is.
    return referee.connect(CLIENTS[this.connections++]);
  }

  async member(referee = this.referee): Promise<Player> {
    const player = await this.guest(referee);
    await player.says(`NAME ${freshName(player.label.toLowerCase())}`);
    return player;
  }

  /** A CREATE for a short match of two. It names only the options that this server's defaults do not give. */
  create(options: Options = {}, mark?: string): string {
    const { defaults } = this.session.quirks;
    const { clock = 0, vote = 0 } = defaults ?? usualOptions(this.game);
    const wanted = {
      players: this.usualPlayers,
      ...this.game.brief,
      ...(clock > 0 && clock < AMPLE_SECONDS.clock && { clock: 0 }),
      ...(this.game.isOpen && vote < AMPLE_SECONDS.vote && { vote: AMPLE_SECONDS.vote }),
      ...options,
    };
    if (!allows(this.game.ranges.players, wanted.players)) throw new NotApplicable();
    const needed = Object.entries(wanted).filter(([key, value]) => defaults?.[key] !== value);
    return [
      'CREATE',
      this.game.name,
      ...(mark ? [mark] : []),
      ...optionWords(Object.fromEntries(needed)),
    ].join(' ');
  }

  /** Someone who waits alone at a new table. */
  async host(options: Options = {}, mark?: string): Promise<Player & { table: Table }> {
    const player = await this.member();
    await player.says(this.create(options, mark));
    return Object.assign(player, { table: tableOf(player) });
  }

  async match(options: Options = {}, referee = this.referee): Promise<LiveMatch> {
    const players: [Player, Player, ...Player[]] = [await this.member(referee), await this.member(referee)];
    while (players.length < (options.players ?? this.usualPlayers)) players.push(await this.member(referee));
    return this.seat(players, options, referee);
  }

  async seat(
    players: LiveMatch['players'],
    options: Options = {},
    referee = this.referee,
  ): Promise<LiveMatch> {
    await players[0].says(this.create({ players: players.length, ...options }));
    const table = tableOf(players[0]);
    for (const player of players.slice(1)) await player.says(`JOIN ${table.id}`);
    if (!table.match) throw new Error('The model has not started the match');
    return new LiveMatch(table, table.match, players, referee);
  }

  /** From here on, what goes wrong is down to what this case tries, unless it goes wrong without it too. */
  probe(): void {
    this.isProbing = true;
  }

  /** The case shows nothing unless these events or commands work. */
  needs(...kinds: string[]): void {
    this.needed = kinds;
  }

  /** For what the case itself observes. */
  fail(message: Message, ...evidence: Violation['evidence']): never {
    if (this.doubt) blocked([this.doubt.clause], this.doubt.message, ...this.doubt.evidence);
    return fail(message, ...evidence);
  }

  /** Plays with a short timer, and again with longer ones if the timer is quicker than the server. */
  async withTimer(choices: readonly number[], play: (seconds: number) => Promise<unknown>): Promise<void> {
    for (const seconds of choices) {
      try {
        return void (await play(seconds));
      } catch (error) {
        if (!(error instanceof Overtaken)) throw error;
        await this.startOver();
      }
    }
    throw new Overtaken();
  }

  /** Begins a new conversation. The transcript keeps only that one. */
  async startOver(): Promise<void> {
    await this.leave();
    this.log.length = 0;
    this.connections = 0;
    this.doubt = undefined;
    this.isProbing = false;
    this.referee = this.newReferee();
  }

  async leave(): Promise<void> {
    await Promise.all(this.referees.splice(0).map((referee) => referee.leave()));
  }

  private weigh(seen: Violation): void {
    const isNews = this.isProbing && !seen.fixed && !this.run.failed.has(seen.clause);
    const own = isNews && !this.causes.has(seen.symptom);
    const clause = this.causes.get(seen.symptom) ?? seen.clause;
    const violation = { ...seen, clause };
    const { message, evidence, harm, symptom, fixed } = violation;
    const doubt = fixed && clause !== 'reply.code' ? undefined : this.doubt;
    this.causes.set(symptom, clause);
    if (own || clause === this.clause) {
      if (doubt) blocked([doubt.clause], doubt.message, ...doubt.evidence);
      throw new Concluded({ verdict: 'fail', message, evidence, conclusive: clause === 'secret.tiles' });
    }
    if (!doubt) this.report(violation);
    if (harm === 'doubt') this.doubt ??= violation;
    if (harm === 'fatal' || this.needed.some((kind) => symptom.startsWith(`${kind}-`)))
      blocked(
        [doubt?.clause ?? clause, clause, ...(this.followsRefusal ? ['reply.refusal'] : [])],
        message,
        ...evidence,
      );
  }

  private get followsRefusal(): boolean {
    return this.referee.history.slice(-4).some(({ accepted }) => !accepted);
  }

  private report(violation: Violation): void {
    const { sightings } = this.session;
    const { caseId, followsRefusal } = this;
    if (!sightings.some((each) => each.caseId === caseId && each.violation.clause === violation.clause))
      sightings.push({
        violation,
        caseId,
        log: [...this.log],
        deaths: this.run.incidents.length,
        followsRefusal,
      });
  }
}

export function tableOf({ table }: Player): Table {
  if (!table) throw new Error('The model has not seated the player');
  return table;
}
