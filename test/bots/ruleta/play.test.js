import t from 'tap';
import { planOf } from '#bots/ruleta/play/plan';
import { standingsOf } from '#bots/ruleta/play/standings';
import { Solver } from '#bots/ruleta/solver/solver';
import { STATEMENT_FIGURES } from '#protocol/ruleta/figures';
import { serverFor } from '../../reference-server/line-client.js';
import { DEFAULTS, starter } from '../../servers/base/options.js';
import { FAULTS } from '../../servers/faults.js';
import { HOSTILE } from '../../servers/hostile.js';
import { UNUSUAL } from '../../servers/unusual.js';
import { botsAt, whyStopped } from '../../support/bots.js';
import { personAt, playWithBots } from '../../support/person.js';

const KNOWN = 'En boca cerrada no entran moscas';
const INVENTED = ['El molinero pinta su barca de noche', 'Una cabra dormida vigila poco'];
const BOTH = ['adaptive', 'frequency'];
const MISSES = [...'zxkwjfhy'].map((letter) => `CONSONANTE ${letter}`);

// Loading the word lists would hold up the games of every other test.
new Solver().guesses({ panel: '__ ___', tried: new Set() });

t.jobs = 8;
t.setTimeout(180_000);

/** `server` is the id of a test server, or the options of a correct one. */
async function start(t, server) {
  const known = [...UNUSUAL, ...FAULTS, ...HOSTILE].find(({ id }) => id === server);
  const running = await (known?.start ?? starter(server))();
  t.teardown(() => running.close());
  return running;
}

/** Calls `act` with each event of the given kind. */
function on(kind, act) {
  const hear = (event) => (value) => event === kind && act(value);
  return { game: () => ({ start: hear('start'), move: hear('move'), note() {} }), end: hear('end') };
}

t.test('a plan fits the bots to the tables', async (t) => {
  const plan = (wishes) => planOf(wishes, STATEMENT_FIGURES);
  t.has(plan({}), { mode: 'solo', games: 1, lanes: 1, seats: 1, people: 0, strategies: ['adaptive'] });
  t.has(plan({ bots: 5, strategies: BOTH }), { games: 6, lanes: 5 });
  t.has(plan({ bots: 5, games: 2 }), { games: 2, lanes: 2 });
  t.has(plan({ mode: 'group', bots: 50 }), { games: 16, lanes: 16, seats: 3, people: 0 });
  t.has(plan({ mode: 'group', bots: 2, strategies: BOTH }), { games: 1, lanes: 1, seats: 2, people: 1 });
  t.throws(() => plan({ bots: 51 }), /more than the 50 clients/);
});

t.test('individual games are scored by the rules, and the book is kept apart', async (t) => {
  const server = await start(t, { proverbs: [KNOWN, ...INVENTED] });
  const { games, stopped } = await botsAt(server, { games: 16, strategies: BOTH });
  t.equal(stopped, null);
  for (const { number, players, moves } of games) {
    const [{ strategy, attempts, score, solved }] = players;
    const band = [
      [4, 150],
      [8, 100],
      [11, 70],
      [15, 50],
    ].find(([upTo]) => attempts <= upTo);
    const letters = moves.filter(({ kind }) => kind === 'letter').length;
    const points = solved && band ? band[1] : 0;
    t.same(
      { strategy, attempts, score },
      { strategy: BOTH[(number - 1) % 2], attempts: letters, score: points },
    );
  }
  const origins = (phrase) => games.filter((game) => game.phrase === phrase).map(({ origin }) => origin);
  t.same([...new Set(origins(KNOWN))], ['book']);
  t.same([...new Set(INVENTED.flatMap(origins))].sort(), ['met', 'outside']);
  for (const phrase of INVENTED) t.notOk(origins(phrase).slice(1).includes('outside'), 'first sight is once');

  const [adaptive, frequency] = standingsOf(games, BOTH);
  t.has(adaptive, { strategy: 'adaptive', games: 8, byOrigin: { book: { score: 150, solved: 1 } } });
  t.has(frequency, { strategy: 'frequency', games: 8, solved: 1 });
  t.ok(frequency.attempts > adaptive.attempts);
});

t.test('extra proverbs count as the book', async (t) => {
  const { games } = await botsAt(
    await start(t, { proverbs: INVENTED }),
    { games: 3 },
    { proverbs: INVENTED },
  );
  for (const game of games) t.has(game, { origin: 'book', players: [{ score: 150 }] });
  t.equal(games.length, 3);
});

t.test('a refused vowel is no attempt, and is asked for again once there are points', async (t) => {
  const server = await start(t, { soloVowelsCost: true, proverbs: [KNOWN] });
  const [{ moves, players }] = (await botsAt(server, { strategies: ['frequency'] })).games;
  const opening = moves.slice(0, 3).map(({ kind, letter }) => `${kind} ${letter}`);
  t.same(opening, ['refused e', 'letter s', 'letter e']);
  t.has(players[0], { solved: true, attempts: moves.filter(({ kind }) => kind === 'letter').length });
});

t.test('fifty bots are on the server at once', async (t) => {
  const server = await serverFor(t, { proverbs: [KNOWN] });
  let started = 0;
  let startedAtFirstEnd;
  const spectator = { ...on('start', () => started++), end: () => (startedAtFirstEnd ??= started) };
  const { games, stopped } = await botsAt(server, { bots: 50, strategies: ['frequency'] }, { spectator });
  t.equal(stopped, null);
  t.equal(startedAtFirstEnd, 50);
  t.equal(new Set(games.map(({ players }) => players[0].name)).size, 50);
});

t.test('strategies rotate through the seats, and points follow the moves', async (t) => {
  const server = await serverFor(t, { proverbs: [KNOWN] });
  const strategies = ['adaptive', 'frequency', 'frequency'];
  const { games } = await botsAt(server, { mode: 'group', bots: 9, strategies });
  t.same(
    games.map(({ players }) => players.findIndex(({ strategy }) => strategy === 'adaptive')),
    [0, 2, 1],
  );
  const worth = ({ letter, occurrences }) => ('aeiou'.includes(letter) ? -50 : 50 * occurrences);
  for (const { players, moves } of games) {
    const expected = players.map((_, seat) => ({
      score: moves
        .filter(({ kind, player }) => kind === 'letter' && player === seat)
        .reduce((sum, move) => sum + worth(move), 0),
      won: moves.at(-1).player === seat,
    }));
    t.has(players, expected);
  }
});

for (const id of ['secretive', 'numbered-seats', 'coloured', 'threaded', 'group.keep-turn/always-passes']) {
  t.test(`bots finish a table on the server "${id}"`, async (t) => {
    const session = await botsAt(await start(t, id), { mode: 'group', games: 2, strategies: ['frequency'] });
    t.equal(whyStopped(session), null);
    for (const { players, moves } of session.games) {
      t.equal(players.filter(({ solved }) => solved).length, 1);
      const letters = moves.flatMap(({ letter }) => letter ?? []);
      t.same(letters, [...new Set(letters)], 'each bot has followed the others’ letters');
    }
  });
}

for (const id of ['plain', 'secretive', 'numbered-seats', 'unterminated']) {
  t.test(`bots wait for a person on the server "${id}"`, async (t) => {
    const server = await start(t, id);
    const wishes = { strategies: ['frequency'] };
    const session = await playWithBots(server, await personAt(server), MISSES, { wishes });
    t.equal(whyStopped(session), null);
    t.ok(session.said.length > 0);
    t.notMatch(session.said.join(), /esperar su turno/, 'they wait only when it is the person’s turn');
    t.same(
      session.games[0].moves
        .filter(({ player }) => player === null)
        .map(({ letter }) => `CONSONANTE ${letter}`),
      MISSES.slice(0, session.said.length),
    );
  });
}

t.test('a person who is already waiting is not swallowed, gets a turn, and can win', async (t) => {
  const server = await serverFor(t, { proverbs: [KNOWN] });
  const person = await personAt(server);
  await person.joinGroup('PARTIDA-GRUPO');
  const { games, notes, said } = await playWithBots(server, person, [`RESOLVER ${KNOWN}`]);
  t.notOk(notes.includes('bots.session.invitation'));
  t.match(said[0], 'Enhorabuena');
  t.has(games[0], { personWon: true, players: [{ won: false }, { won: false }] });
});

t.test('a bot that knows the proverb lets the person play first', async (t) => {
  const server = await start(t, { proverbs: [KNOWN], turnOrder: 'request' });
  const { games, said } = await playWithBots(server, await personAt(server), ['CONSONANTE f']);
  t.match(said, [/No existe/]);
  t.has(games[0].moves.at(-1), { kind: 'resolve', right: true, player: 0 });
});

t.test('bots finish the game when the person leaves', async (t) => {
  const server = await start(t, 'secretive');
  const { games, notes } = await playWithBots(server, await personAt(server), ['SALIR']);
  t.ok(notes.includes('bots.people.left'));
  t.has(games[0].moves.at(-1), { kind: 'resolve', right: true });
});

t.test('bots do not wait for ever for a person', async (t) => {
  const server = await start(t, 'plain');
  const person = await personAt(server);
  const alone = await botsAt(server, { mode: 'group', bots: 2 }, { patienceMs: 1 });
  t.match(whyStopped(alone), /^deserted: No game started/);
  await person.joinGroup('PARTIDA-GRUPO');
  t.match(
    whyStopped(await playWithBots(server, person, [], { patienceMs: 500 })),
    /^deserted: Nobody has moved/,
  );
});

const TROUBLES = [
  ['refuse-all', {}, /could not register\. Sent “REGISTRO .*”: the server said “-Err\. Mensaje no válido”/],
  ['flood-lines', {}, /sends data without end/],
  ['close-at-once', {}, /closed the connection/],
  ['server.survives/second-game', { games: 3 }, /closed the connection\. The server has died/],
  ['capacity.fifty/ceiling-of-10', { bots: 12 }, /logged in at that moment: 10\./],
];
for (const [id, wishes, message] of TROUBLES) {
  t.test(`the server "${id}" ends the games with a message`, async (t) => {
    const session = await botsAt(await start(t, id), wishes, { timeoutMs: 1000 });
    t.equal(session.stopped.kind, 'server');
    t.match(whyStopped(session), message);
  });
}

for (const wishes of [{ bots: 4 }, { mode: 'group' }, { mode: 'group', bots: 2 }]) {
  t.test(`a server that stalls in a game is reported: ${JSON.stringify(wishes)}`, async (t) => {
    let inner;
    class Exposed extends DEFAULTS.Server {
      start(where) {
        inner = this;
        return super.start(where);
      }
    }
    const server = await start(t, { Server: Exposed, turnOrder: 'reverse' });
    if (wishes.bots === 2) await (await personAt(server)).joinGroup('PARTIDA-GRUPO');
    const options = { timeoutMs: 1000, spectator: on('move', () => inner.hang()) };
    const session = await botsAt(server, { ...wishes, strategies: ['frequency'] }, options);
    t.match(whyStopped(session), /^server: .*no answer came.*The server has stalled/);
  });
}

t.test('a table that takes nobody’s move is reported', async (t) => {
  class Jammed extends DEFAULTS.Table {
    mayMove() {
      return false;
    }
  }
  const session = await botsAt(await start(t, { Table: Jammed }), { mode: 'group' });
  t.match(whyStopped(session), /^server: The table is stuck.*Debe esperar su turno/);
});

t.test('an interruption keeps the finished games', async (t) => {
  const controller = new AbortController();
  const options = {
    signal: controller.signal,
    spectator: on('end', ({ number }) => number === 2 && controller.abort()),
  };
  const { games, stopped } = await botsAt(await start(t, 'plain'), { mode: 'group', games: 100 }, options);
  t.same({ games: games.length, stopped }, { games: 2, stopped: { kind: 'interrupted', messages: [] } });
});
