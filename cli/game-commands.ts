// The code of each family of games, which is loaded only when it is asked for.
import type { Policy } from '../settings/policy.js';
import type { Family } from './games.js';
import type { CommandName } from './options.js';

/** Each takes the flags that its command and its family declare, which only the parser knows. */
interface GameCommand {
  run(address: string | undefined, flags: object): Promise<void>;
}

interface GamePolicy {
  policyFor(game: string, fileOrStrict: string | undefined): Promise<Policy>;
}

type Commands = Partial<Record<CommandName, () => Promise<GameCommand>>> & { policy(): Promise<GamePolicy> };

export const GAME_COMMANDS: Readonly<Record<Family, Commands>> = {
  ruleta: {
    policy: () => import('./ruleta/policy.js'),
    conformance: () => import('./ruleta/conformance.js'),
    fuzz: () => import('./ruleta/fuzz.js'),
    load: () => import('./ruleta/load.js'),
    bots: () => import('./ruleta/bots.js'),
    play: () => import('./ruleta/play.js'),
    serve: () => import('./ruleta/serve.js'),
  },
  arbiter: {
    policy: () => import('./arbiter/policy.js'),
    conformance: () => import('./arbiter/conformance.js'),
    fuzz: () => import('./arbiter/fuzz.js'),
    load: () => import('./arbiter/load.js'),
    bots: () => import('./arbiter/bots.js'),
    play: () => import('./arbiter/play.js'),
    serve: () => import('./arbiter/serve.js'),
  },
  pong: {
    policy: () => import('./pong/policy.js'),
    conformance: () => import('./pong/conformance.js'),
    load: () => import('./pong/load.js'),
    bots: () => import('./pong/bots.js'),
    play: () => import('./pong/play.js'),
    serve: () => import('./pong/serve.js'),
  },
};
