import { runPlainSuite } from '../../conformance/engine/plain-suite.js';
import { selectorOf } from '../../conformance/engine/selection.js';
import { casesFor, listedCases } from '../../conformance/games/arbiter/catalogue.js';
import { builtInGame } from '../../conformance/games/arbiter/rubric.js';
import { arbiterGame } from '../../conformance/games/arbiter/suite.js';
import { renderTerminal } from '../../reports/terminal.js';
import type { ConformanceFlags } from '../flags.js';
import { performJudgedRun } from '../judged-run.js';
import { listCases } from '../list-cases.js';
import { styleOf } from '../screen.js';
import { policyFor } from './policy.js';
import { arbiterVenue } from './venue.js';

export async function run(address: string | undefined, flags: ConformanceFlags): Promise<void> {
  const game = builtInGame(flags.game);
  const policy = await policyFor(game, flags.policy);
  const cases = casesFor(game);
  const selects = selectorOf(
    flags.only,
    cases.map(({ id }) => id),
  );
  if (flags.list) return listCases(listedCases(game).filter(({ id }) => selects(id)));

  await performJudgedRun({
    command: 'conformance',
    address,
    flags,
    policy,
    venue: arbiterVenue(game, policy.figures.port),
    judge: (setup) => runPlainSuite(arbiterGame(game, cases), { ...setup, selects }),
    render: (record, language, screen) =>
      renderTerminal(record, { language, verbose: flags.verbose ?? false, ...styleOf(screen) }),
  });
}
