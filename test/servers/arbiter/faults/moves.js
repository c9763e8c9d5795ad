import { inLines, inMemory, inSession, inTable, variant } from '../base/server.js';
import { refuseIf } from '../base/session.js';

const outOfTurn = inSession({
  MOVE(...words) {
    refuseIf(!this.table.game.accepts(words.join(' ')), 'illegal');
    this.table.hold(this, words.join(' '));
  },
});

export const MOVE_FAULTS = [
  variant('move.turn/anyone', 'connect4', 'Takes a move from either player.', outOfTurn),
  variant('move.turn/second-thoughts', 'rps', 'Lets a held move be changed.', outOfTurn),
  variant(
    'move.turn/two-seats',
    'morpion',
    'Never invites a third player.',
    inLines({
      pass() {
        this.turn = [this.seats[this.turn[0] === this.seats[0] ? 1 : 0]];
      },
    }),
  ),
  variant(
    'move.legal/full-column',
    'connect4',
    'Takes a piece in a full column.',
    inLines({
      accepts: (move) => /^[0-6]$/.test(move),
    }),
  ),
  variant(
    'move.legal/taken-cell',
    'morpion',
    'Takes a cell that is held.',
    inLines({
      accepts(move) {
        return /^\d+ \d+$/.test(move) && this.cell(...move.split(' ')) !== undefined;
      },
    }),
  ),
  variant(
    'move.legal/leading-zero',
    'connect4',
    'Takes 03 for 3.',
    inLines({
      accepts(move) {
        return super.accepts(move.replace(/^0(?=\d)/, ''));
      },
    }),
  ),
  variant(
    'move.legal/same-tile-twice',
    'memory',
    'Takes the open tile as the second.',
    inMemory({
      accepts(move) {
        return (this.tile(move)?.state ?? 'removed') !== 'removed';
      },
    }),
  ),
  variant(
    'move.relay/no-moved',
    'memory',
    'Sends no MOVED.',
    inSession({
      event(text) {
        if (!text.startsWith('MOVED')) super.event(text);
      },
    }),
  ),
  variant(
    'move.relay/order-of-arrival',
    'rps',
    'Tells the moves in the order in which they came.',
    inTable({
      resolve() {
        this.arrived = [...this.held];
        super.resolve();
      },
      relay() {
        super.relay(this.arrived);
      },
    }),
  ),
  variant(
    'move.relay/scores-last',
    'connect4',
    'Sends SCORES after the view.',
    inTable({
      position(who) {
        const [scores, ...rest] = super.position(who);
        return rest.toSpliced(-1, 0, scores);
      },
    }),
  ),
  variant(
    'move.list/off-turn',
    'connect4',
    'Lists moves to the player who is not on turn.',
    inSession({
      offered() {
        return this.table.game.legal();
      },
    }),
  ),
  variant(
    'game.board/upside-down',
    'connect4',
    'Shows the bottom row first.',
    inLines({
      view() {
        return this.grid.toReversed().map((row, i) => `row ${i} ${row.join(' ')}`);
      },
    }),
  ),
  variant(
    'game.board/transposed',
    'morpion',
    'Shows columns as rows.',
    inLines({
      view() {
        return this.grid.map((_, i) => `row ${i} ${this.grid.map((row) => row[i]).join(' ')}`);
      },
    }),
  ),
  variant(
    'game.board/rows-from-one',
    'memory',
    'Numbers the rows from 1.',
    inMemory({
      view() {
        return super.view().map((line, i) => line.replace(/\d/, i + 1));
      },
    }),
  ),
  variant(
    'game.score/missing',
    'connect4',
    'Sends no SCORES.',
    inSession({
      event(text) {
        if (!text.startsWith('SCORES')) super.event(text);
      },
    }),
  ),
  variant(
    'game.result/no-ties',
    'memory',
    'Gives a tie to the first leader.',
    inTable({
      endLine() {
        return `END win ${this.game.leaders()[0]}`;
      },
    }),
  ),
  variant(
    'game.result/tie-names-all',
    'memory',
    'Names every player in a tie.',
    inTable({
      endLine() {
        return this.game.leaders().length > 1 ? `END tie ${this.game.seats.join(' ')}` : super.endLine();
      },
    }),
  ),
  variant(
    'game.result/full-before-line',
    'connect4',
    'Calls a line on the last cell a tie.',
    inLines({
      wins(i, j) {
        return !this.isFull() && super.wins(i, j);
      },
    }),
  ),
  variant(
    'game.again/still-seated',
    'rps',
    'Keeps the players at the table after END.',
    inTable({
      close() {
        const { players } = this;
        super.close();
        if (this.game?.turn.length === 0) for (const who of players) who.table = this;
      },
    }),
  ),
];
