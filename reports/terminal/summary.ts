import Table from 'cli-table3';
import { defineTexts } from '../../protocol/text.js';
import { plainText } from '../../protocol/visible.js';
import { type Score, VERDICTS } from '../record.js';
import { bestFixes } from './failures.js';
import { type Page, spaced } from './page.js';

const verdicts = defineTexts('report.verdict', {
  pass: { en: 'passed', es: 'correctos' },
  warn: { en: 'warned', es: 'con aviso' },
  fail: { en: 'failed', es: 'fallidos' },
  blocked: { en: 'blocked', es: 'bloqueados' },
  inconclusive: { en: 'inconclusive', es: 'no concluyentes' },
  skipped: { en: 'skipped', es: 'omitidos' },
  error: { en: 'bench errors', es: 'errores del banco' },
});

const texts = defineTexts('report.summary', {
  byHand: { en: 'To check by hand', es: 'Para revisar a mano' },
  title: { en: 'Result', es: 'Resultado' },
  run: {
    en: '{game} at {target}, seed {seed}, {seconds} s',
    es: '{game} en {target}, semilla {seed}, {seconds} s',
  },
  cases: { en: 'Cases ({count}): ', es: 'Casos ({count}): ' },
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
  fixFirst: { en: 'Fix first: ', es: 'Arregla primero: ' },
});

/** A cell's padding and its border. */
const CELL_FRAME = 3;
const NARROWEST_TITLE = 12;

export function byHandSection(page: Page): string[] {
  return page.section(
    texts.byHand(),
    page.record.byHand.flatMap((check) => page.paragraph('- ', page.recorded(check))),
  );
}

function verdictCounts(page: Page): string[] {
  const { cases } = page.record;
  const counts = VERDICTS.flatMap((verdict) => {
    const count = cases.filter((result) => result.verdict === verdict).length;
    return count > 0 ? [`${page.own(verdicts[verdict]())} ${count}`] : [];
  });
  return counts.length > 0
    ? page.paragraph(page.own(texts.cases({ count: cases.length })), counts.join(', '))
    : [];
}

function criteriaTable(page: Page): string[] {
  const { grade, criteria } = page.record;
  const lostOf = ({ points, unjudged, outOf }: Score): number => outOf - points - unjudged;
  const columns = [
    { title: texts.points(), value: (score: Score) => score.points },
    { title: texts.lost(), value: lostOf },
    ...(grade.unjudged > 0 ? [{ title: texts.unjudged(), value: (score: Score) => score.unjudged }] : []),
    { title: texts.outOf(), value: (score: Score) => score.outOf },
  ];
  const row = (name: string, score: Score): string[] => [
    name,
    ...columns.map(({ value }) => page.number(value(score))),
  ];
  const head = [texts.criterion(), ...columns.map(({ title }) => title)].map((title) => page.own(title));
  const rows = grade.criteria.map((score) => {
    const title = criteria.find(({ id }) => id === score.id)?.title;
    return row(title ? page.recorded(title) : plainText(score.id), score);
  });
  rows.push(row(page.own(texts.total()), grade));

  const [titles = 0, ...figures] = head.map((_, column) =>
    Math.max(...[head, ...rows].map((cells) => cells[column]?.length ?? 0)),
  );
  const room = figures.reduce((left, width) => left - width - CELL_FRAME, page.width - CELL_FRAME - 1);
  const table = new Table({
    head: head.map(page.colours.bold),
    colAligns: ['left', ...columns.map(() => 'right' as const)],
    colWidths: [Math.min(titles, Math.max(room, NARROWEST_TITLE)) + CELL_FRAME - 1],
    wordWrap: true,
    style: { head: [], border: [], compact: true },
  });
  table.push(...rows);
  return table.toString().split('\n');
}

export function gradeLines(page: Page): string[] {
  const { grade, stopped, subject } = page.record;
  const { bold, green } = page.colours;
  const paint = (text: string): string => bold(grade.points === grade.outOf ? green(text) : text);
  const headline = page.paragraph('', page.grade(), { text: paint });
  if (stopped === 'unreachable') return headline;

  const notes = [
    grade.unjudged > 0 && texts.range({ points: page.points(grade.unjudged) }),
    stopped === 'server-lost' && subject === 'remote' && texts.serverLost(),
    subject === 'reference' && texts.reference(),
  ].flatMap((note) => (note ? page.paragraph('', page.own(note)) : []));
  // The list of fixes has scrolled out of sight by now.
  const fixes = bestFixes(page)
    .map(({ clause }) => plainText(clause))
    .join(', ');
  return [...headline, ...notes, ...(fixes ? page.paragraph(page.own(texts.fixFirst()), fixes) : [])];
}

export function resultSection(page: Page): string[] {
  const { game, target, seed, durationMs } = page.record;
  const run = page.own(
    texts.run({ game, target, seed, seconds: page.number(Math.round(durationMs / 100) / 10) }),
  );
  const facts = [
    ...page.paragraph('', run, { text: page.colours.dim }),
    ...verdictCounts(page),
    ...criteriaTable(page),
  ];
  return page.section(texts.title(), spaced([facts, gradeLines(page)]));
}
