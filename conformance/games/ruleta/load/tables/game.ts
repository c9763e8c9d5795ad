import { setTimeout as sleep } from 'node:timers/promises';
import type { Answer } from '../../../../../protocol/ruleta/client/answer.js';
import { type Client, WRONG_PHRASE } from '../../../../../protocol/ruleta/client/client.js';
import type { Party } from '../../../../../protocol/ruleta/client/party.js';
import type { Remote } from '../../../../../protocol/ruleta/client/remote.js';
import { Setback } from '../../../../../protocol/ruleta/client/setback.js';
import type { Table } from '../../../../../protocol/ruleta/client/table.js';
import type { Figures } from '../../../../../protocol/ruleta/figures.js';
import { CONSONANTS } from '../../../../../protocol/ruleta/letters.js';
import { countsIn } from '../../../../../protocol/ruleta/numbers.js';
import { latencyIn, type Meter } from '../../../../kit/load.js';
import { frame } from '../../../../kit/wire.js';
import { labelOf } from '../clients.js';
import type { Ending, History, Round, View } from './history.js';
import { type Command, RoundReader } from './round-reader.js';
import type { TableWording } from './wording.js';

const CAREFUL_QUIET_WINDOWS = 4;

/** What the tables that play at once share. */
export interface TableSetup {
  readonly party: Party;
  readonly wording: TableWording;
  readonly meter?: Meter;
  /** When any table last got its answers. A server that is only slow is waited for. */
  answeredAt: number;
  /** Whether some serial order explains the history. It only decides how long to wait for more. */
  fits(history: History): boolean;
}

export interface RoundPlan {
  /** Seats, in the order of sending. */
  readonly order: readonly number[];
  /** Untried consonants, one for each of those seats. */
  readonly letters: readonly string[];
  readonly leaver?: number | undefined;
  /** A millisecond between one command and the next meets the windows that open later in a move. */
  readonly staggered?: boolean;
}

/** Counting from 0 goes through every order. */
export function nthOrder<T>(items: readonly T[], nth: number): T[] {
  const pool = [...items];
  const order: T[] = [];
  for (let rest = nth; pool.length > 0; rest = Math.floor(rest / (pool.length + 1)))
    order.push(...pool.splice(rest % pool.length, 1));
  return order;
}

function atATable(figures: Figures, command: 'consonant' | 'solve'): string {
  return `${labelOf(figures, command)} (${labelOf(figures, 'group')})`;
}

function viewOf(seat: number, answers: readonly Answer[]): View {
  return {
    seat,
    sent: answers[0]?.sent ?? '',
    text: answers.map(({ reply }) => reply.text).join(''),
    events: answers.flatMap(({ events }) => events),
  };
}

function noteRound({ calls, views }: Round, meter: Meter, { figures, pace }: Remote): void {
  const { counts } = meter;
  for (const { seat, refused } of calls.filter(({ letter }) => letter !== undefined)) {
    const latencyMs = latencyIn(views.find((view) => view.seat === seat)?.events ?? []);
    if (latencyMs === undefined || latencyMs > pace.timeoutMs) counts.timeouts++;
    if (latencyMs === undefined) continue;
    meter.record(atATable(figures, 'consonant'), latencyMs);
    counts.moves++;
    if (refused) counts.refusals++;
  }
}

/** One group game, played in rounds of simultaneous commands, with its history. */
export class TableGame {
  readonly players: Map<number, Client>;
  /** An answer came too late to be put with its command, so the history from there on proves nothing. */
  unreadable = false;
  private readonly names: readonly string[];
  private readonly rounds: Round[] = [];
  private ending: Ending | undefined;
  private calm = false;

  constructor(
    private readonly setup: TableSetup,
    private readonly table: Table,
  ) {
    this.players = new Map(table.seats.entries());
    this.names = table.seats.map((seat) => seat.userName?.toLowerCase() ?? '');
  }

  get history(): History {
    return { names: this.names, rounds: this.rounds, ending: this.ending };
  }

  /** The best guess at the seat on turn. */
  get seatOnTurn(): number {
    return this.seatOf(this.table.turns.holder);
  }

  get untried(): string[] {
    return this.table.untried(CONSONANTS);
  }

  async play({ order, letters, leaver, staggered }: RoundPlan): Promise<Round | undefined> {
    const { setup, table, players, names, calm } = this;
    for (const player of players.values()) {
      const { reply } = player.catchUp();
      this.unreadable ||= setup.wording.refusalsIn(reply, false) > 0;
    }
    if (this.unreadable) return undefined;

    const commands = this.commandsOf(order, letters, leaver);
    const open = new RoundReader({
      wording: setup.wording,
      players,
      names,
      panel: table.panel,
      commands,
      calm,
    });
    let parting: Promise<View[]> | undefined;
    for (const [at, { seat, letter, text }] of commands.entries()) {
      const player = players.get(seat);
      if (!player) continue;
      const bytes = frame(player.encode(text), player.remote.dialect.framing);
      if (letter === undefined)
        parting = player.quit({ optional: true }).then((told) => [viewOf(seat, [told])]);
      else if (!staggered || at === 0) player.write(text, 'race', bytes);
      else await sleep(1).then(() => player.connection.write(bytes));
    }

    const round = await this.hear(open, parting);
    if (open.lostAPlayer) return this.giveUp();
    this.unreadable = open.isUnreadable;
    table.panel = open.panel;
    open.close();
    if (leaver !== undefined) await this.seeOut(leaver);
    if (!this.unreadable) this.follow(round);
    return this.unreadable ? undefined : round;
  }

  /** Whoever is on turn sends a wrong phrase. */
  async end(): Promise<void> {
    const { setup, table, players } = this;
    for (const player of players.values()) player.panel = table.panel;
    for (const solver of table.turns.candidates) {
      const { answer, heard } = await table.solve(solver, WRONG_PHRASE);
      setup.meter?.noteExchange(atATable(table.remote.figures, 'solve'), answer.events);
      if (!table.over) continue;
      if (setup.meter) setup.meter.counts.games++;
      const answers = new Map([...heard].map(([player, first]) => [player, [first]]));
      this.readEnding(solver, answers);
      if (setup.fits(this.history)) return;
      const more = { kind: 'late-scores', patienceMs: table.remote.pace.briefMs, linger: true };
      await Promise.all([...answers].map(async ([player, all]) => all.push(await player.hear(more))));
      return this.readEnding(solver, answers);
    }
    throw new Setback(
      'turn',
      [...players.values()].flatMap(({ history }) => history.slice(-1)),
    );
  }

  private commandsOf(
    order: readonly number[],
    letters: readonly string[],
    leaver: number | undefined,
  ): Command[] {
    const [speaker] = this.table.seats;
    return order.map((seat, at) => {
      if (seat === leaver) return { seat, letter: undefined, text: speaker.spell('quit') };
      const letter = letters[at] ?? '';
      return { seat, letter, text: speaker.spell('consonant', { letter: speaker.cased(letter) }) };
    });
  }

  private async hear(open: RoundReader, parting: Promise<View[]> | undefined): Promise<Round> {
    const { setup } = this;
    const { pace } = this.table.remote;
    const start = performance.now();
    const patiently = (): number => Math.max(start, setup.answeredAt) + pace.timeoutMs;
    const counting = setup.wording.isCountable && !setup.party.careful;
    if (await open.until(() => open.isCounted || (!counting && open.isAnswered), patiently))
      setup.answeredAt = performance.now();
    const parted = (await parting) ?? [];

    let round = open.read(parted);
    if (!counting || !round.tidy || parting) {
      const quietMs = Math.max(pace.quietMs, Math.min(2 * (performance.now() - start), pace.timeoutMs / 2));
      await open.untilQuiet((setup.party.careful ? CAREFUL_QUIET_WINDOWS : 1) * quietMs, pace.timeoutMs);
      round = open.read(parted);
      if (!parting) setup.wording.noteWaitedOut(round);
    }
    const fits = (): boolean =>
      setup.fits({ names: this.names, rounds: [...this.rounds, open.read(parted)] });
    if (setup.fits({ names: this.names, rounds: [...this.rounds, round] })) return round;

    const doubtedAt = performance.now();
    await open.until(fits, round.tidy ? () => doubtedAt + pace.briefMs : patiently);
    await open.untilQuiet(pace.quietMs, pace.timeoutMs);
    return open.read(parted);
  }

  /** Whoever answered last may still be handing the turn over, so a full refusal counts only after a pause. */
  async pause(): Promise<void> {
    await this.table.remote.waits.pause(this.table.remote.pace.briefMs);
    this.calm = true;
  }

  private follow(round: Round): void {
    const { table, setup, players } = this;
    this.rounds.push(round);
    this.calm = false;
    table.remote.journal.noteAnswer();
    const { turns } = table;
    for (const { seat, letter, refused, found } of round.calls.toSorted(
      (one, other) => one.found - other.found,
    )) {
      const player = players.get(seat);
      if (!player || letter === undefined) continue;
      if (!refused) table.tried.add(letter);
      if (round.calls.length > 1) {
        // The order of simultaneous moves is unknown: whoever hit is the best guess at the player on turn.
        if (!refused) turns.settleOn(player);
      } else if (refused) turns.settleOn(turns.candidates[1] ?? player);
      else turns.noteMove(player, found > 0 ? 'consonant-hit' : 'consonant-miss');
    }
    if (setup.meter) noteRound(round, setup.meter, this.table.remote);
  }

  private async seeOut(seat: number): Promise<void> {
    const leaver = this.players.get(seat);
    if (!leaver) return;
    this.players.delete(seat);
    this.table.unseat(leaver);
    await this.setup.party.dismiss(leaver);
  }

  private giveUp(): never {
    const dropped = [...this.players.values()].filter((player) => !player.open);
    if (this.setup.meter) this.setup.meter.counts.resets += dropped.length;
    throw new Setback(
      'letter',
      dropped.map((player) => player.catchUp()),
    );
  }

  private seatOf(player: Client): number {
    return [...this.players].find(([, each]) => each === player)?.[0] ?? 0;
  }

  private readEnding(solver: Client, answers: ReadonlyMap<Client, readonly Answer[]>): void {
    const counts = [...answers.values()].flat().flatMap(({ reply }) => countsIn(reply));
    this.ending = {
      solver: this.seatOf(solver),
      numbers: counts.map(({ value }) => value),
      views: [...answers].map(([player, all]) => viewOf(this.seatOf(player), all)),
    };
  }
}
