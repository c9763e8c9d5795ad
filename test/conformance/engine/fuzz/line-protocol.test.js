import { once } from 'node:events';
import { createServer } from 'node:net';
import { createInterface } from 'node:readline';
import t from 'tap';
import { lineFuzzing } from '#conformance/engine/fuzz/line-protocol';
import { formatScripts, parseScripts } from '#conformance/engine/fuzz/script-file';
import { say } from '#text/messages';
import { gamePolicy } from '../../../support/games.js';
import { told, withVerdict } from '../../../support/judge.js';

// A cloakroom: `LEAVE thing` gives a ticket, `CLAIM ticket` the thing, `WAVE name` tells that client, and `BYE`.

async function cloakroom(faults = {}) {
  const sockets = new Set();
  const people = new Map();
  let tickets = 100;
  const close = () => {
    server.close();
    for (const socket of sockets) socket.destroy();
  };
  const server = createServer({ noDelay: true }, (socket) => {
    const things = new Map();
    const reply = (line) => socket.write(`${line}\n`);
    let name;
    sockets.add(socket.on('error', () => {}));
    reply('HELLO');
    const lines = createInterface({ input: socket }).on('error', () => {});
    lines.on('line', (line) => {
      const [verb, word] = line.split(' ');
      if (faults.diesAt?.(line)) return close();
      if (verb === 'NAME' && !name) {
        name = word;
        people.set(name, reply);
        return reply('OK');
      }
      if (faults.chatters) reply('NEWS');
      if (verb === 'LEAVE') {
        things.set(`${++tickets}`, word);
        return reply(`TICKET ${tickets}`);
      }
      if (verb === 'CLAIM' && things.has(word)) {
        reply(`THING ${things.get(word)}`);
        return faults.keepsThings || things.delete(word);
      }
      if (verb === 'WAVE' && people.has(word)) {
        if (faults.echoesWaves) reply('OK');
        if (!faults.dropsWaves) people.get(word)(`WAVE ${name}`);
        return reply('OK');
      }
      if (verb !== 'BYE') return reply('ERR');
      people.delete(name);
      return faults.lingers ? reply('BYE') : socket.end('BYE\n');
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { target: { host: '127.0.0.1', port: server.address().port }, close };
}

const model = {
  players: 2,
  start: (players) => ({ players, tickets: [] }),
  moves: ({ players, tickets }, { number }) => [
    'LEAVE coat',
    'LEAVE {hat}',
    ...tickets.map(({ id }) => `CLAIM ${id}`),
    'CLAIM 0',
    ...players.filter((other) => other.number !== number).map(({ name }) => `WAVE ${name}`),
    ...(tickets.length > 3 ? ['BYE'] : []),
  ],
  rule(state, player, command) {
    const [verb, word] = command.split(' ');
    const { players, tickets } = state;
    const only = (clause, outcome) => ({ clause, outcomes: [outcome] });
    if (verb === 'LEAVE') {
      const next = ([line]) => ({
        players,
        tickets: [...tickets, { id: line.slice(7), player, thing: word }],
      });
      return only('leave', { reply: /^TICKET \d+$/, next });
    }
    if (verb === 'CLAIM') {
      const ticket = tickets.find(({ id, player: owner }) => id === word && owner === player);
      if (!ticket) return only('claim', { reply: 'ERR' });
      const next = () => ({ players, tickets: tickets.with(tickets.indexOf(ticket), { id: word }) });
      return only('claim', { reply: `THING ${ticket.thing}`, next });
    }
    const other = players.find(({ name }) => name === word);
    if (verb === 'WAVE' && other)
      return only('wave', { reply: 'OK', tells: { [other.number]: `WAVE ${player.name}` } });
    const next = () => ({ tickets, players: players.filter((each) => each !== player) });
    return verb === 'BYE' ? only('bye', { reply: 'BYE', closes: true, next }) : undefined;
  },
};

const rubricOf = (...ids) => ({
  criteria: [{ id: 'all', title: { key: 'all' }, weight: 100 }],
  clauses: ids.map((id) => ({ id, criterion: 'all', weight: 1, title: { key: id }, hint: { key: id } })),
  byHand: [],
});
const CLOAKROOM = {
  rubric: rubricOf('leave', 'claim', 'wave', 'bye', 'server.survives'),
  login: { greeting: 'HELLO', steps: (name) => [[`NAME ${name}`, 'OK']] },
  model,
};
const policy = await gamePolicy('rps');

async function fuzz(faults, { protocol = CLOAKROOM, runs = 6, script, byAddress } = {}) {
  let server = await cloakroom(faults);
  const restart = async () => {
    server.close();
    server = await cloakroom(faults);
    return server.target;
  };
  const { symbols, judge } = lineFuzzing(protocol);
  const setup = { target: server.target, foundPort: false, seed: 1, timeoutMs: 2000, policy };
  try {
    return await judge(byAddress ? setup : { ...setup, restart, revive: restart }, {
      budget: { leastRuns: 0, mostRuns: runs, durationMs: Number.POSITIVE_INFINITY },
      replay: script && parseScripts(formatScripts([{ script }]), 'findings', symbols),
      onProgress() {},
      onFinding() {},
    });
  } finally {
    server.close();
  }
}

const idsOf = (run, ...verdicts) =>
  withVerdict(run, ...verdicts)
    .map(({ id }) => id)
    .sort();
/** Whichever player it was. */
const scriptOf = ({ fuzz }) => fuzz.findings[0].script.map((line) => line.slice(3));

t.jobs = 8;

t.test('a right server passes every clause', async (t) => {
  const run = await fuzz({});
  t.strictSame(withVerdict(run, 'fail', 'warn', 'error', 'inconclusive').map(told), []);
  t.strictSame(
    idsOf(run, 'pass'),
    ['bye', 'claim', 'leave', 'server.survives', 'wave'].map((id) => `${id}/fuzzed`),
  );
  t.ok(
    run.fuzz.reached.some(
      ({ state, command, times }) => state === 'guest' && command === 'CLAIM' && times > 0,
    ),
  );
});

t.test('a fault of state is shrunk, and replays with the server’s own values', async (t) => {
  const run = await fuzz({ keepsThings: true });
  t.strictSame(idsOf(run, 'fail'), ['claim/fuzz-reply']);
  t.match(scriptOf(run), { length: 3, 0: /^LEAVE/, 1: 'CLAIM {value1}', 2: 'CLAIM {value1}' });
  t.match(
    say(run.fuzz.findings[0].message, 'en'),
    /After “CLAIM \d+”, expected “ERR” for [AB], and got “THING .*”/,
  );
  const { script } = run.fuzz.findings[0];
  t.strictSame(idsOf(await fuzz({ keepsThings: true }, { script }), 'fail'), ['claim/fuzz-reply']);
  t.strictSame(idsOf(await fuzz({}, { script }), 'fail', 'inconclusive'), [], 'and passes once mended');
});

t.test('a line too many is charged to the command that drew it', async (t) => {
  const run = await fuzz({ echoesWaves: true });
  t.strictSame(idsOf(run, 'fail'), ['wave/fuzz-extra']);
  t.match(scriptOf(run), { length: 1, 0: /^WAVE \{name[AB]\}$/ });
});

t.test('lines that may come at any moment are no fault', async (t) => {
  const run = await fuzz({ chatters: true }, { protocol: { ...CLOAKROOM, unasked: /^(?:NEWS|WAVE)/ } });
  t.strictSame(withVerdict(run, 'fail', 'error', 'inconclusive').map(told), []);
});

t.test('one fault does not hide the next', async (t) => {
  const run = await fuzz({ dropsWaves: true, lingers: true, keepsThings: true }, { runs: 25 });
  t.strictSame(idsOf(run, 'fail'), ['bye/fuzz-open', 'claim/fuzz-reply', 'wave/fuzz-silent']);
});

t.test('with no model and no login, a death is still shrunk to its boundary', async (t) => {
  const protocol = { rubric: rubricOf('server.survives') };
  const faults = { diesAt: (line) => line.length > 128 };
  const run = await fuzz(faults, { protocol });
  t.strictSame(idsOf(run, 'fail'), ['server.survives/fuzz-died']);
  t.strictSame(scriptOf(run), ['{x..129}']);
  t.match(await fuzz(faults, { protocol, byAddress: true }), {
    stopped: 'server-lost',
    fuzz: { findings: [{ shrunk: false }] },
  });
  t.strictSame(idsOf(await fuzz({}, { protocol }), 'pass'), ['server.survives/fuzzed']);
});

t.test('a login that fails proves nothing', async (t) => {
  const run = await fuzz({}, { protocol: { ...CLOAKROOM, login: { greeting: 'HOLA' } } });
  t.strictSame(idsOf(run, 'pass', 'fail'), []);
});

t.test('a clause that the suite lacks is named', async (t) => {
  await t.rejects(
    fuzz({}, { protocol: { ...CLOAKROOM, rubric: rubricOf('server.survives') } }),
    /which the suite does not have/,
  );
});
