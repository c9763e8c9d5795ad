// Runs a teacher's case as one of ours, in the dialect that discovery has found.
import { Setback } from '../../../../protocol/ruleta/client/setback.js';
import { OutOfLetters } from '../../../../protocol/ruleta/client/table.js';
import {
  Concluded,
  clauseOf,
  mistakeIn,
  NotApplicable,
  type OwnCase,
  type OwnCommands,
  STAGES,
  type Stage,
} from '../../../kit/engine.js';
import { Avoided } from '../../../kit/wire.js';
import type { RuletaCase } from '../bench.js';
import { Lacking } from '../lacks.js';
import { DialectBench } from './bench.js';

/** To a server that lacks it, a teacher's command is an unknown one, and those kill some servers. */
const EARLIEST_STAGE: Stage = 'junk';
/** How a case ends where the server, and not its author, has stopped it. */
const ENDINGS = [Concluded, NotApplicable, Setback, Lacking, Avoided, OutOfLetters];

export function inDialect(own: OwnCase, commands: OwnCommands): RuletaCase {
  const { id, expected, stage, isolation, requires = [] } = own;
  const kind = `own:${clauseOf(id)}`;
  return {
    id,
    expected,
    stage: STAGES.indexOf(stage) < STAGES.indexOf(EARLIEST_STAGE) ? EARLIEST_STAGE : stage,
    isolation,
    subject: { inputs: [kind], blockedBy: requires },
    async run(ours) {
      for (const cause of requires) ours.doubts.add(cause);
      const bench = new DialectBench(ours, kind, commands);
      try {
        // Its author may use timers of their own.
        await ours.remote.waits.during(bench.supervise(() => own.run(bench)));
      } catch (error) {
        // It stays inconclusive unless one of them turns out to have failed.
        if (error instanceof Concluded && error.conclusion.verdict === 'inconclusive' && requires.length > 0)
          throw new Concluded({ ...error.conclusion, verdict: 'blocked', causes: requires });
        throw ENDINGS.some((ending) => error instanceof ending)
          ? error
          : new Concluded(mistakeIn(own, error));
      } finally {
        await bench.finish();
      }
    },
  };
}
