import { overObjectStreams } from './base/object-streams.js';
import { starter } from './base/options.js';
import { PACED } from './unusual/paced.js';
import { startProcedural } from './unusual/procedural.js';
import { RULE_READINGS } from './unusual/rule-readings.js';
import { startThreaded } from './unusual/threaded.js';
import { WIRE_FORMATS } from './unusual/wire-formats.js';

const varied = ({ id, description, options }) => ({ id, description, start: starter(options) });

/** Correct servers. A reading marked "(warn)" is one that the default policy warns of. */
export const UNUSUAL = [
  varied({ id: 'plain', description: 'The first reading of every open point.', options: {} }),
  ...[...WIRE_FORMATS, ...RULE_READINGS, ...PACED].map(varied),
  varied({
    id: 'object-stream',
    description: 'Strings over ObjectOutputStream. A repeated one goes as a reference.',
    options: overObjectStreams('at-once'),
  }),
  {
    id: 'procedural',
    description:
      'A separate implementation, as one state machine. Lines; panels in capitals, ahead of the notice of a move; ' +
      'REGISTER only, with -u; command names in capitals only; second login allowed; repeats refused; turns in order of request; ' +
      'the first leader wins a tie; statistics as a table; one proverb after another.',
    start: startProcedural,
  },
  {
    id: 'threaded',
    description:
      'A separate implementation, as one loop for each client. Lines, answered with CRLF, a write for each line; ' +
      'REGISTRO only; command names in capitals only; registering logs in; second login allowed; USUARIO again after a wrong password; RESOLVER is an attempt; ' +
      'the last to ask starts; numbers inside sentences.',
    start: startThreaded,
  },
];
