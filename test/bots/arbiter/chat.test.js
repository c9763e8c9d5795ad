import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { networkInterfaces } from 'node:os';
import t from 'tap';
import { mayJoin, mayWriteTo } from '#bots/arbiter/chat/addresses';
import { Chat } from '#bots/arbiter/chat/chat';
import { readDatagram } from '#bots/arbiter/chat/datagram';
import { arbiter, eventually, linkTo, tampered } from './rig.js';

const hasIPv6 = Object.values(networkInterfaces())
  .flat()
  .some(({ address }) => address === '::1');

async function talker(t, target, name, port = 0) {
  const session = await linkTo(t, target, name);
  const heard = [];
  const chat = await Chat.open(session, port, ({ from, text, isPrivate }) =>
    heard.push(`${from}${isPrivate ? '>' : ':'} ${text}`),
  );
  t.teardown(() => chat.close());
  await session.demand('PLAY memory');
  return { session, chat, heard };
}

async function udp(t, reuseAddr = false, port = 0, address = '127.0.0.1') {
  const socket = createSocket({ type: 'udp4', reuseAddr });
  const received = [];
  await once(socket.bind(port, address), 'listening');
  t.teardown(() => socket.close());
  socket.on('message', (bytes) => received.push(String(bytes)));
  const write = (text, to) => new Promise((resolve) => socket.send(text, to, '127.0.0.1', resolve));
  return { socket, received, write, port: socket.address().port };
}

/** Our client, and a rival whose chat is a bare socket, written from the document alone. */
async function withBareRival(t, options) {
  const target = await arbiter(t, 'memory', options);
  const [bare, session] = [await udp(t), await linkTo(t, target, 'leo')];
  await session.demand(`CHAT ${bare.port}`);
  await session.demand('PLAY memory');
  const ana = await talker(t, target, 'ana');
  await ana.chat.company();
  return { ana, bare, session, target };
}

t.test('a line reaches the table or one player, and no other table, even after the match', async (t) => {
  const target = await arbiter(t, 'memory', ['players=3']);
  const ana = await talker(t, target, 'ana');
  const leo = await talker(t, target, 'leo', ana.chat.port);
  const [eva, other] = [await talker(t, target, 'eva'), await talker(t, target, 'max')];
  t.not(leo.chat.port, ana.chat.port, 'a port that is taken gives way to a free one');
  await ana.session.until(() => ana.session.state.phase === 'playing');
  t.same(await ana.chat.say('hola\x1b ñ'), []);
  t.same(await eva.chat.say('psst', 'leo'), []);
  await eva.session.demand('LEAVE');
  await leo.session.until(() => leo.session.state.phase === 'lobby');
  t.same(await leo.chat.say('gg'), []);
  t.same(
    [ana, leo, eva, other].map(({ heard }) => heard),
    [['leo: gg'], ['ana: hola  ñ', 'eva> psst'], ['ana: hola  ñ'], []],
  );
});

t.test(
  'the group gets a line first; a player who misses it gets their own copies, and is then named',
  async (t) => {
    const { ana, bare, session } = await withBareRival(t);
    const { address, port } = (await session.demand('PEERS')).find(({ kind }) => kind === 'GROUP');
    const group = await udp(t, true, port, address);
    group.socket.addMembership(address, '127.0.0.1');
    t.same(await ana.chat.say('anyone?'), ['leo']);
    t.match(group.received, { length: 1, 0: /^NEJAGAR-CHAT 1 SAY 1 \w+ ana anyone\?$/ });
    t.same(bare.received, Array(3).fill(group.received[0]));

    bare.socket.on('message', (bytes) =>
      bare.write(`NEJAGAR-CHAT 1 ACK 1 ${String(bytes).split(' ')[4]} leo`, ana.chat.port),
    );
    t.same(await ana.chat.say('now?'), []);
  },
);

t.test('strangers, other tables, forged names, copies and floods are not shown', async (t) => {
  const { ana, bare } = await withBareRival(t);
  const { port } = ana.chat;
  await (await udp(t)).write('NEJAGAR-CHAT 1 SAY 1 a leo a stranger', port);
  for (const words of [
    'SAY 2 b leo elsewhere',
    'SAY 1 c ana forged',
    'SAY 1 d leo once\n',
    'SAY 1 d leo once',
    'TELL 1 e leo last',
  ])
    await bare.write(`NEJAGAR-CHAT 1 ${words}`, port);
  await eventually(() => bare.received.length === 3);
  t.same(ana.heard, ['leo: once', 'leo> last']);
  t.same(
    bare.received,
    ['d', 'd', 'e'].map((id) => `NEJAGAR-CHAT 1 ACK 1 ${id} ana`),
  );
});

t.test('a flood is cut to 20 lines, and then to 5 a second', async (t) => {
  let now = 0;
  t.capture(performance, 'now', () => now);
  const { ana, bare, target } = await withBareRival(t, ['players=3']);
  const eva = await talker(t, target, 'eva');
  await Promise.all([ana.chat.company(), eva.chat.company()]);
  const heardOfFlood = async () => {
    for (let n = 0; n < 30; n++)
      await bare.write(`NEJAGAR-CHAT 1 SAY 1 f${now}x${n} leo flood`, ana.chat.port);
    // It reaches the same socket, behind the flood.
    t.same(await eva.chat.say('calm', 'ana'), []);
    return ana.heard.splice(0).filter((line) => line === 'leo: flood').length;
  };
  t.equal(await heardOfFlood(), 20);
  now += 1000;
  t.equal(await heardOfFlood(), 5);
});

t.test('a group that is no multicast address gets nothing, and the chat goes on without it', async (t) => {
  const bystander = await udp(t);
  const rewrite = (line) => line.replace(/GROUP .*/, `GROUP 127.0.0.1 ${bystander.port}`);
  const target = await tampered(t, await arbiter(t, 'memory'), rewrite);
  const [ana, leo] = [await talker(t, target, 'ana'), await talker(t, target, 'leo')];
  t.same(await leo.chat.say('hi'), []);
  t.same([ana.heard, bystander.received], [['leo: hi'], []]);
});

t.test('players on IPv6 chat without a group', { skip: !hasIPv6 && 'no IPv6' }, async (t) => {
  const target = await arbiter(t, 'memory', [], '::1');
  const [ana, leo] = [await talker(t, target, 'ana'), await talker(t, target, 'leo')];
  t.same(await leo.chat.say('hi'), []);
  t.same(ana.heard, ['leo: hi']);
});

t.test('which addresses a server may name', async (t) => {
  const ends = (local, remote = local) => ({ local, remote });
  const [loopback, lab] = [ends('127.0.0.1'), ends('10.0.0.5', '10.0.0.1')];
  const cases = [
    [
      loopback,
      ['127.0.0.1', '::ffff:127.0.0.1'],
      ['10.0.0.7', '203.0.113.9', '::1', 'localhost', '0.0.0.0', ''],
    ],
    [
      lab,
      ['10.9.0.7', '192.168.0.2'],
      ['127.0.0.1', '::ffff:7f00:1', '169.254.0.9', '203.0.113.9', '224.0.0.1', '255.255.255.255', 'fd12::1'],
    ],
    [ends('10.0.0.5', '203.0.113.1'), ['10.0.0.7', '203.0.113.9'], ['127.0.0.1', '169.254.0.9', '239.1.1.1']],
    [ends('fe80::5%eth0', 'fe80::1%eth0'), ['FE80:0::7%en1'], ['::1', '::', 'ff02::1', '2001:db8::1']],
  ];
  for (const [own, allowed, barred] of cases)
    t.same(
      [...allowed, ...barred].filter((address) => mayWriteTo({ address, port: 4096 }, own)),
      allowed,
    );
  const ports = [53, 1023, 1024, 4096.5, 65_535, 65_536];
  t.same(
    ports.filter((port) => mayWriteTo({ address: '127.0.0.1', port }, loopback)),
    [1024, 65_535],
  );
  const groups = ['239.192.0.1', '239.255.255.250', '224.0.0.251', '10.0.0.7', '239.example'];
  t.same(
    groups.filter((address) => mayJoin({ address, port: 4097 }, lab)),
    ['239.192.0.1'],
  );
});

t.test('which datagrams are read', async (t) => {
  const read = (rest, encoding) => readDatagram(Buffer.from(`NEJAGAR-CHAT 1 ${rest}`, encoding));
  t.same(read('TELL 7 x1 ana a b\r\n'), { kind: 'TELL', table: 7, id: 'x1', from: 'ana', text: 'a b' });
  t.ok(read(`SAY 7 x ana ${'😀'.repeat(200)}`));
  for (const rest of [
    `SAY 7 x ana ${'a'.repeat(201)}`,
    'SAY 7 x ana \x1b[2J',
    'SAY 7 x ana a\nb',
    'SAY 7 x ana',
    'ACK 7 x ana more',
    'SHOUT 7 x ana a',
  ])
    t.notOk(read(rest), JSON.stringify(rest.slice(0, 20)));
  t.notOk(read('SAY 7 x ana ñ', 'latin1'));
});
