import type { Language } from '../text/messages.js';
import { plainText } from '../text/visible.js';
import { stepLine, stepsOf } from './exchange.js';
import { headlineNotes } from './grade-facts.js';
import type { CaseResult, RunRecord, Verdict } from './record.js';
import { rerunCommand } from './rerun.js';
import { teacherLines } from './teacher-facts.js';
import { Translator } from './translator.js';

const MOST_STEPS = 40;

/** What was not judged is a TODO: it fails no build, and does not read as green either. */
const POINTS: Readonly<Record<Verdict, readonly [status: string, directive?: string]>> = {
  pass: ['ok'],
  warn: ['ok'],
  fail: ['not ok'],
  blocked: ['not ok'],
  inconclusive: ['not ok', 'TODO'],
  error: ['not ok', 'TODO'],
  skipped: ['ok', 'SKIP'],
};

/** A line that ends in a brace would open a subtest. */
function escaped(text: string): string {
  return text.replace(/[\\#]/g, '\\$&').replace(/\{\s*$/, '{…');
}

/**
 * Perl's reader knows little YAML: each value is quoted, on one line. It would take a list's item for a
 * mapping where the first word ends in a colon.
 */
function yamlLines(fields: Readonly<Record<string, string | true | readonly string[]>>): string[] {
  const item = (text: string): string => `  - ${JSON.stringify(text).replace(/^(\S+\s*):(?=\s)/, '$1\\x3A')}`;
  return Object.entries(fields).flatMap(([name, value]) =>
    typeof value === 'object' ? [`${name}:`, ...value.map(item)] : [`${name}: ${JSON.stringify(value)}`],
  );
}

function diagnostics(result: CaseResult, translator: Translator): string[] {
  const exchange = stepsOf(result, translator).slice(-MOST_STEPS).map(stepLine);
  const yaml = yamlLines({
    verdict: result.verdict,
    clause: plainText(result.clause),
    expected: translator.recorded(result.expected),
    message: translator.recorded(result.message),
    ...(result.hint && { hint: translator.recorded(result.hint) }),
    ...(result.blockedBy && { blockedBy: plainText(result.blockedBy) }),
    ...(result.unrepeated && { unrepeated: true }),
    ...(exchange.length > 0 && { exchange }),
    rerun: rerunCommand(translator.record, result.id),
  });
  return ['---', ...yaml, '...'].map((line) => `  ${line}`);
}

function testPoint(result: CaseResult, number: number, translator: Translator): string[] {
  const [status, directive] = POINTS[result.verdict];
  const reason = directive ? ` # ${directive} ${escaped(translator.recorded(result.message))}` : '';
  const line = `${status} ${number} - ${escaped(plainText(result.id))}${reason}`;
  return result.verdict === 'pass' || result.verdict === 'skipped'
    ? [line]
    : [line, ...diagnostics(result, translator)];
}

/** TAP 13, since `prove` refuses a later version, with one test point for each case. A run that stopped early bails out at the end. */
export function renderTap(record: RunRecord, language: Language): string {
  const translator = new Translator(record, language);
  const points = record.cases.flatMap((result, index) => testPoint(result, index + 1, translator));
  const plan = `1..${record.cases.length}`;
  const ending = record.stopped ? `Bail out! ${record.stopped}` : plan;
  const why = record.stopped === 'unreachable' ? headlineNotes(translator) : [];
  const comments = [translator.headline(), ...why, ...teacherLines(translator)].map((line) => `# ${line}`);
  return ['TAP version 13', ...points, ...comments, ending, ''].join('\n');
}
