import { StringDecoder } from 'node:string_decoder';
import { CATALOGUE } from './games.js';

export class Refusal extends Error {}

export function refuseIf(holds, code) {
  if (holds) throw new Refusal(code);
}

const ALWAYS = 'guest lobby waiting playing asking';
/** Each command's states, and its least and most words. */
const COMMANDS = new Map(
  Object.entries({
    PING: [ALWAYS, 0, 0],
    GAMES: [ALWAYS, 0, 0],
    LIST: [ALWAYS, 0, 0],
    CHAT: [ALWAYS, 1, 1],
    NAME: ['guest', 1, 1],
    CREATE: ['lobby', 1, 99],
    PLAY: ['lobby', 1, 2],
    JOIN: ['lobby', 1, 2],
    MOVE: ['playing', 1, 99],
    MOVES: ['playing', 0, 0],
    VOTE: ['playing', 2, 2],
    SYNC: ['waiting playing', 0, 0],
    PEERS: ['waiting playing', 0, 0],
    LEAVE: ['waiting playing asking', 0, 0],
    QUIT: [ALWAYS, 0, 0],
  }),
);

export class Session {
  chatPort = 4096;
  pending = '';
  decoder = new StringDecoder('utf8');

  constructor(server, socket) {
    Object.assign(this, { server, socket });
  }
  get state() {
    if (!this.table) return this.name ? 'lobby' : 'guest';
    if (this.table.ballot?.who === this) return 'asking';
    return this.table.game ? 'playing' : 'waiting';
  }
  write(line) {
    if (!this.socket.writable) return;
    this.socket.cork();
    this.socket.write(`${line}\n`);
    process.nextTick(() => this.socket.uncork());
  }
  event(text) {
    this.write(`* ${text}`);
  }
  ok() {
    this.write('+Ok.');
  }
  err(code) {
    this.write(`-Err. ${code}`);
  }
  greet() {
    this.event('HELLO nejagar 1');
  }
  split(text) {
    return text.split(/[\r\n]/);
  }
  receive(bytes) {
    const lines = this.split(this.pending + this.decoder.write(bytes));
    this.pending = lines.pop();
    for (const line of lines) if (!this.hasQuit) this.take(line);
  }
  wordsOf(line) {
    return line.split(' ').filter(Boolean);
  }
  isLong(line) {
    return [...line].length > 200;
  }
  take(line) {
    this.line = line;
    const [verb, ...words] = this.wordsOf(line);
    if (verb === undefined) return;
    try {
      refuseIf(this.isLong(line), 'long');
      this.run(verb, words);
      this.ok(verb);
      if (this.hasQuit) this.hangUp();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.err(error.message);
    }
  }
  hangUp() {
    this.socket.end();
  }
  run(verb, words) {
    refuseIf(!COMMANDS.has(verb), 'unknown');
    const [states, least, most] = COMMANDS.get(verb);
    refuseIf(!this.isAllowed(states, verb), 'state');
    refuseIf(!this.fits(words.length, least, most), 'syntax');
    this[verb](...words);
  }
  isAllowed(states) {
    return states.includes(this.state);
  }
  fits(count, least, most) {
    return count >= least && count <= most;
  }
  lost() {
    if (this.table) this.LEAVE();
    this.server.sessions.delete(this);
  }

  PING() {}
  GAMES() {
    const { server } = this;
    for (const name of server.games) this.event(`GAME ${name} ${server.words(server.defaultsOf(name))}`);
  }
  LIST() {
    for (const table of this.server.tables.values()) this.event(table.listing());
  }
  CHAT(port) {
    refuseIf(!/^\d+$/.test(port) || port < 1 || port > 65535, 'syntax');
    this.chatPort = Number(port);
  }
  isName(name) {
    return /^[\w-]{1,16}$/.test(name);
  }
  NAME(name) {
    refuseIf(!this.isName(name), 'syntax');
    refuseIf(this.server.isTaken(name), 'taken');
    this.name = name;
  }
  checkMark(mark) {
    refuseIf(mark !== undefined && (!/^[!-~]$/.test(mark) || '.='.includes(mark)), 'syntax');
  }
  inRange(value, [least, most], game, key) {
    return value >= least && value <= most && !(game === 'memory' && key === 'size' && value % 2);
  }
  optionsOf(game, words) {
    const given = new Map();
    const ranges = new Map(Object.entries(CATALOGUE[game].options));
    for (const word of words) {
      const [, key, value] = /^(\w+)=(\d+)$/.exec(word) ?? [];
      refuseIf(
        !ranges.has(key) || given.has(key) || !this.inRange(Number(value), ranges.get(key), game, key),
        'option',
      );
      given.set(key, Number(value));
    }
    return { ...this.server.defaultsOf(game), ...Object.fromEntries(given) };
  }
  CREATE(game, ...words) {
    refuseIf(!this.server.games.includes(game), 'game');
    const mark = words[0]?.includes('=') ? undefined : words.shift();
    this.checkMark(mark);
    this.server.open(game, this.optionsOf(game, words), false).sit(this, mark);
  }
  choose(tables) {
    return tables.find(({ isPublic }) => isPublic);
  }
  PLAY(game, mark) {
    const { server } = this;
    refuseIf(!server.games.includes(game), 'game');
    this.checkMark(mark);
    const waiting = [...server.tables.values()].filter(
      (each) => each.name === game && !each.game && !each.hasMark(mark),
    );
    (this.choose(waiting) ?? server.open(game, server.defaultsOf(game), true)).sit(this, mark);
  }
  JOIN(id, mark) {
    refuseIf(!/^\d+$/.test(id), 'syntax');
    this.checkMark(mark);
    const table = this.server.tables.get(Number(id));
    refuseIf(!table, 'table');
    refuseIf(table.game && table.isFull(), 'full');
    refuseIf(table.ballot, 'busy');
    refuseIf(table.hasMark(mark), 'taken');
    if (table.game) table.ask(this, mark);
    else table.sit(this, mark);
  }
  MOVE(...words) {
    refuseIf(!this.table.awaits(this), 'turn');
    refuseIf(!this.table.game.accepts(words.join(' ')), 'illegal');
    this.table.hold(this, words.join(' '));
  }
  offered() {
    return this.table.awaits(this) ? this.table.game.legal() : [];
  }
  MOVES() {
    for (const move of this.offered()) this.event(`MAY ${move}`);
  }
  VOTE(name, answer) {
    const { table } = this;
    refuseIf(answer !== 'yes' && answer !== 'no', 'syntax');
    refuseIf(table.ballot?.who.name !== name || table.ballot.yes.has(this), 'state');
    if (answer === 'no') return table.refuse();
    table.ballot.yes.add(this);
    table.count();
  }
  SYNC() {
    this.table.sync(this);
  }
  peers() {
    return this.table.players;
  }
  group() {
    return `239.255.${(this.table.id >> 8) & 255}.${this.table.id & 255} 4097`;
  }
  PEERS() {
    for (const { seat = 0, name, socket, chatPort } of this.peers())
      this.event(`PEER ${seat} ${name} ${socket.remoteAddress} ${chatPort}`);
    this.event(`GROUP ${this.group()}`);
  }
  LEAVE() {
    if (this.state === 'asking') this.table.refuse();
    else this.table.remove([this], 'left');
  }
  QUIT() {
    if (this.table) this.LEAVE();
    this.hasQuit = true;
  }
}
