import { inServer, inSession, inTable, variant } from '../base/server.js';
import { refuseIf } from '../base/session.js';

export const TABLE_FAULTS = [
  variant(
    'lobby.name/shared',
    'rps',
    'Gives a name twice.',
    inServer({
      isTaken: () => false,
    }),
  ),
  variant(
    'lobby.name/any',
    'rps',
    'Takes any word as a name.',
    inSession({
      isName: () => true,
    }),
  ),
  variant(
    'lobby.name/never-freed',
    'rps',
    'Never frees a name.',
    inSession({
      NAME(name) {
        this.server.used ??= new Set();
        refuseIf(this.server.used.has(name), 'taken');
        super.NAME(name);
        this.server.used.add(name);
      },
    }),
  ),
  variant(
    'lobby.games/no-options',
    'rps',
    'Lists a game without its options.',
    inSession({
      GAMES() {
        this.event(`GAME ${this.server.games[0]}`);
      },
    }),
  ),
  variant(
    'lobby.games/unknown',
    'rps',
    'Has no GAMES.',
    inSession({
      run(verb, words) {
        refuseIf(verb === 'GAMES', 'unknown');
        super.run(verb, words);
      },
    }),
  ),
  variant(
    'lobby.list/waiting-only',
    'morpion',
    'Lists no match in progress.',
    inSession({
      event(text) {
        if (!/^TABLE .* playing/.test(text)) super.event(text);
      },
    }),
  ),
  variant(
    'lobby.list/unknown',
    'rps',
    'Has no LIST.',
    inSession({
      run(verb, words) {
        refuseIf(verb === 'LIST', 'unknown');
        super.run(verb, words);
      },
    }),
  ),
  variant(
    'table.create/reuses-numbers',
    'rps',
    'Gives a table the lowest free number.',
    inServer({
      nextTableId() {
        let id = 1;
        while (this.tables.has(id)) id++;
        return id;
      },
    }),
  ),
  variant(
    'table.options/odd-size',
    'memory',
    'Takes an odd size.',
    inSession({
      inRange(value, range) {
        return super.inRange(value, range);
      },
    }),
  ),
  variant(
    'table.options/kept',
    'rps',
    'Keeps a table’s clock as the default.',
    inSession({
      optionsOf(game, words) {
        const options = super.optionsOf(game, words);
        this.server.clock = /clock/.test(words) ? options.clock : (this.server.clock ?? options.clock);
        return { ...options, clock: this.server.clock };
      },
    }),
  ),
  variant(
    'table.join/next-seat',
    'memory',
    'Does not fill a seat that was left.',
    inTable({
      freeSeat() {
        return (this.players.at(-1)?.seat ?? -1) + 1;
      },
    }),
  ),
  variant(
    'table.join/not-introduced',
    'rps',
    'Does not tell the others who has sat down.',
    inTable({
      tell(text, to) {
        if (!text.startsWith('PLAYER')) super.tell(text, to);
      },
    }),
  ),
  variant(
    'table.marks/by-seat',
    'morpion',
    'Chooses a mark by seat, taken or not.',
    inTable({
      freeMark() {
        return 'XOABCDEFGHIJKLMNP'[this.game?.scores.length ?? this.freeSeat()];
      },
    }),
  ),
  variant(
    'table.marks/ignored',
    'morpion',
    'Ignores the mark that is asked for.',
    inTable({
      sit(who) {
        super.sit(who);
      },
    }),
  ),
  variant(
    'table.play/any-table',
    'rps',
    'Seats PLAY at a table opened by CREATE.',
    inSession({
      choose: (tables) => tables[0],
    }),
  ),
  variant(
    'table.play/newest',
    'rps',
    'Seats PLAY at the newest table.',
    inSession({
      choose(tables) {
        return super.choose(tables.reverse());
      },
    }),
  ),
  variant(
    'table.sync/position-only',
    'morpion',
    'Leaves the players out of SYNC.',
    inTable({
      sync(who) {
        if (this.game) this.show([who]);
        else super.sync(who);
      },
    }),
  ),
  variant(
    'table.sync/to-everyone',
    'connect4',
    'Sends the position to the whole table.',
    inTable({
      sync(who) {
        super.sync(who);
        if (this.game) this.show(this.players.filter((other) => other !== who));
      },
    }),
  ),
  variant(
    'table.sync/unknown',
    'memory',
    'Has no SYNC.',
    inSession({
      run(verb, words) {
        refuseIf(verb === 'SYNC', 'unknown');
        super.run(verb, words);
      },
    }),
  ),
  variant(
    'table.leave/no-waiting',
    'memory',
    'Sends no WAITING after a player leaves.',
    inTable({
      remove(leavers, why) {
        this.isEmptying = true;
        super.remove(leavers, why);
        this.isEmptying = false;
      },
      tell(text, to) {
        if (!this.isEmptying || !text.startsWith('WAITING')) super.tell(text, to);
      },
    }),
  ),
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
