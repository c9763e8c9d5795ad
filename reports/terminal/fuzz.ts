import Table from 'cli-table3';
import { defineTexts, type Message } from '../../text/messages.js';
import { plainText } from '../../text/visible.js';
import { requirementOf } from '../failure-facts.js';
import { fuzzFacts, notation, REACHED_TITLE, reachedGrid, scriptTitle } from '../fuzz-facts.js';
import type { FuzzFinding, FuzzSummary } from '../fuzz-record.js';
import { runLine } from '../grade-facts.js';
import type { CaseResult, RunRecord } from '../record.js';
import { caseDetail } from './case-detail.js';
import { Page, spaced, type TerminalOptions } from './page.js';
import { deathsSection } from './remarks.js';
import { gradeLines } from './summary.js';

const MOST_LINES = 60;

const texts = defineTexts('report.fuzz', {
  findings: { en: 'Findings', es: 'Hallazgos' },
  result: { en: 'Result', es: 'Resultado' },
  found: {
    en: 'Faults found: {faults}. Warnings: {warnings}.',
    es: 'Fallos encontrados: {faults}. Avisos: {warnings}.',
  },
  nothing: { en: 'No fault was found.', es: 'No se ha encontrado ningún fallo.' },
  saved: { en: 'The findings are in {path}.', es: 'Los hallazgos están en {path}.' },
  interrupted: { en: 'The run was interrupted.', es: 'La ejecución se interrumpió.' },
  'server-lost': {
    en: 'The server was lost before the end. With --launch the bench restarts it and goes on.',
    es: 'El servidor se perdió antes del final. Con --launch el banco lo reinicia y continúa.',
  },
  reference: {
    en: 'That was the bench’s own throw-away server. For yours, give its address or --launch.',
    es: 'Era el servidor desechable del propio banco. Para el tuyo, indica su dirección o --launch.',
  },
});

function findingBlock(result: CaseResult, finding: FuzzFinding | undefined, page: Page): string[] {
  const { bold, cyan } = page.colours;
  const [mark, paint] = page.markOf(result.verdict);
  const script = finding && [
    ...page.paragraph('  ', page.own(scriptTitle(finding))),
    ...finding.script.slice(-MOST_LINES).map((line) => `    ${cyan(plainText(line))}`),
  ];
  return spaced([
    [
      paint(bold(`${mark}${plainText(result.clause)}`)),
      ...page.paragraph('  ', requirementOf(result.clause, page) ?? ''),
    ],
    script ?? [],
    caseDetail(result, page),
  ]);
}

function findingsSection({ findings }: FuzzSummary, page: Page): string[] {
  const blocks = ['fail', 'warn']
    .flatMap((verdict) => page.record.cases.filter((result) => result.verdict === verdict))
    .map((result) =>
      findingBlock(
        result,
        findings.find(({ caseId }) => caseId === result.id),
        page,
      ),
    );
  const key = notation(findings).flatMap((line) =>
    page.paragraph('', page.own(line), { text: page.colours.dim }),
  );
  return page.section(texts.findings(), spaced([...blocks, key]));
}

function reachedSection({ reached }: FuzzSummary, page: Page): string[] {
  if (!reached.some(({ times }) => times > 0)) return [];
  const { states, rows } = reachedGrid(reached);
  const table = new Table({
    head: ['', ...states.map((state) => page.colours.bold(state))],
    colAligns: ['left', ...states.map(() => 'right' as const)],
    style: { head: [], border: [], compact: true, 'padding-left': 0 },
  });
  for (const { command, times } of rows) table.push([command, ...times.map((count) => count || '·')]);
  return page.section(REACHED_TITLE, table.toString().split('\n'));
}

function verdictLines(page: Page): string[] {
  const { bold, green, red } = page.colours;
  const { cases, stopped } = page.record;
  const having = (...verdicts: string[]): CaseResult[] =>
    cases.filter(({ verdict }) => verdicts.includes(verdict));
  const [faults, warnings] = [having('fail').length, having('warn').length];
  const doubts = new Set(
    having('error', 'inconclusive', 'blocked').map(({ message }) => page.recorded(message)),
  );
  const clean = doubts.size === 0 && stopped === null;
  const headline =
    faults + warnings > 0 ? texts.found({ faults, warnings }) : clean ? texts.nothing() : undefined;
  const paint = (text: string): string => bold(faults > 0 ? red(text) : clean ? green(text) : text);
  return [
    ...(headline ? page.paragraph('', page.own(headline), { text: paint }) : []),
    ...[...doubts].flatMap((doubt) => page.paragraph('', doubt, { text: bold })),
  ];
}

function resultSection(fuzz: FuzzSummary, page: Page): string[] {
  const { savedTo, findings } = fuzz;
  const { stopped, subject } = page.record;
  const told = (facts: readonly (Message | undefined | false)[]): string[] =>
    facts.flatMap((fact) => (fact ? page.paragraph('', page.own(fact)) : []));
  const facts = told(fuzzFacts(fuzz));
  const notes = told([
    savedTo !== undefined && findings.length > 0 && texts.saved({ path: savedTo }),
    stopped === 'interrupted' && texts.interrupted(),
    stopped === 'server-lost' && subject === 'remote' && texts['server-lost'](),
    subject === 'reference' && texts.reference(),
  ]);
  const run = page.paragraph('', runLine(page), { text: page.colours.dim });
  return page.section(
    texts.result(),
    spaced([
      [...run, ...facts],
      [...verdictLines(page), ...notes],
    ]),
  );
}

/** The report of a `fuzz` run: each finding with its script, what was reached, and no grade. */
export function renderFuzz(record: RunRecord, options: TerminalOptions): string {
  const page = new Page(record, options);
  const { fuzz, stopped } = record;
  const sections =
    !fuzz || stopped === 'unreachable'
      ? [gradeLines(page)]
      : [
          findingsSection(fuzz, page),
          deathsSection(page),
          reachedSection(fuzz, page),
          resultSection(fuzz, page),
        ];
  return `\n${spaced(sections).join('\n')}\n`;
}
