import type { Figures } from '../../../../protocol/ruleta/figures.js';
import { type Load, matchesGlob } from '../../../kit/engine.js';
import { type LoadPlan, loadRun } from '../../../kit/load.js';
import type { RuletaCase } from '../bench.js';
import { casesFor } from '../catalogue.js';
import { runSuite, type SuiteOptions } from '../suite.js';
import { capacityLoadCases } from './capacity.js';
import { deafCase, playCases } from './play.js';
import { raceCases } from './race-cases.js';
import { RuletaSession } from './session.js';
import { turnLockCases } from './turn-lock.js';

/**
 * The graded run's cases that load builds on. They learn how this server plays, and take the blame for a
 * fault that has nothing to do with load.
 */
const GROUNDWORK = [
  'register.new/accepted',
  'login.user/known',
  'login.password/right',
  'command.unknown/guest',
  'register.duplicate/other-password',
  'solo.start/panel',
  'solo.hit/consonant',
  'solo.hit/nothing-else',
  'solo.replay/after-a-loss',
  'solo.replay/nothing-left-over',
  'group.wait/nothing-starts',
  'group.start/*',
  'group.turn/consonant',
  'group.turn/from-the-*',
  'group.keep-turn/consonant',
  'group.pass-turn/consonant',
  'group.pass-turn/round-the-table',
  'group.broadcast/consonant-*',
  'group.solve-wrong/ends-the-game',
  'group.leave/*-leaves*',
  'quit.anytime/*-turn',
  'capacity.release/quit',
  'capacity.release/whole-run',
  'concurrency.isolation/two-tables',
];
const SHORT_FORMS = [
  'capacity.fifty/one-by-one',
  'capacity.ceiling/one-more',
  'concurrency.isolation/bystanders',
  'concurrency.turn-lock/twice-in-a-row',
  'server.survives/whole-run',
];

export function ruletaLoad(plan: LoadPlan, figures: Figures): Load<SuiteOptions> {
  const session = new RuletaSession(plan);
  const graded = casesFor(figures);
  const among = (globs: readonly string[]): RuletaCase[] =>
    graded.filter(({ id }) => globs.some((glob) => matchesGlob(glob, id)));
  const own = [...playCases, ...raceCases, ...turnLockCases, ...capacityLoadCases, deafCase];
  return loadRun({
    session,
    groundwork: among([...GROUNDWORK, ...SHORT_FORMS]),
    scenarios: [...among(SHORT_FORMS), ...own.map((each) => each(session))],
    run: (cases, options: SuiteOptions) => runSuite({ ...options, cases, isTimed: true }),
  });
}
