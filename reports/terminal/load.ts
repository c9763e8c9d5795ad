import { allOf, defineTexts } from '../../text/messages.js';
import { summaryOf } from '../digest.js';
import { phrases } from '../phrases.js';
import type { CaseResult, RunRecord, Verdict } from '../record.js';
import { runLine, verdictCounts } from '../tally.js';
import { caseDetail } from './case-detail.js';
import { figuresSection } from './load-figures.js';
import { proofLines } from './load-proof.js';
import { Page, type Paint, spaced, type TerminalOptions } from './page.js';
import { deathsSection, remarkSections } from './remarks.js';

const texts = defineTexts('report.load', {
  failures: { en: 'Failures', es: 'Fallos' },
  scenarios: { en: 'Scenarios', es: 'Escenarios' },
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
  const { cyan, dim, green, magenta, red, yellow } = page.colours;
  const marks: Record<Verdict, [string, Paint]> = {
    pass: ['√ ', green],
    warn: ['! ', yellow],
    fail: ['× ', red],
    blocked: ['- ', red],
    inconclusive: ['? ', cyan],
    skipped: ['  ', dim],
    error: ['! ', magenta],
  };
  const lines = scenariosOf(page.record).flatMap((result) => {
    const { verdict, expected, message, blockedBy } = result;
    if (verdict === 'skipped') return [];
    const [mark, paint] = marks[verdict];
    const found = blockedBy ? page.own(phrases.blockedBy({ cause: blockedBy })) : summaryOf(result, page);
    const saysMore = verdict !== 'pass' || message.params !== undefined;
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
  const { cases, subject } = page.record;
  const counts = verdictCounts(cases, page).map(({ text }) => text);
  return page.section(texts.result(), [
    ...page.paragraph('', runLine(page), { text: page.colours.dim }),
    ...page.paragraph(page.own(phrases.cases({ count: cases.length })), counts.join(', ')),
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
