// Plays at random through the trace on every test server. It may flag only clauses that conformance finds wrong there.
import pLimit from 'p-limit';
import { startingDialect } from '#protocol/ruleta/client/dialect';
import { say } from '#text/messages';
import { FAULTS } from '../servers/faults.js';
import { UNFINISHED } from '../servers/unfinished.js';
import { UNUSUAL } from '../servers/unusual.js';
import { judge, withVerdict } from '../support/judge.js';
import { traceRandomPlay } from '../support/random-players.js';

const [seed = '1', ...ids] = process.argv.slice(2);
const servers = [...UNUSUAL, ...UNFINISHED, ...FAULTS].filter(
  ({ id }) => ids.length === 0 || ids.includes(id),
);
const counts = { servers: servers.length, flagged: 0, unfounded: 0 };

async function prove(server, index) {
  const found = await judge(server, { selects: (id) => id === 'solo.hit/consonant' });
  const { figures } = found.policy;
  const running = await server.start();
  const spoken = startingDialect(found.dialect, figures);
  const setup = {
    port: running.port,
    figures,
    spoken,
    given: server.dialect,
    seed: Number(seed) * 1000 + index,
  };
  const flags = await traceRandomPlay(setup).finally(() => running.close());
  counts.flagged += Number(flags.length > 0);

  const isListed = ({ clauses }) => clauses.some((clause) => server.id.startsWith(`${clause}/`));
  const doubtful = flags.filter((flag) => !isListed(flag));
  const clauses = doubtful.flatMap((flag) => flag.clauses);
  if (clauses.length === 0) return;
  const judged = await judge(server, { selects: (id) => clauses.includes(id.split('/')[0]) });
  const wrong = withVerdict(judged, 'fail', 'blocked').map(({ clause }) => clause);
  const unfounded = doubtful.find((flag) => !flag.clauses.some((clause) => wrong.includes(clause)));
  if (!unfounded) return;
  counts.unfounded++;
  const exchange = unfounded.events.map(({ bytes }) => JSON.stringify(String(bytes).replace(/\0+/g, '\0')));
  console.log(`${server.id}: ${unfounded.clauses}: ${say(unfounded.message, 'en')}\n  ${exchange.join(' ')}`);
}

await pLimit(60).map(servers, prove);
console.log(counts);
process.exitCode = counts.unfounded > 0 ? 1 : 0;
