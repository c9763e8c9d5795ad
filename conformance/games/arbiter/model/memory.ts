import { defineTexts } from '../../../kit/engine.js';
import type { ClauseId } from '../rubric.js';
import { cellsOf, Match, type Outcome, rowsOf } from './match.js';
import { ANY, due, firstOf, type Post, type Told } from './post.js';

const texts = defineTexts('arbiter.memory', {
  changed: {
    en: 'Tile {tile} was {before}, and is now {value}.',
    es: 'La ficha {tile} valía {before} y ahora vale {value}.',
  },
  strange: {
    en: 'Tile {tile} is {value}, and the values go from 1 to {size}.',
    es: 'La ficha {tile} vale {value}, y los valores van de 1 a {size}.',
  },
  tooMany: { en: 'More than {size} tiles are {value}.', es: 'Hay más de {size} fichas que valen {value}.' },
});

/** It learns the deck as the tiles are opened, and holds the server to what it has shown. */
export class Memory extends Match {
  readonly moves: readonly string[];
  /** By tile, as a move names it. */
  readonly values = new Map<string, string>();
  open: string | undefined;
  private leaks = false;
  private readonly removed = new Set<string>();

  constructor(
    players: number,
    readonly size: number,
  ) {
    super(players);
    this.moves = cellsOf(size);
  }

  isLegal(tile: string): boolean {
    return this.moves.includes(tile) && tile !== this.open && !this.removed.has(tile);
  }

  view(): string[] {
    const face = (tile: string): string => {
      if (this.removed.has(tile)) return '-';
      return tile === this.open ? (this.values.get(tile) ?? ANY) : '?';
    };
    return rowsOf(this.moves.map(face), this.size);
  }

  override betrayal(row: string, got: readonly string[]): ClauseId | undefined {
    const cells = row.split(' ');
    const unseen = (at: number): boolean => !this.values.has(`${cells[2]} ${at - 3}`);
    const shown = cells.flatMap((cell, at) => (cell === '?' && /[1-9]/.test(got[at] ?? '') ? [at] : []));
    if (shown.length === 0 || got[2] !== cells[2]) return undefined;
    // A tile that has been opened may only have been left open, unless others have leaked too.
    this.leaks ||= shown.some(unseen);
    return this.leaks ? 'secret.tiles' : undefined;
  }

  play([tile = '']: readonly string[], told: Told, post: Pick<Post<unknown>, 'object'>): Outcome {
    const value = this.learn(tile, told, post);
    const shown = due(`EVENT shown ${tile} ${value ?? ANY}`, 'memory.deck');
    const { open: first, mover } = this;
    this.open = first === undefined ? tile : undefined;
    this.movesAgain = true;
    if (first === undefined) return { events: [shown], ending: 'memory.pair' };

    const other = this.values.get(first);
    const isPair = value && other ? value === other : this.cellIn(told, tile) === '-';
    if (isPair) {
      this.removed.add(first).add(tile);
      this.score(mover);
      if (this.removed.size === this.moves.length) this.turn = [];
    } else this.passTurn();
    this.movesAgain = isPair;
    const clause = isPair ? 'memory.pair' : 'memory.miss';
    const events = [shown, due(`EVENT ${isPair ? 'pair' : 'miss'} ${mover}`, clause)];
    return {
      events,
      scores: clause,
      view: clause,
      turn: clause,
      ending: 'memory.pair',
      followsServer: true,
    };
  }

  private cellIn({ all }: Told, tile: string): string | undefined {
    const [row, column] = tile.split(' ');
    const line = firstOf(all.toReversed(), 'VIEW', ({ text }) => text.startsWith(`row ${row} `));
    return line?.text.split(' ')[2 + Number(column)];
  }

  private learn(tile: string, told: Told, post: Pick<Post<unknown>, 'object'>): string | undefined {
    const { size, values } = this;
    const shown = firstOf(told.all, 'EVENT', ({ text }) => text.startsWith(`shown ${tile} `));
    const before = values.get(tile);
    const value = shown?.text.split(' ')[3] ?? this.cellIn(told, tile)?.match(/^\d+$/)?.[0] ?? before;
    if (value === undefined) return undefined;
    values.set(tile, value);
    if (before !== undefined && before !== value)
      post.object('memory.deck', 'tile-changed', texts.changed({ tile, before, value }), 'doubt');
    else if (!/^[1-8]$/.test(value) || Number(value) > size)
      post.object('memory.deck', 'tile-value', texts.strange({ tile, value, size }));
    else if ([...values.values()].filter((each) => each === value).length > size)
      post.object('memory.deck', 'tile-count', texts.tooMany({ value, size }));
    return value;
  }
}
