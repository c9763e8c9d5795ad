// The one list of games. It joins each suite with its reference server and its players, and loads nothing until asked.
import type { Suite } from '../conformance/engine/suite.js';
import type { CommandName, OwnFlags } from '../settings/flags.js';
import { isModulePath } from '../settings/module-file.js';

export const DEFAULT_GAME = 'ruleta';

/** These judge no server, and a player need not even have the game's file. */
export function onlyPlays(command: CommandName | undefined): boolean {
  return command === 'serve' || command === 'play' || command === 'bots';
}

/** Games that share a protocol. All but `suite` is for the help, which must not load it. */
export interface Family {
  readonly games: readonly string[];
  readonly lacks?: readonly CommandName[];
  flags?(): Promise<{ OWN_FLAGS: OwnFlags }>;
  /** With the default first. */
  strategies?(game: string): Promise<readonly string[]>;
  /** With no `command`, it is to be judged. */
  suite(game: string, command?: CommandName): Promise<Suite>;
}

const RULETA: Family = {
  games: ['ruleta'],
  flags: () => import('../bots/ruleta/flags.js'),
  strategies: async () => (await import('../bots/ruleta/strategies/strategies.js')).STRATEGY_NAMES,
  suite: async () => ({
    ...(await import('../conformance/games/ruleta/index.js')).ruleta,
    server: async () => (await import('../reference-server/ruleta/start.js')).server,
    play: async () => (await import('../bots/ruleta/play-command.js')).play,
    bots: async () => (await import('../bots/ruleta/bots-command.js')).bots,
  }),
};

const LOGIN: Family = {
  games: ['login'],
  lacks: ['client', 'fuzz', 'load', 'serve', 'play', 'bots'],
  async suite() {
    const { login } = await import('../conformance/games/login/index.js');
    const { asRuleta } = await import('../conformance/games/login/figures.js');
    const server: typeof login.server = async () => {
      const { startThrowawayServer } = await import('../reference-server/ruleta/server.js');
      return {
        startThrowaway: ({ figures, seed }) => startThrowawayServer({ figures: asRuleta(figures), seed }),
      };
    };
    return { ...login, server };
  },
};

/** It also takes the path of a user's own game. */
export const ARBITER: Family = {
  games: ['rps', 'connect4', 'memory', 'morpion'],
  lacks: ['client'],
  flags: () => import('../bots/arbiter/flags.js'),
  strategies: async (game) =>
    Object.keys((await import('../bots/arbiter/strategies/strategies.js')).strategiesOf(game)),
  suite: async (game, command) => ({
    ...(await import('../conformance/games/arbiter/index.js')).arbiter(
      game,
      isModulePath(game) && !onlyPlays(command)
        ? await (await import('../reference-server/arbiter/load-game.js')).loadGame(game)
        : undefined,
    ),
    server: async () => (await import('../reference-server/arbiter/start.js')).server,
    play: async () => (await import('../bots/arbiter/play-command.js')).play,
    bots: async () => (await import('../bots/arbiter/bots-command.js')).bots,
  }),
};

const PONG: Family = {
  games: ['pong'],
  lacks: ['client', 'fuzz'],
  flags: () => import('../bots/pong/flags.js'),
  async suite() {
    const engine = () => import('../reference-server/pong/start.js');
    return {
      ...(await import('../conformance/games/pong/index.js')).pong,
      server: async () => (await engine()).serverWith((await import('../bots/pong/opponent.js')).opponent),
      play: async () => (await import('../bots/pong/play-command.js')).playWith(await engine()),
      bots: async () => (await import('../bots/pong/bots-command.js')).botsWith(await engine()),
    };
  },
};

export const FAMILIES: readonly Family[] = [RULETA, LOGIN, ARBITER, PONG];

export function gameNames(command?: CommandName): string[] {
  return FAMILIES.filter(({ lacks }) => !command || !lacks?.includes(command)).flatMap(({ games }) => games);
}

export function familyOf(game: string): Family | undefined {
  return FAMILIES.find(({ games }) => games.includes(game));
}

/** The words that choose this game on a command line. */
export function gameFlags(game: string): string[] {
  return game === DEFAULT_GAME ? [] : ['--game', game];
}
