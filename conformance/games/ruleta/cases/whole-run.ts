// The cases that look back on the server’s deaths.

import {
  chargedWith,
  clauseOf,
  failConclusively,
  type Incident,
  inconclusive,
  NotApplicable,
} from '../../../kit/engine.js';
import { type Bench, checksAt, type RuletaCase } from '../bench.js';

const check = checksAt('final', { looksBack: true });

/** A death that one case repeats is that case's to tell, and is not told again. */
function mustHaveHadNone(bench: Bench, matches: (incident: Incident) => boolean): void {
  const { incidents, fatal, lastCheckUp } = bench.run.monitor;
  const { without } = bench.run.policy;
  const own = incidents.filter((each) => matches(each) && !without.includes(clauseOf(each.during ?? '')));
  const incident = own.find((each) => chargedWith(each, incidents) === undefined);
  if (incident) bench.borrowedLogs.push(incident.log);
  if (incident) failConclusively(incident.message, ...incident.evidence);
  if (own.length > 0) throw new NotApplicable();
  if (fatal) inconclusive(fatal.message);
  bench.borrowedLogs.push(lastCheckUp);
}

export const finalCases: readonly RuletaCase[] = [
  check(
    'server.survives/whole-run',
    {
      en: 'The server stays up through all the other cases',
      es: 'El servidor sigue en pie durante todos los demás casos',
    },
    async (bench) => {
      mustHaveHadNone(bench, ({ kind }) => kind !== 'full');
    },
  ),
  check(
    'capacity.release/whole-run',
    {
      en: 'The server keeps admitting clients after hundreds have come and gone',
      es: 'El servidor sigue admitiendo clientes después de que cientos hayan entrado y salido',
    },
    async (bench) => {
      mustHaveHadNone(bench, ({ kind }) => kind === 'full');
    },
  ),
];
