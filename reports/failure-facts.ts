// What the reports for people tell of a run's failures, apart from how each lays it out.
import { rounded } from '../text/locale.js';
import { allOf, defineTexts, type Message } from '../text/messages.js';
import { plainText } from '../text/visible.js';
import { coverageOf } from './coverage.js';
import { standingsOf } from './milestones.js';
import type { CaseResult, Cause, Death, RunRecord, Verdict } from './record.js';
import { lastLines } from './server-output.js';
import { sentences } from './texts.js';
import type { Translator } from './translator.js';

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

function casesNamed(ids: readonly string[], { cases }: RunRecord): CaseResult[] {
  const byId = new Map(cases.map((result) => [result.id, result]));
  return ids.flatMap((id) => byId.get(id) ?? []);
}

/** "The server must …", where the record knows the clause. */
export function requirementOf(clause: string, translator: Translator): string | undefined {
  const title = translator.record.clauses.find(({ id }) => id === clause)?.title;
  const must = translator.record.judged ? sentences.clientMust : sentences.must;
  return title && translator.own(must({ title: translator.recorded(title) }));
}

/** A root cause, in words. Its clause's id is still untrusted text. */
export interface ToldCause {
  readonly clause: string;
  readonly requirement: string | undefined;
  /** Its points, said as a loss and as a gain. */
  readonly cost: string;
  readonly worth: string;
  /** How much of the cost is its own, where it blocks cases that are worth anything. */
  readonly split: string | undefined;
  readonly hint: string | undefined;
  readonly failed: readonly CaseResult[];
  readonly blocked: readonly CaseResult[];
  /** Counts the blocked cases, where there are any. */
  readonly blocks: string | undefined;
  /** How its milestone stands, where that is barely begun and there is something to do first. */
  readonly unwritten?: string | undefined;
}

function splitOf({ points, blockedPoints }: Cause, translator: Translator): string | undefined {
  if (!blockedPoints) return undefined;
  const [own, blocked] = [
    translator.points(rounded(points - blockedPoints)),
    translator.points(blockedPoints),
  ];
  return translator.own(sentences.split({ own, blocked }));
}

function tell(cause: Cause, translator: Translator): ToldCause {
  const failed = casesNamed(cause.failed, translator.record);
  const blocked = casesNamed(cause.blocked, translator.record);
  const points = translator.points(cause.points);
  const hint = failed[0]?.hint;
  const clauses = allOf(new Set(blocked.map(({ clause }) => clause)), MOST_CLAUSES_NAMED);
  return {
    clause: cause.clause,
    requirement: requirementOf(cause.clause, translator),
    cost: translator.own(sentences.costs({ points })),
    worth: translator.own(sentences.worth({ points })),
    split: splitOf(cause, translator),
    hint: hint ? translator.recorded(hint) : undefined,
    failed,
    blocked,
    blocks:
      blocked.length > 0 ? translator.own(sentences.blocks({ count: blocked.length, clauses })) : undefined,
  };
}

/** In the order in which the work is built. */
export function causesOf(translator: Translator): ToldCause[] {
  const isWhole = coverageOf(translator.record).isWhole;
  return standingsOf(translator).flatMap(({ title, text, causes, isBarelyBegun, isNext }) =>
    causes.map((cause, index) => {
      const canWait = isWhole && isBarelyBegun && !(isNext && index < MOST_FIXES);
      return { ...tell(cause, translator), unwritten: canWait ? `${title}: ${text}` : undefined };
    }),
  );
}

/** The first milestone that loses points, and the first few causes of that. */
export function nextStepOf(
  translator: Translator,
): { title: Message; standing: string; fixes: ToldCause[] } | undefined {
  const next = standingsOf(translator).find(({ isNext }) => isNext);
  // A client has one part only, so to name it with nothing to fix would say nothing.
  if (!next || (translator.record.judged && next.causes.length === 0)) return undefined;
  const { nextStep } = translator.record;
  const title = sentences.nextStep({ milestone: next.title });
  if (nextStep) return { title, standing: translator.recorded(nextStep), fixes: [] };
  const costly = next.causes.filter(({ points }) => points > 0);
  return {
    title,
    // A few chosen cases cannot tell how a whole part stands.
    standing: coverageOf(translator.record).isWhole ? `${next.title}: ${next.text}` : next.title,
    fixes: costly.slice(0, MOST_FIXES).map((cause) => tell(cause, translator)),
  };
}

/** One line for each part that is not written yet, in place of its failures. */
export function unwrittenParts(translator: Translator): { line: string; causes: ToldCause[] }[] {
  const all = causesOf(translator);
  return [...new Set(all.flatMap(({ unwritten }) => unwritten ?? []))].map((milestone) => {
    const causes = all.filter(({ unwritten }) => unwritten === milestone);
    const clauses = allOf(
      causes.map(({ clause }) => clause),
      MOST_FIXES,
    );
    return { line: `${milestone} (${translator.own(clauses)})`, causes };
  });
}

export function summaryOf(result: CaseResult, translator: Translator): string {
  const message = translator.recorded(result.message);
  return result.unrepeated ? translator.own(sentences.unrepeated({ message })) : message;
}

export interface Remark {
  readonly summary: string;
  readonly cases: readonly [CaseResult, ...CaseResult[]];
  /** Names the first case and counts the others. */
  readonly where: string;
}

/** Cases that say the same thing say it once. */
export function remarksOf(verdict: Verdict, translator: Translator): Remark[] {
  const groups = new Map<string, [CaseResult, ...CaseResult[]]>();
  for (const result of translator.record.cases.filter((other) => other.verdict === verdict)) {
    const summary = summaryOf(result, translator);
    const earlier = groups.get(summary);
    if (earlier) earlier.push(result);
    else groups.set(summary, [result]);
  }
  return [...groups].map(([summary, cases]) => {
    const [{ id }, { length: count }] = [cases[0], cases.slice(1)];
    return {
      summary,
      cases,
      where: count > 0 ? translator.own(sentences.andMore({ id, count })) : plainText(id),
    };
  });
}

export interface ToldDeath extends Omit<Death, 'output'> {
  readonly headline: string;
  /** The last lines that the server printed before it. */
  readonly output: readonly string[];
}

export function deathsOf(translator: Translator): ToldDeath[] {
  return translator.record.deaths.map((death) => ({
    ...death,
    headline: translator.own(texts[death.kind]({ during: death.during ?? texts.discovery() })),
    output: lastLines(death.output ?? '', OUTPUT_LINES).map(plainText),
  }));
}
