import { inLines, inMemory, inRps, inSession, inTable, variant } from '../base/server.js';

export const RULE_FAULTS = [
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
    'vote.refuse/stale-timer',
    'morpion',
    'Never cancels a ballot’s timer, which then ends the next ballot.',
    inTable({
      endBallot() {
        this.ballot.timer = undefined;
        return super.endBallot();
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
