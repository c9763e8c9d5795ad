import type { Sample } from '../../../../load/meter.js';
import { type LoadPlan, withOnlyItsEvidence } from '../../../engine/load-run.js';
import { runPlainSuite } from '../../../engine/plain-suite.js';
import type { Findings, RunSetup } from '../../../engine/suite.js';
import type { ArbiterCase } from '../bench.js';
import { elsewhereCases } from '../cases/elsewhere.js';
import { listedCases } from '../catalogue.js';
import type { GameName } from '../rubric.js';
import { arbiterGame } from '../suite.js';
import { matchCases } from './matches.js';
import { LoadSession } from './session.js';
import { contentionCase } from './turn-lock.js';

/** Random play can meet any rule, so the cases on rules run first, and take the blame for their own faults. */
const GROUNDWORK = /^(?:move|game|rps|memory|reply)\.|^table\.create|^match\.start/;
const SHORT_FORMS = /^concurrency\.|^server\.survives\/whole-run/;

/** One run of `load` against one arbiter. */
export class LoadRun {
  readonly cases: readonly ArbiterCase[];
  private readonly scenarios: readonly string[];
  private readonly session: LoadSession;

  constructor(
    private readonly game: GameName,
    plan: LoadPlan,
  ) {
    this.session = new LoadSession(plan);
    const graded = listedCases(game);
    const own = [...matchCases, contentionCase].map((each) => each(this.session));
    const borrowed = graded.filter(
      ({ id, stage }) => stage === 'prelude' || GROUNDWORK.test(id) || SHORT_FORMS.test(id),
    );
    this.cases = [...borrowed, ...own, ...elsewhereCases(borrowed)];
    this.scenarios = [...borrowed.filter(({ id }) => SHORT_FORMS.test(id)), ...own].map(({ id }) => id);
  }

  async judge(setup: RunSetup, onSample?: (sample: Sample) => void): Promise<Findings> {
    const { game, cases, scenarios, session } = this;
    session.stretches.onSample = onSample;
    const findings = await runPlainSuite(arbiterGame(game, cases), setup);
    return {
      ...findings,
      cases: findings.cases.map(withOnlyItsEvidence),
      load: { ...session.summary(), scenarios },
    };
  }
}
