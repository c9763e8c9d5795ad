import { CATALOGUE } from './games.js';

export class Table {
  players = [];
  held = new Map();

  constructor(server, name, options, isPublic) {
    Object.assign(this, { server, name, options, isPublic, id: server.nextTableId() });
    server.tables.set(this.id, this);
  }
  tell(text, to = this.players) {
    for (const each of to) each.event(text);
  }
  listing() {
    const { id, name, game, players, server, options } = this;
    return `TABLE ${id} ${name} ${game ? 'playing' : 'waiting'} ${players.length} ${players[0]?.name} ${server.words(options)}`;
  }
  hasMark(mark) {
    return this.players.some((each) => each.mark === mark);
  }
  freeMark() {
    return [...'XOABCDEFGHIJKLMNP'].find((mark) => !this.hasMark(mark));
  }
  freeSeat() {
    const gap = this.players.findIndex(({ seat }, at) => seat !== at);
    return gap < 0 ? this.players.length : gap;
  }
  missing() {
    return this.options.players - this.players.length;
  }
  isFull() {
    return this.name !== 'morpion' || this.game.scores.length >= 8;
  }
  welcome(who) {
    who.event(`SEATED ${this.id} ${this.name} ${who.seat} ${this.server.words(this.options)}`);
    for (const { seat, name, mark } of this.roster()) who.event(`PLAYER ${seat} ${name} ${mark}`);
  }
  roster() {
    return this.players;
  }
  introduce(who, seat) {
    Object.assign(who, { table: this, seat });
    this.tell(`PLAYER ${seat} ${who.name} ${who.mark}`);
    this.players = [...this.players, who].sort((a, b) => a.seat - b.seat);
    this.welcome(who);
  }
  sit(who, mark) {
    who.mark = mark ?? this.freeMark();
    this.introduce(who, this.freeSeat());
    if (this.missing() > 0) this.tell(`WAITING ${this.missing()}`);
    else this.start();
  }
  start() {
    this.game = new this.server.parts[CATALOGUE[this.name].part](this.options);
    this.tell('START');
    this.windClock();
    this.show();
  }
  turnLine() {
    return `TURN ${this.game.turn.join(' ')}`;
  }
  endLine() {
    const leaders = this.game.leaders();
    return `END ${leaders.length > 1 ? 'tie' : 'win'} ${leaders.join(' ')}`;
  }
  position(who) {
    const { game } = this;
    const view = game.view(who.seat).map((line) => `VIEW ${line}`);
    return [
      `SCORES ${game.scores.join(' ')}`,
      ...view,
      game.turn.length > 0 ? this.turnLine(who) : this.endLine(),
    ];
  }
  show(to = this.players) {
    for (const who of to) for (const line of this.position(who)) who.event(line);
  }
  sync(who) {
    this.welcome(who);
    if (this.game) this.show([who]);
    else who.event(`WAITING ${this.missing()}`);
  }
  awaits(who) {
    return this.game.turn.includes(who.seat) && !this.held.has(who.seat);
  }
  hold(who, move) {
    this.held.set(who.seat, move);
    if (this.held.size >= this.game.turn.length) this.resolve();
  }
  relay(moves) {
    for (const [seat, move] of moves) this.tell(`MOVED ${seat} ${move}`);
  }
  resolve() {
    const moves = [...this.held].sort(([a], [b]) => a - b);
    this.held.clear();
    const events = this.game.play(moves.map(([, move]) => move));
    const isOver = this.game.turn.length === 0;
    this.relay(moves);
    for (const event of events) this.tell(`EVENT ${event}`);
    if (isOver) this.refuse();
    this.show();
    if (isOver) this.close();
    else this.windClock();
  }
  windClock() {
    clearTimeout(this.clock);
    if (this.options.clock > 0) this.clock = this.server.after(this.options.clock, () => this.timeUp());
  }
  timeUp() {
    this.remove(
      this.players.filter((who) => this.awaits(who)),
      'clock',
    );
  }
  announce(leavers, why) {
    for (const { seat } of leavers) this.tell(`LEFT ${seat} ${why}`);
  }
  goesOn() {
    return this.name === 'morpion' && this.players.length >= 2;
  }
  remove(leavers, why) {
    const turn = `${this.game?.turn}`;
    this.announce(leavers, why);
    this.players = this.players.filter((who) => !leavers.includes(who));
    for (const who of leavers) {
      who.table = undefined;
      this.game?.leave(who.seat);
    }
    if (!this.game) return this.players.length > 0 ? this.tell(`WAITING ${this.missing()}`) : this.close();
    if (!this.goesOn()) return this.forfeit();
    if (turn !== `${this.game.turn}`) this.windClock();
    this.show();
    this.count();
  }
  forfeit() {
    this.refuse();
    this.tell(`END forfeit ${this.game.leaders().join(' ')}`);
    this.close();
  }
  close() {
    clearTimeout(this.clock);
    for (const who of this.players) who.table = undefined;
    this.server.tables.delete(this.id);
  }
  ask(who, mark) {
    Object.assign(who, { table: this, mark: mark ?? this.freeMark() });
    this.ballot = { who, yes: new Set(), timer: this.server.after(this.options.vote, () => this.voteUp()) };
    who.event(`ASKING ${this.id}`);
    this.tell(`BALLOT ${who.name} ${who.mark}`);
  }
  voteUp() {
    this.refuse();
  }
  isCarried() {
    return this.players.every((who) => this.ballot.yes.has(who));
  }
  endBallot() {
    const { who, timer } = this.ballot;
    clearTimeout(timer);
    this.ballot = undefined;
    return who;
  }
  count() {
    if (this.ballot && this.isCarried()) this.admit();
  }
  admit() {
    const who = this.endBallot();
    this.introduce(who, this.game.enter());
    who.event('START');
    this.show();
  }
  refuse() {
    if (!this.ballot) return;
    const who = this.endBallot();
    who.table = undefined;
    this.tell(`REFUSED ${who.name}`, [...this.players, who]);
  }
}
