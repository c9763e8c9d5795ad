import t from 'tap';
import { DEFAULT_TOLERANCES } from '#protocol/ruleta/open-points';
import { UNUSUAL } from '../../../servers/unusual.js';
import { judgedShare, told, withVerdict } from '../../../support/judge.js';
import { judgeApart } from '../../../support/judge-apart.js';

const seen = new Set();
const dialects = {};

for (const [at, findings] of (await judgeApart(UNUSUAL)).entries()) {
  const server = UNUSUAL[at];
  t.strictSame(withVerdict(findings, 'fail', 'blocked', 'error').map(told), [], `${server.id} draws no fail`);
  t.ok(judgedShare(findings) >= 0.95, `${server.id} is judged`, {
    left: withVerdict(findings, 'inconclusive').map(told),
  });
  for (const { point, reading } of findings.cases.flatMap(({ readings }) => readings))
    seen.add(`${point}: ${reading}`);
  dialects[server.id] = findings.dialect;
}

const readings = Object.entries(DEFAULT_TOLERANCES).flatMap(([point, worths]) =>
  Object.keys(worths).map((reading) => `${point}: ${reading}`),
);
t.strictSame(
  readings.filter((reading) => !seen.has(reading)),
  [],
  'between them, every reading is recognised',
);

t.has(dialects.windows, {
  encoding: 'windows-1252',
  commands: { register: 'REGISTRO –u {user} –p {password}' },
});
t.has(dialects['c-strings'], {
  framing: { send: 'nul' },
  commands: { register: 'REGISTER -u {user} -p {password}' },
});
t.has(dialects.unterminated, { framing: { send: 'none' }, registerLogsIn: true });
t.has(dialects['zero-blocks'], { framing: { send: 'block', receive: 'block', blockSize: 250 } });
t.has(dialects['write-utf'], { framing: { send: 'write-utf', receive: 'write-utf' } });
t.has(dialects.coloured, { letterCase: 'upper', registerLogsIn: false });
