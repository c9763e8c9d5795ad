import type { Game, Random, Seat } from '../../protocol/arbiter/rules.js';
import { Ballot } from './ballot.js';
import { Match } from './match.js';
import { type Options, writeOptions } from './options.js';
import type { Place, Player, Seated } from './player.js';
import { Refusal } from './refusal.js';
import { Seats } from './seats.js';

interface TableSetup {
  readonly id: number;
  readonly game: Game;
  readonly options: Options;
  /** `PLAY` opened it, so it has the default options. */
  readonly isPublic: boolean;
  /** The multicast address and port of its chat. */
  readonly group: string;
  readonly random: Random;
  onClosed(): void;
  onFault(error: unknown): void;
}

/** Carries one match from its first player to its end, and tells the players of it. */
export class Table implements Place {
  readonly seats = new Seats();
  private match: Match | undefined;
  private ballot: Ballot | undefined;
  private clock: { readonly turn: number; readonly timer: NodeJS.Timeout } | undefined;

  constructor(readonly setup: TableSetup) {}

  get isWaiting(): boolean {
    return this.match === undefined;
  }

  get listing(): string {
    const { id, game, options } = this.setup;
    const { count, players } = this.seats;
    return `TABLE ${id} ${game.name} ${this.match ? 'playing' : 'waiting'} ${count} ${players[0]?.name} ${writeOptions(options)}`;
  }

  enter(player: Player, wantedMark: string | undefined): void {
    const { match, setup } = this;
    if (match && (!match.takesLatePlayers || match.seats >= setup.game.seats.max)) throw new Refusal('full');
    if (this.ballot) throw new Refusal('busy');
    const newcomer = { player, mark: this.seats.markFor(wantedMark) };
    if (match) this.openBallot(match, newcomer);
    else this.gather(newcomer);
  }

  move(player: Player, move: string): void {
    const match = this.matchOrRefusal();
    this.guarded(() => {
      const events = match.move(this.seats.of(player), move);
      if (events) this.advance(match, events);
    });
  }

  listMoves(player: Player): void {
    const match = this.matchOrRefusal();
    this.guarded(() => match.choices(this.seats.of(player)).forEach(player.tell));
  }

  vote(player: Player, name: string, isYes: boolean): void {
    if (!this.ballot) throw new Refusal('state', 'There is no ballot.');
    this.ballot.vote(player, name, isYes);
  }

  sync(player: Player): void {
    const { match } = this;
    const seat = this.seats.of(player);
    this.introduce(seat, player);
    if (!match) player.tell(this.waiting);
    else this.guarded(() => [...match.shownTo(seat), this.turnOrEnd(match)].forEach(player.tell));
  }

  listPeers(asker: Player): void {
    for (const [seat, { player }] of this.seats.all)
      asker.tell(`PEER ${seat} ${player.name} ${player.address} ${player.chatPort}`);
    asker.tell(`GROUP ${this.setup.group}`);
  }

  leave(player: Player): void {
    this.remove([this.seats.of(player)], 'left');
  }

  /** Tells nobody. */
  close(): void {
    clearTimeout(this.clock?.timer);
    this.ballot?.cancel();
    this.ballot = undefined;
    for (const seat of this.seats.numbers) this.seats.free(seat);
    this.setup.onClosed();
  }

  private get waiting(): string {
    return `WAITING ${this.setup.options.players - this.seats.count}`;
  }

  private matchOrRefusal(): Match {
    if (!this.match) throw new Refusal('state', 'The match has not started.');
    return this.match;
  }

  private gather(newcomer: Seated): void {
    const { game, options, random } = this.setup;
    this.seat(this.seats.lowestFree, newcomer);
    if (this.seats.count < options.players) this.seats.tell(this.waiting);
    else
      this.guarded(() => {
        this.match = new Match(game.rules(options), this.seats.count, random);
        this.advance(this.match, ['START']);
      });
  }

  private seat(seat: Seat, newcomer: Seated): void {
    newcomer.player.place = this;
    this.seats.take(seat, newcomer);
    this.introduce(seat, newcomer.player);
  }

  private introduce(seat: Seat, player: Player): void {
    const { id, game, options } = this.setup;
    player.tell(`SEATED ${id} ${game.name} ${seat} ${writeOptions(options)}`);
    this.seats.introduceTo(player);
  }

  private openBallot(match: Match, newcomer: Seated): void {
    newcomer.player.tell(`ASKING ${this.setup.id}`);
    this.ballot = new Ballot(newcomer, this.setup.options.vote, {
      voters: () => this.seats.players,
      decided: (admitted) => {
        this.ballot = undefined;
        if (!admitted) return;
        this.seat(match.seats, newcomer);
        newcomer.player.tell('START');
        this.guarded(() => this.advance(match, match.join()));
      },
    });
  }

  private remove(leavers: readonly Seat[], why: 'left' | 'clock'): void {
    const { match, seats } = this;
    seats.tell(...leavers.map((seat) => `LEFT ${seat} ${why}`));
    for (const seat of leavers) seats.free(seat);
    if (match) this.guarded(() => this.goOnWithout(leavers, match));
    else if (seats.count > 0) seats.tell(this.waiting);
    else this.close();
  }

  private goOnWithout(leavers: readonly Seat[], match: Match): void {
    if (match.outlivesLeaving && this.seats.count >= this.setup.game.seats.min) {
      this.advance(
        match,
        leavers.flatMap((seat) => match.leave(seat)),
      );
      this.ballot?.count();
    } else this.end(['END forfeit', ...match.leadersAmong(this.seats.numbers)].join(' '));
  }

  /** Every view is made before any is sent, so that rules that fail leave no position half told. */
  private advance(match: Match, events: readonly string[]): void {
    const last = this.turnOrEnd(match);
    const views = this.seats.all.map(([seat, { player }]) => ({ player, lines: match.shownTo(seat) }));
    const isOver = match.invited.length === 0;
    if (isOver) this.ballot?.refuse();
    for (const { player, lines } of views) [...events, ...lines, last].forEach(player.tell);
    if (isOver) this.close();
    else this.windClock(match);
  }

  private turnOrEnd(match: Match): string {
    const { invited } = match;
    const seated = this.seats.numbers;
    if (invited.some((seat) => !seated.includes(seat)))
      throw new Error('The rules gave the turn to an empty seat');
    if (invited.length > 0) return `TURN ${invited.join(' ')}`;
    const leaders = match.leadersAmong(seated);
    return `END ${leaders.length > 1 ? 'tie' : 'win'} ${leaders.join(' ')}`;
  }

  private windClock(match: Match): void {
    const seconds = this.setup.options.clock;
    if (seconds === 0 || this.clock?.turn === match.turns) return;
    clearTimeout(this.clock?.timer);
    const runOut = (): void => this.guarded(() => this.remove(match.awaited, 'clock'));
    this.clock = { turn: match.turns, timer: setTimeout(runOut, 1000 * seconds) };
  }

  private end(event: string): void {
    this.ballot?.refuse();
    this.seats.tell(event);
    this.close();
  }

  /** The rules may be a user's. If they fail, only this match is lost. */
  private guarded(work: () => void): void {
    try {
      work();
    } catch (error) {
      if (error instanceof Refusal) throw error;
      this.setup.onFault(error);
      this.end('END aborted');
    }
  }
}
