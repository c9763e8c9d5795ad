import { explainConnectError } from '../../../../protocol/target.js';
import type { FuzzSummary } from '../../../../reports/fuzz-record.js';
import { clauseOf } from '../../../engine/case.js';
import type { FuzzOrders } from '../../../engine/fuzz/budget.js';
import { lineOf } from '../../../engine/fuzz/script.js';
import { doubtAbout, expectedUnder, heldCase, numbered } from '../../../engine/fuzz/verdicts.js';
import { type Finished, resultsOf } from '../../../engine/results.js';
import { applyPolicy } from '../../../engine/rubric.js';
import { concluded } from '../../../engine/runner.js';
import { gradeOf } from '../../../engine/scoring.js';
import type { Findings, RunSetup } from '../../../engine/suite.js';
import { meet } from '../first-contact.js';
import { UNKNOWN_VERB, VERBS } from '../model/commands.js';
import { GAMES } from '../model/games.js';
import { STATES } from '../model/table.js';
import { CLAUSES, type GameName, rubricFor } from '../rubric.js';
import { Campaign, keyOf } from './campaign.js';
import { type Breach, HANGING_UP, Lab } from './lab.js';

function failure(
  id: string,
  { message, evidence, log }: Pick<Breach, 'message' | 'evidence' | 'log'>,
): Finished {
  const settled = { ...concluded({ verdict: 'fail', message, evidence }), log };
  return { id, expected: expectedUnder(CLAUSES, clauseOf(id)), settled };
}

function summaryOf(campaign: Campaign, lab: Lab, ids: readonly string[]): FuzzSummary {
  const { messages, sequences, reached, findings, unrepeated } = campaign;
  return {
    messages,
    sequences,
    limit: { characters: null, bytes: null },
    reached: STATES.filter((state) => state !== 'asking' || lab.game.isOpen).flatMap((state) =>
      [...VERBS, UNKNOWN_VERB, HANGING_UP].map((command) => ({
        state,
        command,
        times: reached.get(`${state} ${command}`) ?? 0,
      })),
    ),
    findings: findings.map(({ clause, message, steps, shrunk }, at) => ({
      caseId: ids[at] ?? '',
      clause,
      message,
      script: steps.map(lineOf),
      shrunk,
    })),
    unrepeated: [...unrepeated],
  };
}

export async function runFuzz(
  game: GameName,
  setup: RunSetup,
  orders: FuzzOrders,
): Promise<Findings & { readonly fuzz: FuzzSummary }> {
  const { policy } = setup;
  const startedAt = performance.now();
  const lab = new Lab(GAMES[game], setup);
  const campaign = new Campaign(lab, orders);
  const [meeting] = await Promise.allSettled([meet(lab, game, lab.quirks)]);
  const isReached = meeting.status === 'fulfilled';
  const discovered = isReached ? meeting.value : [explainConnectError(meeting.reason, setup.target)];
  for (const message of discovered) setup.onNote?.(message);
  const { stranger } = lab.quirks;
  if (isReached && !stranger) await (orders.replay ? campaign.replay(orders.replay) : campaign.run());

  const { findings, checks } = campaign;
  const ids = numbered(findings.map(keyOf));
  const doubt = doubtAbout(campaign, orders.replay);
  const held = [...checks].filter(
    ([clause]) => !policy.without.includes(clause) && !findings.some((each) => each.clause === clause),
  );
  const finished = [
    ...(stranger
      ? [
          failure('connection.protocol/fuzzed', {
            ...stranger,
            evidence: [stranger.evidence],
            log: stranger.evidence.events,
          }),
        ]
      : []),
    ...findings.map((finding, at) => failure(ids[at] ?? '', finding)),
    ...held.map(([clause, count]) => heldCase(clause, expectedUnder(CLAUSES, clause), count, doubt)),
  ];
  const { criteria, clauses, byHand } = rubricFor(game);
  const usualCause = (id: string) => clauses.find((clause) => clause.id === clauseOf(id))?.hint ?? null;
  const cases = resultsOf(finished, { policy, startedAt, usualCause });
  const weighed = applyPolicy(criteria, clauses, policy, []);
  const lost = lab.monitor.fatal ? 'server-lost' : null;
  const stopped = !isReached ? 'unreachable' : setup.signal?.aborted ? 'interrupted' : lost;
  return {
    ...weighed,
    stopped,
    policy,
    dialect: {},
    discovered,
    byHand,
    cases,
    deaths: lab.monitor.deaths,
    grade: gradeOf({ ...weighed, cases, provisional: stopped !== null }),
    fuzz: summaryOf(campaign, lab, ids),
  };
}
