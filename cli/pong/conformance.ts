import { CASES, runPongSuite } from '../../conformance/pong/suite.js';
import { selectorOf } from '../../conformance/selection.js';
import { DEFAULT_RULES } from '../../reference-server/pong/engine.js';
import { renderTerminal } from '../../reports/terminal.js';
import type { ConformanceFlags } from '../flags.js';
import { performJudgedRun } from '../judged-run.js';
import { tell } from '../language.js';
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
  if (flags.list) {
    const listed = CASES.filter(({ id }) => selects(id)).toSorted((a, b) => a.id.localeCompare(b.id, 'en'));
    return void process.stdout.write(listed.map(({ id, expected }) => `${id}\t${tell(expected)}\n`).join(''));
  }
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
