import type { Message } from '../../../text/messages.js';
import type { Puzzle } from '../solver/solver.js';

interface View extends Puzzle {
  /** Letters that this server does not take, such as the vowels where it never sells them. */
  readonly refused?: ReadonlySet<string>;
}

export interface SoloView extends View {
  /** The attempts that the server would count if the phrase were sent now. */
  readonly attempts: number;
}

/** A table on this player's turn. `tried` has the letters of all its players. */
export interface GroupView extends View {
  readonly points: number;
  /** The points of each rival who is still seated. */
  readonly rivals: readonly number[];
}

export type Decision =
  | { readonly move: 'consonant' | 'vowel'; readonly letter: string; readonly reason: Message }
  | { readonly move: 'resolve'; readonly phrase: string; readonly reason: Message };

/** A way to play. It keeps no state of a game, so one serves any number of games at once. */
export interface Strategy {
  solo(view: SoloView): Decision;
  group(view: GroupView): Decision;
}

/** No strategy asks for ñ, which kills some servers: a hole that nothing else reveals gives it away. */
export function mayAsk(letter: string, { tried, refused }: View): boolean {
  return letter !== 'ñ' && !tried.has(letter) && !refused?.has(letter);
}
