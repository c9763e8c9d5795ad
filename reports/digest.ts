// What the reports for people tell of a run's failures, apart from how each lays it out.
import { allOf, defineTexts, type Message } from '../text/messages.js';
import { plainText } from '../text/visible.js';
import { phrases, titles } from './phrases.js';
import type { CaseResult, Cause, Death, RunRecord, Verdict } from './record.js';
import { lastLines } from './server-output.js';
import type { Voice } from './voice.js';

const MOST_FIXES = 3;
const MOST_CLAUSES_NAMED = 5;
const OUTPUT_LINES = 10;

/** Worth telling, though they cost nothing. */
export const REMARK_VERDICTS = ['warn', 'inconclusive', 'error'] as const;

const texts = defineTexts('report.death', {
  died: { en: 'It died during {during}.', es: 'Murió durante {during}.' },
  hung: { en: 'It stopped answering during {during}.', es: 'Dejó de responder durante {during}.' },
  full: {
    en: 'It stopped taking clients during {during}.',
    es: 'Dejó de admitir clientes durante {during}.',
  },
  discovery: { en: 'the first probes', es: 'las primeras pruebas' },
});

export function casesNamed(ids: readonly string[], { cases }: RunRecord): CaseResult[] {
  const byId = new Map(cases.map((result) => [result.id, result]));
  return ids.flatMap((id) => byId.get(id) ?? []);
}

export function bestFixes({ grade }: RunRecord): Cause[] {
  return grade.causes.filter(({ points }) => points > 0).slice(0, MOST_FIXES);
}

export function fixesTitle(record: RunRecord): Message {
  return titles.fixes({ count: bestFixes(record).length });
}

export function hintFor({ failed }: Cause, voice: Voice): string | undefined {
  const hint = casesNamed(failed, voice.record)[0]?.hint;
  return hint ? voice.recorded(hint) : undefined;
}

/** "The server must …", where the record knows the clause. */
export function requirementOf(clause: string, voice: Voice): string | undefined {
  const title = voice.record.clauses.find(({ id }) => id === clause)?.title;
  return title && voice.own(phrases.must({ title: voice.recorded(title) }));
}

export function blockedSentence(cause: Cause, voice: Voice): string | undefined {
  const blocked = casesNamed(cause.blocked, voice.record);
  if (blocked.length === 0) return undefined;
  const clauses = allOf(new Set(blocked.map(({ clause }) => clause)), MOST_CLAUSES_NAMED);
  return voice.own(phrases.blocks({ count: blocked.length, clauses }));
}

export function summaryOf(result: CaseResult, voice: Voice): string {
  const message = voice.recorded(result.message);
  return result.unrepeated ? voice.own(phrases.unrepeated({ message })) : message;
}

export interface Remark {
  readonly summary: string;
  readonly cases: readonly [CaseResult, ...CaseResult[]];
  /** Names the first case and counts the others. */
  readonly where: string;
}

/** Cases that say the same thing say it once. */
export function remarksOf(verdict: Verdict, voice: Voice): Remark[] {
  const groups = new Map<string, [CaseResult, ...CaseResult[]]>();
  for (const result of voice.record.cases.filter((other) => other.verdict === verdict)) {
    const summary = summaryOf(result, voice);
    const earlier = groups.get(summary);
    if (earlier) earlier.push(result);
    else groups.set(summary, [result]);
  }
  return [...groups].map(([summary, cases]) => {
    const [{ id }, { length: count }] = [cases[0], cases.slice(1)];
    return { summary, cases, where: count > 0 ? voice.own(phrases.andMore({ id, count })) : plainText(id) };
  });
}

export interface ToldDeath extends Omit<Death, 'output'> {
  readonly headline: string;
  /** The last lines that the server printed before it. */
  readonly output: readonly string[];
}

export function deathsOf(voice: Voice): ToldDeath[] {
  return voice.record.deaths.map((death) => ({
    ...death,
    headline: voice.own(texts[death.kind]({ during: death.during ?? texts.discovery() })),
    output: lastLines(death.output ?? '', OUTPUT_LINES).map(plainText),
  }));
}
