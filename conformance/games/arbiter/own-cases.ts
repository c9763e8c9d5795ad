// A teacher's cases speak the arbiter's lines with no referee, which would object to a command of their own.
import { LineBench, type OwnCase, type OwnCommands } from '../../kit/engine.js';
import type { ArbiterCase } from './bench.js';

/** As loose as can be: the greeting and the replies have clauses of their own. */
const PROTOCOL = {
  login: { greeting: /./, steps: (name: string) => [[`NAME ${name}`, /^\+ok/i]] as const },
  refusal: /^-err/i,
  unasked: /^\* /,
};

export function overLines(own: OwnCase, commands: OwnCommands): ArbiterCase {
  return {
    ...own,
    async run({ run, log, isRerun }) {
      const bench = new LineBench(run, PROTOCOL, isRerun, commands);
      try {
        await bench.supervise(() => own.run(bench));
      } finally {
        await bench.leave();
        log.push(...bench.log);
      }
    },
  };
}
