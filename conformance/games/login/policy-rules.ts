import { EDITION, editionKeys } from '../../../protocol/ruleta/edition.js';
import { FRAME_FIGURES_SCHEMA } from '../../../protocol/ruleta/figures-schema.js';
import type { PolicyRules } from '../../kit/engine.js';
import { asRuleta, type LoginFigures } from './figures.js';

export const POLICY_RULES: PolicyRules<LoginFigures> = {
  figuresSchema: FRAME_FIGURES_SCHEMA,
  edition: {
    keys: editionKeys(
      ['register', 'user', 'password', 'quit'],
      ['greeting', 'known-user', 'unknown-user', 'right-password', 'wrong-password', 'unknown-command'],
    ),
    check: (figures, context) => EDITION.check(asRuleta(figures), context),
    lacks: (figures) => EDITION.lacks(asRuleta(figures)),
    reword: (figures, sentence) => EDITION.reword(asRuleta(figures), sentence),
  },
};
