import Table from 'cli-table3';
import { allOf, defineTexts } from '../../text/messages.js';
import { plainText } from '../../text/visible.js';
import { summaryOf } from '../failure-facts.js';
import { runLine } from '../grade-facts.js';
import { loadFacts, proofTexts } from '../load-facts.js';
import type { LoadSummary, Proof, ProofCell } from '../load-record.js';
import type { CaseResult, RunRecord } from '../record.js';
import { sentences } from '../texts.js';
import { caseDetail } from './case-detail.js';
import { chop, Page, type Paint, spaced, type TerminalOptions } from './page.js';
import { deathsSection, remarkSections } from './remarks.js';
import { countLines } from './summary.js';

const texts = defineTexts('report.load', {
  failures: { en: 'Failures', es: 'Fallos' },
  scenarios: { en: 'Scenarios', es: 'Escenarios' },
  figures: { en: 'Figures', es: 'Cifras' },
  result: { en: 'Result', es: 'Resultado' },
  unreachable: {
    en: 'The server at {target} could not be reached.',
    es: 'No se pudo conectar con el servidor en {target}.',
  },
  held: { en: 'The server held up under load.', es: 'El servidor aguantó la carga.' },
  failed: { en: 'The server failed: {clauses}', es: 'El servidor ha fallado: {clauses}' },
  partly: {
    en: 'Nothing failed, but not every scenario could be judged.',
    es: 'No falló nada, pero no se pudieron juzgar todos los escenarios.',
  },
  interrupted: { en: 'The run was interrupted.', es: 'Se interrumpió la ejecución.' },
  reference: {
    en: 'This was the bench’s own throw-away server. For yours, give its address or --launch.',
    es: 'Este era el servidor de prueba del propio banco. Para el tuyo, indica su dirección o --launch.',
  },
});

const NARROWEST_COLUMN = 12;
/** A cell's padding and its border. */
const CELL_FRAME = 3;

/** With no borders, so that eight columns fit in 80. */
function tableOf(head: readonly string[], rows: readonly string[][], page: Page): string[] {
  const widths = head.map((title, at) => Math.max(title.length, ...rows.map((row) => row[at]?.length ?? 0)));
  const lineOf = (cells: readonly string[]): string =>
    cells
      .map((cell, at) => (at === 0 ? cell.padEnd(widths[at] ?? 0) : cell.padStart(widths[at] ?? 0)))
      .join('  ');
  return [page.colours.bold(lineOf(head)), ...rows.map(lineOf)];
}

function figuresSection(load: LoadSummary, page: Page): string[] {
  const { findings, tables, caveats } = loadFacts(load, page);
  const prose = (sentences: readonly string[]): string[] =>
    sentences.flatMap((sentence) => page.paragraph('', sentence));
  return page.section(
    texts.figures(),
    spaced([prose(findings), ...tables.map(({ head, rows }) => tableOf(head, rows, page)), prose(caveats)]),
  );
}

function cellText(cell: ProofCell | null, room: number, page: Page): string {
  if (!cell) return '';
  const { bold, cyan, dim } = page.colours;
  const { sent, order, outcome, received } = cell;
  const within = (lead: string, text: string, paint = (line: string): string => line): string[] =>
    chop(plainText(text), room - lead.length).map(
      (line, at) => dim(at === 0 ? lead : ' '.repeat(lead.length)) + paint(line),
    );
  return [
    ...(sent ? within(order === null ? '> ' : `${order}> `, sent, cyan) : []),
    ...received.flatMap((line) => within('< ', line)),
    ...(outcome ? within('= ', page.own(proofTexts[outcome]()), bold) : []),
  ].join('\n');
}

/** A column for each player, and a row for each round. */
function proofLines({ players, rows }: Proof, page: Page): string[] {
  const { bold, dim } = page.colours;
  const room = Math.max(Math.floor((page.width - 1) / players.length) - CELL_FRAME, NARROWEST_COLUMN);
  const table = new Table({
    head: players.map((name) => bold(plainText(name))),
    colWidths: players.map(() => room + CELL_FRAME - 1),
    style: { head: [], border: [] },
  });
  for (const { round, cells } of rows) {
    const title = page.own(round === null ? proofTexts.ending() : proofTexts.round({ round }));
    table.push([{ content: dim(title), colSpan: players.length }]);
    table.push(cells.map((cell) => cellText(cell, room, page)));
  }
  return [
    ...page.paragraph('', page.own(proofTexts.legend()), { text: dim }),
    ...table.toString().split('\n'),
  ];
}

function scenariosOf({ cases, load }: RunRecord): CaseResult[] {
  return cases.filter(({ id }) => load?.scenarios?.includes(id));
}

function failuresSection(page: Page): string[] {
  const { cases, load } = page.record;
  const blocks = cases
    .filter(({ verdict }) => verdict === 'fail')
    .map((result) =>
      load?.proof?.caseId === result.id && result.evidence.length > 0
        ? spaced([caseDetail({ ...result, evidence: [] }, page), proofLines(load.proof, page)])
        : caseDetail(result, page),
    );
  return page.section(texts.failures(), spaced(blocks));
}

function scenariosSection(page: Page): string[] {
  const { dim } = page.colours;
  const lines = scenariosOf(page.record).flatMap((result) => {
    const { verdict, expected, message, blockedBy } = result;
    if (verdict === 'skipped') return [];
    const [mark, paint] = page.markOf(verdict);
    const found = blockedBy ? page.own(sentences.blockedBy({ cause: blockedBy })) : summaryOf(result, page);
    // An error has a section of its own.
    const saysMore = verdict === 'pass' ? message.params !== undefined : verdict !== 'error';
    return [
      ...page.paragraph(mark, page.recorded(expected), { lead: paint }),
      ...(saysMore ? page.paragraph('    ', found, { text: verdict === 'pass' ? dim : paint }) : []),
    ];
  });
  return page.section(texts.scenarios(), lines);
}

function verdictLines(page: Page): string[] {
  const { bold, green, red } = page.colours;
  const { cases, stopped, grade } = page.record;
  const line = (text: string, paint: Paint): string[] =>
    page.paragraph('', text, { text: (part) => bold(paint(part)) });
  const clauses = allOf(grade.causes.map(({ clause }) => clause));
  if (grade.causes.length > 0) return line(page.own(texts.failed({ clauses })), red);
  if (stopped) return line(page.own(texts.interrupted()), String);
  const open = cases.some(({ verdict }) => verdict === 'inconclusive' || verdict === 'error');
  return open ? line(page.own(texts.partly()), String) : line(page.own(texts.held()), green);
}

function resultSection(page: Page): string[] {
  const { subject } = page.record;
  return page.section(texts.result(), [
    ...page.paragraph('', runLine(page), { text: page.colours.dim }),
    ...countLines(page),
    ...verdictLines(page),
    ...(subject === 'reference' ? page.paragraph('', page.own(texts.reference())) : []),
  ]);
}

/** The report of a `load` run, which has verdicts and figures but no grade. */
export function renderLoad(record: RunRecord, options: TerminalOptions): string {
  const page = new Page(record, options);
  const { stopped, target, load } = record;
  if (stopped === 'unreachable') return `${page.own(texts.unreachable({ target }))}\n`;
  const sections = [
    failuresSection(page),
    deathsSection(page),
    ...remarkSections(page),
    scenariosSection(page),
    load ? figuresSection(load, page) : [],
    resultSection(page),
  ];
  return `${spaced(sections).join('\n')}\n`;
}
