import { randomInt } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client, type ClientSetup } from '../../../protocol/arbiter/client.js';
import type { Line } from '../../../protocol/arbiter/lines.js';
import { defineTexts, type Evidence, NotApplicable } from '../../kit/engine.js';
import { bytesOf, CLIENTS, type WireEvent } from '../../kit/wire.js';
import { type Answered, Exchange, type Order, type Party } from './exchange.js';
import { InboxReader } from './inbox.js';
import { rule } from './model/commands.js';
import type { Game } from './model/match.js';
import { Person, type Table } from './model/table.js';
import { World } from './model/world.js';
import type { Quirks } from './quirks.js';
import { Derailed, Overtaken, type Violation } from './violation.js';

/** A server that counts whole seconds may be one out, either way. */
export const COARSE_CLOCK_MS = 1050;
const PAUSE_MS = 40;
/** In a larger company, only those at the sender's table are asked what they have heard. */
const MOST_BYSTANDERS = 9;
/** Names are unique to the process, whatever the seed. */
const NAME_TAG = randomInt(36 ** 3, 36 ** 4).toString(36);
let serial = 0;

const texts = defineTexts('arbiter.referee', {
  early: {
    en: '“{got}” came after {tookMs} ms, and the table allows {seconds} s.',
    es: '«{got}» llegó a los {tookMs} ms, y la mesa concede {seconds} s.',
  },
});

export function freshName(stem = 'p'): string {
  return `${stem}${NAME_TAG}${(serial++).toString(36)}`;
}

export interface RefereeSetup extends Pick<ClientSetup, 'target' | 'journal'> {
  readonly game: Game;
  readonly quirks: Quirks;
  readonly log: WireEvent[];
  /** Hears of each violation, the likeliest cause first, and may throw. A fatal one then ends the conversation. */
  onViolation(violation: Violation): void;
}

/** What came of one command. */
export interface Said extends Evidence {
  readonly line: string;
  readonly accepted: boolean;
  /** All that each client got, replies last. */
  readonly heard: ReadonlyMap<Player, readonly Line[]>;
}

export class Player extends Person implements Party {
  constructor(
    readonly label: string,
    readonly reader: InboxReader,
    private readonly referee: Referee,
  ) {
    super();
  }

  /** Sends one line, and has all that follows judged. `writes` stand in for the line and its end. */
  says(line: string, ...writes: (string | Buffer)[]): Promise<Said> {
    return this.referee.together([{ from: this, line }], writes);
  }

  async saysEach(...lines: string[]): Promise<void> {
    for (const line of lines) await this.says(line);
  }

  hangsUp(how: 'close' | 'reset'): Promise<Said> {
    return this.referee.hangUp(this, how);
  }
}

/** Holds one conversation with the server, and checks every line of it against the model. One step at a time. */
export class Referee {
  readonly world: World;
  readonly players: Player[] = [];
  /** Every step so far. */
  readonly history: Said[] = [];
  private hasLookedForStrays = false;

  constructor(private readonly setup: RefereeSetup) {
    this.world = new World(setup.game, setup.quirks.defaults);
  }

  /** Rejects with the socket's error. What the server greets it with is in its inbox. */
  async connect(label = CLIENTS[this.players.length] ?? `${this.players.length}`): Promise<Player> {
    const { target, journal, quirks, log } = this.setup;
    const client = await Client.connect({
      target,
      journal,
      log,
      timeoutMs: quirks.timeoutMs,
      name: freshName(),
    });
    const player = new Player(label, new InboxReader(client, quirks, log), this);
    this.players.push(player);
    this.world.people.push(player);
    const { inbox } = player.reader;
    if (quirks.greets)
      await player.reader.listen(quirks.timeoutMs, () => inbox.lines.length + inbox.strays.length > 0);
    return player;
  }

  /** Sends commands at the same moment, each client's in one write. Any serial order of them is right. */
  async together(orders: readonly Order[], writes: readonly (string | Buffer)[] = []): Promise<Said> {
    const { quirks } = this.setup;
    const actors = [...new Set(orders.map(({ from }) => from))];
    const exchange = this.begin(actors);
    const deadlines = this.earliestDeadline();
    const linesOf = (actor: Party): string[] =>
      orders.filter(({ from }) => from === actor).map(({ line }) => line);
    for (const actor of actors) {
      const text = linesOf(actor).join(quirks.lineEnd);
      const [first = text + quirks.lineEnd, ...rest] = writes;
      actor.reader.client.send(text, asBytes(first));
      for (const piece of rest)
        await sleep(PAUSE_MS).then(() => actor.reader.client.connection.write(asBytes(piece)));
    }
    const answered = (
      await Promise.all(actors.map((actor) => this.repliesTo(actor, linesOf(actor), actors.length > 1)))
    ).flat();
    exchange.chargeStrays('none');

    const lost = await exchange.hearOut(answered);
    await exchange.awaitChoices(answered);
    exchange.applyAll(answered);
    exchange.violations.push(...lost);
    for (const actor of actors) if (actor.isGone) await exchange.awaitClosing(actor);
    if (!exchange.isDerailed) await exchange.awaitDues((awaited) => quirks.graceFor(awaited));
    await this.lookForStrays(exchange);
    return this.conclude(exchange, deadlines, orders.map(({ line }) => line).join(' '));
  }

  async hangUp(player: Player, how: 'close' | 'reset'): Promise<Said> {
    const exchange = this.begin([player]);
    const deadline = this.earliestDeadline();
    const { client } = player.reader;
    if (how === 'reset') client.reset();
    else await client.close();
    player.reader.drain();
    exchange.clause = 'match.disconnect';
    this.world.hangUp(player, exchange.post);
    await exchange.awaitDues((awaited) => this.setup.quirks.patienceFor(awaited));
    await exchange.barrier(exchange.parties);
    return this.conclude(exchange, deadline, '');
  }

  /** Lets the table's clock or ballot run out. */
  async letRunOut(table: Table, timer: 'clock' | 'vote'): Promise<Said> {
    const [witness] = this.players.filter((player) => player.table === table);
    // A user's own game may have ended in the few moves that came before.
    if (!witness) throw new NotApplicable();
    const exchange = this.begin([witness]);
    const deadline = table.deadlines[timer];
    const { lines, events } = witness.reader.inbox;
    const sign = (): Line | undefined => lines.find(({ kind }) => ['LEFT', 'REFUSED', 'END'].includes(kind));
    const { quirks } = this.setup;
    const awaited = `${timer} timer`;
    await witness.reader.listen(
      deadline + COARSE_CLOCK_MS + quirks.patienceFor(awaited) - performance.now(),
      () => !!sign(),
    );
    const got = sign()?.raw;
    if (got === undefined) quirks.noteAbsence(awaited);
    const cameAt = events.at(-1)?.at ?? performance.now();
    const seconds = table.options[timer] ?? 0;
    const clause = timer === 'clock' ? 'match.clock' : 'vote.refuse';
    exchange.clause = clause;
    if (got !== undefined && cameAt < deadline - COARSE_CLOCK_MS) {
      const message = texts.early({ got, seconds, tookMs: Math.round(cameAt - deadline + 1000 * seconds) });
      exchange.charge(witness, { clause, symptom: 'early', harm: 'fatal', message });
    }
    if (timer === 'clock') table.remove(table.invited, 'clock', exchange.post, clause);
    else table.turnAway(exchange.post);
    if (got !== undefined) await exchange.awaitDues((each) => quirks.patienceFor(each));
    await exchange.barrier(exchange.parties);
    // The next turn's clock began when this one ran out.
    table.turnSince = timer === 'clock' ? cameAt : table.turnSince;
    return this.conclude(exchange, Number.POSITIVE_INFINITY, '');
  }

  /** QUIT first, so that the next conversation finds the tables and the places free. */
  async leave(): Promise<void> {
    const { quirks } = this.setup;
    const leaving = this.players.map(async (player) => {
      const { client } = player.reader;
      if (client.isOpen && player.table) {
        client.connection.write(Buffer.from(`QUIT${quirks.lineEnd}`));
        await client.answer(quirks.briefMs);
      }
      await client.close();
    });
    await Promise.all(leaving);
  }

  private begin(actors: readonly Party[]): Exchange {
    const present = this.players.filter(({ isGone }) => !isGone);
    const isNear = (player: Player): boolean => actors.includes(player) || player.table !== undefined;
    const parties = present.length > MOST_BYSTANDERS ? present.filter(isNear) : present;
    return new Exchange(this.world, this.setup.quirks, parties, actors);
  }

  private async repliesTo(from: Party, lines: readonly string[], isRace: boolean): Promise<Answered[]> {
    const { quirks } = this.setup;
    const answered: Answered[] = [];
    for (const line of lines) {
      const { verb, replies, forbiddenBy } = rule(this.world, from, line);
      const awaited = `${verb} ${forbiddenBy} ${replies} ${lines.length > 1}`;
      const patience =
        replies === 'once' ? quirks.patienceFor(awaited) : Math.max(quirks.briefMs, quirks.graceFor(awaited));
      const start = performance.now();
      const reply = replies === 'never' ? undefined : await from.reader.reply(patience);
      if (reply) quirks.noteReply(performance.now() - start);
      else if (replies !== 'never' && from.reader.client.isOpen) quirks.noteAbsence(awaited);
      answered.push({ from, line, reply });
      if (lines.length === 1 && quirks.repeats.has(verb))
        await from.reader.listen(quirks.briefMs, () => from.reader.inbox.strays.length > 0);
    }
    if (!isRace && answered.at(-1)?.reply) from.reader.closeTime();
    from.reader.drain();
    return answered;
  }

  /** A second reply to an earlier command would make this one look refused, accepted or out of order. */
  private async lookForStrays(exchange: Exchange): Promise<void> {
    const { quirks } = this.setup;
    const isLate = !this.hasLookedForStrays && exchange.actors.some((actor) => exchange.lateLineOf(actor));
    if (isLate || exchange.isDerailed) {
      this.hasLookedForStrays = true;
      await Promise.all(exchange.actors.map(({ reader }) => reader.listen(quirks.briefMs)));
    }
    if (!exchange.parties.some(({ reader }) => reader.inbox.strays.length > 0)) return;
    const recent = [
      ...this.history.slice(-3).map(({ line }) => line.split(' ')[0] ?? ''),
      ...exchange.rulings.map(({ verb }) => verb),
    ];
    for (const verb of recent) quirks.repeats.add(verb);
    exchange.chargeStrays('fatal');
  }

  private earliestDeadline(): number {
    return Math.min(...this.world.openTables.flatMap(({ deadlines }) => Object.values(deadlines)));
  }

  private conclude(exchange: Exchange, earlierDeadline: number, line: string): Said {
    exchange.chargeEvents();
    const { parties, actors, violations } = exchange;
    const heard = new Map(
      this.players
        .filter((player) => parties.includes(player))
        .map((player) => {
          const { lines, replies } = player.reader.inbox;
          return [player, [...lines, ...replies]];
        }),
    );
    const mayHaveRunOut =
      performance.now() > Math.min(earlierDeadline, this.earliestDeadline()) - COARSE_CLOCK_MS;
    const isOfTime = (each: Line): boolean =>
      each.kind === 'REFUSED' || (each.kind === 'LEFT' && each.why === 'clock');
    if (mayHaveRunOut && violations.some(({ fixed }) => !fixed) && [...heard.values()].flat().some(isOfTime))
      throw new Overtaken();

    const fatal = violations.find(({ harm }) => harm === 'fatal');
    // Who has left explains what became of the match.
    const ofLeaving = violations.filter(({ symptom }) => symptom.startsWith('LEFT-'));
    for (const violation of fatal ? [fatal] : new Set([...ofLeaving, ...violations]))
      this.setup.onViolation(violation);
    if (fatal) throw new Derailed(fatal);
    const accepted = actors.every(({ reader }) => reader.inbox.replies.every(({ kind }) => kind === 'ok'));
    if (accepted) for (const { verb } of exchange.rulings) this.setup.quirks.carriedOut.add(verb);
    const said = { line, accepted, heard, events: parties.flatMap(({ reader }) => reader.inbox.events) };
    this.history.push(said);
    return said;
  }
}

function asBytes(piece: string | Buffer): Buffer {
  return typeof piece === 'string' ? bytesOf(piece, 'utf-8') : piece;
}
