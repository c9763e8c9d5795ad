import { randomInt } from 'node:crypto';
import type { Game, Random } from '../../protocol/arbiter/rules.js';
import { UserError } from '../../text/messages.js';
import { type Options, readOptions, writeOptions } from './options.js';
import type { Player } from './player.js';
import { Refusal } from './refusal.js';
import { Table } from './table.js';

/** Apart from the players' own default, so that one machine can listen on both. */
const GROUP_PORT = 4097;
/** The addresses of 239.192.0.0/14, which RFC 2365 keeps for use inside an organisation. */
const GROUPS = 2 ** 18;

interface Offer {
  readonly game: Game;
  readonly defaults: Options;
}

/** The names in use and the tables that exist. */
export class Lobby {
  private readonly names = new Set<string>();
  private readonly tables = new Map<number, Table>();
  private opened = 0;

  constructor(
    private readonly offers: readonly Offer[],
    private readonly random: Random,
    readonly onFault: (error: unknown) => void,
  ) {}

  get games(): string[] {
    return this.offers.map(({ game, defaults }) => `GAME ${game.name} ${writeOptions(defaults)}`);
  }

  get listings(): string[] {
    return [...this.tables.values()].map(({ listing }) => listing);
  }

  claim(name: string): void {
    if (this.names.has(name.toLowerCase())) throw new Refusal('taken', 'Someone else has that name.');
    this.names.add(name.toLowerCase());
  }

  release(name: string): void {
    this.names.delete(name.toLowerCase());
  }

  create(player: Player, gameName: string, mark: string | undefined, words: readonly string[]): void {
    const { game, defaults } = this.offerOf(gameName);
    this.open(game, optionsOrRefusal(game, words, defaults), false).enter(player, mark);
  }

  play(player: Player, gameName: string, mark: string | undefined): void {
    const { game, defaults } = this.offerOf(gameName);
    const fits = ({ setup, isWaiting, seats }: Table): boolean =>
      setup.isPublic && setup.game === game && isWaiting && !seats.hasMark(mark);
    ([...this.tables.values()].find(fits) ?? this.open(game, defaults, true)).enter(player, mark);
  }

  join(player: Player, id: number, mark: string | undefined): void {
    const table = this.tables.get(id);
    if (!table) throw new Refusal('table');
    table.enter(player, mark);
  }

  /** A server that stops names no winners. */
  close(): void {
    for (const table of this.tables.values()) table.close();
  }

  private offerOf(name: string): Offer {
    const offer = this.offers.find(({ game }) => game.name === name);
    if (!offer) throw new Refusal('game');
    return offer;
  }

  private open(game: Game, options: Options, isPublic: boolean): Table {
    const id = ++this.opened;
    const { random, onFault } = this;
    const onClosed = (): void => void this.tables.delete(id);
    const table = new Table({
      id,
      game,
      options,
      isPublic,
      group: this.freeGroup(),
      random,
      onClosed,
      onFault,
    });
    this.tables.set(id, table);
    return table;
  }

  /** Drawn at random, so that a table's number does not give its group away, nor two servers share theirs. */
  private freeGroup(): string {
    const number = randomInt(GROUPS);
    const group = `239.${192 + (number >> 16)}.${(number >> 8) & 255}.${number & 255} ${GROUP_PORT}`;
    return [...this.tables.values()].some(({ setup }) => setup.group === group) ? this.freeGroup() : group;
  }
}

function optionsOrRefusal(game: Game, words: readonly string[], defaults: Options): Options {
  try {
    return readOptions(game, words, defaults);
  } catch (error) {
    throw error instanceof UserError ? new Refusal('option', error.message) : error;
  }
}
