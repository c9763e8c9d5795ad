import { inSession, inTable, variant } from '../base/server.js';

/** The move that is held at the table of `who`, unless it is their own. */
const secretFrom = (who) => [...(who.table?.held ?? [])].find(([seat]) => seat !== who.seat)?.[1];

const onHold = (tell) =>
  inTable({
    hold(who, move) {
      if (this.held.size === 0) tell(this, who, move);
      super.hold(who, move);
    },
  });

export const HELD_MOVE_FAULTS = [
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
];
