import { DEFAULT_PORT, LEAST_CLIENTS } from '../../../protocol/arbiter/figures.js';
import { runPlainSuite, type Suite } from '../../kit/engine.js';
import { isGameName, RUBRIC, rubricFor } from './rubric.js';

/** A built-in game, or the path of a user's own. That one can be served and played, but it has no judge. */
export function arbiter(game: string): Suite {
  const unjudged: Suite = {
    name: game,
    rubric: RUBRIC,
    figures: { port: DEFAULT_PORT },
    signature: { questions: ['PING\n'], matches: (heard) => /nejagar|^\+Ok\./im.test(heard.toString()) },
  };
  if (!isGameName(game)) return unjudged;
  return {
    ...unjudged,
    rubric: rubricFor(game),

    async conformance() {
      const { casesFor, listedCases } = await import('./catalogue.js');
      const { arbiterGame } = await import('./suite.js');
      const { overLines } = await import('./own-cases.js');
      const cases = casesFor(game);
      return {
        cases,
        listed: listedCases(game),
        judge: (setup) =>
          runPlainSuite(arbiterGame(game, [...cases, ...(setup.own?.cases.map(overLines) ?? [])]), setup),
      };
    },

    async fuzz() {
      const { runFuzz } = await import('./fuzz/run.js');
      const { SYMBOLS } = await import('./fuzz/session.js');
      return { symbols: SYMBOLS, judge: (setup, orders) => runFuzz(game, setup, orders) };
    },

    async load({ bots = LEAST_CLIENTS, ...plan }) {
      const { arbiterLoad } = await import('./load/index.js');
      return arbiterLoad(game, { bots, ...plan });
    },
  };
}
