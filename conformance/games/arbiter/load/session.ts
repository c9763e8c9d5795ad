import { Meter } from '../../../../load/meter.js';
import { LEAST_CLIENTS } from '../../../../protocol/arbiter/figures.js';
import type { LoadSummary } from '../../../../reports/load-record.js';
import { defineText, defineTexts, type Message, type Text } from '../../../../text/messages.js';
import type { Stage } from '../../../engine/case.js';
import { type LoadPlan, Stretches } from '../../../engine/load-run.js';
import type { ArbiterCase, Bench } from '../bench.js';
import { isolationAt } from '../bench.js';
import type { ClauseId } from '../rubric.js';

/** How `--duration` is spent. */
const SHARES = { matches: 0.4, nuisances: 0.15, contended: 0.45 };
export type Scenario = keyof typeof SHARES;

const titles = defineTexts('arbiter.load.scenario', {
  matches: { en: 'Matches', es: 'Partidas' },
  nuisances: { en: '+ three nuisances', es: '+ tres estorbos' },
  contended: { en: 'Contended tables', es: 'Mesas disputadas' },
});

/** What the cases of one `load` run share: its plan, and the figures that they take. */
export class LoadSession {
  readonly stretches: Stretches<Scenario>;
  readonly namings = new Meter(0);
  ceiling: LoadSummary['ceiling'];

  constructor(readonly plan: LoadPlan) {
    const { matches, nuisances, contended } = titles;
    this.stretches = new Stretches(plan, {
      matches: matches(),
      nuisances: nuisances(),
      contended: contended(),
    });
  }

  /** When a scenario that starts now must end. */
  endOf(scenario: Scenario): number {
    return performance.now() + 1000 * this.plan.seconds * SHARES[scenario];
  }

  /** How many tables of so many players the bots make on this server, with places to `spare`. */
  tables(players: number, spare = 0): number {
    const { served, reached } = this.ceiling ?? { served: LEAST_CLIENTS, reached: true };
    const places = reached ? served : Math.max(served, LEAST_CLIENTS);
    return Math.max(1, Math.floor(Math.min(this.plan.bots, places - spare) / players));
  }

  summary(): LoadSummary {
    const { ceiling } = this;
    return {
      ...this.stretches.summary(),
      commands: [
        ...(this.stretches.measured('matches')?.commands ?? []),
        ...this.namings.stop().commands.map((command) => ({ ...command, login: true })),
      ],
      ...(ceiling && { ceiling }),
    };
  }
}

export type LoadCase = (session: LoadSession) => ArbiterCase;

/** A case that passes by saying how much it rests on. */
export function loadCheck(
  stage: Stage,
  id: `${ClauseId}/${string}`,
  text: Text,
  run: (bench: Bench, session: LoadSession) => Promise<Message>,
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
