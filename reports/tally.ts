// What the reports for people tell of a run's grade, apart from how each lays it out.
import { defineTexts } from '../text/messages.js';
import { plainText } from '../text/visible.js';
import { coverageOf } from './coverage.js';
import { phrases, verdictTallies } from './phrases.js';
import { type CaseResult, type Score, VERDICTS, type Verdict } from './record.js';
import type { Voice } from './voice.js';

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
  partial: {
    en: 'Only a whole run of conformance gives a grade.',
    es: 'Solo una ejecución completa de conformance da una nota.',
  },
});

export function runLine(voice: Voice): string {
  const { game, target, seed, durationMs } = voice.record;
  return voice.own(
    texts.run({ game, target, seed, seconds: voice.number(Math.round(durationMs / 100) / 10) }),
  );
}

export function verdictCounts(
  cases: readonly CaseResult[],
  voice: Voice,
): { verdict: Verdict; text: string }[] {
  return VERDICTS.flatMap((verdict) => {
    const count = cases.filter((result) => result.verdict === verdict).length;
    return count > 0 ? [{ verdict, text: `${voice.own(verdictTallies[verdict]())} ${count}` }] : [];
  });
}

export function casesLine(cases: readonly CaseResult[], voice: Voice): string {
  const counts = verdictCounts(cases, voice).map(({ text }) => text);
  return voice.own(phrases.cases({ count: cases.length })) + counts.join(', ');
}

export function criterionTitle(id: string, voice: Voice): string {
  const title = voice.record.criteria.find((criterion) => criterion.id === id)?.title;
  return title ? voice.recorded(title) : plainText(id);
}

/** A row for each of the grade's criteria, and then the total. */
export function criteriaTable(voice: Voice): { head: string[]; rows: string[][] } {
  const { grade } = voice.record;
  const lostOf = ({ points, unjudged, outOf }: Score): number => outOf - points - unjudged;
  const columns = [
    { title: texts.points(), value: (score: Score) => score.points },
    { title: texts.lost(), value: lostOf },
    ...(grade.unjudged > 0 ? [{ title: texts.unjudged(), value: (score: Score) => score.unjudged }] : []),
    { title: texts.outOf(), value: (score: Score) => score.outOf },
  ];
  const row = (name: string, score: Score): string[] => [
    name,
    ...columns.map(({ value }) => voice.number(value(score))),
  ];
  return {
    head: [texts.criterion(), ...columns.map(({ title }) => title)].map((title) => voice.own(title)),
    rows: [
      ...grade.criteria.map((score) => row(criterionTitle(score.id, voice), score)),
      row(voice.own(texts.total()), grade),
    ],
  };
}

/** What a reader must know before trusting `voice.grade()`. */
export function gradeNotes(voice: Voice): string[] {
  const { grade, stopped, subject } = voice.record;
  return [
    grade.unjudged > 0 && texts.range({ points: voice.points(grade.unjudged) }),
    stopped === 'server-lost' && subject === 'remote' && texts.serverLost(),
    subject === 'reference' && texts.reference(),
  ].flatMap((note) => (note ? [voice.own(note)] : []));
}

/** The same for `voice.headline()`. */
export function headlineNotes(voice: Voice): string[] {
  const { record } = voice;
  if (record.stopped === 'unreachable' || record.stopped === 'unreadable')
    return record.discovered.map((why) => voice.recorded(why));
  if (!coverageOf(record).isPartial) return gradeNotes(voice);
  return [texts.partial(), ...(record.stopped === 'server-lost' ? [texts.serverLost()] : [])].map((note) =>
    voice.own(note),
  );
}
