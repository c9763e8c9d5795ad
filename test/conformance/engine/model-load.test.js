import { once } from 'node:events';
import { createServer } from 'node:net';
import { createInterface } from 'node:readline';
import t from 'tap';
import { modelLoad } from '#conformance/engine/model-load/index';
import { LineClient } from '#protocol/line-client';
import { defineText, say } from '#text/messages';

const CLAUSES = ['total.add', 'poke.tell', 'quit.close', 'never.ruled', 'server.survives'];
const title = defineText('test.totals', { en: 'Totals', es: 'Totales' });
const rubric = {
  criteria: [{ id: 'all', title, weight: 100 }],
  clauses: CLAUSES.map((id) => ({ id, criterion: 'all', title, hint: title, weight: 20 })),
  byHand: [],
};
const policy = {
  format: 1,
  strict: false,
  figures: {},
  openPoints: {},
  weights: { criteria: {}, clauses: {} },
  without: [],
};
const login = { greeting: 'HELLO', steps: (name) => [[`NAME ${name}`, 'OK']] };

/** Each client keeps a total, and may poke its partner. */
const model = {
  players: 2,
  start: (players) => ({ names: players.map(({ name }) => name), totals: [0, 0] }),
  moves: ({ names }, { number }) => ['ADD 1', 'ADD 7', `POKE ${names[1 - number]}`, 'QUIT', 'UNRULED'],
  rule(state, { number, name }, command) {
    const [word, argument] = command.split(' ');
    const ruling = (clause, outcome) => ({ clause, outcomes: [outcome] });
    if (word === 'QUIT') return ruling('quit.close', { reply: 'BYE', closes: true });
    if (word === 'POKE')
      return ruling('poke.tell', { reply: 'OK', tells: { [1 - number]: `POKED ${name}` } });
    if (word !== 'ADD') return undefined;
    const totals = state.totals.with(number, state.totals[number] + Number(argument));
    return ruling('total.add', { reply: `TOTAL ${totals[number]}`, next: () => ({ ...state, totals }) });
  },
};

async function startServer({ fault, places = Number.POSITIVE_INFINITY }) {
  const [named, sockets, shared] = [new Map(), new Set(), { total: 0 }];
  let commands = 0;
  const stop = () => {
    server.close();
    for (const socket of sockets) socket.destroy();
  };
  const server = createServer({ noDelay: true }, (socket) => {
    socket.on('error', () => {});
    if (sockets.size >= places) return socket.end('FULL\n');
    const own = fault === 'shared-total' ? shared : { total: 0 };
    let name;
    sockets.add(socket);
    socket.on('close', () => sockets.delete(socket) && named.delete(name)).write('HELLO\n');
    const lines = createInterface({ input: socket }).on('error', () => {});
    lines.on('line', (line) => {
      const [word, argument] = line.split(' ');
      if (fault === 'dies' && ++commands === 100) return stop();
      if (fault === 'chatty' && word !== 'NAME') socket.write('* news\n');
      if (word === 'NAME') {
        name = argument;
        named.set(name, socket);
        socket.write('OK\n');
      } else if (word === 'ADD') {
        own.total += Number(argument);
        socket.write(`TOTAL ${own.total}\n${fault === 'extra-line' ? 'THANKS\n' : ''}`);
      } else if (word === 'POKE') {
        if (fault !== 'tells-nobody') named.get(argument)?.write(`POKED ${name}\n`);
        socket.write('OK\n');
      } else if (word === 'QUIT') socket[fault === 'stays-open' ? 'write' : 'end']('BYE\n');
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { port: server.address().port, stop };
}

async function meet({ target }) {
  await (await LineClient.connect({ target, timeoutMs: 5000, name: 'probe' })).close();
  return [];
}

const health = (run) =>
  meet(run).then(
    () => 'alive',
    () => 'died',
  );

async function underLoad({ timeoutMs = 10_000, signal, ...options } = {}, plan = {}, rules = model) {
  const { port, stop } = await startServer(options);
  const load = modelLoad(
    { model: rules, login, unasked: /^\* /, rubric, meet, health },
    { bots: 6, seconds: 1, rate: null, ...plan },
  );
  const setup = { target: { host: '127.0.0.1', port }, foundPort: false, seed: 1, timeoutMs, policy, signal };
  return load.judge(setup).finally(stop);
}

const failures = ({ cases }) => cases.filter(({ verdict }) => verdict === 'fail');
const verdicts = ({ cases }) => Object.fromEntries(cases.map(({ clause, verdict }) => [clause, verdict]));
/** Its games last so many moves, and then only QUIT is left. */
const lasting = (total) => ({
  ...model,
  moves: (state, player) => (state.totals[0] < total ? model.moves(state, player) : ['QUIT']),
});

t.test('a right server passes each clause that the model rules on, with figures', async (t) => {
  const findings = await underLoad({}, {}, lasting(20));
  const { stretches, commands, ceiling } = findings.load;
  t.strictSame(verdicts(findings), {
    'total.add': 'pass',
    'poke.tell': 'pass',
    'quit.close': 'pass',
    'never.ruled': 'skipped',
    'server.survives': 'pass',
  });
  t.match(stretches, [{ scenario: 'play', clients: 6, timeouts: 0, resets: 0 }]);
  t.ok(stretches[0].moves > stretches[0].games && stretches[0].games > 0, 'game after game');
  t.strictSame(commands.map(({ command }) => command).sort(), ['ADD', 'NAME', 'POKE', 'QUIT']);
  t.strictSame(ceiling, { served: 6, reached: false });
});

t.test('a line that may come at any moment is no fault', async (t) => {
  t.has(verdicts(await underLoad({ fault: 'chatty' }, {}, lasting(20))), {
    'total.add': 'pass',
    'poke.tell': 'pass',
    'quit.close': 'pass',
  });
});

t.test('each fault fails its own clause alone, with a short transcript', async (t) => {
  for (const [fault, clause, message] of [
    ['shared-total', 'total.add', /After “ADD \d”, expected “TOTAL \d+”, and got “TOTAL \d+”/],
    ['extra-line', 'total.add', /expected no more lines, and got “THANKS”/],
    ['tells-nobody', 'poke.tell', /expected “POKED \w+”, and got only silence/],
    ['stays-open', 'quit.close', /expected the end of the connection, and got only silence/],
    ['dies', 'server.survives', /The server died after it was sent “(ADD|POKE|QUIT)/],
  ]) {
    const timeoutMs = /nobody|open/.test(fault) ? 700 : 10_000;
    const [failure, ...others] = failures(await underLoad({ fault, timeoutMs }, {}, lasting(200)));
    t.strictSame([failure?.clause, others], [clause, []], fault);
    t.match(say(failure.message, 'en'), message);
    t.ok(failure.evidence.length > 0 && failure.transcript.length <= 30, 'with evidence');
  }
});

t.test('a game with no end is given one, so that neither state nor transcript grows', async (t) => {
  const stop = new AbortController();
  let [games, moves] = [0, 0];
  const counting = {
    ...model,
    start(players) {
      if (++games === 2) stop.abort();
      return model.start(players);
    },
    moves(state, player) {
      if (games === 1 && player.number === 0) moves++;
      return model.moves(state, player);
    },
  };
  const { stopped, load } = await underLoad({ signal: stop.signal }, { bots: 2, seconds: 3600 }, counting);
  t.strictSame([stopped, moves, load.stretches[0].games], ['interrupted', 1001, 1]);
});

t.test('the bots keep to --rate, and to the places that there are', async (t) => {
  const { load } = await underLoad({ places: 5 }, { bots: 8, rate: 40 });
  const [{ clients, moves, missed }] = load.stretches;
  t.strictSame([load.ceiling, clients], [{ served: 5, reached: true }, 4]);
  t.ok(moves <= 40 && moves + missed >= 38, 'each move that was due is sent or missed', { moves, missed });
});

t.test('with too few places nothing is judged', async (t) => {
  t.strictSame(verdicts(await underLoad({ places: 1 })), {
    ...Object.fromEntries(CLAUSES.map((clause) => [clause, 'skipped'])),
    'server.survives': 'inconclusive',
  });
});

t.test('a suite with no model is told that load needs one', async (t) => {
  t.throws(
    () => modelLoad({ rubric, meet, health }, { bots: 1, seconds: 1, rate: null }),
    /load needs a model/,
  );
});
