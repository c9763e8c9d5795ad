// How a fuzz run is told as cases, and as the record's summary.
import type { FuzzSummary } from '../../../reports/fuzz-record.js';
import type { CaseResult } from '../../../reports/record.js';
import { defineTexts, type Message } from '../../../text/messages.js';
import { clauseOf, SURVIVAL_CASE, SURVIVAL_CLAUSE } from '../case.js';
import { type Finished, type ResultContext, resultsOf } from '../results.js';
import type { ClauseDefinition } from '../rubric.js';
import type { Findings } from '../run.js';
import { gradeOf } from '../scoring.js';
import { concluded } from '../worker.js';
import { isDeath, keyOf } from './fault.js';
import { type Fuzzer, UNMEASURED } from './fuzzer.js';
import type { Finding } from './reproduce.js';
import { lineOf } from './script.js';
import { NO_COMMAND, type Session } from './session.js';

/** Below these, finding nothing says nothing. */
const ENOUGH = { messages: 25, sequences: 5 };

const texts = defineTexts('fuzz.verdicts', {
  expected: {
    en: 'Whatever it is sent, the server must {title}',
    es: 'Reciba lo que reciba, el servidor debe {title}',
  },
  held: { en: 'Checks made: {count}.', es: 'Comprobaciones hechas: {count}.' },
  tooLittle: {
    en: 'Too little was tried to say anything: it takes {messages} messages and {sequences} sequences.',
    es: 'Se ha probado demasiado poco para afirmar nada: hacen falta {messages} mensajes y {sequences} secuencias.',
  },
  tooLittleElse: {
    en: 'There may be more faults: to clear the other clauses takes {messages} messages and {sequences} sequences.',
    es: 'Puede haber más fallos: para dar por buenas las demás cláusulas hacen falta {messages} mensajes y {sequences} secuencias.',
  },
  cutShort: {
    en: 'A script could not be played to its end on this server.',
    es: 'Un guion no se pudo ejecutar hasta el final en este servidor.',
  },
});

export type FuzzFindings = Findings & { readonly fuzz: FuzzSummary };

export function expectedUnder(clauses: readonly ClauseDefinition[], clause: string): Message {
  return texts.expected({ title: clauses.find(({ id }) => id === clause)?.title ?? clause });
}

/** Findings with the same key are numbered. */
function caseIdOf(finding: Finding, all: readonly Finding[]): string {
  const key = keyOf(finding.fault);
  const earlier = all.filter(({ fault }) => keyOf(fault) === key).indexOf(finding);
  return earlier === 0 ? key : `${key}-${earlier + 1}`;
}

/** Why finding nothing would not be a pass. */
function doubtAbout<S extends Session>({
  coverage,
  findings,
  options: { replay },
}: Fuzzer<S>): Message | undefined {
  const { messages, sequences, wholeReplays } = coverage;
  if (replay) return wholeReplays < replay.length ? texts.cutShort() : undefined;
  if (messages >= ENOUGH.messages && sequences >= ENOUGH.sequences) return undefined;
  return (findings.length > 0 ? texts.tooLittleElse : texts.tooLittle)(ENOUGH);
}

/** A case for each finding, and one for each clause that was put to the test and held. */
function casesOf<S extends Session>(fuzzer: Fuzzer<S>, clauses: readonly ClauseDefinition[]): Finished[] {
  const { findings, coverage } = fuzzer;
  const failed = findings.map((finding): Finished => {
    const { clause, message, hint, evidence, reading, verdict = 'fail' } = finding.fault;
    const remark = { message, hint, evidence };
    const readings = reading ? [{ ...reading, ...remark }] : [];
    const settled = {
      ...concluded({ ...remark, verdict: reading ? 'pass' : verdict }),
      readings,
      log: finding.log,
    };
    return { id: caseIdOf(finding, findings), expected: expectedUnder(clauses, clause), settled };
  });
  const doubt = doubtAbout(fuzzer);
  const held = [...coverage.checks]
    .filter(([clause]) => !findings.some(({ fault }) => fault.clause === clause))
    .map(([clause, count]): Finished => {
      const message = doubt ?? texts.held({ count });
      const settled = concluded({ verdict: doubt ? 'inconclusive' : 'pass', message, evidence: [] });
      return { id: `${clause}/fuzzed`, expected: expectedUnder(clauses, clause), settled };
    });
  return [...failed, ...held];
}

function summaryOf<S extends Session>({ game, coverage, findings, known, limit }: Fuzzer<S>): FuzzSummary {
  const commands = [...game.commands, ...Object.values(NO_COMMAND)];
  return {
    messages: coverage.messages,
    sequences: coverage.sequences,
    limit,
    reached: game.states.flatMap((state) =>
      commands.map((command) => ({ state, command, times: coverage.timesTried(state, command) })),
    ),
    findings: findings.map((finding) => ({
      caseId: caseIdOf(finding, findings),
      clause: finding.fault.clause,
      message: finding.fault.message,
      script: finding.steps.map(lineOf),
      shrunk: finding.shrunk,
    })),
    unrepeated: known.unrepeated,
  };
}

/**
 * Puts what the fuzzer found into the findings of the run that it was part of. That run's own cases stay
 * only where they tell of something that no finding does. There is no fuzzer if the run never got to it.
 */
export function withFuzzing<S extends Session>(
  run: Findings,
  fuzzer: Fuzzer<S> | undefined,
  clauses: readonly ClauseDefinition[],
  { policy, startedAt }: Omit<ResultContext, 'usualCause'>,
): FuzzFindings {
  const { stopped } = run;
  const explained = fuzzer?.findings.some(({ fault }) => isDeath(fault));
  const news = run.cases.filter(({ id, clause, verdict }) => {
    if (verdict === 'fail') return !(explained && clause === SURVIVAL_CLAUSE);
    return id === SURVIVAL_CASE && (verdict === 'error' || !fuzzer);
  });
  const usualCause = (caseId: string): Message | null =>
    clauses.find(({ id }) => id === clauseOf(caseId))?.hint ?? null;
  const own = resultsOf(fuzzer ? casesOf(fuzzer, clauses) : [], { policy, startedAt, usualCause }).filter(
    ({ clause, verdict }) =>
      !policy.without.includes(clause) &&
      (verdict === 'fail' || verdict === 'warn' || !news.some((other) => other.clause === clause)),
  );
  const cases: CaseResult[] = [...own, ...news];
  const nothing = { messages: 0, sequences: 0, limit: UNMEASURED, reached: [], findings: [], unrepeated: [] };
  return {
    ...run,
    cases,
    grade: gradeOf({ ...run, cases, provisional: stopped !== null }),
    fuzz: fuzzer ? summaryOf(fuzzer) : nothing,
  };
}
