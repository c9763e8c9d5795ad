import type { Message } from '../../text/messages.js';
import { hasGrade } from '../coverage.js';
import { bestFixes, blockedSentence, casesNamed, fixesTitle, hintFor, requirementOf } from '../digest.js';
import { abridged, gapLine, stepLine, stepsOf } from '../exchange.js';
import { labels, phrases, titles } from '../phrases.js';
import type { CaseResult, Cause } from '../record.js';
import { rerunCommand } from '../rerun.js';
import type { Voice } from '../voice.js';
import { blocks, code, fenced, list, section, text } from './syntax.js';

const MOST_STEPS = 12;
const LONGEST_STEP = 400;

function exchange(result: CaseResult, voice: Voice): string[] {
  return abridged(stepsOf(result, voice), MOST_STEPS)
    .map((step) => (typeof step === 'number' ? gapLine(step, voice) : stepLine(step)))
    .map((line) => (line.length > LONGEST_STEP ? `${line.slice(0, LONGEST_STEP)}…` : line));
}

function caseDetail(result: CaseResult, voice: Voice): string {
  const field = (label: Message, message: Message | null): string[] =>
    message ? [`**${voice.own(label)}:** ${text(voice.recorded(message))}`] : [];
  return blocks([
    code(result.id),
    list([
      ...field(labels.expected(), result.expected),
      ...field(labels.found(), result.message),
      ...field(labels.hint(), result.hint),
    ]),
    fenced(exchange(result, voice)),
    fenced([rerunCommand(voice.record, result.id)], 'sh'),
  ]);
}

function causeBlock(cause: Cause, voice: Voice): string {
  const { record } = voice;
  const [first = casesNamed(cause.blocked, record)[0], ...others] = casesNamed(cause.failed, record);
  const cost = hasGrade(record)
    ? `: ${voice.own(phrases.costs({ points: voice.points(cause.points) }))}`
    : '';
  return blocks([
    `### ${code(cause.clause)}${cost}`,
    text(requirementOf(cause.clause, voice) ?? ''),
    first && caseDetail(first, voice),
    others.length > 0 && voice.own(phrases.alsoFailed()),
    list(others.map(({ id, message }) => `${code(id)}: ${text(voice.recorded(message))}`)),
    text(blockedSentence(cause, voice) ?? ''),
  ]);
}

export function fixesSection(voice: Voice): string {
  const items = bestFixes(voice.record).map((cause, index) => {
    const worth = voice.own(phrases.worth({ points: voice.points(cause.points) }));
    const advice = [requirementOf(cause.clause, voice), hintFor(cause, voice)].filter(Boolean).join(' ');
    return `${index + 1}. ${code(cause.clause)}, **${worth}**. ${text(advice)}`;
  });
  return section(voice.own(fixesTitle(voice.record)), [items.join('\n')]);
}

export function failuresSection(voice: Voice): string {
  const causes = voice.record.grade.causes.map((cause) => causeBlock(cause, voice));
  return section(voice.own(titles.failures()), causes);
}
