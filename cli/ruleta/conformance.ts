import { selectorOf } from '../../conformance/engine/selection.js';
import { casesFor } from '../../conformance/games/ruleta/catalogue.js';
import { runSuite } from '../../conformance/games/ruleta/suite.js';
import { renderTerminal } from '../../reports/terminal.js';
import type { ConformanceFlags } from '../flags.js';
import { listCases } from '../list-cases.js';
import { styleOf } from '../screen.js';
import { performRuletaRun } from './judged-run.js';
import { loadRuletaPolicy } from './policy.js';

export async function run(address: string | undefined, flags: ConformanceFlags): Promise<void> {
  const policy = await loadRuletaPolicy(flags.policy);
  const cases = casesFor(policy.figures);
  const selects = selectorOf(
    flags.only,
    cases.map(({ id }) => id),
  );
  if (flags.list) return listCases(cases.filter(({ id }) => selects(id)));

  await performRuletaRun({
    command: 'conformance',
    address,
    flags,
    policy,
    judge: (options) => runSuite({ ...options, selects }),
    render: (record, language, screen) =>
      renderTerminal(record, { language, verbose: flags.verbose ?? false, ...styleOf(screen) }),
  });
}
