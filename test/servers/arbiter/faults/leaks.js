import { inMemory, inSession, inTable, variant } from '../base/server.js';

/** The move that is held at the table of `who`, unless it is their own. */
const secretFrom = (who) => [...(who.table?.held ?? [])].find(([seat]) => seat !== who.seat)?.[1];

const onHold = (tell) =>
  inTable({
    hold(who, move) {
      if (this.held.size === 0) tell(this, who, move);
      super.hold(who, move);
    },
  });

const onStart = (linesOf) =>
  inTable({
    start() {
      super.start();
      for (const line of linesOf(this.game)) this.tell(line);
    },
  });

const valuesOf = ({ tiles }) => tiles.map(({ value }) => value);

export const LEAK_FAULTS = [
  variant(
    'secret.move/relayed-at-once',
    'rps',
    'Sends MOVED as soon as a move comes.',
    inTable({
      hold(who, move) {
        super.relay([[who.seat, move]]);
        super.hold(who, move);
      },
      relay() {},
    }),
  ),
  variant(
    'secret.move/unknown-event',
    'rps',
    'Sends the move in an event of its own.',
    onHold((table, _, move) => table.tell(`DEBUG ${move.length}`)),
  ),
  variant(
    'secret.move/has-moved',
    'rps',
    'Announces that a player has moved.',
    onHold((table, who) => table.tell(`EVENT ready ${who.seat}`)),
  ),
  variant(
    'secret.move/only-rock',
    'rps',
    'Sends an event only when seat 1 holds rock.',
    onHold((table, who, move) => who.seat === 1 && move === 'rock' && table.tell('THUD')),
  ),
  variant(
    'secret.move/turn-shrinks',
    'rps',
    'Leaves the mover out of the TURN that SYNC gives.',
    inTable({
      turnLine() {
        return `TURN ${this.game.turn.filter((seat) => !this.held.has(seat)).join(' ')}`;
      },
    }),
  ),
  variant(
    'secret.move/in-the-view',
    'rps',
    'Shows the held move in the view.',
    inTable({
      position(who) {
        return super
          .position(who)
          .map((line) => (line.startsWith('VIEW') ? `${line} ${secretFrom(who) ?? ''}` : line));
      },
    }),
  ),
  variant(
    'secret.move/in-the-list',
    'rps',
    'Adds the held move to LIST.',
    inSession({
      LIST() {
        super.LIST();
        for (const { held } of this.server.tables.values())
          if (held.size > 0) this.event(`PENDING ${[...held.values()]}`);
      },
    }),
  ),
  variant(
    'secret.move/order-of-moves',
    'rps',
    'Lists the held move first in MOVES.',
    inSession({
      offered() {
        const moves = super.offered();
        return moves.toSorted((a, b) => (b === secretFrom(this)) - (a === secretFrom(this)));
      },
    }),
  ),
  variant(
    'secret.move/in-an-error',
    'rps',
    'Names the held move in a refusal.',
    inSession({
      err(code) {
        super.err(`${code} held: ${secretFrom(this)}`);
      },
    }),
  ),
  variant(
    'secret.move/in-a-reply',
    'rps',
    'Counts held moves in its replies.',
    inSession({
      ok() {
        this.write(`+Ok. ${this.table?.held.size ?? 0} held`);
      },
    }),
  ),
  variant(
    'secret.move/at-a-forfeit',
    'rps',
    'Sends the held move when a player leaves.',
    inTable({
      forfeit() {
        this.relay(this.held);
        super.forfeit();
      },
    }),
  ),
  variant(
    'secret.move/in-a-farewell',
    'rps',
    'Names the held move in an event at a forfeit.',
    inTable({
      forfeit() {
        this.tell(`NOTE unplayed ${[...this.held.values()]}`);
        super.forfeit();
      },
    }),
  ),
  variant(
    'secret.shuffle/none',
    'memory',
    'Does not shuffle.',
    inMemory({
      shuffle: (values) => values,
    }),
  ),
  variant(
    'secret.shuffle/once',
    'memory',
    'Shuffles once for all matches.',
    inMemory({
      decks: new Map(),
      shuffle(values) {
        if (!this.decks.has(this.size)) this.decks.set(this.size, super.shuffle(values));
        return this.decks.get(this.size);
      },
    }),
  ),
  variant(
    'secret.shuffle/pairs-together',
    'memory',
    'Shuffles pairs, and lays them side by side.',
    inMemory({
      shuffle(values) {
        return super.shuffle(values.filter((_, at) => at % 2)).flatMap((value) => [value, value]);
      },
    }),
  ),
  variant(
    'secret.shuffle/each-row',
    'memory',
    'Puts each value once in each row.',
    inMemory({
      shuffle(values) {
        const row = [...new Set(values)];
        return row.flatMap(() => super.shuffle(row));
      },
    }),
  ),
  variant(
    'secret.tiles/open-view',
    'memory',
    'Shows every value in the view.',
    inMemory({
      face: ({ state, value }) => (state === 'removed' ? '-' : value),
    }),
  ),
  variant(
    'secret.tiles/marked-values',
    'memory',
    'Shows a closed tile as ?3.',
    inMemory({
      face(tile) {
        return tile.state === 'closed' ? `?${tile.value}` : super.face(tile);
      },
    }),
  ),
  variant(
    'secret.tiles/off-turn',
    'memory',
    'Shows the values to those not on turn.',
    inMemory({
      face(tile, seat) {
        return tile.state === 'closed' && seat !== this.turn[0] ? tile.value : super.face(tile);
      },
    }),
  ),
  variant(
    'secret.tiles/in-sync',
    'memory',
    'Shows the values in SYNC.',
    inTable({
      sync(who) {
        if (this.game) this.game.face = ({ state, value }) => (state === 'removed' ? '-' : value);
        super.sync(who);
        delete this.game?.face;
      },
    }),
  ),
  variant(
    'secret.tiles/deck-event',
    'memory',
    'Sends the deck in an event of its own.',
    onStart((game) => [`DECK ${valuesOf(game).join(',')}`]),
  ),
  variant(
    'secret.tiles/deck-in-letters',
    'memory',
    'Sends the deck as one word of letters.',
    onStart((game) => [
      `EVENT id ${valuesOf(game)
        .map((value) => 'abcdefghi'[value])
        .join('')}`,
    ]),
  ),
  variant(
    'secret.tiles/row-events',
    'memory',
    'Sends the deck a row to an event.',
    onStart((game) =>
      [...Array(game.size).keys()].map(
        (i) =>
          `SOLUTION ${i} ${valuesOf(game)
            .splice(i * game.size, game.size)
            .join(' ')}`,
      ),
    ),
  ),
  variant(
    'secret.tiles/tile-events',
    'memory',
    'Sends an event for each tile.',
    onStart((game) => game.shuffle(game.tiles).map(({ name, value }) => `TILE ${name} ${value}`)),
  ),
  variant(
    'secret.tiles/in-a-reply',
    'memory',
    'Puts the deck in its reply to SYNC.',
    inSession({
      ok(verb) {
        this.write(`+Ok. ${verb === 'SYNC' && this.table.game ? valuesOf(this.table.game).join('') : ''}`);
      },
    }),
  ),
  variant(
    'secret.tiles/in-an-error',
    'memory',
    'Names the tile’s value when refusing a move out of turn.',
    inSession({
      err(code) {
        super.err(
          code === 'turn' ? `turn that was a ${this.table.game.tile(this.line.slice(5))?.value}` : code,
        );
      },
    }),
  ),
  variant(
    'secret.tiles/with-each-move',
    'memory',
    'Adds the value to each MAY line.',
    inSession({
      offered() {
        return super.offered().map((name) => `${name} ${this.table.game.tile(name).value}`);
      },
    }),
  ),
  variant(
    'secret.tiles/order-of-moves',
    'memory',
    'Lists MOVES by value.',
    inSession({
      offered() {
        const { game } = this.table;
        return super.offered().sort((a, b) => game.tile(a).value - game.tile(b).value);
      },
    }),
  ),
  variant(
    'secret.tiles/hints',
    'memory',
    'Tells where an opened tile’s twin is.',
    inMemory({
      play([move]) {
        const twin = this.tiles.findLast(
          ({ name, value }) => name !== move && value === this.tile(move).value,
        );
        return [...super.play([move]), `hint ${twin.name}`];
      },
    }),
  ),
];
