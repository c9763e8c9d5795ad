import { type Load, type RunSetup, runPlainSuite } from '../../../kit/engine.js';
import { type LoadPlan, loadRun } from '../../../kit/load.js';
import { elsewhereCases } from '../cases/elsewhere.js';
import { listedCases } from '../catalogue.js';
import type { Game } from '../model/match.js';
import { arbiterGame } from '../suite.js';
import { matchCases } from './matches.js';
import { ArbiterSession } from './session.js';
import { contentionCase } from './turn-lock.js';

/** Random play can meet any rule, so the cases on rules run first, and take the blame for their own faults. */
const GROUNDWORK = /^(?:move|game|rps|memory|reply)\.|^table\.create|^match\.start/;
const SHORT_FORMS = /^concurrency\.|^server\.survives\/whole-run/;

export function arbiterLoad(game: Game, plan: LoadPlan): Load<RunSetup> {
  const session = new ArbiterSession(plan);
  const borrowed = listedCases(game).filter(
    ({ id, stage }) => stage === 'prelude' || GROUNDWORK.test(id) || SHORT_FORMS.test(id),
  );
  return loadRun({
    session,
    groundwork: [...borrowed, ...elsewhereCases(borrowed)],
    scenarios: [
      ...borrowed.filter(({ id }) => SHORT_FORMS.test(id)),
      ...[...matchCases, contentionCase].map((each) => each(session)),
    ],
    run: (cases, setup) => runPlainSuite(arbiterGame(game, cases), setup),
  });
}
