// A case of its own for each way of dying, so that the report names it and its rerun command repeats it.
import { kindOf } from '../../protocol/situation.js';
import { defineTexts } from '../../text/messages.js';
import { clauseOf, SURVIVAL_CLAUSE } from './case.js';
import type { Finished } from './results.js';
import type { Incident } from './server-monitor.js';
import { concluded } from './worker.js';

const texts = defineTexts('deaths', {
  outlives: { en: 'The server outlives the case {id}', es: 'El servidor sobrevive al caso {id}' },
});

/** Selecting it runs the case that killed the server. */
export function deathCaseId(killerId: string): string {
  return `${SURVIVAL_CLAUSE}/during-${killerId.replace('/', '-')}`;
}

function isSameDeath(one: Incident, other: Incident): boolean {
  return one.kind === other.kind && kindOf(one.situation) === kindOf(other.situation);
}

/** The case that is charged with this way of dying. Undefined where no one case repeats it. */
export function chargedWith(death: Incident, all: readonly Incident[]): string | undefined {
  const first = all.find((each) => each.repeatable && each.during && isSameDeath(each, death));
  if (!first?.during || death.kind === 'full') return undefined;
  return clauseOf(first.during) === SURVIVAL_CLAUSE ? first.during : deathCaseId(first.during);
}

/** One for each way of dying that a case repeats. A survival case that had passed by then is among them. */
export function deathCases(all: readonly Incident[]): Finished[] {
  const cases = new Map<string, Finished>();
  for (const death of all.filter(({ repeatable }) => repeatable)) {
    const id = chargedWith(death, all);
    if (id === undefined || cases.has(id)) continue;
    const { message, evidence, log, during } = death;
    const settled = { ...concluded({ verdict: 'fail', message, evidence }), log };
    cases.set(id, { id, expected: texts.outlives({ id: during ?? '' }), settled });
  }
  return [...cases.values()];
}
