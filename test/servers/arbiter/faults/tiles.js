import { inMemory, inSession, inTable, variant } from '../base/server.js';

const onStart = (linesOf) =>
  inTable({
    start() {
      super.start();
      for (const line of linesOf(this.game)) this.tell(line);
    },
  });

const valuesOf = ({ tiles }) => tiles.map(({ value }) => value);

export const TILE_FAULTS = [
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
