import type { FuzzSummary } from '../../../../reports/fuzz-record.js';
import type { CaseResult } from '../../../../reports/record.js';
import { defineTexts, type Message } from '../../../../text/messages.js';
import type { Conclusion } from '../../../engine/case.js';
import type { Budget } from '../../../engine/fuzz/budget.js';
import { lineOf, type Step } from '../../../engine/fuzz/script.js';
import { doubtAbout, expectedUnder, heldCase, numbered } from '../../../engine/fuzz/verdicts.js';
import { type Finished, resultsOf } from '../../../engine/results.js';
import { concluded } from '../../../engine/runner.js';
import { gradeOf } from '../../../engine/scoring.js';
import type { Findings } from '../../../engine/suite.js';
import { checksAt } from '../bench.js';
import { finalCases } from '../cases/whole-run.js';
import { CLAUSES, type ClauseId } from '../clauses.js';
import { runSuite, type SuiteOptions } from '../suite.js';
import { keyOf } from './breach.js';
import { Campaign, type Observer, statesOf } from './campaign.js';
import { type Finding, isDeath } from './investigation.js';
import { Lab, SURVIVAL_CASE } from './lab.js';
import { Lore } from './lore.js';
import { COMMANDS } from './orders.js';
import { UNMEASURED } from './real-limit.js';

const texts = defineTexts('ruleta.fuzz.run', {
  survives: { en: 'The server outlives every script', es: 'El servidor sobrevive a todos los guiones' },
});

export interface FuzzOptions extends SuiteOptions {
  readonly budget: Budget;
  /** Plays these in place of random scripts. */
  readonly replay?: readonly (readonly Step[])[] | undefined;
  readonly observer?: Observer;
}

function expectedOf(clause: ClauseId): Message {
  return expectedUnder(CLAUSES, clause);
}

function finishedOf({ breach, log }: Finding, id: string): Finished {
  const { clause, message, hint, evidence, reading, verdict = 'fail' } = breach;
  const remark = { message, hint, evidence };
  const conclusion: Conclusion = { ...remark, verdict: reading ? 'pass' : verdict };
  const readings = reading ? [{ ...reading, ...remark }] : [];
  return { id, expected: expectedOf(clause), settled: { ...concluded(conclusion), readings, log } };
}

function idsOf(findings: readonly Finding[]): string[] {
  return numbered(findings.map(({ breach }) => keyOf(breach)));
}

/** A case for each finding, and one for each clause that was put to the test and held. */
function casesOf(campaign: Campaign, findings: readonly Finding[], doubt: Message | undefined): Finished[] {
  const ids = idsOf(findings);
  const checks = new Map(campaign.casebook.checks).set(
    'server.survives',
    campaign.sequences + campaign.casebook.messages,
  );
  const held = [...checks]
    .filter(([clause]) => !findings.some(({ breach }) => breach.clause === clause))
    .map(([clause, count]) => heldCase(clause, expectedOf(clause), count, doubt));
  return [...findings.map((finding, at) => finishedOf(finding, ids[at] ?? '')), ...held];
}

function summaryOf(
  campaign: Campaign | undefined,
  findings: readonly Finding[],
  states: readonly string[],
): FuzzSummary {
  const ids = idsOf(findings);
  const { casebook, sequences = 0, limit = UNMEASURED } = campaign ?? {};
  return {
    messages: casebook?.messages ?? 0,
    sequences,
    limit,
    reached: states.flatMap((state) =>
      [...COMMANDS, 'unknown', 'disconnect'].map((command) => ({
        state,
        command,
        times: casebook?.reached.get(state)?.get(command) ?? 0,
      })),
    ),
    findings: findings.map(({ breach, steps, shrunk }, at) => ({
      caseId: ids[at] ?? '',
      clause: breach.clause,
      message: breach.message,
      script: steps.map(lineOf),
      shrunk,
    })),
    unrepeated: casebook?.unrepeated ?? [],
  };
}

/** Runs the campaign as the one case of a suite, which sees to discovery and to deaths, and then tells it as many. */
export async function runFuzz(options: FuzzOptions): Promise<Findings & { readonly fuzz: FuzzSummary }> {
  const { budget, replay, restart, policy, observer = { onProgress() {}, onFinding() {} } } = options;
  const startedAt = performance.now();
  let campaign: Campaign | undefined;
  let states: readonly string[] = [];
  const campaignCase = checksAt('crowd')(SURVIVAL_CASE, texts.survives(), async (bench) => {
    // The runner tries a case again if the server dies as it ends.
    if (campaign) return;
    const afresh = async (): Promise<boolean> => {
      const target = bench.run.signal.aborted ? undefined : await restart?.();
      if (target) bench.remote.restartedAt(target);
      return target !== undefined;
    };
    const lore = await Lore.gather(bench);
    states = statesOf(lore.phrasebook);
    campaign = new Campaign(new Lab(bench.run, lore, afresh), observer);
    await (replay ? campaign.replay(replay) : campaign.run(budget));
  });
  const suite = await runSuite({ ...options, cases: [campaignCase, ...finalCases], onProgress: () => {} });

  const findings = (campaign?.casebook.findings ?? []).filter(
    ({ breach }) => !policy.without.includes(breach.clause),
  );
  const usualCause = (clause: string): Message | null =>
    CLAUSES.find(({ id }) => id === clause)?.hint ?? null;
  const finished = campaign
    ? casesOf(campaign, findings, doubtAbout({ ...campaign, messages: campaign.casebook.messages }, replay))
    : [];
  // The suite's own cases matter only where they tell of something that no finding does.
  const explained = findings.some(({ breach }) => isDeath(breach));
  const news = suite.cases.filter(({ id, clause, verdict }) => {
    if (verdict === 'fail') return !(explained && clause === 'server.survives');
    return id === SURVIVAL_CASE && (verdict === 'error' || !campaign);
  });
  const own = resultsOf(finished, { policy, startedAt, usualCause }).filter(
    ({ clause, verdict }) =>
      !policy.without.includes(clause) &&
      (verdict === 'fail' || verdict === 'warn' || !news.some((other) => other.clause === clause)),
  );
  const cases: CaseResult[] = [...own, ...news];
  return {
    ...suite,
    cases,
    grade: gradeOf({ ...suite, cases, provisional: suite.stopped !== null }),
    fuzz: summaryOf(campaign, findings, states),
  };
}
