import { once } from 'node:events';
import { createServer } from 'node:net';
import t from 'tap';
import { Solver } from '#bots/ruleta/solver/solver';
import { Party } from '#protocol/ruleta/client/party';
import { Remote } from '#protocol/ruleta/client/remote';
import { combine } from '../../../servers/combined.js';
import { loadRuletaPolicy } from '../../../support/games.js';
import { failedClauses, judge } from '../../../support/judge.js';

t.jobs = 2;

t.test(
  'a count of attempts that all share is found, though it spoilt the games played in company',
  async (t) => {
    const server = await combine({ style: 'slow', missing: [], faults: ['concurrency.isolation/attempts'] });
    const selects = (id) => /^(?:solo\.(?:score|miss)\/(?!fuzzed)|concurrency\.isolation\/attempts)/.test(id);
    t.strictSame(failedClauses(await judge(server, { selects })), ['concurrency.isolation']);
  },
);

/** It greets, and then neither answers nor closes. */
async function mute(t, timeoutMs) {
  const sockets = [];
  const server = createServer({ allowHalfOpen: true }, (socket) => {
    sockets.push(socket);
    socket.on('error', () => {}).write('+Ok. Usuario conectado\n');
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  t.teardown(() => {
    for (const socket of sockets) socket.destroy();
    server.close();
  });
  const target = { host: '127.0.0.1', port: server.address().port };
  const { figures } = await loadRuletaPolicy(undefined);
  return new Remote({ target, timeoutMs, figures, solver: new Solver([]) });
}

t.test('a state in which nothing is answered gets one whole time-out, and a rerun another', async (t) => {
  const remote = await mute(t, 1500);
  const party = Object.assign(new Party(remote), { hasty: true });
  const client = await party.guest();
  const waits = t.capture(remote.pace, 'noteSilence');
  for (const kind of ['consonant', 'vowel', 'solve']) {
    party.hasty = kind !== 'solve';
    await client.ask(kind, { kind });
  }
  t.strictSame(
    waits().map(({ args: [, waitedMs] }) => waitedMs),
    [1500, remote.pace.briefMs, 1500],
  );
});

t.test(
  'a server that has stopped closing its side is not waited for over each client of a crowd',
  async (t) => {
    const remote = await mute(t, 3000);
    for (let earlier = 0; earlier < 100; earlier++) remote.pace.noteAnswer('hang-up', 0);

    const party = new Party(remote);
    for (let count = 0; count < 6; count++) await party.guest();
    const waits = t.capture(remote.pace, 'noteSilence');
    for (const client of party.clients) await client.hangUp();
    t.equal(waits().length, 2);
  },
);
