import { Avoided, ignoreAvoided } from '../../journal.js';
import { says } from '../meaning.js';
import type { Panel } from '../panel.js';
import type { AccountNeed } from './accounts.js';
import type { Answer } from './answer.js';
import type { Scope } from './channel.js';
import { announcesAStart, type Client, hasOpening, RARE_LETTER } from './client.js';
import { Setback } from './setback.js';
import { type Exchange, Table } from './table.js';
import { Turns } from './turns.js';

/** How many players past a full table are sent before concluding that no game will start. */
const SPARE_PLAYERS = 2;

/** A request whose answer is read along with the start of the game. The pause keeps the requests in order. */
const UNHEARD = { patienceMs: 0, apartMs: 4 };

interface Host extends Scope {
  /** The one queue is what a slow server's cases wait for, so it is filled without waiting for each answer. */
  readonly queuesAtOnce?: boolean;
  readonly atOnce: number;
  member(): Promise<Client>;
  members(count: number, need: AccountNeed): Promise<Client[]>;
}

/** Takes a party's players through the server's one queue, and leaves nobody in it. */
export class Seating {
  private readonly tables: Table[] = [];
  private queue: Client[] = [];
  private spares: Client[] = [];
  private room = '';
  private release: (() => void) | undefined;

  constructor(private readonly party: Host) {}

  async holdQueue(): Promise<void> {
    this.party.requires?.('queue');
    this.release ??= await this.party.remote.lockQueue();
  }

  get hasRooms(): boolean {
    return this.party.remote.dialect.commands.group?.includes('{room}') ?? false;
  }

  /** The text that the next player sends: where there are rooms, the first opens one and the rest join it. */
  request(client: Client): string {
    const { accounts, dialect } = this.party.remote;
    const opensRoom = this.queue.length === 0 || dialect.commands.join === null;
    if (opensRoom && this.hasRooms) this.room = accounts.invent().user;
    return client.spell(opensRoom ? 'group' : 'join', { room: this.room });
  }

  /** `watched` where a verdict rests on the answer. */
  async join(client: Client, watched = false, text?: string, isFollowed = false): Promise<Answer> {
    await this.holdQueue();
    this.queue = this.queue.filter((waiting) => waiting.open);
    const last = this.queue.length + 1 >= this.party.remote.habits.tableSize;
    const linger = watched && this.party.careful;
    const answer = await client.joinGroup(text ?? this.request(client), {
      last,
      linger,
      optional: !watched && !last,
      ...(isFollowed && !watched && !last && this.party.queuesAtOnce && UNHEARD),
    });
    const queued = client.phase === 'waiting' || (client.phase === 'table' && answer.opening);
    if (queued && !this.queue.includes(client)) this.queue.push(client);
    return answer;
  }

  /** A full table. One that starts early may have swallowed a stale player, so it is formed again. */
  async table(need: AccountNeed = 'any'): Promise<Table> {
    this.party.requires?.('table');
    const { habits } = this.party.remote;
    let table = await this.seat(await this.members(habits.tableSize, need));
    if (table.seats.length !== habits.tableSize) {
      await table.finish();
      table = await this.seat(await this.members(habits.tableSize, need));
      if (table.seats.length < 2) throw new Setback('start', [...table.starts.values()]);
    }
    const starts = [...table.starts.values()];
    const lengths = starts.flatMap((start) =>
      hasOpening(start.reply) ? (start.opening?.cells.length ?? []) : [],
    );
    // Players with different phrases are not in one game.
    if (Math.max(...lengths) - Math.min(...lengths) > 2) throw new Setback('start', starts);
    return table;
  }

  async members(count: number, need: AccountNeed = 'any'): Promise<Client[]> {
    this.party.requires?.('queue');
    return this.party.members(count, need);
  }

  /** One who is to wait. Where others need the queue, those who will fill it are logged in before it is taken. */
  async waiter(): Promise<Client> {
    const { queuesAtOnce, remote } = this.party;
    const [first, ...rest] = await this.members(queuesAtOnce ? remote.habits.tableSize : 1);
    this.spares.push(...rest);
    return first ?? this.party.member();
  }

  /** Sends these players, and then new ones, after those who already wait, until a game starts. */
  async seat(players: readonly Client[] = [], watched = false): Promise<Table> {
    this.party.requires?.('table');
    const missing = this.party.remote.habits.tableSize - this.queue.length - players.length;
    const spares = this.spares.splice(0, missing);
    const isWorthLoggingIn = this.party.atOnce > 1 && missing > 1 && spares.length === 0;
    const pending = [...players, ...(isWorthLoggingIn ? await this.members(missing) : spares)];
    const answers: Answer[] = [];
    while (this.queue.length < this.party.remote.habits.tableSize + SPARE_PLAYERS) {
      const player = pending.shift() ?? (await this.party.member());
      // A smaller table than was thought may have started while that player logged in.
      const [newest, last] = [this.queue.at(-1), answers.at(-1)];
      const early = newest && last && this.isStarting && (await this.started(newest, last, watched));
      if (early) return early;
      const answer = await this.join(player, watched, undefined, pending.length > 0);
      answers.push(answer);
      if (!this.queue.includes(player)) throw new Setback('join', [answer]);
      const table = await this.started(player, answer, watched);
      if (table) return table;
    }
    this.queue = [];
    throw new Setback('start', answers);
  }

  /** For players who were sent one by one, the last with this answer. */
  async adoptIfStarted(answers: readonly Answer[]): Promise<void> {
    const [newest, answer] = [this.queue.at(-1), answers.at(-1)];
    if (newest && answer && (newest.phase === 'table' || this.isStarting))
      await this.started(newest, answer, false);
  }

  /** This player turned out to have joined the queue. */
  noteWaiting(client: Client): void {
    client.phase = 'waiting';
    this.queue.push(client);
  }

  /** This player turned out not to be in the queue. */
  forget(client: Client): void {
    this.queue = this.queue.filter((waiting) => waiting !== client);
  }

  /** Players at a table that lost one of them and would not end. */
  get stranded(): Client[] {
    return this.tables.flatMap((table) => (table.deserted ? table.seats : []));
  }

  /** Takes charge of a table whose players were seated some other way. */
  adopt(table: Table): void {
    this.tables.push(table);
  }

  /**
   * Fills the queue, because a waiting player who leaves stays in many servers' queues, and ends every table.
   * Where either has killed this server more often than leaving has, the players just leave.
   */
  async clear(): Promise<void> {
    const { remote } = this.party;
    const deathsIn = (situation: string): number => remote.journal.killers.deathsIn(situation);
    const fills = remote.can('table') && deathsIn('last-join@lobby') <= deathsIn('quit@waiting');
    const solves = remote.can('table.solve') && deathsIn('solve-to-leave@table') <= deathsIn('quit@table');
    try {
      if (fills && this.queue.some((client) => client.open)) await this.seat();
    } catch (error) {
      if (!(error instanceof Setback || error instanceof Avoided)) throw error;
    } finally {
      this.releaseQueue();
    }
    for (const table of solves ? this.tables.toReversed() : []) {
      await table.finish().catch(ignoreAvoided);
    }
  }

  private get isStarting(): boolean {
    return this.queue.length > 1 && this.queue.some((seat) => announcesAStart(seat.peek()));
  }

  private async started(newest: Client, answer: Answer, watched: boolean): Promise<Table | undefined> {
    const full = this.queue.length >= this.party.remote.habits.tableSize;
    if (newest.phase !== 'table' && !full && !this.isStarting) return undefined;

    const optional = !watched && !this.isStarting;
    const hearing = this.queue.map(async (seat, at): Promise<[Client, Answer]> => {
      if (seat === newest && (full || seat.phase === 'table')) return [seat, answer];
      const linger = watched && this.party.careful;
      return [seat, await seat.hear({ kind: `start:${at}`, until: hasOpening, optional, linger })];
    });
    const starts = new Map(await Promise.all(hearing));
    const shown = [...starts.values()].flatMap((start) => (hasOpening(start.reply) && start.opening) || []);
    const shownOpening = (newest.phase === 'table' ? answer.opening : undefined) ?? shown[0];
    const [first, ...rest] = this.queue;
    const hasStarted = !says(answer.reply, 'waiting') && [...starts.values()].some(({ missing }) => !missing);
    const late = first && !shownOpening && hasStarted ? await this.askForPanel(first, starts) : undefined;
    const opening = shownOpening ?? late?.opening;
    if (!opening || !first) return undefined;

    const table = new Table([first, ...rest], opening, starts, this.party.careful);
    if (late) {
      table.tried.add(RARE_LETTER);
      table.turns.noteMove(late.player, 'consonant-miss');
      table.turns.noteAnnouncements(late.heard);
    }
    this.adopt(table);
    this.releaseQueue();
    return table;
  }

  /** Whoever is on turn plays a rare letter, whose answer may show the panel that the start did not. */
  private async askForPanel(
    first: Client,
    starts: ReadonlyMap<Client, Answer>,
  ): Promise<(Exchange & { opening: Panel }) | undefined> {
    const turns = new Turns(this.queue, first, this.party.remote.habits);
    turns.noteAnnouncements(starts);
    for (const player of turns.candidates) {
      const { answer, opening } = await player.askForPanel();
      if (!opening) continue;
      const hear = async (seat: Client): Promise<[Client, Answer]> => [
        seat,
        seat === player ? answer : await seat.hear({ kind: 'first-letter', optional: true }),
      ];
      return { answer, opening, player, heard: new Map(await Promise.all(this.queue.map(hear))) };
    }
    return undefined;
  }

  private releaseQueue(): void {
    this.queue = [];
    this.release?.();
    this.release = undefined;
  }
}
