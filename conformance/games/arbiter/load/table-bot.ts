import { setTimeout as sleep } from 'node:timers/promises';
import type { Meter } from '../../../../load/meter.js';
import type { Schedule } from '../../../../load/schedule.js';
import type { Answer, Client, Heard } from '../../../../protocol/arbiter/client.js';
import type { Line } from '../../../../protocol/arbiter/lines.js';
import type { WireEvent } from '../../../../protocol/transcript.js';

/** What every player at a table must be told alike. */
const PUBLIC = new Set(['MOVED', 'EVENT', 'SCORES', 'TURN', 'END', 'LEFT']);

/** Why a table stopped. `astray` is a turn that its players were told differently, or not as it was played. */
export class Mishap extends Error {
  constructor(
    readonly kind: 'silent' | 'closed' | 'refused' | 'astray',
    readonly command: string,
    /** The bytes of that turn. */
    readonly events: readonly WireEvent[],
  ) {
    super(kind);
  }
}

export interface Shift {
  readonly meter: Meter;
  readonly endsAt: number;
  /** Without one, each turn follows the last at once. */
  readonly schedule?: Schedule | undefined;
}

const endsPosition = ({ kind }: Line): boolean => kind === 'TURN' || kind === 'END';

/** Named clients that play match after match of any game, with moves drawn from those that `MOVES` lists. */
export class BotTable {
  private stories = new Map<Client, Line[]>();
  private events: WireEvent[] = [];
  private command = '';

  constructor(
    private readonly players: readonly Client[],
    /** The `CREATE` of each match. */
    private readonly creation: string,
    private readonly random: (bound: number) => number,
  ) {}

  /** Plays one turn at least, and leaves the players in the lobby. It throws a `Mishap`. */
  async play(shift: Shift): Promise<void> {
    const { meter, endsAt, schedule } = shift;
    do {
      if (!this.players.some(({ state }) => state.isInvited)) await this.sitDown(meter);
      const early = (schedule?.dueAt ?? 0) - performance.now();
      if (early > 0) await sleep(Math.max(0, Math.min(early, endsAt - performance.now())));
      await this.playTurn(shift);
    } while (performance.now() < endsAt);
    meter.counts.missed += schedule?.backlogAt(endsAt) ?? 0;
    for (const player of this.players) await player.ask('LEAVE');
  }

  private async sitDown(meter: Meter): Promise<void> {
    this.beginStory();
    for (const [seat, player] of this.players.entries()) {
      await this.ask(player, seat === 0 ? this.creation : `JOIN ${this.players[0]?.state.table}`, meter);
      if (player.state.phase === 'lobby') await this.hear(player, ({ kind }) => kind === 'SEATED', meter);
    }
    await this.compareStories([], meter);
  }

  private async playTurn({ meter, schedule }: Shift): Promise<void> {
    this.beginStory();
    const movers = this.players.filter(({ state }) => state.isInvited);
    if (movers.length === 0) throw this.mishap('astray');
    const moves: string[] = [];
    // In order of seat, which is how the turn must be told.
    for (const player of movers) {
      const listed = (await this.ask(player, 'MOVES', meter)).lines.flatMap((line) =>
        line.kind === 'MAY' ? line.text : [],
      );
      const move = listed[this.random(Math.max(1, listed.length))];
      if (move === undefined) throw this.mishap('astray');
      moves.push(`${player.state.seat} ${move}`);
      await this.ask(player, `MOVE ${move}`, meter, player === movers.at(-1) ? schedule : undefined);
      meter.counts.moves++;
    }
    await this.compareStories(moves, meter);
    if (this.players.every(({ state }) => state.ending)) meter.counts.games++;
  }

  private async compareStories(moves: readonly string[], meter: Meter): Promise<void> {
    for (const [player, story] of this.stories)
      if (!story.some(endsPosition)) await this.hear(player, endsPosition, meter);
    const [first = [], ...others] = this.stories.values();
    const told = (story: readonly Line[]): string => story.map(({ raw }) => raw).join('\n');
    const relayed = first.flatMap((line) => (line.kind === 'MOVED' ? `${line.seat} ${line.move}` : []));
    if (relayed.join() !== moves.join() || others.some((story) => told(story) !== told(first)))
      throw this.mishap('astray');
  }

  private beginStory(): void {
    this.stories = new Map(this.players.map((player) => [player, []]));
    this.events = [];
  }

  private async ask(player: Client, command: string, meter: Meter, schedule?: Schedule): Promise<Answer> {
    this.command = command;
    const start = performance.now();
    const answer = await player.ask(command);
    const tookMs = performance.now() - start;
    this.keep(player, answer, meter);
    meter.stopwatch(command.split(' ', 1).join()).record(schedule?.complete(tookMs) ?? tookMs);
    if (answer.accepted) return answer;
    meter.counts.refusals++;
    throw this.mishap('refused');
  }

  private async hear(player: Client, until: (line: Line) => boolean, meter: Meter): Promise<void> {
    this.keep(player, await player.hear(until), meter);
  }

  private keep(player: Client, { lines, events, found }: Heard, { counts }: Meter): void {
    this.events.push(...events);
    this.stories.get(player)?.push(...lines.filter(({ kind }) => PUBLIC.has(kind)));
    if (found) return;
    counts[player.isOpen ? 'timeouts' : 'resets']++;
    throw this.mishap(player.isOpen ? 'silent' : 'closed');
  }

  private mishap(kind: Mishap['kind']): Mishap {
    return new Mishap(kind, this.command, this.events);
  }
}
