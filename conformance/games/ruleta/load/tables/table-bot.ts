import type { Client } from '../../../../../protocol/ruleta/client/client.js';
import type { Party } from '../../../../../protocol/ruleta/client/party.js';
import { Seating } from '../../../../../protocol/ruleta/client/seating.js';
import { orSetback, Setback } from '../../../../../protocol/ruleta/client/setback.js';
import { type BotRun, drive, Meter, type Pacing } from '../../../../kit/load.js';
import { forgetTranscript } from '../clients.js';
import { nthOrder, TableGame, type TableSetup } from './game.js';
import { type History, playedIn } from './history.js';
import type { TableWording } from './wording.js';

/** A second game shows what a server carries over from the first. */
const REHEARSALS = 2;
const REHEARSED_MOVES = 4;
const MOST_ROUNDS_A_GAME = 40;
const GAMES_FOR_EACH_LEAVER = 6;
const ROUNDS_BEFORE_LEAVING = 5;
const ROUNDS_FOR_EACH_STAGGERED = 7;
/** A prime that spreads a counter over the letters. */
const STRIDE = 7919;

export interface Referee {
  fits(history: History): boolean;
  /** Is shown each history as it grows, once all its answers are in. False stops every table. */
  accepts(history: History): boolean;
}

export interface TableOptions {
  readonly wording: TableWording;
  readonly seed: number;
  readonly signal: AbortSignal;
  readonly withLeaving: boolean;
  /** For a server that cannot give the same connections a second game. */
  readonly newPlayers: boolean;
}

interface Group {
  players: Client[];
  games: number;
  rounds: number;
}

/** Many tables at once, each with its own players, game after game. */
export class TableBots {
  /** What kept some table from going on. Its players may be in the queue, so no other table goes on either. */
  setback: Setback | undefined;
  private stopped = false;
  private readonly groups: Group[] = [];

  constructor(
    private readonly party: Party,
    players: readonly Client[],
    private readonly options: TableOptions,
  ) {
    const { tableSize } = party.remote.habits;
    for (let at = 0; at + tableSize <= players.length; at += tableSize) {
      const start = this.groups.length;
      this.groups.push({ players: players.slice(at, at + tableSize), games: start, rounds: start });
    }
  }

  get tables(): number {
    return this.groups.length;
  }

  /** The control: short games in which only one command at a time is in flight at each table. */
  async rehearse(referee: Referee): Promise<void> {
    const meter = new Meter(0);
    const setup = this.setupOf(meter, referee);
    await this.atEveryTable(meter, { durationMs: 0 }, async (group) => {
      for (let game = 0; game < REHEARSALS && this.goesOn; game++)
        await this.host(group, setup, referee, (each) => this.takeTurns(group, each, referee));
    });
  }

  async contend(meter: Meter, referee: Referee, pacing: Pacing): Promise<void> {
    const setup = this.setupOf(meter, referee);
    await this.atEveryTable(meter, pacing, (group, run) =>
      this.host(group, setup, referee, (game) => this.playContended(group, game, referee, run)),
    );
  }

  private get goesOn(): boolean {
    return !this.stopped && !this.options.signal.aborted;
  }

  private setupOf(meter: Meter, referee: Referee): TableSetup {
    const fits = (history: History): boolean => this.stopped || referee.fits(history);
    return { party: this.party, wording: this.options.wording, meter, answeredAt: 0, fits };
  }

  private async atEveryTable(
    meter: Meter,
    pacing: Pacing,
    play: (group: Group, run: BotRun) => Promise<void>,
  ): Promise<void> {
    const bots = this.groups.map((group) => ({
      move: async (run: BotRun): Promise<undefined> => {
        await play(group, run).catch((error: unknown) => {
          this.stopFor(error);
          if (!(error instanceof Setback)) throw error;
        });
        if (!this.goesOn) run.stop();
      },
    }));
    await drive(bots, meter, pacing);
  }

  private stopFor(error: unknown): void {
    if (error instanceof Setback && !this.stopped) this.setback = error;
    this.stopped = true;
  }

  private async host(
    group: Group,
    setup: TableSetup,
    referee: Referee,
    play: (game: TableGame) => Promise<void>,
  ): Promise<void> {
    const { party } = this;
    const { tableSize } = party.remote.habits;
    forgetTranscript(party);
    while (group.players.length < tableSize) group.players.push(await this.newcomer());
    const seating = new Seating(party);
    try {
      const table = await seating.seat(group.players);
      if (table.seats.length !== tableSize || table.seats.some((seat) => !group.players.includes(seat)))
        throw new Setback('start', [...table.starts.values()]);
      const game = new TableGame(setup, table);
      group.games++;
      await play(game);
      group.players = [...game.players.values()];
      await game.end();
      // The next game may have the same phrase, and its opening must not be read as this one's panel.
      for (const player of group.players) player.endGame();
      if (!game.unreadable) this.show(game, referee);
    } catch (error) {
      this.stopFor(error);
      await seating.clear();
      throw error;
    }
    if (this.options.newPlayers)
      for (const player of group.players.splice(0).reverse()) await party.dismiss(player);
  }

  /** A place is freed a moment after its client has gone. */
  private async newcomer(): Promise<Client> {
    const player = await orSetback(this.party.member());
    if (!(player instanceof Setback)) return player;
    await this.party.remote.waits.pause(this.party.remote.pace.briefMs);
    return this.party.member();
  }

  private async takeTurns(group: Group, game: TableGame, referee: Referee): Promise<void> {
    let moves = 0;
    for (let rounds = 0; moves < REHEARSED_MOVES && this.mayPlay(game, rounds); rounds++) {
      const round = await game.play({ order: [game.seatOnTurn], letters: this.lettersFor(group, game) });
      if (!round) return;
      this.show(game, referee);
      if (playedIn(round)) moves++;
    }
  }

  private async playContended(group: Group, game: TableGame, referee: Referee, run: BotRun): Promise<void> {
    const leaves = this.options.withLeaving && group.games % GAMES_FOR_EACH_LEAVER === 0;
    const leavesAt = leaves ? (group.games / GAMES_FOR_EACH_LEAVER) % ROUNDS_BEFORE_LEAVING : undefined;
    for (let rounds = 0; this.mayPlay(game, rounds) && (rounds === 0 || !run.isOver()); rounds++) {
      const letters = this.lettersFor(group, game);
      const order = nthOrder([...game.players.keys()], group.rounds);
      const leaver =
        rounds === leavesAt ? order[(group.games % (order.length + 2)) % order.length] : undefined;
      const staggered = leaver === undefined && group.rounds % ROUNDS_FOR_EACH_STAGGERED === 0;
      const round = await game.play({ order, letters, leaver, staggered });
      if (!round) return;
      this.show(game, referee);
      if (!playedIn(round) && leaver === undefined && this.goesOn) await game.pause();
    }
  }

  private mayPlay(game: TableGame, rounds: number): boolean {
    return this.goesOn && game.untried.length >= game.players.size && rounds < MOST_ROUNDS_A_GAME;
  }

  private lettersFor(group: Group, game: TableGame): string[] {
    return nthOrder(game.untried, this.options.seed + STRIDE * ++group.rounds);
  }

  private show(game: TableGame, referee: Referee): void {
    if (this.goesOn && !referee.accepts(game.history)) this.stopped = true;
  }
}
