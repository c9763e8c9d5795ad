import { stated } from '../../../protocol/ruleta/client/dialect.js';
import { type Figures, STATEMENT_FIGURES } from '../../../protocol/ruleta/figures.js';
import { DEFAULT_TOLERANCES } from '../../../protocol/ruleta/open-points.js';
import { readProverbs } from '../../../protocol/ruleta/proverb-file.js';
import type { Suite } from '../../kit/engine.js';
import { BY_HAND, CLAUSES, CRITERIA, HAND_CRITERIA } from './clauses.js';
import { CLIENT_RUBRIC } from './client/rubric.js';
import { HAND_CHECKS } from './hand-checks.js';
import { serverWordsOf } from './server-words.js';
import type { SuiteOptions } from './suite.js';

/** A reply's prefix, or the statement's words. An echo of the questions has neither. */
const RULETA_WORDS =
  /[-–+] ?(?:[o0]k|err(?:or)?)\b|usuario|registr[aeo]\b|partida|ruleta|refr[aá]n|conectad|bienvenid|comando/i;

const dialectFile = () => import('../../../protocol/ruleta/client/dialect-file.js');

export const ruleta: Suite<Figures, Pick<SuiteOptions, 'dialect' | 'proverbs'>> = {
  name: 'ruleta',
  rubric: {
    criteria: CRITERIA,
    clauses: CLAUSES,
    byHand: BY_HAND,
    handCriteria: HAND_CRITERIA,
    handChecks: HAND_CHECKS,
  },
  figures: STATEMENT_FIGURES,
  tolerances: DEFAULT_TOLERANCES,
  signature: {
    // As a line, and as Java's writeUTF frames it.
    questions: ['PASSWORD x\n', '\0\x0aPASSWORD x'],
    matches: (heard) => RULETA_WORDS.test(heard.toString()),
  },

  policyRules: async () => ({
    figuresSchema: (await import('../../../protocol/ruleta/figures-schema.js')).FIGURES_SCHEMA,
    edition: (await import('../../../protocol/ruleta/edition.js')).EDITION,
  }),

  async readFiles({ dialect, proverbs }: { dialect?: string; proverbs?: string }, figures) {
    return {
      dialect: dialect === undefined ? undefined : await (await dialectFile()).readDialectFile(dialect),
      proverbs:
        proverbs === undefined
          ? undefined
          : await readProverbs(proverbs, figures.messageLimit, stated(figures, 'solve')),
    };
  },

  async conformance(figures) {
    const [{ casesFor }, { runSuite }] = await Promise.all([import('./catalogue.js'), import('./suite.js')]);
    return { cases: casesFor(figures), judge: runSuite };
  },

  client: { rubric: CLIENT_RUBRIC, load: async () => (await import('./client/index.js')).clientConformance },

  async fuzz() {
    const { runFuzz } = await import('./fuzz/run.js');
    const { SYMBOLS } = await import('./fuzz/syntax.js');
    return { symbols: SYMBOLS, judge: runFuzz };
  },

  async load({ bots, ...plan }, figures) {
    const { ruletaLoad } = await import('./load/index.js');
    return ruletaLoad({ bots: bots ?? figures.ceiling, ...plan }, figures);
  },

  async trace(figures, { dialect }) {
    return (await import('./trace/observer.js')).tracing(figures, dialect);
  },

  async statement(policy, isJudged) {
    return (await import('./handout/statement.js')).statementOf(policy, isJudged);
  },

  async grade(figures) {
    return { serverWords: serverWordsOf(figures), dialectSchema: (await dialectFile()).DIALECT_SCHEMA };
  },
};
