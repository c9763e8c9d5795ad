import type { Answer } from '../../../protocol/ruleta/client/answer.js';
import { hasMeaning } from '../../../protocol/ruleta/client/channel.js';
import { healthOf } from '../../../protocol/ruleta/client/health.js';
import { Setback } from '../../../protocol/ruleta/client/setback.js';
import type { Reply } from '../../../protocol/ruleta/reply.js';
import { anyStirs, type People } from './people.js';
import { HUNCHES, type Seat } from './seat.js';
import type { Stage } from './stage.js';

/** A turn that was announced as a person's is left alone for this many time-outs. */
const TIMEOUTS_OF_TRUST = 10;
/** Past this many refusals with no move and no pause, the server is going round in circles. */
const MOST_REFUSALS = 60;

/** Which bot should try a move, and how to wait when none should. An unannounced turn is found by trying. */
export class Floor {
  private readonly turnedAway = new Set<Seat>();
  private refusals: Answer[] = [];
  private lastMover = -1;
  private hasWaited = false;

  constructor(
    private readonly stage: Stage,
    private readonly seats: readonly Seat[],
    private readonly people: People | undefined,
  ) {}

  /** No move has been refused since the last that was played. */
  get isFresh(): boolean {
    return this.refusals.length === 0 && this.next !== undefined;
  }

  /** Where the turn may be a person's, a bot needs a reason to try. */
  get next(): Seat | undefined {
    const { seats, lastMover } = this;
    const inOrder = [...seats.slice(lastMover + 1), ...seats.slice(0, lastMover + 1)];
    const hunches = this.people?.present ? HUNCHES.slice(0, 2) : HUNCHES;
    return hunches
      .flatMap((hunch) => inOrder.filter((seat) => seat.hunch === hunch))
      .find((seat) => !this.turnedAway.has(seat));
  }

  noteMove(mover: Seat): void {
    this.lastMover = this.seats.indexOf(mover);
    this.turnedAway.clear();
    this.refusals = [];
    this.hasWaited = false;
    this.people?.noteLife();
  }

  turnAway(seat: Seat, answer: Answer): void {
    this.turnedAway.add(seat);
    seat.hunch = seat.hunch === 'theirs' ? 'theirs' : 'unlikely';
    if (this.refusals.push(answer) > MOST_REFUSALS) throw new Setback('turn', [answer]);
  }

  /** The seat has had news. */
  reconsider(seat: Seat): void {
    this.turnedAway.delete(seat);
  }

  /** Waits for the other bots to be told of a move. The next player is often told more, so each place is apart. */
  async letOthersHear(mover: Seat, kind: string): Promise<void> {
    const { seats } = this;
    const until = kind === 'solve' ? hasMeaning : ({ panels }: Reply): boolean => panels.length > 0;
    const hearing = seats.map(({ client }, at) => {
      const place = (at - seats.indexOf(mover) + seats.length) % seats.length;
      return place === 0
        ? undefined
        : client.hear({ kind: `${kind}:${place}/${seats.length}`, until, optional: true });
    });
    await Promise.all(hearing);
  }

  /** Returns when there is news, or when it is time for every bot to try again. */
  async wait(): Promise<void> {
    const { seats, people } = this;
    const { remote, signal, patienceMs } = this.stage;
    if (people) people.noteWait();
    else if (this.hasWaited) throw new Setback('turn', this.refusals);
    this.hasWaited = true;

    const clients = seats.map(({ client }) => client);
    const announced = !!people?.present && seats.every(({ hunch }) => hunch === 'theirs');
    const waitMs = people ? remote.pace.timeoutMs * (announced ? TIMEOUTS_OF_TRUST : 1) : remote.pace.briefMs;
    if (await anyStirs(clients, performance.now() + Math.min(waitMs, patienceMs), signal)) {
      const expectation = { kind: 'report', linger: true, patienceMs: remote.pace.quietMs };
      await Promise.all(clients.map((client) => client.hear(expectation)));
      if (people) this.refusals = [];
      return;
    }
    if (people) await this.checkPulse();
    this.turnedAway.clear();
    for (const seat of seats) seat.hunch = 'maybe';
  }

  /** Silence may be how this server refuses a move out of turn, or it may have hung. */
  private async checkPulse(): Promise<void> {
    const last = this.refusals.at(-1);
    this.refusals = [];
    if (last?.missing && (await healthOf(this.stage.remote, false)) === 'hung')
      throw new Setback('turn', [last]);
  }
}
