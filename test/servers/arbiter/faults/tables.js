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
];
