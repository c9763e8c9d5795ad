import { isDeepStrictEqual } from 'node:util';
import { rounded } from '../text/locale.js';
import { defineTexts } from '../text/messages.js';
import { hasGrade } from './coverage.js';
import type { CaseResult, RunRecord } from './record.js';
import { sentences } from './texts.js';
import { Translator } from './translator.js';

/** `unchecked` failed before and was not judged now, which is no proof of a fix. */
export const CHANGES = ['broken', 'fixed', 'cleared', 'found', 'unchecked', 'stillFailing'] as const;
export type Change = (typeof CHANGES)[number];

type Standing = 'good' | 'bad' | 'unknown';

const BY_STANDING: Readonly<Record<Standing, Partial<Record<Standing, Change | 'stillPassing'>>>> = {
  good: { good: 'stillPassing', bad: 'broken' },
  bad: { good: 'fixed', bad: 'stillFailing', unknown: 'unchecked' },
  unknown: { bad: 'found' },
};

const DEATH_CASE = 'deaths.outlives';

export const changeTexts = defineTexts('report.change', {
  title: { en: 'Since the earlier run', es: 'Desde la ejecución anterior' },
  before: { en: 'Before', es: 'Antes' },
  now: { en: 'Now', es: 'Ahora' },
  broken: { en: 'Broken: {count}', es: 'Estropeados: {count}' },
  fixed: { en: 'Fixed: {count}', es: 'Arreglados: {count}' },
  cleared: { en: 'Warnings that are gone: {count}', es: 'Avisos que han desaparecido: {count}' },
  found: { en: 'Failing, and not judged before: {count}', es: 'Fallan, y antes no se juzgaron: {count}' },
  unchecked: {
    en: 'Failed before, and not judged now: {count}',
    es: 'Fallaban, y ahora no se han juzgado: {count}',
  },
  stillFailing: {
    en: 'Unchanged, still failing or blocked: {count}',
    es: 'Sin cambios, siguen fallando o bloqueados: {count}',
  },
  counts: {
    en: 'Cases fixed: {fixed}. Broken: {broken}. Unchanged: {unchanged}. Not judged in both runs: {others}.',
    es: 'Casos arreglados: {fixed}. Estropeados: {broken}. Sin cambios: {unchanged}. No juzgados en ambas: {others}.',
  },
  withPoints: { en: '{title} ({points})', es: '{title} ({points})' },
  cases: { en: '{count|# case|# cases}', es: '{count|# caso|# casos}' },
  reversed: {
    en: 'The run given as the earlier one started later. Are they the wrong way round?',
    es: 'La ejecución indicada como anterior empezó después. ¿Están al revés?',
  },
  otherPolicy: {
    en: 'The runs were scored under different policies. Give --policy to score both alike.',
    es: 'Las ejecuciones se puntuaron con políticas distintas. Indica --policy para puntuarlas igual.',
  },
  otherVersion: {
    en: 'The runs were made by different versions of the bench: {before} and {now}.',
    es: 'Las ejecuciones son de versiones distintas del banco: {before} y {now}.',
  },
});

interface Comparison {
  /** Each case as the later run has it, or as the earlier one does where it is `fixed`, `cleared` or `unchecked`. */
  readonly cases: Readonly<Record<Change | 'stillPassing', readonly CaseResult[]>>;
  /** The cases that only one of the runs judged, or neither. */
  readonly others: number;
}

function standingOf(result: CaseResult | undefined): Standing {
  if (result?.verdict === 'pass' || result?.verdict === 'warn') return 'good';
  return result?.verdict === 'fail' || result?.verdict === 'blocked' ? 'bad' : 'unknown';
}

/** A death has a case only in the run that saw it. The other run outlived it if it passed the case that killed. */
function standingIn(
  run: ReadonlyMap<string, CaseResult>,
  other: CaseResult | undefined,
  id: string,
): Standing {
  const killer = !run.has(id) && other?.expected.key === DEATH_CASE && other.expected.params?.id;
  if (!killer) return standingOf(run.get(id));
  return standingOf(run.get(String(killer))) === 'good' ? 'good' : 'unknown';
}

/** A failure that did not repeat comes and goes with no edit. */
function isWarning(result: CaseResult | undefined): boolean {
  return result?.verdict === 'warn' && !result.unrepeated;
}

function compare(earlier: RunRecord, later: RunRecord): Comparison {
  const byId = ({ cases }: RunRecord): Map<string, CaseResult> =>
    new Map(cases.map((each) => [each.id, each]));
  const [before, now] = [byId(earlier), byId(later)];
  const cases: Record<Change | 'stillPassing', CaseResult[]> = {
    broken: [],
    fixed: [],
    cleared: [],
    found: [],
    unchecked: [],
    stillFailing: [],
    stillPassing: [],
  };
  let others = 0;
  for (const id of new Set([...now.keys(), ...before.keys()])) {
    const [was, is] = [standingIn(before, now.get(id), id), standingIn(now, before.get(id), id)];
    const isCleared = isWarning(before.get(id)) && now.get(id)?.verdict === 'pass';
    const change = isCleared ? 'cleared' : BY_STANDING[was][is];
    const result = (isCleared || (was === 'bad' && is !== 'bad') ? before : now).get(id);
    if (change && result) cases[change].push(result);
    if (was === 'unknown' || is === 'unknown') others++;
  }
  return { cases, others };
}

/** One failure can block hundreds of cases, which must not bury it. */
function causesFirst(cases: readonly CaseResult[]): CaseResult[] {
  return cases.toSorted((a, b) => Number(a.verdict === 'blocked') - Number(b.verdict === 'blocked'));
}

/** What each clause gained or lost. Empty unless both runs have a grade. */
function shiftsOf(earlier: RunRecord, later: RunRecord): Map<string, number> {
  if (!hasGrade(earlier) || !hasGrade(later)) return new Map();
  const scoresOf = ({ grade }: RunRecord) => grade.criteria.flatMap(({ clauses }) => clauses);
  const before = new Map(scoresOf(earlier).map(({ id, points }) => [id, points]));
  return new Map(scoresOf(later).map(({ id, points }) => [id, rounded(points - (before.get(id) ?? points))]));
}

/** The clauses of these cases, each with the points that it moved in that direction, most first. */
function clausesMoved(
  cases: readonly CaseResult[],
  shifts: ReadonlyMap<string, number>,
  direction: number,
): { id: string; moved: number }[] {
  return [...new Set(cases.map(({ clause }) => clause))]
    .map((id) => ({ id, moved: Math.max(direction * (shifts.get(id) ?? 0), 0) }))
    .sort((a, b) => b.moved - a.moved);
}

interface ToldComparison {
  readonly headlines: readonly (readonly [when: string, headline: string])[];
  readonly counts: string;
  readonly cautions: readonly string[];
  readonly groups: readonly {
    readonly change: Change;
    readonly title: string;
    readonly cases: readonly { readonly id: string; readonly clause: string; readonly text: string }[];
    /** Those of its cases. Where they were fixed or broken, each has the points that it moved, if any. */
    readonly clauses: readonly { readonly id: string; readonly points: string | undefined }[];
  }[];
}

/** The comparison in words. `translator` is the later run's. Case ids are still untrusted text. */
export function tellComparison(earlier: RunRecord, translator: Translator): ToldComparison {
  const later = translator.record;
  const earlierVoice = new Translator(earlier, translator.language);
  const { cases, others } = compare(earlier, later);
  const textOf = (change: Change, { expected, message, verdict, blockedBy }: CaseResult): string => {
    if (change === 'fixed') return earlierVoice.recorded(expected);
    if (verdict === 'blocked' && blockedBy) return translator.own(sentences.blockedBy({ cause: blockedBy }));
    return (change === 'unchecked' || change === 'cleared' ? earlierVoice : translator).recorded(message);
  };
  const cautions = [
    Date.parse(earlier.startedAt) > Date.parse(later.startedAt) && changeTexts.reversed(),
    !isDeepStrictEqual(earlier.policy, later.policy) && changeTexts.otherPolicy(),
    earlier.version !== later.version &&
      changeTexts.otherVersion({ before: earlier.version, now: later.version }),
  ];
  const shifts = shiftsOf(earlier, later);
  const groupOf = (change: Change): ToldComparison['groups'][number] => {
    const direction = Number(change === 'fixed') - Number(change === 'broken');
    const signed = (moved: number): string | undefined =>
      moved > 0 ? `${direction > 0 ? '+' : '−'}${translator.points(moved)}` : undefined;
    const ordered = causesFirst(cases[change]);
    const clauses = clausesMoved(ordered, shifts, direction);
    const points = signed(rounded(clauses.reduce((sum, { moved }) => sum + moved, 0)));
    const title = changeTexts[change]({ count: ordered.length });
    return {
      change,
      title: translator.own(points ? changeTexts.withPoints({ title, points }) : title),
      cases: ordered.map((result) => ({
        id: result.id,
        clause: result.clause,
        text: textOf(change, result),
      })),
      clauses: clauses.map(({ id, moved }) => ({ id, points: signed(moved) })),
    };
  };
  const unchanged = cases.stillFailing.length + cases.stillPassing.length;
  return {
    headlines: [
      [translator.own(changeTexts.before()), earlierVoice.headline()],
      [translator.own(changeTexts.now()), translator.headline()],
    ],
    counts: translator.own(
      changeTexts.counts({
        fixed: cases.fixed.length + cases.cleared.length,
        broken: cases.broken.length,
        unchanged,
        others,
      }),
    ),
    cautions: cautions.flatMap((caution) => (caution ? [translator.own(caution)] : [])),
    groups: CHANGES.filter((change) => cases[change].length > 0).map(groupOf),
  };
}
