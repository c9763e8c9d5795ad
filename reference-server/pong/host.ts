import { randomInt } from 'node:crypto';
import type { Socket } from 'node:net';
import { SEEDS, TICKS_PER_SECOND } from '../../protocol/pong/figures.js';
import { seededRandom } from '../../protocol/random.js';
import type { Target } from '../../protocol/target.js';
import { hangUp, Listener } from '../listener.js';
import { startClock } from './clock.js';
import { DEFAULT_RULES, type Direction, type Game, isOver, newGame, type Rules, tick } from './engine.js';
import { GuestConnection } from './guest-connection.js';
import { settingsFrame, stateFrame } from './wire.js';

/** Whoever has the host's paddle, for one game. */
export interface Seat {
  /** Is shown the game just before each tick, and answers with its direction. */
  see(game: Game): Direction;
  onTick?(game: Game): void;
  /** The game is over, or else the guest was lost. It is not called when the host is closed. */
  onEnd?(game: Game): void;
}

interface HostOptions {
  readonly host?: string;
  readonly port: number;
  readonly rules?: Rules | undefined;
  readonly seed?: number | undefined;
  readonly ticksPerSecond?: number | undefined;
  /** Called when a guest is accepted. */
  seat(guest: Target): Seat;
  onStranger?(stranger: Target): void;
}

interface Host extends Target {
  close(): Promise<void>;
}

function peerOf({ remoteAddress = '?', remotePort = 0 }: Socket): Target {
  return { host: remoteAddress, port: remotePort };
}

/** Plays one game with a guest, and returns what ends it early. */
function playWith(socket: Socket, options: HostOptions, seed: number, onFree: () => void): () => void {
  const { rules = DEFAULT_RULES, ticksPerSecond = TICKS_PER_SECOND } = options;
  const seat = options.seat(peerOf(socket));
  const startedAt = performance.now();
  let game = newGame(rules, seed);
  let isOn = true;

  const guest = new GuestConnection(socket, ticksPerSecond, end);
  guest.send(settingsFrame(rules));
  const stopClock = startClock(ticksPerSecond, () => {
    game = tick(rules, game, [seat.see(game), guest.steer()]);
    guest.send(stateFrame(game, performance.now() - startedAt));
    seat.onTick?.(game);
    if (isOver(game)) end();
  });

  function stop(): void {
    isOn = false;
    stopClock();
    hangUp(socket, '');
    onFree();
  }
  function end(): void {
    if (!isOn) return;
    stop();
    seat.onEnd?.(game);
  }
  return stop;
}

/** Hosts game after game, each with whoever connects while it is free. */
export async function startHost(options: HostOptions): Promise<Host> {
  const random = seededRandom(options.seed ?? randomInt(SEEDS));
  const listener = await Listener.bind({ host: options.host ?? '127.0.0.1', port: options.port });
  listener.serve({
    ceiling: 1,
    accept: (socket, onLeave) => playWith(socket, options, random(SEEDS), onLeave),
    turnAway(socket) {
      if (socket.readable) options.onStranger?.(peerOf(socket));
      socket.destroy();
    },
    // Running out of descriptors costs a newcomer its connection, and the game nothing.
    onFault: () => {},
  });
  return { ...listener.address, close: () => listener.close() };
}
