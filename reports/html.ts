import { h } from 'preact';
import type { Language } from '../text/messages.js';
import { plainText } from '../text/visible.js';
import { runLine } from './grade-facts.js';
import { changesPart } from './html/changes.js';
import { clausesPart } from './html/clauses.js';
import { el, renderPage, section } from './html/elements.js';
import { failuresPart, fixesPart } from './html/failures.js';
import { fuzzPart } from './html/fuzz.js';
import { loadPart } from './html/load.js';
import { methodPart } from './html/method.js';
import { deathsPart, remarkParts } from './html/remarks.js';
import { ReportPage } from './html/report-page.js';
import { REPORT_STYLES } from './html/report-styles.js';
import { byHandPart, summary } from './html/summary.js';
import { teacherSection } from './html/teacher.js';
import { conversationsIn } from './html/transcript.js';
import type { RunRecord } from './record.js';

export interface ReportOptions {
  /** Whose work it is. It becomes the title. */
  readonly student?: string;
  /** An earlier run of the same server, to tell what has changed since. */
  readonly earlier?: RunRecord | undefined;
  /** The page that was written from this same run, however it was scored. It saves most of the work. */
  readonly replaces?: string;
}

/** In UTC, so that a record gives the same page wherever it is rendered. */
function dateOf({ startedAt }: RunRecord): string {
  return plainText(startedAt.replace(/^(.{10})T(\d\d:\d\d).*Z$/, '$1 $2 UTC'));
}

/** One page that needs no other file: the grade and what to fix first, and then all the evidence. */
export function renderHtml(record: RunRecord, language: Language, options: ReportOptions = {}): string {
  const page = new ReportPage(record, language, conversationsIn(options.replaces ?? ''));
  const title = plainText(options.student ?? page.title());
  const parts = [
    ...(options.earlier ? changesPart(options.earlier, page) : []),
    ...[
      fixesPart,
      fuzzPart,
      failuresPart,
      deathsPart,
      remarkParts,
      loadPart,
      byHandPart,
      clausesPart,
      methodPart,
    ].flatMap((partsOf) => partsOf(page)),
  ];
  const contents = parts.map((part) => h('a', { href: `#${part.id}` }, part.title));
  return renderPage(
    { title, language, styles: REPORT_STYLES },
    el('header', el('h1', title), el('p.soft', `${dateOf(record)} · ${runLine(page)}`)),
    summary(page),
    teacherSection(record.teacher, language),
    parts.length > 1 && el('nav.screen-only', contents),
    parts.map((part) => section(part.id, part.title, part.body)),
  );
}
