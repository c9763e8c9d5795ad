import { type Figures, STATEMENT_FIGURES } from '../../../protocol/ruleta/figures.js';

export type LoginFigures = Pick<Figures, 'port' | 'ceiling' | 'messageLimit' | 'commands' | 'texts'>;

/** Ruleta's client and server want all of theirs. Those of the game go unused. */
export function asRuleta(figures: LoginFigures): Figures {
  return { ...STATEMENT_FIGURES, tableSize: 2, ...figures };
}

const { port, ceiling, messageLimit } = STATEMENT_FIGURES;

export const USUAL_FIGURES: LoginFigures = { port, ceiling, messageLimit };
