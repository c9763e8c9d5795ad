import type { WireEvent } from '../../protocol/transcript.js';
import { blocked, failConclusively } from '../engine/case.js';
import type { Run } from '../engine/plain-suite.js';
import { check } from './check.js';

/** Charges any death that no other case of its clause has been failed for. */
export const survivesWholeRun = check<{ readonly run: Run; readonly log: WireEvent[] }>(
  'server.survives/whole-run',
  { en: 'The server lives through all the other cases', es: 'El servidor sobrevive a todos los demás casos' },
  { stage: 'final' },
  async (bench) => {
    const { incidents, failed } = bench.run;
    const isCharged = (during: string | null): boolean =>
      !!during?.startsWith('server.survives/') && failed.has(during);
    const incident = incidents.find(({ during }) => !isCharged(during));
    const fatal = incidents.find(({ restarted }) => !restarted);
    if (!incident && fatal) blocked(['server.survives'], fatal.message);
    if (!incident) return;
    bench.log.push(...incident.log);
    failConclusively(incident.message, ...incident.evidence);
  },
);
