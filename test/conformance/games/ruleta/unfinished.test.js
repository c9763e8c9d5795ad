import t from 'tap';
import { UNFINISHED } from '../../../servers/unfinished.js';
import { departures } from '../../../support/expectations.js';
import { judgeApart } from '../../../support/judge-apart.js';

for (const [at, findings] of (await judgeApart(UNFINISHED)).entries())
  t.strictSame(departures(findings, UNFINISHED[at].expected), [], UNFINISHED[at].id);
