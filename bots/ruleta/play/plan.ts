import type { Figures } from '../../../protocol/ruleta/figures.js';
import { defineTexts, UserError } from '../../../text/messages.js';
import { DEFAULT_STRATEGY } from '../strategies/strategies.js';

const texts = defineTexts('bots.plan', {
  overCeiling: {
    en: '--bots {bots} is more than the {ceiling} clients that a server must take.',
    es: '--bots {bots} supera los {ceiling} clientes que debe admitir un servidor.',
  },
});

interface PlanOptions {
  readonly mode?: 'solo' | 'group' | undefined;
  readonly games?: number | undefined;
  readonly bots?: number | undefined;
  readonly strategies?: readonly string[] | undefined;
}

export interface Plan {
  readonly mode: 'solo' | 'group';
  readonly games: number;
  /** How many games go on at once. */
  readonly lanes: number;
  /** The bots in each game. */
  readonly seats: number;
  /** The seats of each game that are left to people. */
  readonly people: number;
  /** A name may be there twice, to give it more seats. */
  readonly strategies: readonly string[];
}

export function planOf(options: PlanOptions, { tableSize, ceiling }: Figures): Plan {
  const { mode = 'solo', strategies = [DEFAULT_STRATEGY] } = options;
  const size = mode === 'solo' ? 1 : tableSize;
  const { bots = size } = options;
  if (bots > ceiling) throw new UserError(texts.overCeiling({ bots, ceiling }));
  const seats = Math.min(bots, size);
  const people = size - seats;
  const lanes = Math.floor(bots / seats);
  const wholeRounds = Math.ceil(lanes / strategies.length) * strategies.length;
  const { games = people > 0 ? 1 : wholeRounds } = options;
  return { mode, games, lanes: Math.min(lanes, games), seats, people, strategies };
}
