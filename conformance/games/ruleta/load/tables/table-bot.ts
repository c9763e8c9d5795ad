import { setTimeout as sleep } from 'node:timers/promises';
import { type BotRun, drive, type Pacing } from '../../../../../load/driver.js';
import { Meter } from '../../../../../load/meter.js';
import type { Client } from '../../../../../protocol/ruleta/client/client.js';
import type { Party } from '../../../../../protocol/ruleta/client/party.js';
import { Seating } from '../../../../../protocol/ruleta/client/seating.js';
import { orSetback, Setback } from '../../../../../protocol/ruleta/client/setback.js';
import { forgetTranscript } from '../clients.js';
import { ContestedGame, type Hall } from './game.js';
import { type History, playedIn } from './history.js';
import { nthOrder } from './orders.js';
import type { TableTalk } from './wording.js';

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

export interface ContestOptions {
  readonly talk: TableTalk;
  readonly seed: number;
  readonly signal: AbortSignal;
  readonly withLeaving: boolean;
  /** For a server that cannot give the same connections a second game. */
  readonly newPlayers: boolean;
}

interface Lane {
  players: Client[];
  games: number;
  rounds: number;
}

/** Many tables at once, each with its own players, game after game. */
export class Contest {
  /** What kept some table from going on. Its players may be in the queue, so no other table goes on either. */
  setback: Setback | undefined;
  private stopped = false;
  private readonly lanes: Lane[] = [];

  constructor(
    private readonly party: Party,
    players: readonly Client[],
    private readonly options: ContestOptions,
  ) {
    const { tableSize } = party.remote.habits;
    for (let at = 0; at + tableSize <= players.length; at += tableSize) {
      const start = this.lanes.length;
      this.lanes.push({ players: players.slice(at, at + tableSize), games: start, rounds: start });
    }
  }

  get tables(): number {
    return this.lanes.length;
  }

  /** The control: short games in which only one command at a time is in flight at each table. */
  async rehearse(referee: Referee): Promise<void> {
    const meter = new Meter(0);
    const hall = this.hallOf(meter, referee);
    await this.atEveryTable(meter, { durationMs: 0 }, async (lane) => {
      for (let game = 0; game < REHEARSALS && this.goesOn; game++)
        await this.host(lane, hall, referee, (each) => this.takeTurns(lane, each, referee));
    });
  }

  async contend(meter: Meter, referee: Referee, pacing: Pacing): Promise<void> {
    const hall = this.hallOf(meter, referee);
    await this.atEveryTable(meter, pacing, (lane, run) =>
      this.host(lane, hall, referee, (game) => this.scramble(lane, game, referee, run)),
    );
  }

  private get goesOn(): boolean {
    return !this.stopped && !this.options.signal.aborted;
  }

  private hallOf(meter: Meter, referee: Referee): Hall {
    const fits = (history: History): boolean => this.stopped || referee.fits(history);
    return { party: this.party, talk: this.options.talk, meter, answeredAt: 0, fits };
  }

  private async atEveryTable(
    meter: Meter,
    pacing: Pacing,
    play: (lane: Lane, run: BotRun) => Promise<void>,
  ): Promise<void> {
    const bots = this.lanes.map((lane) => ({
      move: async (run: BotRun): Promise<undefined> => {
        await play(lane, run).catch((error: unknown) => {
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
    lane: Lane,
    hall: Hall,
    referee: Referee,
    play: (game: ContestedGame) => Promise<void>,
  ): Promise<void> {
    const { party } = this;
    const { tableSize } = party.remote.habits;
    forgetTranscript(party);
    while (lane.players.length < tableSize) lane.players.push(await this.newcomer());
    const seating = new Seating(party);
    try {
      const table = await seating.seat(lane.players);
      if (table.seats.length !== tableSize || table.seats.some((seat) => !lane.players.includes(seat)))
        throw new Setback('start', [...table.starts.values()]);
      const game = new ContestedGame(hall, table);
      lane.games++;
      await play(game);
      lane.players = [...game.players.values()];
      await game.end();
      // The next game may have the same phrase, and its opening must not be read as this one's panel.
      for (const player of lane.players) player.endGame();
      if (!game.unreadable) this.show(game, referee);
    } catch (error) {
      this.stopFor(error);
      await seating.clear();
      throw error;
    }
    if (this.options.newPlayers)
      for (const player of lane.players.splice(0).reverse()) await party.dismiss(player);
  }

  /** A place is freed a moment after its client has gone. */
  private async newcomer(): Promise<Client> {
    const player = await orSetback(this.party.member());
    if (!(player instanceof Setback)) return player;
    await sleep(this.party.remote.pace.briefMs);
    return this.party.member();
  }

  private async takeTurns(lane: Lane, game: ContestedGame, referee: Referee): Promise<void> {
    const { keepsTurnAfter } = this.party.remote.habits;
    let [seat, moves] = [0, 0];
    for (let rounds = 0; moves < REHEARSED_MOVES && this.mayPlay(game, rounds); rounds++) {
      const round = await game.play({ order: [seat], letters: this.lettersFor(lane, game) });
      if (!round) return;
      this.show(game, referee);
      const hit = round.calls.some(({ found }) => found > 0);
      if (playedIn(round)) moves++;
      if (!playedIn(round) || !keepsTurnAfter[hit ? 'consonant-hit' : 'consonant-miss'])
        seat = (seat + 1) % game.players.size;
    }
  }

  private async scramble(lane: Lane, game: ContestedGame, referee: Referee, run: BotRun): Promise<void> {
    const leaves = this.options.withLeaving && lane.games % GAMES_FOR_EACH_LEAVER === 0;
    const leavesAt = leaves ? (lane.games / GAMES_FOR_EACH_LEAVER) % ROUNDS_BEFORE_LEAVING : undefined;
    for (let rounds = 0; this.mayPlay(game, rounds) && (rounds === 0 || !run.isOver()); rounds++) {
      const letters = this.lettersFor(lane, game);
      const order = nthOrder([...game.players.keys()], lane.rounds);
      const leaver =
        rounds === leavesAt ? order[(lane.games % (order.length + 2)) % order.length] : undefined;
      const staggered = leaver === undefined && lane.rounds % ROUNDS_FOR_EACH_STAGGERED === 0;
      const round = await game.play({ order, letters, leaver, staggered });
      if (!round) return;
      this.show(game, referee);
      if (!playedIn(round) && leaver === undefined && this.goesOn) await game.pause();
    }
  }

  private mayPlay(game: ContestedGame, rounds: number): boolean {
    return this.goesOn && game.untried.length >= game.players.size && rounds < MOST_ROUNDS_A_GAME;
  }

  private lettersFor(lane: Lane, game: ContestedGame): string[] {
    return nthOrder(game.untried, this.options.seed + STRIDE * ++lane.rounds);
  }

  private show(game: ContestedGame, referee: Referee): void {
    if (this.goesOn && !referee.accepts(game.history)) this.stopped = true;
  }
}
