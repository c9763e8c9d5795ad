import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import koffi from 'koffi';
import t from 'tap';
import { Pace } from '#protocol/pace';
import { ackAtOnce } from '#protocol/quick-ack';
import { Shapes } from '#protocol/reply-shapes';
import { waitForReply } from '#protocol/wait-for-reply';

function quickServer() {
  const pace = new Pace(3000);
  for (let each = 0; each < 10; each++) {
    pace.noteExchange(1, 1);
    pace.noteQuiet('alone');
  }
  return pace;
}

t.test(
  'the wait for quiet is short only where replies have been waited out, and came close together',
  async (t) => {
    const pace = quickServer();
    pace.notePause(2);
    t.equal(pace.pauseMsIn('alone'), 20);
    t.equal(pace.pauseMsIn('table'), 100, 'another part of the game may be written in another way');
    pace.notePause(50);
    t.equal(pace.pauseMsIn('alone'), 100, 'a server that sleeps between two writes');
  },
);

t.test('one short wait teaches no outline, and a rerun trusts none', async (t) => {
  const shapes = new Shapes();
  shapes.learn('solo@lobby', ['ok'], false);
  t.notOk(shapes.hasEnded('solo@lobby', ['ok'], true));
  shapes.learn('solo@lobby', ['ok'], false);
  t.ok(shapes.hasEnded('solo@lobby', ['ok'], true));
  t.notOk(shapes.hasEnded('solo@lobby', ['ok'], false));
  shapes.learn('solo@lobby', ['ok']);
  t.ok(shapes.hasEnded('solo@lobby', ['ok'], false));
});

t.test('haste is for a silence that has been met, and allows for the slowest answer there', async (t) => {
  const pace = quickServer();
  t.equal(pace.hasteIn('password@named'), 3000);
  pace.noteSilence('password@named', 3000);
  t.equal(pace.hasteIn('password@named'), 60);
  pace.noteAnswer('password@named', 1000);
  t.equal(pace.hasteIn('password@named'), 2000);
});

t.test('a rerun goes on waiting long wherever that has once brought something', async (t) => {
  const pace = quickServer();
  for (const pauseMs of [0, 0]) pace.noteLinger('join@lobby', pauseMs);
  for (const pauseMs of [250, 0, 0]) pace.noteLinger('solve@solo', pauseMs);
  t.equal(pace.carefulQuietMsIn('join@lobby'), 100);
  t.equal(pace.carefulQuietMsIn('solve@solo'), 400);
});

t.test(
  'the rest of a reply is no longer waited for where it never comes, and always where it once has',
  async (t) => {
    const pace = quickServer();
    pace.noteRest('vowel@solo', false, 1000);
    for (const situation of ['consonant@solo', 'vowel@solo']) {
      pace.noteRest(situation, true, 0);
      t.equal(pace.restMsIn(situation), 3000);
      pace.noteRest(situation, true, 0);
    }
    t.equal(pace.restMsIn('consonant@solo'), 300);
    t.equal(pace.restMsIn('vowel@solo'), 3000);
  },
);

/** What a wait for "go" takes, of pieces that come at these times on a clock of the test's own. */
async function heard(t, timed, listening = {}) {
  let now = 0;
  t.capture(performance, 'now', () => now);
  const pieces = timed.map(([at, text]) => ({ at, text }));
  const inbox = { payload: Buffer.alloc(0), events: [{ direction: 'sent' }] };
  const connection = {
    state: 'open',
    inbox,
    take: () => inbox,
    markQuiet() {},
    async changed(deadline) {
      const piece = pieces[0]?.at <= deadline && pieces.shift();
      now = piece ? piece.at : deadline;
      if (piece) inbox.payload = Buffer.concat([inbox.payload, Buffer.from(piece.text)]);
      return !!piece;
    },
  };
  const assess = (payload) => ({
    empty: payload.length === 0,
    size: payload.length,
    satisfied: payload.includes('go'),
    outlines: [['join@lobby', [payload.toString()]]],
  });
  const usual = { pace: quickServer(), shapes: new Shapes(), journal: {}, situation: 'join@lobby', assess };
  const { payload } = await waitForReply(connection, {
    ...usual,
    patienceMs: 3000,
    lingerMs: 0,
    ...listening,
  });
  return payload.toString();
}

t.test('a countdown longer than the time-out is followed to its answer', async (t) => {
  const pieces = ['3', '2', '1', 'go'].map((text, at) => [1 + at * 1100, text]);
  t.equal(await heard(t, pieces), '321go');
});

t.test(
  'words that once came long before the rest are waited out, though they have once been all',
  async (t) => {
    const shapes = new Shapes();
    const pieces = [
      [1, 'wheel'],
      [2000, 'go'],
    ];
    await heard(t, pieces, { shapes });
    await heard(t, pieces.slice(0, 1), { shapes });
    t.equal(await heard(t, pieces, { shapes }), 'wheelgo');
  },
);

t.test('a socket is told to acknowledge at once', { skip: process.platform !== 'linux' }, async (t) => {
  const [TCP, QUICKACK] = [6, 12];
  const libc = koffi.load(null);
  const set = libc.func('int setsockopt(int, int, int, const int *, int)');
  const get = libc.func('int getsockopt(int, int, int, int *, int *)');
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const socket = connect(server.address().port, '127.0.0.1');
  await once(socket, 'connect');
  const isQuick = () => {
    const value = Int32Array.of(-1);
    get(socket._handle.fd, TCP, QUICKACK, value, Int32Array.of(4));
    return value[0];
  };

  set(socket._handle.fd, TCP, QUICKACK, Int32Array.of(0), 4);
  t.equal(isQuick(), 0);
  ackAtOnce(socket);
  t.equal(isQuick(), 1);
  socket.destroy();
  t.doesNotThrow(() => ackAtOnce(socket), 'one that is closed');
  server.close();
});
