import { defineTexts, type Message } from '../../protocol/text.js';
import { plainText } from '../../protocol/visible.js';
import type { CaseResult, Death, Verdict } from '../record.js';
import { lastLines, RESTART_MARK } from '../server-output.js';
import { caseDetail } from './case-detail.js';
import { chop, type Page, type Paint, spaced } from './page.js';

const OUTPUT_LINES = 10;
const ROWS_PER_OUTPUT_LINE = 2;

const texts = defineTexts('report.remarks', {
  warnings: { en: 'Warnings: they cost no points', es: 'Avisos: no restan puntos' },
  inconclusive: { en: 'Could not be judged', es: 'No se ha podido juzgar' },
  errors: { en: "Errors of the bench, not the server's", es: 'Errores del banco, no del servidor' },
  unrepeated: {
    en: 'Failed once, and not on the rerun: {message}',
    es: 'Falló una vez, pero no al repetirlo: {message}',
  },
  andMore: { en: '{id} and {count} more', es: '{id} y {count} más' },
  deaths: { en: 'The server went down', es: 'Caídas del servidor' },
  died: { en: 'It died during {during}.', es: 'Murió durante {during}.' },
  hung: { en: 'It stopped answering during {during}.', es: 'Dejó de responder durante {during}.' },
  full: {
    en: 'It stopped taking clients during {during}.',
    es: 'Dejó de admitir clientes durante {during}.',
  },
  discovery: { en: 'the first probes', es: 'las primeras pruebas' },
  restarted: { en: 'It was restarted, and the run went on.', es: 'Se reinició y las pruebas continuaron.' },
  lastOutput: { en: 'The last that it printed:', es: 'Lo último que escribió:' },
});

function summaryOf(result: CaseResult, page: Page): string {
  const message = page.recorded(result.message);
  return result.unrepeated ? page.own(texts.unrepeated({ message })) : message;
}

/** Cases that say the same thing say it once. */
function remarks(verdict: Verdict, title: Message, mark: [string, Paint], page: Page): string[] {
  const { dim } = page.colours;
  const groups = new Map<string, [CaseResult, ...CaseResult[]]>();
  for (const result of page.record.cases.filter((other) => other.verdict === verdict)) {
    const summary = summaryOf(result, page);
    const earlier = groups.get(summary);
    groups.set(summary, earlier ? [...earlier, result] : [result]);
  }
  const blocks = [...groups].map(([summary, cases]) => {
    const headline = page.paragraph(mark[0], summary, { lead: mark[1] });
    if (page.showsEveryCase) return spaced([headline, ...cases.map((result) => caseDetail(result, page))]);
    const [{ id, hint }, ...others] = cases;
    const where = others.length > 0 ? page.own(texts.andMore({ id, count: others.length })) : plainText(id);
    return [
      ...headline,
      ...(hint ? page.paragraph('  ', page.recorded(hint)) : []),
      ...page.paragraph('  ', where, { text: dim }),
    ];
  });
  return page.section(title, spaced(blocks));
}

export function remarkSections(page: Page): string[][] {
  const { cyan, magenta, yellow } = page.colours;
  return [
    remarks('warn', texts.warnings(), ['! ', yellow], page),
    remarks('inconclusive', texts.inconclusive(), ['? ', cyan], page),
    remarks('error', texts.errors(), ['! ', magenta], page),
  ];
}

function outputLines(output: string, page: Page): string[] {
  const rows = lastLines(output, OUTPUT_LINES).flatMap((line) =>
    chop(plainText(line), page.width - 4).slice(0, ROWS_PER_OUTPUT_LINE),
  );
  if (rows.length === 0) return [];
  return [`  ${page.own(texts.lastOutput())}`, ...rows.map((row) => `  ${page.colours.dim('│')} ${row}`)];
}

function deathBlock({ kind, during, message, restarted }: Death, output: string, page: Page): string[] {
  const headline = page.own(texts[kind]({ during: during ?? texts.discovery() }));
  return [
    ...page.paragraph('× ', headline, { lead: page.colours.red, text: page.colours.red }),
    ...page.paragraph('  ', page.recorded(message)),
    ...outputLines(output, page),
    ...(restarted ? page.paragraph('  ', page.own(texts.restarted())) : []),
  ];
}

export function deathsSection(page: Page): string[] {
  const { deaths, launch } = page.record;
  const outputs = launch?.output.split(RESTART_MARK) ?? [];
  // Only the last starts' outputs are kept. One that is still serving belongs to no death.
  const ofDead = deaths.at(-1)?.restarted || outputs.length > deaths.length ? outputs.slice(0, -1) : outputs;
  const blocks = deaths.map((death, index) =>
    deathBlock(death, ofDead.at(index - deaths.length) ?? '', page),
  );
  return page.section(texts.deaths(), spaced(blocks));
}
