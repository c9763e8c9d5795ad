import { selectorOf } from '../../conformance/engine/selection.js';
import { CASES, runPongSuite } from '../../conformance/games/pong/suite.js';
import { DEFAULT_RULES } from '../../reference-server/pong/engine.js';
import { renderTerminal } from '../../reports/terminal.js';
import type { ConformanceFlags } from '../flags.js';
import { performJudgedRun } from '../judged-run.js';
import { listCases } from '../list-cases.js';
import { styleOf } from '../screen.js';
import { policyFor } from './policy.js';
import { pongVenue } from './venue.js';

/** The throw-away host plays at twice the usual speeds, which halves the wait for its rallies. */
const BRISK = { ...DEFAULT_RULES, ballSpeed: 7, paddleSpeed: 5 };

export async function run(address: string | undefined, flags: ConformanceFlags): Promise<void> {
  const policy = await policyFor(flags.game, flags.policy);
  const selects = selectorOf(
    flags.only,
    CASES.map(({ id }) => id),
  );
  if (flags.list) return listCases(CASES.filter(({ id }) => selects(id)));

  await performJudgedRun({
    command: 'conformance',
    address,
    flags,
    policy,
    venue: pongVenue(policy.figures.port, { rules: BRISK }),
    judge: (setup) => runPongSuite({ ...setup, selects }),
    render: (record, language, screen) =>
      renderTerminal(record, { language, verbose: flags.verbose ?? false, ...styleOf(screen) }),
  });
}
