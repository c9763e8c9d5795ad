export const DEFAULT_GAME = 'ruleta';
export const ARBITER_GAMES = ['rps', 'connect4', 'memory', 'morpion'] as const;
export const GAMES = [DEFAULT_GAME, ...ARBITER_GAMES, 'pong'] as const;

/** Games that share a protocol, and with it their commands. */
export type Family = 'ruleta' | 'arbiter' | 'pong';

export function isModulePath(name: string): boolean {
  return /[/\\]|\.[cm]?[jt]s$/.test(name);
}

/** A user's own game is played through the arbiter. */
export function familyOf(game: string): Family {
  return game === 'ruleta' || game === 'pong' ? game : 'arbiter';
}

/** The words that choose this game on a command line. */
export function gameFlags(game: string): string[] {
  return game === DEFAULT_GAME ? [] : ['--game', game];
}
