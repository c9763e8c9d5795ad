import { LEAST_CLIENTS } from '../../../../protocol/arbiter/figures.js';
import { defineText, defineTexts, type Message, type Stage, type Text } from '../../../kit/engine.js';
import { type LoadPlan, LoadSession } from '../../../kit/load.js';
import type { ArbiterCase, Bench } from '../bench.js';
import { isolationAt } from '../bench.js';
import type { ClauseId } from '../rubric.js';

const titles = defineTexts('arbiter.load.scenario', {
  matches: { en: 'Matches', es: 'Partidas' },
  nuisances: { en: '+ three nuisances', es: '+ tres estorbos' },
  contended: { en: 'Contended tables', es: 'Mesas disputadas' },
});

const SCENARIOS = {
  matches: { share: 0.4, title: titles.matches(), listsCommands: true },
  nuisances: { share: 0.15, title: titles.nuisances() },
  contended: { share: 0.45, title: titles.contended(), flatOut: true },
};

export class ArbiterSession extends LoadSession<keyof typeof SCENARIOS> {
  constructor(plan: LoadPlan) {
    super(plan, SCENARIOS);
  }

  /** How many tables of so many players the bots make on this server, with places to `spare`. */
  tables(players: number, spare = 0): number {
    const { served, reached } = this.ceiling ?? { served: LEAST_CLIENTS, reached: true };
    const places = reached ? served : Math.max(served, LEAST_CLIENTS);
    return Math.max(1, Math.floor(Math.min(this.plan.bots, places - spare) / players));
  }
}

export type LoadCase = (session: ArbiterSession) => ArbiterCase;

/** A case that passes by saying how much it rests on. */
export function loadCheck(
  stage: Stage,
  id: `${ClauseId}/${string}`,
  text: Text,
  run: (bench: Bench, session: ArbiterSession) => Promise<Message>,
): LoadCase {
  const expected = defineText(`arbiter.load.case.${id}`, text);
  return (session) => ({
    id,
    stage,
    isolation: isolationAt(stage),
    expected,
    async run(bench) {
      bench.outcome = { verdict: 'pass', message: await run(bench, session), evidence: [] };
    },
  });
}
