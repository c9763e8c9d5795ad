import type { Language, Message } from '../text/messages.js';
import { changeTexts, tellComparison } from './comparison.js';
import { hasGrade } from './coverage.js';
import { deathsOf, REMARK_VERDICTS, remarksOf } from './digest.js';
import { fuzzFacts, notation } from './fuzz-facts.js';
import type { ReportOptions } from './html.js';
import { loadFacts } from './load-facts.js';
import { failuresSection, fixesSection } from './markdown/failures.js';
import { blocks, code, fenced, list, section, table, text } from './markdown/syntax.js';
import { phrases, titles } from './phrases.js';
import type { RunRecord } from './record.js';
import { casesLine, criteriaTable, headlineNotes, runLine } from './tally.js';
import { Voice } from './voice.js';

function summary(voice: Voice): string {
  const { cases } = voice.record;
  const { head, rows } = criteriaTable(voice);
  return blocks([
    `**${text(voice.headline())}**`,
    ...headlineNotes(voice).map(text),
    hasGrade(voice.record) && table(head, rows),
    text(`${runLine(voice)}. ${casesLine(cases, voice)}`),
  ]);
}

function changesSection(earlier: RunRecord, voice: Voice): string {
  const { headlines, counts, cautions, groups } = tellComparison(earlier, voice);
  return section(voice.own(changeTexts.title()), [
    list(headlines.map(([when, headline]) => `**${when}.** ${text(headline)}`)),
    ...[counts, ...cautions].map(text),
    ...groups.flatMap(({ title, cases }) => [
      `### ${title}`,
      list(cases.map((changed) => `${code(changed.id)}: ${text(changed.text)}`)),
    ]),
  ]);
}

function deathsSection(voice: Voice): string {
  const deaths = deathsOf(voice).flatMap(({ headline, message, restarted, output }) => [
    text([headline, voice.recorded(message), restarted ? voice.own(phrases.restarted()) : ''].join(' ')),
    fenced(output),
  ]);
  return section(voice.own(titles.deaths()), deaths);
}

function remarkSections(voice: Voice): string[] {
  return REMARK_VERDICTS.map((verdict) => {
    const items = remarksOf(verdict, voice).map(({ summary, cases: [{ hint }], where }) =>
      text([summary, hint && voice.recorded(hint), `(${where})`].filter(Boolean).join(' ')),
    );
    return section(voice.own(titles[verdict]()), [list(items)]);
  });
}

function fuzzSection(voice: Voice): string {
  const { fuzz } = voice.record;
  if (!fuzz) return '';
  const prose = (sentences: readonly Message[]): string =>
    text(sentences.map((each) => voice.own(each)).join(' '));
  return section(voice.own(titles.fuzz()), [
    prose(fuzzFacts(fuzz)),
    ...fuzz.findings.flatMap(({ clause, message, script }) => [
      `${code(clause)}: ${text(voice.recorded(message))}`,
      fenced(script),
    ]),
    prose(notation(fuzz.findings)),
  ]);
}

function loadSection(voice: Voice): string {
  const { load } = voice.record;
  if (!load) return '';
  const { findings, tables, caveats } = loadFacts(load, voice);
  return section(voice.own(titles.load()), [
    list(findings.map(text)),
    ...tables.map(({ head, rows }) => table(head, rows)),
    ...caveats.map(text),
  ]);
}

function byHandSection(voice: Voice): string {
  const checks = voice.record.byHand.map((check) => `[ ] ${text(voice.recorded(check))}`);
  return section(voice.own(titles.byHand()), [list(checks)]);
}

/** GitHub's Markdown, short enough for a job summary or a comment: passed cases are only counted. */
export function renderMarkdown(record: RunRecord, language: Language, options: ReportOptions = {}): string {
  const voice = new Voice(record, language);
  const { student = voice.own(titles.report({ game: record.game })), earlier } = options;
  const document = blocks([
    `# ${text(student)}`,
    summary(voice),
    earlier && changesSection(earlier, voice),
    hasGrade(record) && fixesSection(voice),
    failuresSection(voice),
    deathsSection(voice),
    ...remarkSections(voice),
    fuzzSection(voice),
    loadSection(voice),
    hasGrade(record) && byHandSection(voice),
  ]);
  return `${document}\n`;
}
