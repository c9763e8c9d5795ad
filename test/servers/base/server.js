import { listen } from './listen.js';
import { seededRandom } from './random.js';
import { sleep } from './timers.js';

export class Server {
  accounts = new Map();
  sessions = new Set();
  unanswered = [];
  placesTaken = 0;
  connections = 0;
  /** While set, only its owner is served, as in a single thread that is stuck on one socket. */
  block = undefined;
  #accepted = Promise.resolve();

  constructor(options) {
    this.options = options;
    this.below = seededRandom(options.seed);
    this.lobby = new options.Lobby(this);
  }

  async start({ port = 0, onDeath } = {}) {
    this.onDeath = onDeath;
    this.listener = await listen(port, (socket) => this.accept(socket));
    return this.listener;
  }

  accept(socket) {
    const session = new this.options.Session(this, socket, ++this.connections);
    const { acceptDelay } = this.options;
    if (acceptDelay === 0) return this.consider(session);
    this.#accepted = this.#accepted.then(() => sleep(acceptDelay)).then(() => this.consider(session));
  }

  consider(session) {
    if (session.link.socket.destroyed) return;
    if (!this.isFull() || this.options.overCeiling === 'refusedAtLogin') this.admit(session);
    else if (this.options.overCeiling === 'unanswered') this.unanswered.push(session);
    else this.turnAway(session);
  }

  isFull() {
    return this.placesTaken >= this.options.ceiling;
  }

  isFullAtLogin() {
    if (this.options.overCeiling !== 'refusedAtLogin') return false;
    return [...this.sessions].filter((session) => session.account).length >= this.options.ceiling;
  }

  admit(session) {
    this.placesTaken++;
    this.notifyAll('someoneConnected', { online: this.placesTaken });
    this.sessions.add(session);
    session.open();
  }

  turnAway(session) {
    session.say('full');
    session.link.socket.resume();
    session.link.end();
  }

  remove(session, how) {
    this.sessions.delete(session);
    this.unblock(session);
    this.freePlace(session, how);
    this.notifyAll('someoneDisconnected', { online: this.placesTaken });
    while (!this.isFull() && this.unanswered.length > 0) this.consider(this.unanswered.shift());
  }

  freePlace() {
    this.placesTaken--;
  }

  notifyAll(key, facts) {
    for (const session of this.sessions) session.say(key, facts);
  }

  drawPhrase() {
    const { proverbs } = this.options;
    return proverbs[this.below(proverbs.length)];
  }

  blockOn(owner) {
    if (this.block) return;
    const block = { owner };
    block.lifted = new Promise((resolve) => {
      block.lift = resolve;
    });
    this.block = block;
  }

  unblock(owner) {
    if (this.block?.owner !== owner) return;
    this.block.lift();
    this.block = undefined;
  }

  /** Keeps the port open, and never answers anyone again. */
  hang() {
    this.blockOn(this);
  }

  die() {
    this.hang();
    this.listener.close();
    this.onDeath?.();
  }
}
