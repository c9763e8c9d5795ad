import type { Answer } from '../../../protocol/ruleta/client/answer.js';
import { hasMeaning } from '../../../protocol/ruleta/client/channel.js';
import type { Client } from '../../../protocol/ruleta/client/client.js';
import { healthOf } from '../../../protocol/ruleta/client/health.js';
import type { MoveKind } from '../../../protocol/ruleta/client/profile.js';
import { Setback } from '../../../protocol/ruleta/client/setback.js';
import { hearOtherSeats } from '../../../protocol/ruleta/client/table.js';
import { Turns } from '../../../protocol/ruleta/client/turns.js';
import type { Reply } from '../../../protocol/ruleta/reply.js';
import type { Context } from './context.js';
import { anyHasUnread, type People } from './people.js';
import { type Seat, TURN_BELIEFS } from './seat.js';

/** A turn that was announced as a person's is left alone for this many time-outs. */
const TIMEOUTS_OF_TRUST = 10;
/** Past this many refusals with no move and no pause, the server is going round in circles. */
const MOST_REFUSALS = 60;

/**
 * Which bot should try a move, and how to wait when none should. An unannounced turn is found by trying.
 * `Turns` gives the order, but assumes that every seat is ours: so each bot's own belief comes first.
 */
export class TurnFinder {
  private readonly outOfTurn = new Set<Seat>();
  private refusals: Answer[] = [];
  private readonly turns: Turns;
  private hasWaited = false;

  constructor(
    private readonly context: Context,
    private readonly seats: readonly Seat[],
    private readonly people: People | undefined,
  ) {
    const [first] = this.clients;
    if (!first) throw new Error('A table needs a bot');
    this.turns = new Turns(this.clients, first, context.remote.habits);
  }

  private get clients(): Client[] {
    return this.seats.map(({ client }) => client);
  }

  /** No move has been refused since the last that was played. */
  get isFresh(): boolean {
    return this.refusals.length === 0 && this.next !== undefined;
  }

  /** Where the turn may be a person's, a bot needs a reason to try. */
  get next(): Seat | undefined {
    const inOrder = this.turns.candidates.flatMap((client) =>
      this.seats.filter((seat) => seat.client === client),
    );
    const beliefs = this.people?.present ? TURN_BELIEFS.slice(0, 2) : TURN_BELIEFS;
    return beliefs
      .flatMap((turnBelief) => inOrder.filter((seat) => seat.turnBelief === turnBelief))
      .find((seat) => !this.outOfTurn.has(seat));
  }

  noteMove(mover: Seat, kind: MoveKind): void {
    this.turns.noteMove(mover.client, kind);
    this.outOfTurn.clear();
    this.refusals = [];
    this.hasWaited = false;
    this.people?.noteLife();
  }

  noteOutOfTurn(seat: Seat, answer: Answer): void {
    this.outOfTurn.add(seat);
    seat.turnBelief = seat.turnBelief === 'theirs' ? 'theirs' : 'unlikely';
    if (this.refusals.push(answer) > MOST_REFUSALS) throw new Setback('turn', [answer]);
  }

  /** The seat has had news. */
  reconsider(seat: Seat): void {
    this.outOfTurn.delete(seat);
  }

  /** Waits for the other bots to be told of a move. */
  async letOthersHear(mover: Seat, kind: string): Promise<void> {
    const until = kind === 'solve' ? hasMeaning : ({ panels }: Reply): boolean => panels.length > 0;
    await hearOtherSeats(this.clients, mover.client, { kind, until });
  }

  /** Returns when there is news, or when it is time for every bot to try again. */
  async wait(): Promise<void> {
    const { seats, clients, people } = this;
    const { remote, signal, patienceMs } = this.context;
    if (people) people.noteWait();
    else if (this.hasWaited) throw new Setback('turn', this.refusals);
    this.hasWaited = true;

    // A person may move meanwhile.
    this.turns.loseTrack();
    const announced = !!people?.present && seats.every(({ turnBelief }) => turnBelief === 'theirs');
    const waitMs = people ? remote.pace.timeoutMs * (announced ? TIMEOUTS_OF_TRUST : 1) : remote.pace.briefMs;
    if (await anyHasUnread(clients, performance.now() + Math.min(waitMs, patienceMs), signal)) {
      const expectation = { kind: 'report', linger: true, patienceMs: remote.pace.quietMs };
      await Promise.all(clients.map((client) => client.hear(expectation)));
      if (people) this.refusals = [];
      return;
    }
    if (people) await this.checkHealth();
    this.outOfTurn.clear();
    for (const seat of seats) seat.turnBelief = 'maybe';
  }

  /** Silence may be how this server refuses a move out of turn, or it may have hung. */
  private async checkHealth(): Promise<void> {
    const last = this.refusals.at(-1);
    this.refusals = [];
    if (last?.missing && (await healthOf(this.context.remote, false)) === 'hung')
      throw new Setback('turn', [last]);
  }
}
