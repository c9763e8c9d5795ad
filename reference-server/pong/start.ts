import { TICKS_PER_SECOND } from '../../protocol/pong/figures.js';
import type { ReferenceServer } from '../../protocol/reference-server.js';
import { formatTarget, type Target } from '../../protocol/target.js';
import { defineTexts, type Message, UserError } from '../../text/messages.js';
import { howToJoin, reachableAt } from '../announcement.js';
import { startClock } from './clock.js';
import { DEFAULT_RULES, isOver, type Rules } from './engine.js';
import { type Seat, startHost } from './host.js';
import { levels } from './levels/run.js';
import { startScoreServer } from './levels/score-server.js';
import { type LocalPlayers, playLocally } from './local.js';
import { loadOptions, type Options } from './options-file.js';

export { saveOptions } from './options-file.js';
export { levels };

/** The throw-away host plays at twice the usual speeds, which halves the wait for its rallies. */
const BRISK = { ...DEFAULT_RULES, ballSpeed: 7, paddleSpeed: 5 };
/** Nobody watches a game between two programs in one process. */
const THROWAWAY_SPEED = 8;
const PORTS = 65_536;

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
  scores: {
    en: 'Scores of the levels are taken on {target}, and kept in {path}.',
    es: 'Las puntuaciones de los niveles se reciben en {target} y se guardan en {path}.',
  },
  portAlone: { en: '--scores-port needs --scores FILE.', es: '--scores-port necesita --scores ARCHIVO.' },
  scored: { en: '{name} is in the table with {points}.', es: '{name} entra en la tabla con {points}.' },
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
export function backendOf(rules: Rules, ticksPerSecond = TICKS_PER_SECOND) {
  return {
    settings: rules,
    levels,
    startClock: (onTick: () => void) => startClock(ticksPerSecond, onTick),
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
): ReferenceServer<object, { config?: string; level?: Level; scores?: string; scoresPort?: number }> {
  const { usualLevel } = opponent;
  return {
    async serve(
      { flags: { config, level = usualLevel, scores, scoresPort }, seed, warn },
      { address, joinFlags, log },
    ) {
      if (scores === undefined && scoresPort !== undefined) throw new UserError(texts.portAlone());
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
      const table =
        scores === undefined
          ? undefined
          : await startScoreServer({
              host: address.host,
              port: scoresPort ?? (address.port && (address.port + 1) % PORTS),
              path: scores,
              warn,
              onAdded: ({ name, points }) => log?.(texts.scored({ name, points })),
            }).catch(async (error) => {
              await host.close();
              throw error;
            });
      const announcement = [
        texts.listening({ target: formatTarget(host), level }),
        texts.court({ ...rules }),
        ...(table ? [texts.scores({ target: formatTarget(table), path: scores ?? '' })] : []),
        ...howToJoin(host, joinFlags),
      ];
      return {
        ...host,
        announcement,
        close: async () => void (await Promise.all([host.close(), table?.close()])),
      };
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
