import type { Figures } from '../../../protocol/ruleta/figures.js';
import { anyOf, defineTexts, UserError } from '../../../text/messages.js';
import type { Solver } from '../solver/solver.js';
import { playGroup } from './adaptive-group.js';
import { playSolo } from './adaptive-solo.js';
import { frequency } from './frequency.js';
import type { Strategy } from './strategy.js';

export type { Decision, GroupView, SoloView, Strategy } from './strategy.js';

const texts = defineTexts('strategies', {
  unknown: {
    en: 'There is no strategy called "{name}". Choose one of: {names}.',
    es: 'No existe la estrategia «{name}». Elige una de estas: {names}.',
  },
});

function adaptive(solver: Solver, figures: Figures): Strategy {
  return {
    solo: (view) => playSolo(view, solver, figures),
    group: (view) => playGroup(view, solver, figures),
  };
}

const STRATEGIES = new Map([
  ['adaptive', adaptive],
  ['frequency', frequency],
]);

export const STRATEGY_NAMES: readonly string[] = [...STRATEGIES.keys()];
export const DEFAULT_STRATEGY = 'adaptive';

/** The caller tells `solver` how each game ended, with `remember` or `reject`. */
export function createStrategy(name: string, solver: Solver, figures: Figures): Strategy {
  const create = STRATEGIES.get(name);
  if (!create) throw new UserError(texts.unknown({ name, names: anyOf(STRATEGY_NAMES) }));
  return create(solver, figures);
}
