import { once } from 'node:events';
import { connect } from 'node:net';
import { Duplex } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import fc from 'fast-check';
import t from 'tap';
import { STATEMENT_FIGURES } from '#protocol/ruleta/figures';
import { Accounts } from '#reference-server/accounts/accounts';
import { cheapHasher, MemoryStore } from '#reference-server/accounts/memory-store';
import { Slowdown } from '#reference-server/accounts/slowdown';
import { Connection } from '#reference-server/connection';
import { Inbox, TOO_LONG } from '#reference-server/inbox';
import { Grammar } from '#reference-server/ruleta/commands';
import { Replies } from '#reference-server/ruleta/replies';
import { phraseOf } from '#reference-server/ruleta/rules/board';
import { leave, newTable, onTurn } from '#reference-server/ruleta/rules/table';
import { Session } from '#reference-server/ruleta/session';
import { WaitingRoom } from '#reference-server/ruleta/waiting-room';
import { greeted, loggedIn, PHRASE, seated, serverFor } from './line-client.js';

const TIMED_OUT = '-Err. Tiempo agotado. Se cierra la conexión';

function messagesIn(chunks, limit = 10) {
  const inbox = new Inbox(limit);
  const messages = [];
  for (const chunk of chunks) {
    inbox.add(Buffer.from(chunk));
    for (let message = inbox.next(); message !== undefined; message = inbox.next()) messages.push(message);
  }
  return messages;
}

t.test('messages come out whole, however they are ended, split or joined', async (t) => {
  const text = fc.string({
    unit: fc.constantFrom('a', 'ñ', '😀', ' '),
    minLength: 1,
    maxLength: 40,
    size: 'max',
  });
  const ending = fc.constantFrom('\n', '\r\n', '\0', '\0\0\0', '\n\0\0', '\r\0', '\0\n');
  const whole = fc.property(
    fc.array(fc.tuple(text, ending)),
    fc.integer({ min: 1, max: 60 }),
    (sent, size) => {
      const bytes = Buffer.from(sent.flat().join(''));
      const chunks = Array.from({ length: bytes.length / size + 1 }, (_, i) =>
        bytes.subarray(i * size, (i + 1) * size),
      );
      const messages = messagesIn(chunks);
      const expected = sent.map(([message]) => ([...message].length > 10 ? TOO_LONG : message));
      return messages.length === expected.length && messages.every((message, i) => message === expected[i]);
    },
  );
  t.doesNotThrow(() => fc.assert(whole, { seed: 1, numRuns: 300 }));
  t.same(messagesIn([[0x96, 0x75, 0xf1, 0x0a]]), ['–uñ'], 'Windows-1252');
  t.same(messagesIn([`${'😀'.repeat(10)}\r`, '\n']), ['😀'.repeat(10)], 'the most bytes that fit');
});

t.test('an endless line is not kept, and its tail is never a command', async (t) => {
  const inbox = new Inbox(200);
  for (let count = 0; count < 50; count++) {
    inbox.add(Buffer.alloc(500, 'x'));
    inbox.next();
  }
  t.ok(inbox.bytes.length <= 801);
  inbox.add(Buffer.from('SALIR\nHOLA\n'));
  t.strictSame([inbox.next(), inbox.next()], [TOO_LONG, 'HOLA']);
});

t.test('the ceiling holds, and each way of leaving frees a place', async (t) => {
  const server = await serverFor(t);
  const clients = await Promise.all(Array.from({ length: 50 }, () => greeted(server)));
  t.same(new Set(clients.map((client) => client.greeting)), new Set(['+Ok. Usuario conectado']));
  const ways = [
    (client) => client.ask('SALIR'),
    (client) => client.drop(),
    (client) => client.socket.resetAndDestroy(),
  ];
  for (const leaveBy of ways) {
    const extra = await greeted(server);
    t.same([extra.greeting, await extra.line()], ['-Err. Servidor lleno', undefined]);
    await leaveBy(clients.pop());
    t.equal((await greeted(server)).greeting, '+Ok. Usuario conectado');
  }
});

t.test('a client that stops sending still gets its answers, in order', async (t) => {
  const client = await greeted(await serverFor(t));
  client.socket.end(`REGISTRO -u ana -p k\nUSUARIO ana\nPASSWORD k\n${'VOCAL a\n'.repeat(500)}SAL`);
  const lines = [];
  for (let line = await client.line(); line !== undefined; line = await client.line()) lines.push(line);
  t.match(lines.slice(0, 3), [/registrado/, /correcto/, /validado/]);
  t.same(lines.slice(3), Array(500).fill('-Err. No está en ninguna partida'));
});

t.test('a client that floods and never reads does not hold up another', async (t) => {
  const server = await serverFor(t);
  const flooder = connect(server).pause();
  await once(flooder, 'connect');
  flooder.write('\n'.repeat(1_000_000));
  t.match(await (await loggedIn(server, 'ana')).ask('PARTIDA-INDIVIDUAL'), [/Empieza/]);
  flooder.destroy();
});

t.test('what waits for a client that never reads is bounded', async (t) => {
  const socket = new Duplex({ read() {}, write() {}, writableHighWaterMark: 16_384 });
  const converse = (peer) => ({ receive: () => peer.send('x'.repeat(100)), idle() {}, end() {} });
  const connection = new Connection(socket, 1, { messageLimit: 200, idleMs: 60_000, converse }, () => {});
  for (let turn = 0; turn < 100; turn++) {
    socket.push('a\n'.repeat(1000));
    await nextTurn();
  }
  t.ok(socket.isPaused(), 'its input is no longer read');
  t.ok(socket.writableLength < 32_768);
  t.ok(connection.isOpen);
  connection.send('x'.repeat(300_000));
  await once(socket, 'close');
  t.notOk(connection.isOpen, 'it is dropped once the moves of others pile up');
});

t.test('no place is held for ever', async (t) => {
  for (const timing of [{ loginMs: 20 }, { idleMs: 20 }]) {
    const client = await greeted(await serverFor(t, { timing }));
    client.socket.write('a line with no end');
    t.same([await client.line(), await client.line()], [TIMED_OUT, undefined]);
  }
});

/** Sessions with no sockets: all that they do happens before any timer can fire. */
function sessions(store = new MemoryStore()) {
  const accounts = new Accounts(store, cheapHasher(), 0);
  const grammar = new Grammar();
  const replies = new Replies(STATEMENT_FIGURES, grammar);
  const context = {
    figures: STATEMENT_FIGURES,
    accounts,
    grammar,
    replies,
    drawPhrase: () => phraseOf(PHRASE),
  };
  const lobby = { ...context, waitingRoom: new WaitingRoom(context), online: new Set(), loginMs: 1 };
  return async (name, ...messages) => {
    const peer = { isOpen: true, said: '' };
    peer.send = (text) => Object.assign(peer, { said: text });
    peer.closed = new Promise((resolve) => {
      peer.close = () => resolve(Object.assign(peer, { isOpen: false }));
    });
    peer.session = new Session({ ...lobby, log() {}, onFault() {} }, peer);
    const login = name ? [`REGISTRO -u ${name} -p k`, `USUARIO ${name}`, 'PASSWORD k'] : [];
    for (const message of [...login, ...messages]) await peer.session.receive(message);
    return peer;
  };
}

t.test('the deadlines spare those who have logged in, or wait for their turn', async (t) => {
  const join = sessions();
  const players = [];
  for (const name of ['ana', 'bea', 'eva']) players.push(await join(name, 'PARTIDA-GRUPO'));
  await (await join()).closed;
  t.same(
    players.map((peer) => peer.isOpen),
    [true, true, true],
  );
  for (const peer of players) peer.session.idle();
  t.same(
    players.map((peer) => peer.isOpen),
    [false, true, true],
  );
});

t.test('a result that cannot be saved is not announced, and the game remains', async (t) => {
  const store = new MemoryStore();
  const ana = await sessions(store)('ana', 'PARTIDA-INDIVIDUAL');
  store.record = () => Promise.reject(new Error('disk full'));
  await t.rejects(ana.session.receive(`RESOLVER ${PHRASE}`), /disk full/);
  t.match(ana.said, /Empieza/);
  delete store.record;
  await ana.session.receive(`RESOLVER ${PHRASE}`);
  t.match(ana.said, /Enhorabuena.*acertadas: 1/s);
});

t.test('a client that leaves while logging in does not keep the name', async (t) => {
  const join = sessions();
  const first = await join(undefined, 'REGISTRO -u ana -p k', 'USUARIO ana');
  const proving = first.session.receive('PASSWORD k');
  first.close();
  first.session.end();
  await proving;
  t.equal((await join('ana')).said, '+Ok. Usuario validado\n');
});

t.test('the turn survives any seat leaving', async (t) => {
  const after = (turn, name) => onTurn(leave({ ...newTable(phraseOf(PHRASE), [...'abc']), turn }, name)).name;
  t.same(
    [0, 1, 2].map((turn) => [...'abc'].map((name) => after(turn, name)).join('')),
    ['baa', 'bcb', 'cca'],
  );
});

t.test('simultaneous moves are applied one by one', async (t) => {
  const players = await seated(await serverFor(t));
  await Promise.all(players.map((player) => player.ask('CONSONANTE s')));
  t.match((await players[0].ask('RESOLVER no')).join('\n'), /final de bea: 0\n.*final de eva: 0\n/);
});

t.test('wrong passwords are slowed, and nobody is locked out', async (t) => {
  const slowdown = new Slowdown(2000);
  const delays = (key, count, now = 0) => Array.from({ length: count }, () => slowdown.delayFor(key, now));
  t.same(delays('ana', 10), [0, 0, 0, 100, 200, 400, 800, 1600, 2000, 2000]);
  t.same(delays('bea', 1), [0]);
  t.same(delays('ana', 4, 3_600_000), [0, 0, 0, 100], 'an old streak is forgotten');

  const accounts = new Accounts(new MemoryStore(), cheapHasher(), 5);
  await accounts.register('ana', 'k');
  const promptly = (verdict) => Promise.race([verdict, new Promise((go) => process.nextTick(go, 'delayed'))]);
  const attempt = (password, address) => promptly(accounts.verify('ana', password, address));
  const guesses = [];
  for (const password of 'wxyz') guesses.push(await attempt(password, 'guesser'));
  t.same(guesses, [false, false, false, 'delayed']);
  t.equal(await attempt('k', 'owner'), true, 'another address does not wait');

  const server = await serverFor(t, { timing: { maxPasswordDelayMs: 1 } });
  await (await greeted(server)).ask('REGISTRO -u ana -p k', 'USUARIO ana', ...Array(9).fill('PASSWORD no'));
  t.match(await (await greeted(server)).ask('USUARIO ana', 'PASSWORD k'), [/correcto/, /validado/]);
});
