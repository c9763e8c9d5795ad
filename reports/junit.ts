import xmlbuilder, { type XMLElement } from 'xmlbuilder';
import type { Language } from '../text/messages.js';
import { plainText } from '../text/visible.js';
import { summaryOf } from './failure-facts.js';
import { headlineNotes } from './grade-facts.js';
import { plainCase, plainPage } from './plain-case.js';
import type { CaseResult, RunRecord, Verdict } from './record.js';
import { teacherLines } from './teacher-facts.js';
import type { Page } from './terminal/page.js';

type Outcome = 'failure' | 'error' | 'skipped' | 'system-out';

const OUTCOMES: Readonly<Partial<Record<Verdict, Outcome>>> = {
  warn: 'system-out',
  fail: 'failure',
  blocked: 'failure',
  inconclusive: 'skipped',
  skipped: 'skipped',
  error: 'error',
};

interface TestCase {
  readonly suite: string;
  readonly name: string;
  readonly durationMs: number;
  readonly outcome: Outcome | undefined;
  readonly type: string;
  readonly message: string;
  readonly body: readonly string[];
}

function seconds(ms: number): string {
  return (ms / 1000).toFixed(3);
}

function testCaseOf(result: CaseResult, page: Page): TestCase {
  const { verdict, durationMs } = result;
  const message = summaryOf(result, page);
  return {
    suite: plainText(result.clause),
    name: plainText(result.id),
    durationMs,
    outcome: OUTCOMES[verdict],
    type: verdict,
    message,
    body: verdict === 'pass' || verdict === 'skipped' ? [message] : plainCase(result, page),
  };
}

/** Without it, a run that never reached the server would be all skips, and read as green. */
function earlyEnd(page: Page): TestCase[] {
  const { stopped } = page.record;
  if (!stopped) return [];
  const message = page.headline();
  const body = [message, ...headlineNotes(page)];
  return [
    { suite: 'run', name: 'run/finishes', durationMs: 0, outcome: 'error', type: stopped, message, body },
  ];
}

function teacherCase(page: Page): TestCase[] {
  const body = teacherLines(page);
  const empty = { durationMs: 0, type: '', message: '' };
  return body.length > 0
    ? [{ suite: 'run', name: 'run/teacher', outcome: 'system-out', body, ...empty }]
    : [];
}

function counts(cases: readonly TestCase[]): Record<string, number> {
  const having = (wanted: Outcome): number => cases.filter(({ outcome }) => outcome === wanted).length;
  return {
    tests: cases.length,
    failures: having('failure'),
    errors: having('error'),
    skipped: having('skipped'),
  };
}

function addCase(
  parent: XMLElement,
  { suite, name, durationMs, outcome, type, message, body }: TestCase,
): void {
  const element = parent.ele('testcase', { classname: suite, name, time: seconds(durationMs) });
  if (!outcome) return;
  // Jenkins and GitLab attach the file that follows this mark.
  const text = body.join('\n').replaceAll('[[ATTACHMENT', '[\\x5BATTACHMENT');
  const attributes = { failure: { message, type }, error: { message, type }, skipped: { message } };
  element.ele(outcome, outcome === 'system-out' ? {} : attributes[outcome], text);
}

/** One suite for each clause, and one test for each case. */
export function renderJunit(record: RunRecord, language: Language): string {
  const page = plainPage(record, language);
  const cases = [
    ...record.cases.map((result) => testCaseOf(result, page)),
    ...earlyEnd(page),
    ...teacherCase(page),
  ];
  const root = xmlbuilder.create('testsuites', { encoding: 'UTF-8', invalidCharReplacement: '\ufffd' }).att({
    name: `${plainText(record.game)}: ${page.headline()}`,
    ...counts(cases),
    time: seconds(record.durationMs),
  });
  for (const name of new Set(cases.map(({ suite }) => suite))) {
    const own = cases.filter(({ suite }) => suite === name);
    const time = seconds(own.reduce((total, { durationMs }) => total + durationMs, 0));
    const suite = root.ele('testsuite', { name, ...counts(own), time });
    for (const testCase of own) addCase(suite, testCase);
  }
  return `${root.end({ pretty: true })}\n`;
}
