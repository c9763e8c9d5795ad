import { PassThrough } from 'node:stream';
import { stripVTControlCharacters } from 'node:util';
import t from 'tap';
import { completerFor } from '#bots/arbiter/console/commands';
import { ArbiterConsole } from '#bots/arbiter/console/console';
import { Opponents } from '#bots/arbiter/play/opponents';
import { strategiesOf } from '#bots/arbiter/strategies/strategies';
import { PipeScreen } from '#bots/console/pipe-screen';
import { TerminalScreen } from '#bots/console/terminal-screen';
import { readLine } from '#protocol/arbiter/lines';
import { boardIn, TableState } from '#protocol/arbiter/table-state';
import { seededRandom } from '#protocol/random';
import { memory } from '#reference-server/arbiter/games/memory';
import { arbiter, eventually, linkTo, PATIENCE_MS, STICKS, tampered } from './rig.js';

/** `text` has all that the client has printed, its notices included. */
async function player(t, target, game, { isTerminal = false, ...setup } = {}) {
  const [input, output] = [new PassThrough(), new PassThrough({ encoding: 'utf8' })];
  const screen = isTerminal ? new TerminalScreen(input, output) : new PipeScreen(input, output, output);
  const usual = {
    game,
    isModule: game.includes('/'),
    language: 'en',
    colour: false,
    usualName: 'ana',
    chatPort: 0,
  };
  const session = await linkTo(t, target);
  const person = {
    session,
    text: '',
    type: (...lines) => input.write(lines.map((line) => `${line}\r`).join('')),
    sees: (pattern) => eventually(() => pattern.test(person.text)),
    done: new ArbiterConsole(session, screen, { ...usual, ...setup }).run(),
    async finish(...lines) {
      person.type(...lines);
      input.end();
      await person.done;
      await new Promise(setImmediate);
      return person.text;
    },
  };
  output.on('data', (chunk) => {
    person.text += chunk;
  });
  return person;
}

function opponents(t, target, strategy) {
  const setup = { target, timeoutMs: PATIENCE_MS, pauseMs: 0, chatsIn: 'en' };
  const bots = new Opponents(setup, strategy, seededRandom(1));
  t.teardown(() => bots.close());
  return bots;
}

/** Memory with a known deck. */
function memoryDealing(t, options) {
  const rules = (given) => {
    const own = memory.rules(given);
    return { ...own, start: (players) => own.start(players, (bound) => bound - 1) };
  };
  return arbiter(t, { ...memory, rules }, options);
}

t.test('memory shows the statement’s screen, both tiles of a miss and a tie, and then ends', async (t) => {
  const target = await memoryDealing(t, ['size=4', 'players=3']);
  const ana = await player(t, target, 'memory');
  await ana.sees(/Player 1 \(id 0\).*\nWaiting for other players/);
  const leo = await player(t, target, 'memory', { name: 'leo' });
  await leo.sees(/id 1/);
  const eva = await player(t, target, 'memory', { language: 'es' });
  const pairs = (row, columns) => columns.flatMap((j) => [`${row} ${j}`, `${row + 1} ${j}`]);
  ana.type('4 0', 'x', '0 0', '0 0', '1,0', '0 0', ...pairs(0, [1, 2, 3]), '2 0', '2 1');
  leo.type('2 2', '2 3');
  eva.type(...pairs(2, [0, 1, 2, 3]));
  await Promise.all([ana.done, leo.done, eva.done]);
  await Promise.all([ana.sees(/draw/), eva.sees(/Empate/)]);

  const screen = `
      0  1  2  3
-----------------
 0 |  -  ?  ?  ?
 1 |  -  ?  ?  ?
 2 |  ?  ?  ?  ?
 3 |  ?  ?  ?  ?

Score:
---------------------
Player 1: 1  (ana, you)
Player 2: 0  (leo)
Player 3: 0  (ana-2)

Player 1’s turn.
Choose a tile:
`;
  t.ok(ana.text.includes(screen));
  t.equal(ana.text.match(/from 0 to 3/g).length, 2);
  t.equal(ana.text.match(/already open or removed/g).length, 2);
  t.match(eva.text, / 2 \| {2}1 {2}2 {2}\? {2}\?\n/, 'another player sees both tiles');
  t.match(ana.text, /It is a draw between Player 1 \(ana\) and Player 3 \(ana-2\)\.\n$/);
});

t.test('rps takes words and initials in both languages, chats with its bot, and plays again', async (t) => {
  const target = await arbiter(t, 'rps', ['rounds=4']);
  const bots = () => opponents(t, target, strategiesOf('rps').constant);
  const ana = await player(t, target, 'rps', { opponents: bots() });
  ana.type('/say hello', '/tell nobody hi', `/say ${'a'.repeat(201)}`);
  await ana.sees(/<bot1> Hello, ana/);
  const text = await ana.finish('p', 'lizard', 'Tijera', 'piedra', '2', 'yes', 's');
  t.same(text.match(/(?<=^ana: )\w+/gm), ['paper', 'scissors', 'rock', 'paper', 'scissors']);
  t.match(text, /nobody is not at your table.*at most 200.*ana 2 · bot1 1\nYou win, ana!\nPlay again/s);
  await ana.session.close();

  const leo = await player(t, target, 'rps', { opponents: bots(), language: 'es', name: 'leo' });
  t.same((await leo.finish('p', 'pa', 't', 'rock')).match(/(?<=^leo: )\w+/gm), [
    'papel',
    'tijeras',
    'piedra',
  ]);
});

t.test('connect4 numbers its columns from 1, and marks the winning line', async (t) => {
  const target = await arbiter(t, 'connect4');
  const ana = await player(t, target, 'connect4', {
    opponents: opponents(t, target, () => ({ move: async (_, legal) => (await legal())[0] })),
  });
  const text = await ana.finish('0', '8', '1', '1', '1', '1', '/moves', '7', '7', '7', '7');
  t.equal(text.match(/^Type a column/gm).length, 2);
  t.match(text, /That column is full.*Legal moves: 2, 3, 4, 5, 6 and 7\n/s);
  t.match(text, /(?:.*\[X\]│\n){4} └─+┘\n.*\nYou win/);
});

t.test('morpion goes through its phases, with a vote, a refresh and a win', async (t) => {
  const target = await arbiter(t, 'morpion');
  const ana = await player(t, target, 'morpion');
  ana.type('a b', 'ana', '==', '@', 'new size=3', 'new', '6', '.', '0');
  await ana.sees(/Waiting for other/);
  t.match(ana.text, /A name has.*A symbol is.*no games yet.*size takes.*Side of the grid/s);
  const leo = await player(t, target, 'morpion');
  leo.type('ana', 'leo', '@', '9', '1', 'L');
  await leo.sees(/You are playing/);
  t.match(
    leo.text,
    /called ana.*1 {2}ana’s, waiting with 1 of 2 players {2}clock=0 size=6.*no game with.*has that symbol/s,
  );

  const eva = await player(t, target, 'morpion', { name: 'eva' });
  eva.type('E', '1');
  await ana.sees(/Let eva in/);
  ana.type('no');
  await eva.sees(/in progress with 2 players.*eva was not let in/s);
  eva.type('E', '1');
  await Promise.all([ana, leo].map((voter) => voter.sees(/not let in.*Let eva in/s)));
  for (const voter of [ana, leo]) voter.type('yes');
  await Promise.all([eva.sees(/You are playing/), ana.sees(/eva is Player 3/)]);

  const row = (i, length) => [...Array(length).keys()].map((j) => `${i} ${j}`);
  const [won, lost] = await Promise.all([
    ana.finish(...row(0, 5)),
    leo.finish('0 0', '/board', ...row(1, 4)),
    eva.finish(...row(2, 4)),
  ]);
  t.match(won, /\n 0 \[@\]\[@\]\[@\]\[@\]\[@\] · 0\n 1 {2}L {2}L.*You win, ana!\nYour symbol/s);
  t.match(lost, /That cell is taken.\nYour row and column:\n +0 {2}1.*ana wins/s);
});

t.test(
  'a game that the player does not have is played through the server’s lines, made harmless',
  async (t) => {
    const server = await arbiter(t, STICKS);
    const target = await tampered(t, server, (line) => line.replace('snap', 'snap\x1b[2J'));
    const ana = await player(t, target, './absent.js', {
      opponents: opponents(t, server, () => ({ move: () => 'take 1' })),
    });
    const text = await ana.finish('take 3', 'take 2', 'take 2');
    t.match(
      text,
      /sticks 5\n.*Legal moves: take 1 and take 2.*not allowed.*» snap\\x1B\[2J.*bot1 plays take 1.*You win/s,
    );
    await t.rejects((await player(t, target, 'rps')).done, /does not have rps. It has: sticks/);
  },
);

t.test('a terminal shows the clock, and tells of running out', async (t) => {
  const target = await arbiter(t, 'connect4', ['clock=3']);
  const ana = await player(t, target, 'connect4', {
    isTerminal: true,
    opponents: opponents(t, target, () => ({})),
  });
  await ana.sees(/Play again/);
  t.match(await ana.finish('no'), /You have 3 s for each move.*\[0:0\d\] Your column.*You ran out of time/s);
});

t.test('a pinned board stays above the prompt, unless it is taller than the window', async (t) => {
  const input = new PassThrough();
  const output = Object.assign(new PassThrough({ encoding: 'utf8' }), { columns: 20, rows: 5 });
  const screen = new TerminalScreen(input, output);
  const shown = (change) => {
    output.read();
    change();
    return stripVTControlCharacters(output.read());
  };
  screen.pin(['one', 'two']);
  t.equal(
    shown(() => screen.show(['news'])),
    'news\none\ntwo\n> ',
  );
  screen.pin(['1', '2', '3', '4']);
  t.equal(
    shown(() => screen.show(['news'])),
    'news\n> ',
  );
  t.same(completerFor('es')('/sa'), [['/salir '], '/sa']);
  screen.close();
});

t.test('a lost server ends the client while it waits for input', async (t) => {
  const rewrite = (line) => line.replace(/WAITING.*/, 'BYE Closing.');
  const ana = await player(t, await tampered(t, await arbiter(t, 'rps'), rewrite), 'rps');
  await t.rejects(ana.done, /said goodbye: Closing/);
});

t.test('a view keeps its spaces, and a board is read whatever they are', async (t) => {
  const state = new TableState();
  for (const line of ['* SCORES 0', '* VIEW    A   B', '*  VIEW  row 0  .  1 ', '* TURN 0'])
    state.follow(readLine(line));
  t.equal(state.position.view[0], '   A   B');
  t.strictSame(boardIn(state.position.view), [['.', '1']]);
});
