import { DEFAULT_PORT, LEAST_CLIENTS } from '../../../protocol/arbiter/figures.js';
import type { Game as Definition } from '../../../protocol/arbiter/rules.js';
import { runPlainSuite, type Suite } from '../../kit/engine.js';
import { GAMES } from './model/games.js';
import { ownGame } from './model/own-game.js';
import { isGameName, RUBRIC, rubricFor } from './rubric.js';

/** The cases whose conversations a handout shows. */
const SAMPLES = ['lobby.name/unique', 'move.relay/to-everyone', 'match.leave/on-turn'];

/** A built-in game, or the path of a user's own. Without its `rules`, that one can only be served and played. */
export function arbiter(name: string, rules?: Definition): Suite {
  const unjudged: Suite = {
    name,
    rubric: RUBRIC,
    figures: { port: DEFAULT_PORT },
    signature: { questions: ['PING\n'], matches: (heard) => /nejagar|^\+Ok\./im.test(heard.toString()) },
  };
  const game = isGameName(name) ? GAMES[name] : rules && ownGame(rules);
  if (!game) return unjudged;
  return {
    ...unjudged,
    name: game.name,
    rubric: rubricFor(game),

    async conformance() {
      const { casesFor, listedCases } = await import('./catalogue.js');
      const { arbiterGame } = await import('./suite.js');
      const cases = casesFor(game);
      return {
        cases,
        listed: listedCases(game),
        judge: (setup) => runPlainSuite(arbiterGame(game, cases, setup.own?.cases), setup),
      };
    },

    async statement() {
      const { casesFor } = await import('./catalogue.js');
      const pages = ['docs/arbiter/protocol.md', ...(isGameName(name) ? ['docs/arbiter/games.md'] : [])];
      return { pages, explains: casesFor(game).map(({ id }) => id), samples: SAMPLES };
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
