import { casesFor } from '../../conformance/ruleta/catalogue.js';
import { runSuite } from '../../conformance/ruleta/suite.js';
import { selectorOf } from '../../conformance/selection.js';
import { renderTerminal } from '../../reports/terminal.js';
import type { ConformanceFlags } from '../flags.js';
import { tell } from '../language.js';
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
  if (flags.list) {
    const listed = cases.filter(({ id }) => selects(id)).toSorted((a, b) => a.id.localeCompare(b.id, 'en'));
    return void process.stdout.write(listed.map(({ id, expected }) => `${id}\t${tell(expected)}\n`).join(''));
  }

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
