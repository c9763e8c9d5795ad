import { fileURLToPath } from 'node:url';
import t from 'tap';
import { startThrowawayServer } from '#reference-server/ruleta/server';
import { starter } from '../../../servers/base/options.js';
import { EDITIONS, editionServer } from '../../../servers/editions.js';
import { loadRuletaPolicy } from '../../../support/games.js';
import { failedClauses, judge, told, withVerdict } from '../../../support/judge.js';

t.jobs = 6;

const EXAMPLE = fileURLToPath(new URL('../../../../examples/two-players/policy.yaml', import.meta.url));
const flaws = (findings) =>
  withVerdict(findings, 'warn', 'fail', 'blocked', 'inconclusive', 'error').map(told);
const only = (pattern) => ({ selects: (id) => pattern.test(id) });
/** They play every command and draw every text. */
const GIST = only(
  /^(?:reply|command|login|register|quit)\.|^solo\.(?:s[ot]|hit|miss)|^group\.(?:turn|solve|start)/,
);

t.test('the example gives full marks to a server of its own, and to the reference server', async (t) => {
  const policy = await loadRuletaPolicy(EXAMPLE);
  const { figures } = policy;
  const servers = [
    editionServer(figures, { tableSize: 2, ceiling: 30 }),
    () => startThrowawayServer({ figures }),
  ];
  for (const findings of await Promise.all(servers.map((start) => judge({ start }, { policy })))) {
    t.strictSame(flaws(findings), []);
    t.match(findings.grade, { points: 80, unjudged: 0 });
  }
});

t.test('a correct server of an edition has no flaw, whatever its words', async (t) => {
  const runs = Object.entries(EDITIONS).map(async ([name, policy]) => {
    t.strictSame(flaws(await judge({ start: editionServer(policy), policy }, GIST)), [], name);
  });
  await Promise.all(runs);
});

t.test('a server of the original statement loses only spelling and wording', async (t) => {
  const runs = [EDITIONS.english, EDITIONS.terse].map(async (policy) => {
    const findings = await judge({ start: starter({}), policy }, GIST);
    t.strictSame(failedClauses(findings), ['reply.wording', 'command.spelling']);
    t.strictSame(withVerdict(findings, 'blocked', 'inconclusive', 'error').map(told), []);
  });
  await Promise.all(runs);
});

t.test('a misspelling of an edition’s command costs its own case', async (t) => {
  const policy = EDITIONS.english;
  const misspelt = { solo: 'PLAY_ALONE', register: 'SIGNUP -u {user} -p {password}', quit: 'EXIT' };
  const start = editionServer({ ...policy, commands: { ...policy.commands, ...misspelt } });
  const findings = await judge({ start, policy }, GIST);
  t.strictSame(
    withVerdict(findings, 'fail', 'blocked', 'inconclusive').map(({ id }) => id),
    ['command.spelling/registro', 'command.spelling/partida-individual', 'command.spelling/salir'],
  );
});

t.test('a case that is left out costs nothing, and is not unjudged', async (t) => {
  const start = starter({ voice: { greeting: '+Ok. Buenas' } });
  const findings = await judge(
    { start, policy: { without: ['reply.wording/greeting'] } },
    only(/^reply\.wording/),
  );
  const wording = findings.grade.criteria[0].clauses.find(({ id }) => id === 'reply.wording');
  t.match(wording, { points: wording.outOf, unjudged: 0 });
  t.equal(findings.cases.find(({ id }) => id === 'reply.wording/greeting').verdict, 'skipped');
});
