import type { Answer, Client, Heard } from '../../../../protocol/arbiter/client.js';
import type { Line } from '../../../../protocol/arbiter/lines.js';
import type { Bot, BotRun, Meter } from '../../../kit/load.js';
import type { WireEvent } from '../../../kit/wire.js';

/** What every player at a table must be told alike. */
const PUBLIC = new Set(['MOVED', 'EVENT', 'SCORES', 'TURN', 'END', 'LEFT']);

/** Why a table stopped. `astray` is a turn that its players were told differently, or not as it was played. */
export class Fault extends Error {
  constructor(
    readonly kind: 'silent' | 'closed' | 'refused' | 'astray',
    readonly command: string,
    /** The bytes of that turn. */
    readonly events: readonly WireEvent[],
  ) {
    super(kind);
  }
}

const endsPosition = ({ kind }: Line): boolean => kind === 'TURN' || kind === 'END';

/** Named clients that play match after match of any game, with moves drawn from those that `MOVES` lists. */
export class TableBot implements Bot<Fault> {
  private fault: Fault | undefined;
  private told = new Map<Client, Line[]>();
  private events: WireEvent[] = [];
  private command = '';

  constructor(
    private readonly players: readonly Client[],
    /** The `CREATE` of each match. */
    private readonly creation: string,
    private readonly random: (bound: number) => number,
  ) {}

  /** One turn, of a new match if the last is over. */
  async move(run: BotRun): Promise<Fault | undefined> {
    try {
      if (!this.players.some(({ state }) => state.isInvited)) await this.sitDown(run.meter);
      await this.playTurn(run);
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      this.fault = error;
    }
    return this.fault;
  }

  /** Takes the players back to the lobby, unless they have lost track. */
  async leave(): Promise<void> {
    if (!this.fault) for (const player of this.players) await player.ask('LEAVE');
  }

  private async sitDown(meter: Meter): Promise<void> {
    this.beginTurn();
    for (const [seat, player] of this.players.entries()) {
      await this.ask(player, seat === 0 ? this.creation : `JOIN ${this.players[0]?.state.table}`, meter);
      if (player.state.phase === 'lobby') await this.hear(player, ({ kind }) => kind === 'SEATED', meter);
    }
    await this.compareTold([], meter);
  }

  private async playTurn({ meter, timeMove }: BotRun): Promise<void> {
    this.beginTurn();
    const movers = this.players.filter(({ state }) => state.isInvited);
    if (movers.length === 0) throw this.faultOf('astray');
    const moves: string[] = [];
    // In order of seat, which is how the turn must be told.
    for (const player of movers) {
      const listed = (await this.ask(player, 'MOVES', meter)).lines.flatMap((line) =>
        line.kind === 'MAY' ? line.text : [],
      );
      const move = listed[this.random(Math.max(1, listed.length))];
      if (move === undefined) throw this.faultOf('astray');
      moves.push(`${player.state.seat} ${move}`);
      await this.ask(player, `MOVE ${move}`, meter, player === movers.at(-1) ? timeMove : undefined);
      meter.counts.moves++;
    }
    await this.compareTold(moves, meter);
    if (this.players.every(({ state }) => state.ending)) meter.counts.games++;
  }

  private async compareTold(moves: readonly string[], meter: Meter): Promise<void> {
    for (const [player, lines] of this.told)
      if (!lines.some(endsPosition)) await this.hear(player, endsPosition, meter);
    const [first = [], ...others] = this.told.values();
    const textOf = (lines: readonly Line[]): string => lines.map(({ raw }) => raw).join('\n');
    const relayed = first.flatMap((line) => (line.kind === 'MOVED' ? `${line.seat} ${line.move}` : []));
    if (relayed.join() !== moves.join() || others.some((lines) => textOf(lines) !== textOf(first)))
      throw this.faultOf('astray');
  }

  private beginTurn(): void {
    this.told = new Map(this.players.map((player) => [player, []]));
    this.events = [];
  }

  private async ask(
    player: Client,
    command: string,
    meter: Meter,
    time = meter.record.bind(meter),
  ): Promise<Answer> {
    this.command = command;
    const start = performance.now();
    const answer = await player.ask(command);
    const tookMs = performance.now() - start;
    this.keep(player, answer, meter);
    time(command.split(' ', 1).join(), tookMs);
    if (answer.accepted) return answer;
    meter.counts.refusals++;
    throw this.faultOf('refused');
  }

  private async hear(player: Client, until: (line: Line) => boolean, meter: Meter): Promise<void> {
    this.keep(player, await player.hear(until), meter);
  }

  private keep(player: Client, { lines, events, found }: Heard, { counts }: Meter): void {
    this.events.push(...events);
    this.told.get(player)?.push(...lines.filter(({ kind }) => PUBLIC.has(kind)));
    if (found) return;
    counts[player.isOpen ? 'timeouts' : 'resets']++;
    throw this.faultOf(player.isOpen ? 'silent' : 'closed');
  }

  private faultOf(kind: Fault['kind']): Fault {
    return new Fault(kind, this.command, this.events);
  }
}
