import { inServer, inSession, inTable, variant } from '../base/server.js';
import { refuseIf } from '../base/session.js';

export const MATCH_FAULTS = [
  variant(
    'match.start/no-start',
    'connect4',
    'Sends no START.',
    inSession({
      event(text) {
        if (!text.startsWith('START')) super.event(text);
      },
    }),
  ),
  variant(
    'match.start/with-two',
    'memory',
    'Starts with two players, whatever the table needs.',
    inTable({
      missing() {
        return 2 - this.players.length;
      },
    }),
  ),
  variant(
    'match.full/asks',
    'connect4',
    'Opens a ballot in a game that takes no late players.',
    inTable({
      isFull: () => false,
    }),
  ),
  variant(
    'match.full/counts-the-seated',
    'morpion',
    'Gives a ninth seat once a player has left.',
    inTable({
      isFull() {
        return this.players.length >= 8;
      },
    }),
  ),
  variant(
    'match.leave/no-end',
    'connect4',
    'Sends no END after a forfeit.',
    inSession({
      event(text) {
        if (!text.startsWith('END forfeit')) super.event(text);
      },
    }),
  ),
  variant(
    'match.leave/always-ends',
    'morpion',
    'Ends a match of three when one leaves.',
    inTable({
      goesOn: () => false,
    }),
  ),
  variant(
    'match.leave/names-everyone',
    'memory',
    'Names all who stay, whatever their scores.',
    inTable({
      forfeit() {
        this.game.scores.fill(0);
        super.forfeit();
      },
    }),
  ),
  variant(
    'match.disconnect/unnoticed',
    'rps',
    'Keeps the seat of a closed connection.',
    inSession({
      lost() {
        this.server.sessions.delete(this);
      },
    }),
  ),
  variant(
    'match.disconnect/reset',
    'rps',
    'Keeps the seat of a reset connection.',
    inSession({
      lost(wasReset) {
        if (wasReset) this.table = undefined;
        super.lost();
      },
    }),
  ),
  variant(
    'match.clock/none',
    'connect4',
    'Has no clock.',
    inTable({
      windClock() {},
    }),
  ),
  variant(
    'match.clock/whole-match',
    'connect4',
    'Starts the clock once.',
    inTable({
      windClock() {
        if (!this.clock) super.windClock();
      },
    }),
  ),
  variant(
    'match.clock/sync-restarts',
    'rps',
    'Restarts the clock on SYNC.',
    inTable({
      sync(who) {
        super.sync(who);
        if (this.game) this.windClock();
      },
    }),
  ),
  variant(
    'match.clock/removes-both',
    'rps',
    'Also removes the player who has moved.',
    inTable({
      timeUp() {
        this.remove(this.players, 'clock');
      },
    }),
  ),
  variant(
    'match.clock/left-running',
    'morpion',
    'Hands a leaver’s running clock to the next player.',
    inTable({
      remove(leavers, why) {
        this.isLeaving = why === 'left';
        super.remove(leavers, why);
        this.isLeaving = false;
      },
      windClock() {
        if (!this.isLeaving) super.windClock();
      },
    }),
  ),
  variant(
    'match.clock/zero-is-a-second',
    'rps',
    'Takes clock=0 for one second.',
    inTable({
      windClock() {
        clearTimeout(this.clock);
        this.clock = this.server.after(this.options.clock || 1, () => this.timeUp());
      },
    }),
  ),
  variant(
    'chat.peers/everyone',
    'rps',
    'Gives the addresses of all clients.',
    inSession({
      peers() {
        return [...this.server.sessions].filter(({ name }) => name);
      },
    }),
  ),
  variant(
    'chat.peers/one-group',
    'rps',
    'Gives all tables one group.',
    inSession({
      group: () => '239.255.0.1 4097',
    }),
  ),
  variant(
    'chat.peers/port-ignored',
    'rps',
    'Ignores CHAT.',
    inSession({
      CHAT(port) {
        super.CHAT(port);
        this.chatPort = 4096;
      },
    }),
  ),
  variant(
    'capacity.fifty/thirty-two',
    'rps',
    'Takes 32 clients.',
    inServer({
      places: () => 32,
    }),
  ),
  variant(
    'concurrency.turn-lock/checks-per-read',
    'connect4',
    'Checks the turn once for each read.',
    inSession({
      receive(bytes) {
        this.wasInvited = this.state === 'playing' && this.table.awaits(this);
        super.receive(bytes);
        this.wasInvited = false;
      },
    }),
    inTable({
      awaits(who) {
        return who.wasInvited || super.awaits(who);
      },
    }),
  ),
  variant(
    'concurrency.isolation/moves-to-all',
    'connect4',
    'Tells every client each move.',
    inTable({
      tell(text, to) {
        super.tell(text, text.startsWith('MOVED') ? this.server.sessions : to);
      },
    }),
  ),
  variant(
    'concurrency.independent/one-board',
    'connect4',
    'Keeps one board for all tables.',
    inTable({
      start() {
        super.start();
        for (const other of this.server.tables.values()) if (other.game) other.game.grid = this.game.grid;
      },
    }),
  ),
  variant(
    'concurrency.matchmaking/name-race',
    'rps',
    'Stores a name a moment after checking it.',
    inSession({
      NAME(name) {
        refuseIf(!this.isName(name), 'syntax');
        refuseIf(this.server.isTaken(name), 'taken');
        this.wanted = name;
      },
      take(line) {
        if (this.wanted) this.name = this.wanted;
        super.take(line);
      },
    }),
  ),
];
