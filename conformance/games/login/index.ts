// The frame that ruleta shares with its sibling assignments, judged with no game.

import { DEFAULT_TOLERANCES } from '../../../protocol/ruleta/open-points.js';
import type { Suite } from '../../kit/engine.js';
import { ruleta } from '../ruleta/index.js';
import type { SuiteOptions } from '../ruleta/suite.js';
import { asRuleta, type LoginFigures, USUAL_FIGURES } from './figures.js';
import { RUBRIC } from './rubric.js';

/** Those that its cases can meet. */
const OPEN_POINTS = [
  'terminator',
  'encoding',
  'prefix-spelling',
  'text-spelling',
  'extra-text',
  'register-name',
  'register-dash',
  'command-case',
  'registering',
  'after-wrong-password',
  'second-login',
  'name-length',
  'quit',
  'quit-account',
  'extra-client',
];

const dialectFile = () => import('../../../protocol/ruleta/client/dialect-file.js');

export const login: Suite<LoginFigures, Pick<SuiteOptions, 'dialect'>> = {
  name: 'login',
  rubric: RUBRIC,
  figures: USUAL_FIGURES,
  policyRules: async () => (await import('./policy-rules.js')).POLICY_RULES,
  tolerances: Object.fromEntries(
    Object.entries(DEFAULT_TOLERANCES).filter(([point]) => OPEN_POINTS.includes(point)),
  ),
  signature: ruleta.signature,

  async readFiles({ dialect }: { dialect?: string }) {
    return {
      dialect: dialect === undefined ? undefined : await (await dialectFile()).readDialectFile(dialect),
    };
  },

  async conformance(figures) {
    const [{ loginCases }, { runSuite }] = await Promise.all([
      import('./catalogue.js'),
      import('../ruleta/suite.js'),
    ]);
    const cases = loginCases(figures);
    return {
      cases,
      async judge({ policy, ...setup }) {
        const asRuletas = { ...policy, figures: asRuleta(policy.figures) };
        const findings = await runSuite({ ...setup, policy: asRuletas, cases, rubric: RUBRIC });
        return { ...findings, policy };
      },
    };
  },

  async trace(figures, { dialect }) {
    const tracing = (await import('../ruleta/trace/observer.js')).tracing(asRuleta(figures), dialect);
    // The game's own commands are not known here, and a suite that adds them may reuse the ids of ruleta's clauses.
    const isOurs = (clause: string): boolean => RUBRIC.clauses.some(({ id }) => id === clause);
    return (notify) => tracing((notice) => notice.clauses.every(isOurs) && notify(notice));
  },

  async statement(policy, isJudged) {
    const { statementOf } = await import('../ruleta/handout/statement.js');
    return statementOf({ ...policy, figures: asRuleta(policy.figures) }, isJudged);
  },

  async grade() {
    return {
      serverWords: ['password', 'regist', 'usuario', 'salir'],
      dialectSchema: (await dialectFile()).DIALECT_SCHEMA,
    };
  },
};
