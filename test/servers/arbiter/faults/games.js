import { inLines, inMemory, inRps, inSession, inTable, variant } from '../base/server.js';

export const GAME_FAULTS = [
  variant(
    'move.turn/anyone',
    'connect4',
    'Takes a move from either player.',
    inTable({
      awaits: () => true,
    }),
  ),
  variant(
    'move.turn/second-thoughts',
    'rps',
    'Lets a held move be changed.',
    inTable({
      awaits: () => true,
    }),
  ),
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
  variant(
    'rps.round/paper-loses',
    'rps',
    'Lets rock beat paper.',
    inRps({
      beats: (one, other) => ['rock scissors', 'scissors paper', 'rock paper'].includes(`${one} ${other}`),
    }),
  ),
  variant(
    'rps.round/ties-score',
    'rps',
    'Scores equal moves for both.',
    inRps({
      beats(one, other) {
        return one === other || super.beats(one, other);
      },
    }),
  ),
  variant(
    'rps.length/best-of',
    'rps',
    'Stops once the winner is certain.',
    inRps({
      isOver() {
        return super.isOver() || Math.max(...this.scores) > this.options.rounds / 2;
      },
    }),
  ),
  variant(
    'game.win/one-diagonal',
    'connect4',
    'Misses the rising diagonal.',
    inLines({
      directions() {
        return super.directions().slice(0, 3);
      },
    }),
  ),
  variant(
    'game.win/exactly-five',
    'morpion',
    'Does not count six in a row.',
    inLines({
      isLine(length) {
        return length === this.needed;
      },
    }),
  ),
  variant(
    'game.win/four',
    'morpion',
    'Counts four in a row.',
    inLines({
      isLine: (length) => length >= 4,
    }),
  ),
  variant(
    'game.win/wraps',
    'connect4',
    'Follows a line from the end of a row into the next.',
    inLines({
      cell(i, j) {
        return this.grid.flat()[i * 7 + j];
      },
    }),
  ),
  variant(
    'game.win/negative-index',
    'morpion',
    'Takes column -1 for the last.',
    inLines({
      cell(i, j) {
        return this.grid[i]?.at(j);
      },
    }),
  ),
  variant(
    'game.win/top-row',
    'connect4',
    'Does not look at the top row.',
    inLines({
      cell(i, j) {
        return i > 0 ? super.cell(i, j) : undefined;
      },
    }),
  ),
  variant(
    'game.win/ends-only',
    'morpion',
    'Sees a line only from its ends.',
    inLines({
      wins(i, j) {
        return this.directions().some(([di, dj]) =>
          this.isLine(1 + Math.max(this.reach(i, j, di, dj), this.reach(i, j, -di, -dj))),
        );
      },
    }),
  ),
  variant(
    'game.draw/never',
    'connect4',
    'Goes on with a full board.',
    inLines({
      isFull: () => false,
    }),
  ),
  variant(
    'memory.deck/from-zero',
    'memory',
    'Deals the values from 0.',
    inMemory({
      deck() {
        return super.deck().map((value) => value - 1);
      },
    }),
  ),
  variant(
    'memory.deck/plain-pairs',
    'memory',
    'Deals each value twice.',
    inMemory({
      deck() {
        return super.deck().map((_, at) => 1 + (at >> 1));
      },
    }),
  ),
  variant(
    'memory.deck/not-shown',
    'memory',
    'Sends no EVENT shown.',
    inSession({
      event(text) {
        if (!text.startsWith('EVENT shown')) super.event(text);
      },
    }),
  ),
  variant(
    'memory.pair/turn-passes',
    'memory',
    'Passes the turn after a pair.',
    inMemory({
      pair(...tiles) {
        const event = super.pair(...tiles);
        if (this.turn.length > 0) this.pass();
        return event;
      },
    }),
  ),
  variant(
    'memory.pair/two-points',
    'memory',
    'Scores two for a pair.',
    inMemory({
      pair(...tiles) {
        this.scores[this.turn[0]]++;
        return super.pair(...tiles);
      },
    }),
  ),
  variant(
    'memory.miss/turn-stays',
    'memory',
    'Keeps the turn after a miss.',
    inMemory({
      pass() {},
    }),
  ),
  variant(
    'vote.admit/one-yes',
    'morpion',
    'Admits on the first yes.',
    inTable({
      isCarried() {
        return this.ballot.yes.size > 0;
      },
    }),
  ),
  variant(
    'vote.admit/moves-next',
    'morpion',
    'Gives the newcomer the turn.',
    inLines({
      enter() {
        this.turn = [super.enter()];
        return this.turn[0];
      },
    }),
  ),
  variant(
    'vote.admit/waits-for-a-leaver',
    'morpion',
    'Does not count again when a voter leaves.',
    inTable({
      remove(leavers, why) {
        this.count = () => {};
        super.remove(leavers, why);
        delete this.count;
      },
    }),
  ),
  variant(
    'vote.refuse/silence-is-yes',
    'morpion',
    'Admits when the ballot runs out.',
    inTable({
      voteUp() {
        this.admit();
      },
    }),
  ),
  variant(
    'vote.refuse/newcomer-only',
    'morpion',
    'Tells only the newcomer of a refusal.',
    inTable({
      tell(text, to) {
        super.tell(text, text.startsWith('REFUSED') ? to.slice(-1) : to);
      },
    }),
  ),
];
