// A Pong host for the tests. It shares no code with the reference host.
import { once } from 'node:events';
import net from 'node:net';
import { GAME_TRAITS, Game } from './game.js';

const INPUT = 6;
const RESTART_TICKS = 25;

const TRAITS = {
  ...GAME_TRAITS,
  rate: 60,
  hold: 3,
  noDelay: true,
  /** Or `idle`, or `restart`. */
  atEnd: 'close',
  round: Math.round,
  clock: (ms) => ms,
  flagsOf: (flags) => flags,
  settingsOf: (bytes) => bytes,
  stateOf: (bytes) => bytes,
  /** Takes from the queue of inputs the one to obey in this tick. */
  pick: (queue) => queue.splice(0).at(-1),
  /** Positive downwards. */
  wayOf: (input) => -input.readInt8(0),
  onStranger: (socket) => socket.destroy(),
  onLoss: (host) => host.free(),
  onInput: () => {},
  onTick: () => {},
};

class Session {
  queue = [];
  pending = Buffer.alloc(0);
  ticks = 0;
  way = 0;
  held = 0;
  overFor = 0;
  startedAt = performance.now();
  heardAt = this.startedAt;

  constructor(host, socket) {
    const t = host.traits;
    Object.assign(this, { host, socket, traits: t, game: new Game(t, host.random) });
    if (t.keepsScore && host.last) this.game.scores = host.last.game.scores.map((score) => score % 5 || 1);
    const settings = Buffer.alloc(12);
    for (const [at, value] of [t.width, t.height, t.paddleHeight, t.paddleWidth, t.ball].entries())
      settings.writeInt16BE(value, 2 * at);
    socket.setNoDelay(t.noDelay).on('data', (chunk) => this.hear(chunk));
    this.write(t.settingsOf(settings));
  }

  write(bytes) {
    const cut = this.traits.writesTwice ? 5 : bytes.length;
    for (const part of [bytes.subarray(0, cut), bytes.subarray(cut)])
      if (part.length > 0) this.socket.write(part);
  }

  hear(chunk) {
    this.heardAt = performance.now();
    this.pending = this.traits.noBuffer ? chunk : Buffer.concat([this.pending, chunk]);
    for (; this.pending.length >= INPUT; this.pending = this.pending.subarray(INPUT)) {
      const input = this.pending.subarray(0, INPUT);
      this.promised ||= input[0] === 0 && input[1] === 1;
      this.queue.push(input);
      this.traits.onInput(input, this);
      if (this.traits.firstOnly) this.pending = this.pending.subarray(0, INPUT);
    }
  }

  /** Runs every tick that is due, so that a stall of this process costs none. */
  catchUp(now) {
    const t = this.traits;
    for (; this.ticks < ((now - this.startedAt) * t.rate) / 1000 && this.socket.writable; this.ticks++)
      if (!t.isBlocked?.(this)) this.tick(now);
    const silentMs = now - this.heardAt;
    if (silentMs > (this.promised && !t.noHeartbeats ? 1500 : (t.patienceMs ?? Infinity)))
      this.socket.destroy();
  }

  tick(now) {
    const { traits: t, game } = this;
    const input = t.pick(this.queue, this);
    if (input) [this.way, this.held] = [t.wayOf(input), t.hold];
    game.tick(this.held-- > 0 ? this.way : 0);
    if (!t.isMute?.(this)) this.write(t.stateOf(this.state(now)));
    t.onTick(this);
    if (!game.isOver) return;
    if (t.atEnd === 'close') this.socket.end();
    if (t.atEnd === 'restart' && ++this.overFor % RESTART_TICKS === 0)
      this.game = new Game(t, this.host.random);
  }

  state(now) {
    const { traits: t, game } = this;
    const bytes = Buffer.alloc(16);
    for (const [at, value] of [game.ball.x, game.ball.y, ...game.paddles].entries())
      bytes.writeInt16BE(Math.max(-30_000, Math.min(30_000, t.round(value))), 2 * at);
    bytes.set([t.flagsOf(game.flags), ...game.scores], 8);
    bytes.writeUInt32BE(t.clock(Math.floor(now - this.startedAt)) >>> 0, 12);
    return bytes;
  }
}

class Host {
  sockets = new Set();
  sessions = new Set();

  constructor(traits, seed) {
    let state = seed;
    this.traits = traits;
    this.random = () => {
      state = (state * 48_271 + 12_345) % 2_147_483_647;
      return (state % 1000) / 1000;
    };
    this.server = net.createServer((socket) => this.accept(socket));
    this.timer = setInterval(() => {
      for (const session of this.sessions) session.catchUp(performance.now());
    }, traits.wakeMs ?? 8);
  }

  accept(socket) {
    this.sockets.add(socket.on('error', () => {}).on('close', () => this.sockets.delete(socket)));
    if (this.traits.talk) this.traits.talk(socket.resume());
    else if (this.guest) this.traits.onStranger(socket, this);
    else this.seat(socket);
  }

  seat(socket) {
    const session = new Session(this, socket);
    this.sessions.add(session);
    this.guest = session;
    if (this.traits.oneGuest) this.server.close();
    socket.on('close', (wasReset) => {
      this.sessions.delete(session);
      this.last = session;
      if (this.guest === session) this.traits.onLoss(this, session, wasReset);
    });
  }

  free() {
    this.guest = undefined;
    if (this.traits.oneGuest) this.close();
  }

  /** As a crash would leave it. */
  close() {
    clearInterval(this.timer);
    this.server.close();
    for (const socket of this.sockets) socket.destroy();
  }

  crash() {
    this.traits.onCrash?.();
    this.close();
  }

  hang() {
    clearInterval(this.timer);
    this.traits = { ...this.traits, talk: () => {} };
  }
}

export async function startTestHost(traits = {}, { port = 0, seed = 1 } = {}) {
  const host = new Host({ ...TRAITS, ...traits }, seed);
  await once(host.server.listen(port, '127.0.0.1'), 'listening');
  return { port: host.server.address().port, close: () => host.close() };
}
