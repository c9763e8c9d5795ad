// An arbiter for the judge's tests. It shares no code with the reference server or with the judge.
import { once } from 'node:events';
import net from 'node:net';
import { CATALOGUE, Lines, Memory, Rps } from './games.js';
import { Session } from './session.js';
import { Table } from './table.js';

class Server {
  sessions = new Set();
  tables = new Map();
  sockets = new Set();
  timers = new Set();
  lastId = 0;

  constructor(game, parts) {
    this.parts = parts;
    this.games = parts.games ?? [game];
    this.listener = net.createServer({ noDelay: parts.noDelay ?? true }, (socket) =>
      this.guard(() => this.accept(socket)),
    );
  }
  /** An error that nothing catches is the end of the server, as it would be of a process. */
  guard(work) {
    try {
      work();
    } catch {
      this.close();
    }
  }
  after(seconds, work) {
    const timer = setTimeout(() => this.guard(work), 1000 * seconds);
    this.timers.add(timer);
    return timer;
  }
  places() {
    return 500;
  }
  turnAway(socket) {
    socket.end('* BYE full\n');
  }
  accept(socket) {
    this.sockets.add(socket);
    socket.on('error', () => {}).on('close', () => this.sockets.delete(socket));
    if (this.sessions.size >= this.places()) return this.turnAway(socket.resume());
    const session = new this.parts.Session(this, socket);
    this.sessions.add(session);
    socket.on('data', (bytes) => this.guard(() => session.receive(bytes)));
    socket.on('close', (wasReset) => this.guard(() => session.lost(wasReset)));
    session.greet();
  }
  isTaken(name) {
    return [...this.sessions].some((each) => each.name === name);
  }
  nextTableId() {
    return ++this.lastId;
  }
  defaultsOf(game) {
    const entries = Object.entries(CATALOGUE[game].options);
    return {
      ...Object.fromEntries(entries.map(([key, [, , usual]]) => [key, usual])),
      ...this.parts.defaults?.[game],
    };
  }
  words(options) {
    return Object.entries(options)
      .map((option) => option.join('='))
      .join(' ');
  }
  open(game, options, isPublic) {
    return new this.parts.Table(this, game, options, isPublic);
  }
  close() {
    this.listener.close();
    this.after = () => undefined;
    for (const timer of this.timers) clearTimeout(timer);
    for (const socket of this.sockets) socket.destroy();
  }
}

const PARTS = { Server, Session, Table, Rps, Lines, Memory };

/** A change that replaces some methods of one part. They may call `super`. */
const overriding = (part) => (methods) => {
  class Changed extends PARTS[part] {}
  Object.setPrototypeOf(Changed.prototype, Object.setPrototypeOf(methods, PARTS[part].prototype));
  return { [part]: Changed };
};

export const [inServer, inSession, inTable, inRps, inLines, inMemory] = Object.keys(PARTS).map(overriding);

/** `id` starts with the clause that a faulty one breaks. */
export function variant(id, game, description, ...changes) {
  const parts = Object.assign({ ...PARTS }, ...changes);
  async function start({ port = 0, game: served = game } = {}) {
    const server = new parts.Server(served, parts);
    await once(server.listener.listen(port, '127.0.0.1'), 'listening');
    return { port: server.listener.address().port, close: () => server.close() };
  }
  return { id, clause: id.split('/')[0], game, description, start };
}
