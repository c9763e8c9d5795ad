import { setTimeout as sleep } from 'node:timers/promises';
import { defineTexts, inconclusive } from '../../../kit/engine.js';
import { type Bot, drive, type Meter, type Pacing } from '../../../kit/load.js';
import { seededRandom, type WireEvent } from '../../../kit/wire.js';
import type { Bench } from '../bench.js';
import type { Order } from '../exchange.js';
import type { LiveMatch } from '../live-match.js';
import type { Referee } from '../referee.js';
import { type LoadCase, loadCheck } from './session.js';

const MOST_PLAYERS = 3;
/** The judge's model is the bottleneck beyond this. */
const MOST_TABLES = 16;
/** Each wave has new clients and a new transcript, which bounds the memory of a long run. */
const WAVE_MS = 3000;

const texts = defineTexts('arbiter.load.contention', {
  held: {
    en: 'Contended rounds checked: {rounds}, at {tables|# table|# tables}.',
    es: 'Rondas disputadas comprobadas: {rounds}, en {tables|# mesa|# mesas}.',
  },
  none: { en: 'No contended round could be played.', es: 'No se pudo jugar ninguna ronda disputada.' },
});

/** From a client's write to its first reply. */
function replyTimeIn(events: readonly WireEvent[]): number | undefined {
  const sent = events.find(({ direction }) => direction === 'sent');
  const reply = events.find(
    ({ direction, bytes }) => direction === 'received' && /^[+-]/m.test(bytes.toString()),
  );
  return sent && reply && reply.at - sent.at;
}

class ContendedTables {
  rounds = 0;
  private readonly random: (bound: number) => number;

  constructor(
    private readonly bench: Bench,
    private readonly meter: Meter,
  ) {
    this.random = seededRandom(bench.run.setup.seed);
  }

  /** The first table to go wrong stops the rest. */
  async wave(tables: number, players: number, pacing: Pacing): Promise<void> {
    const { bench } = this;
    const bots: Bot[] = [];
    while (bots.length < tables) bots.push(await this.seat(players));
    bench.probe();
    const { sightings } = bench.session;
    const seenBefore = sightings.length;
    await drive(bots, this.meter, pacing).catch((error: unknown) => {
      // Other tables may have met the same race before they stopped, and that is no second fault.
      sightings.length = seenBefore;
      throw error;
    });
  }

  private async seat(players: number): Promise<Bot> {
    const { bench } = this;
    const referee = bench.newReferee();
    let live = await bench.match({ players }, referee);
    return {
      move: async () => {
        if (live.match.isOver) live = await bench.seat(live.players, {}, referee);
        await this.round(live, referee);
        return undefined;
      },
    };
  }

  /** Everyone sends a move, in a new order, and one of them sends two. No two moves of a board name one cell. */
  private async round({ players, match }: LiveMatch, referee: Referee): Promise<void> {
    const { meter } = this;
    const [waiting, legal] = [[...players], match.legal];
    const orders: Order[] = [];
    const draw = <T>(items: T[]): T[] => items.splice(this.random(Math.max(1, items.length)), 1);
    const twice = draw([...players]);
    while (waiting.length > 0)
      for (const from of draw(waiting).flatMap((player) =>
        twice.includes(player) ? [player, player] : [player],
      ))
        orders.push(...draw(legal).map((move) => ({ from, line: `MOVE ${move}` })));
    const { heard } = await referee.together(orders);

    if (orders.length > 1) this.rounds++;
    meter.counts.moves += orders.length;
    meter.counts.refusals += [...heard.values()].flat().filter(({ kind }) => kind === 'err').length;
    if (match.isOver) meter.counts.games++;
    for (const { reader } of players) {
      const ms = replyTimeIn(reader.inbox.events);
      if (ms !== undefined) meter.record('MOVE', ms);
    }
  }
}

/** A server may free a place a moment after it closes the socket. */
async function vacate(bench: Bench): Promise<void> {
  await bench.startOver();
  await sleep(bench.session.quirks.briefMs);
}

/** What goes wrong in a match played one move at a time is some other clause's fault. */
async function rehearse(bench: Bench, players: number): Promise<void> {
  const live = await bench.match({ players });
  const deadline = performance.now() + WAVE_MS;
  while (!live.match.isOver && performance.now() < deadline) {
    if (live.match.turn.length === 1) await live.offTurn.says(`MOVE ${live.someMove}`);
    await live.move();
  }
}

export const contentionCase: LoadCase = loadCheck(
  'sharing',
  'concurrency.turn-lock/many-tables',
  {
    en: 'At many tables where all move at once, some order of the moves explains every line',
    es: 'En muchas mesas donde todos juegan a la vez, algún orden de las jugadas explica cada línea',
  },
  async (bench, session) => {
    const wanted = Math.min(MOST_PLAYERS, bench.game.ranges.players.most, session.plan.bots);
    const players = Math.max(bench.usualPlayers, wanted);
    const tables = Math.min(MOST_TABLES, session.tables(players));
    await rehearse(bench, players);
    await vacate(bench);
    const rounds = await session.measure('contended', tables * players, async (meter) => {
      const contended = new ContendedTables(bench, meter);
      const endsAt = session.endOf('contended');
      do {
        const durationMs = Math.min(endsAt - performance.now(), WAVE_MS);
        await contended.wave(tables, players, { durationMs, signal: session.signal });
        await vacate(bench);
      } while (performance.now() < endsAt && !session.signal?.aborted);
      return contended.rounds;
    });
    return rounds > 0 ? texts.held({ rounds, tables }) : inconclusive(texts.none());
  },
);
