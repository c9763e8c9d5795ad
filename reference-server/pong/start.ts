import { TICKS_PER_SECOND } from '../../protocol/pong/figures.js';
import type { ReferenceServer } from '../../protocol/reference-server.js';
import { formatTarget, type Target } from '../../protocol/target.js';
import { defineTexts, type Message } from '../../text/messages.js';
import { howToJoin, reachableAt } from '../announcement.js';
import { DEFAULT_RULES, isOver, type Rules } from './engine.js';
import { type Seat, startHost } from './host.js';
import { type LocalPlayers, playLocally } from './local.js';
import { loadOptions, type Options } from './options-file.js';

/** The throw-away host plays at twice the usual speeds, which halves the wait for its rallies. */
const BRISK = { ...DEFAULT_RULES, ballSpeed: 7, paddleSpeed: 5 };
/** Nobody watches a game between two programs in one process. */
const THROWAWAY_SPEED = 8;

const texts = defineTexts('pong.serve', {
  read: { en: 'Options read from {path}.', es: 'Opciones leídas de {path}.' },
  throwaway: {
    en: 'That host plays at level {level}, and runs {speed} times as fast as a real one.',
    es: 'Ese anfitrión juega en el nivel {level}, y va {speed} veces más rápido que uno real.',
  },
  listening: {
    en: 'Hosting Pong on {target}, with the computer at level {level}.',
    es: 'Pong en {target}, con el ordenador en el nivel {level}.',
  },
  court: {
    en: 'Court {width} by {height}; paddles {paddleHeight} by {paddleWidth} at speed {paddleSpeed}; ball {ballSize} at speed {ballSpeed}.',
    es: 'Campo de {width} por {height}; pads de {paddleHeight} por {paddleWidth} a velocidad {paddleSpeed}; pelota de {ballSize} a velocidad {ballSpeed}.',
  },
  joined: { en: '{guest} has joined.', es: '{guest} se ha unido.' },
  finished: {
    en: 'Game over: computer {own}, {guest} {other}.',
    es: 'Fin de la partida: ordenador {own}, {guest} {other}.',
  },
  left: { en: '{guest} has left at {own}–{other}.', es: '{guest} se ha ido con {own}–{other}.' },
  stranger: {
    en: '{guest} was refused: a game is on.',
    es: 'Se ha rechazado a {guest}: hay una partida en curso.',
  },
});

/** The computer on the host's paddle. It is a player, so the server is given it. */
export interface Opponent<Level> {
  readonly usualLevel: Level;
  seat(rules: Rules, level: Level): Seat;
}

/** Says which file it read, and what it could not use. */
export async function readOptions(
  config: string | undefined,
  warn: (message: Message) => void,
): Promise<Options> {
  const options = await loadOptions(config);
  if (options.path === undefined) return options;
  for (const message of [texts.read({ path: options.path }), ...options.warnings]) warn(message);
  return options;
}

/** The engine, for `play`. */
export function backendOf(rules: Rules, ticksPerSecond?: number) {
  return {
    settings: rules,
    playLocally: (players: LocalPlayers) => playLocally(rules, players, ticksPerSecond),
    async startHost(target: Target, seat: (guest: Target) => Seat) {
      const { port, close } = await startHost({ ...target, rules, ticksPerSecond, seat });
      const hosts = reachableAt(target.host);
      return { addresses: (hosts.length > 0 ? hosts : ['127.0.0.1']).map((host) => ({ host, port })), close };
    },
  };
}

/** It takes a new guest as soon as one has gone. */
export function serverWith<Level extends number>(
  opponent: Opponent<Level>,
): ReferenceServer<object, { config?: string; level?: Level }> {
  const { usualLevel } = opponent;
  return {
    async serve({ flags: { config, level = usualLevel }, seed, warn }, { address, joinFlags, log }) {
      const { rules } = await readOptions(config, warn);
      function seat(from: Target): Seat {
        const guest = formatTarget(from);
        const computer = opponent.seat(rules, level);
        log?.(texts.joined({ guest }));
        return {
          see: (game) => computer.see(game),
          onEnd: (game) =>
            log?.(
              texts[isOver(game) ? 'finished' : 'left']({ guest, own: game.score[0], other: game.score[1] }),
            ),
        };
      }
      const onStranger = (from: Target): void => log?.(texts.stranger({ guest: formatTarget(from) }));
      const host = await startHost({ ...address, rules, seed, seat, onStranger });
      const announcement = [
        texts.listening({ target: formatTarget(host), level }),
        texts.court({ ...rules }),
        ...howToJoin(host, joinFlags),
      ];
      return { ...host, announcement };
    },

    async startThrowaway({ flags, seed, warn }, command) {
      const start = (rules: Rules, ticksPerSecond?: number) =>
        startHost({ port: 0, rules, seed, ticksPerSecond, seat: () => opponent.seat(rules, usualLevel) });
      if (command !== 'bots') return start(command === 'conformance' ? BRISK : DEFAULT_RULES);
      const { rules } = await readOptions(flags.config, warn);
      const host = await start(rules, THROWAWAY_SPEED * TICKS_PER_SECOND);
      return { ...host, announcement: [texts.throwaway({ level: usualLevel, speed: THROWAWAY_SPEED })] };
    },
  };
}
