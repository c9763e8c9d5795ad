import { inServer, inSession, inTable, variant } from './base/server.js';
import { refuseIf } from './base/session.js';

const ALL = ['rps', 'connect4', 'memory', 'morpion'];
const QUIPS = ['No.', 'Not rock, not now.', 'Try 1 2 3.'];

export const UNUSUAL = [
  variant('plain', 'connect4', 'The test server as it is.'),
  variant(
    'line-by-line',
    'rps',
    'Writes CRLF lines one by one, without TCP_NODELAY.',
    { noDelay: false },
    inSession({
      write(line) {
        if (this.socket.writable) this.socket.write(`${line}\r\n`);
      },
    }),
  ),
  variant(
    'threaded',
    'rps',
    'Reads and writes each client after a delay of its own, and notices a close late.',
    inSession({
      later(queue, mostMs, work) {
        this[queue] = Promise.resolve(this[queue])
          .then(() => new Promise((done) => setTimeout(done, Math.random() * mostMs)))
          .then(() => this.server.guard(work));
      },
      receive(bytes) {
        this.later('reading', 4, () => super.receive(bytes));
      },
      lost() {
        this.later('reading', 30, () => super.lost());
      },
      write(line) {
        this.later('writing', 2, () => super.write(line));
      },
      hangUp() {
        this.later('writing', 2, () => super.hangUp());
      },
    }),
  ),
  variant(
    'teachers-options',
    'memory',
    'Has several games, other defaults, and its options in another order.',
    {
      games: ALL,
      defaults: {
        rps: { rounds: 10, clock: 5 },
        connect4: { clock: 0 },
        memory: { players: 3, size: 6, clock: 10 },
        morpion: { players: 3, size: 9, vote: 2 },
      },
    },
    inServer({
      words(options) {
        return super.words(options).split(' ').reverse().join(' ');
      },
      nextTableId() {
        return 1000 + 7 * super.nextTableId();
      },
    }),
  ),
  variant(
    'chatty',
    'memory',
    'Adds events, counters and free text, and lists moves and players backwards.',
    inSession({
      ok(verb) {
        this.server.count = (this.server.count ?? 0) + 1;
        this.event(`STATS ${this.server.count} ${this.server.sessions.size} ${Date.now()}`);
        this.write(`+Ok. ${verb} done`);
      },
      err(code) {
        super.err(`${code} ${QUIPS[Math.floor(Math.random() * QUIPS.length)]}`);
      },
      greet() {
        super.greet();
        this.event('MOTD Welcome to table 1 2');
      },
      offered() {
        return super.offered().reverse();
      },
    }),
    inTable({
      roster() {
        return this.players.toReversed();
      },
      relay(moves) {
        super.relay(moves);
        this.tell('EVENT well played');
      },
    }),
  ),
  variant(
    'other-readings',
    'morpion',
    'Takes each choice that the protocol leaves open the other way.',
    inServer({
      places: () => 50,
      isTaken(name) {
        return [...this.sessions].some((each) => each.name?.toLowerCase() === name.toLowerCase());
      },
      after(seconds, work) {
        return super.after(seconds - (Date.now() % 1000) / 1000, work);
      },
    }),
    inSession({
      isLong: (line) => line.length > 200,
      wordsOf: (line) => line.split(/\s+/).filter(Boolean),
      run(verb, words) {
        super.run(verb.toUpperCase(), words);
      },
      isName: (name) => /^[\p{L}\w-]{1,16}$/u.test(name),
      MOVE(...words) {
        refuseIf(!this.table.game.accepts(words.join(' ')), 'illegal');
        super.MOVE(...words);
      },
    }),
    inTable({
      forfeit() {
        for (const who of this.players) for (const line of this.position(who).slice(0, -1)) who.event(line);
        super.forfeit();
      },
      endLine() {
        const [end, how, ...seats] = super.endLine().split(' ');
        return [end, how, ...seats.reverse()].join(' ');
      },
    }),
  ),
];
