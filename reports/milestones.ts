// A run in the order in which the work is built: how far the server has come, and what comes next.
import { matchesGlob } from '../text/glob.js';
import { defineTexts, type Message } from '../text/messages.js';
import { coverageOf } from './coverage.js';
import type { CaseResult, Cause, RunRecord, Verdict } from './record.js';
import type { Translator } from './translator.js';

const BARELY_BEGUN = 0.2;

/** One that is `waiting` has lost cases only to the faults of earlier ones. */
type State = 'done' | 'failing' | 'missing' | 'waiting' | 'unjudged';

const states = defineTexts('report.milestone', {
  done: { en: 'done', es: 'hecho' },
  unsure: {
    en: 'nothing fails, and {count|# case is|# cases are} not judged',
    es: 'nada falla, y {count|queda # caso|quedan # casos} sin juzgar',
  },
  failing: { en: '{passed} of {all} cases pass', es: 'pasan {passed} de {all} casos' },
  missing: { en: 'not written yet, or nothing of it works', es: 'aún sin escribir, o no funciona nada' },
  waiting: { en: 'needs an earlier step', es: 'necesita un paso anterior' },
  partlyWaiting: {
    en: '{passed} of {all} cases pass, and the rest need an earlier step',
    es: 'pasan {passed} de {all} casos, y el resto necesita un paso anterior',
  },
  unjudged: { en: 'not judged', es: 'sin juzgar' },
});

/** Whose colour and mark each state takes. */
const LOOKS: Readonly<Record<State, Verdict>> = {
  done: 'pass',
  failing: 'fail',
  missing: 'blocked',
  waiting: 'inconclusive',
  unjudged: 'inconclusive',
};

export interface Standing {
  readonly title: string;
  readonly state: State;
  readonly look: Verdict;
  /** The state, in words. */
  readonly text: string;
  /** Those that cost no earlier milestone a case. */
  readonly causes: readonly Cause[];
  /** So little of it passes that its failures would only say that it is not written. */
  readonly isBarelyBegun: boolean;
  readonly isNext: boolean;
}

/** Where the game names no milestone for a case, its criterion is one. */
function casesByMilestone(record: RunRecord): { title: Message; cases: CaseResult[] }[] {
  const { milestones = [], criteria, clauses } = record;
  const groups = [...milestones, ...criteria].map(({ title }) => ({ title, cases: [] as CaseResult[] }));
  const criterionOf = new Map(clauses.map(({ id, criterion }) => [id, criterion]));
  for (const result of record.cases.filter(({ verdict }) => verdict !== 'skipped' || record.stopped)) {
    const named = milestones.findIndex(({ cases }) => cases.some((glob) => matchesGlob(glob, result.id)));
    const criterion = criteria.findIndex(({ id }) => id === criterionOf.get(result.clause));
    groups[named >= 0 ? named : milestones.length + Math.max(criterion, 0)]?.cases.push(result);
  }
  return groups.filter(({ cases }) => cases.length > 0);
}

function stateOf(passed: number, lost: number, all: number, hasCauses: boolean): [State, Message] {
  if (hasCauses)
    return passed > 0 ? ['failing', states.failing({ passed, all })] : ['missing', states.missing()];
  if (lost > 0) return ['waiting', passed > 0 ? states.partlyWaiting({ passed, all }) : states.waiting()];
  if (passed === 0) return ['unjudged', states.unjudged()];
  return ['done', passed === all ? states.done() : states.unsure({ count: all - passed })];
}

/** What other clauses wait for comes first, as the rubric lists it, and then the dearest. */
function inOrderOfWork({ grade, clauses }: RunRecord): Cause[] {
  const rank = ({ clause, blocked }: Cause): number =>
    blocked.every((id) => id.startsWith(`${clause}/`))
      ? clauses.length
      : clauses.findIndex(({ id }) => id === clause);
  return grade.causes.toSorted((one, other) => rank(one) - rank(other));
}

export function standingsOf(translator: Translator): Standing[] {
  const { record } = translator;
  const unplaced = new Set(inOrderOfWork(record));
  const standings = casesByMilestone(record).map(({ title, cases }) => {
    const ids = new Set(cases.map(({ id }) => id));
    const causes = [...unplaced].filter(({ failed, blocked }) =>
      [...failed, ...blocked].some((id) => ids.has(id)),
    );
    for (const cause of causes) unplaced.delete(cause);
    const count = (...verdicts: Verdict[]): number =>
      cases.filter(({ verdict }) => verdicts.includes(verdict)).length;
    const [passed, lost] = [count('pass', 'warn'), count('fail', 'blocked')];
    const [state, text] = stateOf(passed, lost, cases.length, causes.length + count('fail') > 0);
    return {
      title: translator.recorded(title),
      state,
      look: LOOKS[state],
      text: translator.own(text),
      causes,
      isBarelyBegun: passed < BARELY_BEGUN * (passed + lost),
    };
  });
  const next = standings.find(
    ({ state, causes }) =>
      causes.some(({ points }) => points > 0) || (state === 'unjudged' && record.stopped === 'unreadable'),
  );
  return standings.map((standing) => ({ ...standing, isNext: standing === next }));
}

/** Empty where the list would tell nothing: all is done, or only some cases were asked for. */
export function progressOf(translator: Translator): Standing[] {
  const standings = coverageOf(translator.record).isWhole ? standingsOf(translator) : [];
  return standings.length > 1 && standings.some(({ state }) => state !== 'done') ? standings : [];
}
