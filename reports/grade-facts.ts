// What the reports for people tell of a run's grade, apart from how each lays it out.
import { defineTexts } from '../text/messages.js';
import { plainText } from '../text/visible.js';
import { coverageOf } from './coverage.js';
import { type CaseResult, type Score, VERDICTS, type Verdict } from './record.js';
import { finalGrade, tallyOf, teacherTexts } from './teacher-facts.js';
import { sentences, verdictCountLabels } from './texts.js';
import type { Translator } from './translator.js';

const texts = defineTexts('report.tally', {
  run: {
    en: '{game} at {target}, seed {seed}, {seconds} s',
    es: '{game} en {target}, semilla {seed}, {seconds} s',
  },
  criterion: { en: 'Criterion', es: 'Criterio' },
  points: { en: 'Points', es: 'Puntos' },
  lost: { en: 'Lost', es: 'Perdidos' },
  unjudged: { en: 'Unjudged', es: 'Sin juzgar' },
  outOf: { en: 'Out of', es: 'Sobre' },
  total: { en: 'Total', es: 'Total' },
  range: {
    en: 'It is a range because of what was not judged: {points}.',
    es: 'Es un intervalo por lo que no se ha juzgado: {points}.',
  },
  serverLost: {
    en: 'The server was lost before the end. With --launch the bench restarts it and goes on.',
    es: 'El servidor se perdió antes del final. Con --launch el banco lo reinicia y continúa.',
  },
  reference: {
    en: 'To judge your server, give its address or --launch. With npm run, put -- before them.',
    es: 'Para juzgar tu servidor, indica su dirección o --launch. Con npm run, pon -- delante.',
  },
  notRun: { en: '{id} was not run. {remedy}', es: '{id} no se ha ejecutado. {remedy}' },
  partial: {
    en: 'Only a whole run of conformance gives a grade.',
    es: 'Solo una ejecución completa de conformance da una nota.',
  },
});

export function runLine(translator: Translator): string {
  const { game, target, seed, durationMs } = translator.record;
  return translator.own(
    texts.run({ game, target, seed, seconds: translator.number(Math.round(durationMs / 100) / 10) }),
  );
}

export function verdictCounts(
  cases: readonly CaseResult[],
  translator: Translator,
): { verdict: Verdict; text: string }[] {
  return VERDICTS.flatMap((verdict) => {
    const count = cases.filter((result) => result.verdict === verdict).length;
    return count > 0 ? [{ verdict, text: `${translator.own(verdictCountLabels[verdict]())} ${count}` }] : [];
  });
}

export function casesLine(cases: readonly CaseResult[], translator: Translator): string {
  const counts = verdictCounts(cases, translator).map(({ text }) => text);
  return translator.own(sentences.cases({ count: cases.length })) + counts.join(', ');
}

export function criterionTitle(id: string, translator: Translator): string {
  const title = translator.record.criteria.find((criterion) => criterion.id === id)?.title;
  return title ? translator.recorded(title) : plainText(id);
}

/** A row for each of the grade's criteria, and then the total. */
export function criteriaTable(translator: Translator): { head: string[]; rows: string[][] } {
  const { grade } = translator.record;
  const lostOf = ({ points, unjudged, outOf }: Score): number => outOf - points - unjudged;
  const columns = [
    { title: texts.points(), value: (score: Score) => score.points },
    { title: texts.lost(), value: lostOf },
    ...(grade.unjudged > 0 ? [{ title: texts.unjudged(), value: (score: Score) => score.unjudged }] : []),
    { title: texts.outOf(), value: (score: Score) => score.outOf },
  ];
  const row = (name: string, score: Score): string[] => [
    name,
    ...columns.map(({ value }) => translator.number(value(score))),
  ];
  return {
    head: [texts.criterion(), ...columns.map(({ title }) => title)].map((title) => translator.own(title)),
    rows: [
      ...grade.criteria.map((score) => row(criterionTitle(score.id, translator), score)),
      row(translator.own(texts.total()), grade),
    ],
  };
}

/** What a reader must know before trusting `translator.grade()`. */
function gradeNotes(translator: Translator): string[] {
  const { grade, stopped, subject, teacher } = translator.record;
  const isFinal = finalGrade(teacher) !== undefined;
  return [
    isFinal && teacherTexts.tests({ points: tallyOf(grade), outOf: translator.number(grade.outOf) }),
    !isFinal && grade.unjudged > 0 && texts.range({ points: translator.points(grade.unjudged) }),
    stopped === 'server-lost' && subject === 'remote' && texts.serverLost(),
    subject === 'reference' && texts.reference(),
  ].flatMap((note) => (note ? [translator.own(note)] : []));
}

function remedies(translator: Translator): string[] {
  return (translator.record.inapplicable ?? []).flatMap(({ id, remedy }) =>
    remedy ? [translator.own(texts.notRun({ id, remedy: translator.recorded(remedy) }))] : [],
  );
}

/** The same for `translator.headline()`. */
export function headlineNotes(translator: Translator): string[] {
  const { record } = translator;
  if (record.stopped === 'unreachable' || record.stopped === 'unreadable') {
    const step = record.nextStep && sentences.nextStep({ milestone: translator.recorded(record.nextStep) });
    return [
      ...(step ? [translator.own(step)] : []),
      ...record.discovered.map((why) => translator.recorded(why)),
    ];
  }
  if (!coverageOf(record).isPartial) return [...gradeNotes(translator), ...remedies(translator)];
  if (record.judged) return [];
  const notes = [texts.partial(), ...(record.stopped === 'server-lost' ? [texts.serverLost()] : [])];
  return [...notes.map((note) => translator.own(note)), ...remedies(translator)];
}
