import type { Language, Message } from '../text/messages.js';
import { clipped } from '../text/visible.js';
import { changeTexts, tellComparison } from './comparison.js';
import { hasGrade } from './coverage.js';
import { abridged, gapLine, stepLine, stepsOf } from './exchange.js';
import {
  causesOf,
  deathsOf,
  nextStepOf,
  REMARK_VERDICTS,
  remarksOf,
  type ToldCause,
} from './failure-facts.js';
import { fuzzFacts, notation } from './fuzz-facts.js';
import { casesLine, criteriaTable, headlineNotes, runLine } from './grade-facts.js';
import type { ReportOptions } from './html.js';
import { loadFacts } from './load-facts.js';
import { blocks, code, fenced, list, section, table, text } from './markdown-syntax.js';
import type { CaseResult, RunRecord } from './record.js';
import { rerunCommand } from './rerun.js';
import { byHandOf, teacherLines, teacherTexts } from './teacher-facts.js';
import { labels, labelsOf, sentences, titles } from './texts.js';
import { Translator } from './translator.js';

const MOST_STEPS = 12;
const LONGEST_STEP = 400;

function exchange(result: CaseResult, translator: Translator): string[] {
  return abridged(stepsOf(result, translator), MOST_STEPS)
    .map((step) => (typeof step === 'number' ? gapLine(step, translator) : stepLine(step)))
    .map((line) => clipped(line, LONGEST_STEP));
}

function caseDetail(result: CaseResult, translator: Translator): string {
  const field = (label: Message, message: Message | null): string[] =>
    message ? [`**${translator.own(label)}:** ${text(translator.recorded(message))}`] : [];
  return blocks([
    code(result.id),
    list([
      ...field(labelsOf(result.verdict).expected, result.expected),
      ...field(labelsOf(result.verdict).found, result.message),
      ...field(labels.hint(), result.hint),
    ]),
    fenced(exchange(result, translator)),
    fenced([rerunCommand(translator.record, result.id)], 'sh'),
  ]);
}

function causeBlock(cause: ToldCause, translator: Translator): string {
  const [first = cause.blocked[0], ...others] = cause.failed;
  const cost = hasGrade(translator.record) ? `: ${cause.cost}` : '';
  return blocks([
    `### ${code(cause.clause)}${cost}`,
    text(cause.requirement ?? ''),
    first && caseDetail(first, translator),
    others.length > 0 && translator.own(sentences.alsoFailed()),
    list(others.map(({ id, message }) => `${code(id)}: ${text(translator.recorded(message))}`)),
    text(cause.blocks ?? ''),
    hasGrade(translator.record) && text(cause.split ?? ''),
  ]);
}

function fixesSection(translator: Translator): string {
  const next = nextStepOf(translator);
  if (!next) return '';
  const items = next.fixes.map(({ clause, worth, requirement, hint }, index) => {
    const advice = [requirement, hint].filter(Boolean).join(' ');
    return `${index + 1}. ${code(clause)}, **${worth}**. ${text(advice)}`;
  });
  return section(translator.own(next.title), [items.join('\n')]);
}

function failuresSection(translator: Translator): string {
  const causes = causesOf(translator).map((cause) => causeBlock(cause, translator));
  return section(translator.own(titles.failures()), causes);
}

function summary(translator: Translator): string {
  const { cases } = translator.record;
  const { head, rows } = criteriaTable(translator);
  return blocks([
    `**${text(translator.headline())}**`,
    ...headlineNotes(translator).map(text),
    hasGrade(translator.record) && table(head, rows),
    text(`${runLine(translator)}. ${casesLine(cases, translator)}`),
  ]);
}

function changesSection(earlier: RunRecord, translator: Translator): string {
  const { headlines, counts, cautions, groups } = tellComparison(earlier, translator);
  return section(translator.own(changeTexts.title()), [
    list(headlines.map(([when, headline]) => `**${when}.** ${text(headline)}`)),
    ...[counts, ...cautions].map(text),
    ...groups.flatMap(({ title, cases }) => [
      `### ${title}`,
      list(cases.map((changed) => `${code(changed.id)}: ${text(changed.text)}`)),
    ]),
  ]);
}

function deathsSection(translator: Translator): string {
  const deaths = deathsOf(translator).flatMap(({ headline, message, restarted, output }) => [
    text(
      [headline, translator.recorded(message), restarted ? translator.own(sentences.restarted()) : ''].join(
        ' ',
      ),
    ),
    fenced(output),
  ]);
  return section(translator.own(titles.deaths()), deaths);
}

function remarkSections(translator: Translator): string[] {
  return REMARK_VERDICTS.map((verdict) => {
    const items = remarksOf(verdict, translator).map(({ summary, cases: [{ hint }], where }) =>
      text([summary, hint && translator.recorded(hint), `(${where})`].filter(Boolean).join(' ')),
    );
    return section(translator.own(titles[verdict]()), [list(items)]);
  });
}

function fuzzSection(translator: Translator): string {
  const { fuzz } = translator.record;
  if (!fuzz) return '';
  return section(translator.own(titles.fuzz()), [
    text(translator.prose(fuzzFacts(fuzz))),
    ...fuzz.findings.flatMap(({ clause, message, script }) => [
      `${code(clause)}: ${text(translator.recorded(message))}`,
      fenced(script),
    ]),
    text(translator.prose(notation(fuzz.findings))),
  ]);
}

function loadSection(translator: Translator): string {
  const { load } = translator.record;
  if (!load) return '';
  const { findings, tables, caveats } = loadFacts(load, translator);
  return section(translator.own(titles.load()), [
    list(findings.map(text)),
    ...tables.map(({ head, rows }) => table(head, rows)),
    ...caveats.map(text),
  ]);
}

function byHandSection(translator: Translator): string {
  const checks = byHandOf(translator).map((check) => `[ ] ${text(check)}`);
  return section(translator.own(titles.byHand()), [list(checks)]);
}

/** GitHub's Markdown, short enough for a job summary or a comment: passed cases are only counted. */
export function renderMarkdown(record: RunRecord, language: Language, options: ReportOptions = {}): string {
  const translator = new Translator(record, language);
  const { student = translator.title(), earlier } = options;
  const document = blocks([
    `# ${text(student)}`,
    summary(translator),
    section(translator.own(teacherTexts.title()), [list(teacherLines(translator).map(text))]),
    earlier && changesSection(earlier, translator),
    hasGrade(record) && fixesSection(translator),
    failuresSection(translator),
    deathsSection(translator),
    ...remarkSections(translator),
    fuzzSection(translator),
    loadSection(translator),
    hasGrade(record) && byHandSection(translator),
  ]);
  return `${document}\n`;
}
