import { overObjectStreams } from './base/object-streams.js';
import { starter } from './base/options.js';
import { eachRead } from './base/readers.js';
import { sleep } from './base/timers.js';
import { NOUNS, PLAIN_VOICE } from './base/voice.js';
import { endWith } from './base/writers.js';
import { inLogin, inServer, inSession, inSolo, inTable, saying } from './faults/fault.js';
import { FAULTS } from './faults.js';

const TWO_PLAYERS = {
  figures: { ceiling: 30, tableSize: 2 },
  weights: { criteria: { protocol: 25, solo: 0, group: 40 } },
  without: ['solo.*'],
};
const NO_SOLO = { commands: { solo: [] } };
const NO_GROUP = { commands: { group: [] } };
const UNDERSCORES = { commands: { solo: ['PARTIDA_INDIVIDUAL'], group: ['PARTIDA_GRUPO'] } };
const NEEDS_A_TABLE = ['concurrency.turn-lock', 'concurrency.matchmaking'];

const diesWhen = (isFatal) =>
  inSession({
    receive(text) {
      return isFatal(text, this) ? this.server.die() : super.receive(text);
    },
  });

const endsOnTheLastLetter = {
  fullPanelWins: true,
  ...inSolo({
    answer(kind, count) {
      if (!this.panel.isFull()) super.answer(kind, count);
    },
  }),
};

const keepsAccounts = (most, overflow = ({ session }) => session.link.send('-Err. No caben más usuarios')) =>
  inLogin({
    create(...account) {
      return this.accounts.size < most ? super.create(...account) : overflow(this);
    },
  });

/** Keeps its individual games in an array, and each player's index in it, which no later removal mends. */
const keepsStaleIndexes = inSolo({
  begin() {
    this.server.games ??= [];
    this.index = this.server.games.push(this) - 1;
    super.begin();
  },
  move(player, kind, argument) {
    const game = this.server.games[this.index];
    if (!game) return this.server.die();
    return game === this ? super.move(player, kind, argument) : player.say('notYourTurn');
  },
  end(won) {
    this.server.games.splice(this.index, 1);
    super.end(won);
  },
  leave(...details) {
    this.server.games.splice(this.index, 1);
    super.leave(...details);
  },
});

/**
 * `fails` are the clauses that must fail, and no others may. `loses` are those that may lose points, beyond
 * them. `grade` bounds the points earned, and `unjudged` the points left open.
 */
const server = (id, description, layers, expected, run = {}) => ({
  id: `unfinished/${id}`,
  description,
  start: starter(...layers),
  expected: { fails: [], loses: [], unjudged: 0, ...expected },
  ...run,
});

/** Servers as students leave them: a part missing, a way in that does not work, replies that run together. */
export const UNFINISHED = [
  server('no-group-game', 'PARTIDA-GRUPO is an unknown command.', [NO_GROUP], {
    fails: ['group.wait'],
    loses: ['group.*', ...NEEDS_A_TABLE],
    grade: [52.75, 52.75],
  }),
  server('accounts-only', 'Both games are unknown commands.', [NO_GROUP, NO_SOLO], {
    fails: ['solo.start', 'group.wait'],
    loses: ['solo.*', 'group.*', ...NEEDS_A_TABLE],
    grade: [30, 33],
    unjudged: 2.5,
  }),
  server(
    'group-game-without-solving',
    'At a table, VOCAL and RESOLVER are not written.',
    [
      inTable({
        play(seat, kind, argument) {
          return kind === 'consonant' ? super.play(seat, kind, argument) : seat.player.say('invalid');
        },
      }),
    ],
    {
      fails: ['group.vowel-funds', 'group.solve'],
      loses: ['group.vowel-cost', 'group.solve-wrong'],
      grade: [73, 73],
    },
  ),
  server(
    'one-login-for-all',
    'Keeps one logged-in name for the whole process, so a new connection is already in.',
    [
      inSession({
        run(text) {
          this.account = this.server.current;
          const result = super.run(text);
          this.server.current = this.account;
          return result;
        },
      }),
    ],
    { fails: ['login.required'], mayFail: ['login.*', 'register.*'], grade: [60, 76], unjudged: 9 },
  ),
  server(
    'password-never-works',
    'Registering logs in, and PASSWORD is always refused.',
    [{ registeringLogsIn: true, ...inLogin({ isRight: () => false }) }],
    { fails: ['login.password'], grade: [76, 78], unjudged: 0.5 },
  ),
  server('last-letter-wins', 'The last letter ends the game with no panel.', [endsOnTheLastLetter], {
    grade: [80, 80],
  }),
  server(
    'no-individual-game',
    'Has none, under a policy that leaves it out.',
    [NO_SOLO],
    { grade: [60, 60], unjudged: 20 },
    { policy: { without: ['solo.*'] } },
  ),
  server(
    'no-individual-game-and-a-short-limit',
    'The two-player edition, which refuses a message of over 150 characters.',
    [NO_SOLO, { tableSize: 2, ceiling: 30, limit: 150 }],
    { fails: ['message.limit'], grade: [78, 79.9] },
    { policy: TWO_PLAYERS },
  ),
  server(
    'says-ok-to-anything',
    'Knows only REGISTER, and answers what it does not know with "+Ok. Mensaje recibido".',
    [
      { commands: { register: ['REGISTER'] } },
      FAULTS.find(({ id }) => id === 'command.unknown/accepted').change,
    ],
    { fails: ['command.unknown'], grade: [77, 79.5], unjudged: 0.5 },
  ),
  server(
    'dies-of-other-spellings',
    'Knows only REGISTRAR and INICIAR-PARTIDA, and dies of any command that it does not know.',
    [
      { commands: { register: ['REGISTRAR'], group: ['INICIAR-PARTIDA'] } },
      FAULTS.find(({ id }) => id === 'server.survives/unknown-command').change,
    ],
    { fails: ['server.survives'], loses: ['command.*'], grade: [75, 77], unjudged: 1.5, deaths: 30 },
    { restarts: true },
  ),
  server(
    'words-that-mislead',
    'A login, a wait, a miss and a loss each sound like something else, and a menu follows every message.',
    [
      saying({
        validated: '+Ok. Ya estás dentro',
        waiting: '-Err. Todavía no sois tres',
        miss(facts) {
          return `+Ok. ¿Existe esa letra? Pues qué va${this.position(facts)}`;
        },
        soloLost(facts) {
          return `-Err. Se acabó lo que se daba${this.stats(facts)}`;
        },
        dress: (text) =>
          `${text}\n1) PARTIDA-GRUPO (hay que esperar a 3)\n2) RESOLVER (si fallas, has perdido)`,
      }),
    ],
    { fails: ['reply.prefix', 'reply.wording'], grade: [77.5, 78.5] },
  ),
  server(
    'two-players-capitals',
    'The two-player edition, with letters in capitals only.',
    [NO_SOLO, { tableSize: 2, ceiling: 30, letterCase: 'upper' }],
    { grade: [80, 80] },
    { policy: TWO_PLAYERS },
  ),
  ...[
    [
      'another-edition',
      { fails: ['command.spelling', 'group.wait', 'solo.start'], loses: ['solo.*'], grade: [57, 59] },
      {},
    ],
    [
      'another-edition-with-its-policy',
      { fails: ['command.spelling'], grade: [78.5, 79.5] },
      { policy: { ...TWO_PLAYERS, figures: { tableSize: 2 } } },
    ],
    [
      'another-edition-with-its-files',
      { grade: [80, 80] },
      {
        policy: { ...TWO_PLAYERS, figures: { tableSize: 2 }, without: ['solo.*', 'command.spelling'] },
        dialect: { commands: { group: 'INICIAR PARTIDA' } },
      },
    ],
  ].map(([id, expected, run]) =>
    server(
      id,
      'INICIAR PARTIDA, tables of two, letters in capitals only and no individual game.',
      [
        NO_SOLO,
        { tableSize: 2, letterCase: 'upper', commands: { group: ['INICIAR\0PARTIDA'] } },
        inSession({
          run(text) {
            return super.run(text.replace(/^INICIAR PARTIDA$/, 'INICIAR\0PARTIDA'));
          },
        }),
      ],
      expected,
      run,
    ),
  ),
  server(
    'dies-when-the-queue-is-left',
    'Seats two at a table, and dies on SALIR from the queue.',
    [{ tableSize: 2 }, diesWhen((text, session) => text === 'SALIR' && session.server.lobby.has(session))],
    {
      fails: ['group.wait', 'server.survives'],
      loses: ['group.leave-queue', 'quit.anytime'],
      grade: [75, 78],
      unjudged: 0.5,
      deaths: 3,
    },
    { restarts: true },
  ),
  server(
    'dies-on-every-quit',
    'Dies on SALIR from a client that has logged in, which is how the bench leaves.',
    [diesWhen((text, session) => text === 'SALIR' && session.account)],
    {
      fails: ['server.survives'],
      loses: ['quit.anytime', 'group.leave*', 'group.last-player'],
      grade: [70, 79],
      unjudged: 5,
      deaths: 8,
    },
    { restarts: true },
  ),
  server(
    'dies-early',
    'Dies on the first request for a group game, and is judged by address.',
    [diesWhen((text) => text === 'PARTIDA-GRUPO')],
    { fails: ['server.survives'], grade: [14, 40], unjudged: 65 },
  ),
  server(
    'dies-in-two-ways',
    'Dies on CONSONANTE ñ, and on USUARIO with no name.',
    [diesWhen((text, { game }) => text === 'USUARIO' || (game && /^CONSONANTE ñ$/i.test(text)))],
    {
      fails: ['server.survives'],
      loses: ['command.malformed', 'solo.invalid-letter'],
      grade: [78, 79],
      unjudged: 0.5,
      deaths: 8,
    },
    { restarts: true },
  ),
  server(
    'silent-on-vowels',
    'Says nothing to VOCAL, in any state.',
    [
      inSession({
        move(kind, argument) {
          if (kind !== 'vowel') super.move(kind, argument);
        },
      }),
    ],
    { fails: ['solo.hit', 'group.vowel-funds'], loses: ['group.vowel-cost'], grade: [72, 76], unjudged: 2.5 },
  ),
  server(
    'sleeps-in-its-only-thread',
    'Serves nobody for a second before it refuses a wrong password.',
    [
      inLogin({
        async wrongPassword() {
          this.server.blockOn(this.session);
          await sleep(1000);
          this.server.unblock(this.session);
          super.wrongPassword();
        },
      }),
    ],
    { fails: ['concurrency.independent'], grade: [78, 79] },
  ),
  server(
    'glued-panels',
    'No terminators, and each panel straight after its sentence.',
    [
      { reader: eachRead, frame: endWith('') },
      saying({
        board: (panel) => panel,
        points: (seat) => `Puntos: ${seat.points}`,
        soloStart: ({ panel }) => `+Ok. Adivine el refrán${panel}`,
      }),
    ],
    { grade: [80, 80] },
  ),
  ...[
    ['dash', ' - '],
    ['colon', ': '],
  ].map(([name, separator]) =>
    server(
      `${name}-before-the-panel`,
      `Has "${separator}" between the sentence and the panel.`,
      [saying({ board: (panel) => separator + panel })],
      { grade: [80, 80] },
    ),
  ),
  server(
    'dash-before-the-panel-at-a-table',
    'The same dash, with no individual game to show it.',
    [NO_SOLO, { tableSize: 2, ceiling: 30 }, saying({ board: (panel) => ` - ${panel}` })],
    { grade: [80, 80] },
    { policy: TWO_PLAYERS },
  ),
  server(
    'object-stream-that-reads-first',
    'Strings over ObjectOutputStream, opened once the client’s header has come.',
    [overObjectStreams('after-the-header')],
    { grade: [80, 80] },
  ),
  server(
    'length-prefixed',
    'Four bytes of length before each message, which the bench cannot send.',
    [
      {
        reader: () => () => true,
        frame: (bytes) => Buffer.concat([Buffer.of(0, 0, 0, bytes.length), bytes]),
      },
    ],
    { grade: [0, 3], unjudged: 80, unreadable: true },
  ),
  server(
    'own-commands',
    'Has slash commands, and no dialect file is given.',
    [{ commands: { register: ['/ALTA'], user: ['/SOY'], password: ['/CLAVE'] } }],
    { fails: ['command.spelling'], grade: [0, 3], unjudged: 80, unreadable: true },
  ),
  server(
    'own-commands-and-no-greeting',
    'The same with no greeting, so that only an answer shows that it lives.',
    [{ commands: { register: ['/ALTA'], user: ['/SOY'], password: ['/CLAVE'] } }, inSession({ greet() {} })],
    { fails: ['command.spelling', 'connection.greeting'], grade: [0, 3], unjudged: 80, unreadable: true },
  ),
  server(
    'unread-panel',
    'Shows each hole as a zero, which the bench does not take for a panel.',
    [saying({ board: (panel) => ` ${panel.replaceAll('-', '0')}` })],
    { grade: [25, 35], unjudged: 55, unreadable: true, loses: NEEDS_A_TABLE },
  ),
  server(
    'unread-panel-and-underscores',
    'The same, where both games are spelt with an underscore.',
    [UNDERSCORES, saying({ board: (panel) => ` ${panel.replaceAll('-', '0')}` })],
    { fails: ['command.spelling'], grade: [25, 35], unjudged: 55, unreadable: true, loses: NEEDS_A_TABLE },
  ),
  server(
    'slashes-between-words',
    'Parts the words of a panel with " / ".',
    [saying({ board: (panel) => ` ${panel.replaceAll(' ', ' / ')}` })],
    { grade: [80, 80] },
  ),
  server(
    'wordless',
    'Says only "+Ok." or "-Err.", wherever it has no panel or figure to show.',
    [
      saying(
        Object.fromEntries(
          Object.entries(PLAIN_VOICE).flatMap(([key, text]) =>
            typeof text === 'string' ? [[key, text.split(' ')[0]]] : [],
          ),
        ),
      ),
    ],
    { fails: ['reply.wording'], grade: [77, 79], unjudged: 0.5 },
  ),
  server(
    'one-phrase-behind-all-panels',
    'Each individual game has its own panel, and takes its letters from the phrase of the newest.',
    [
      inServer({
        drawPhrase() {
          this.draws = (this.draws ?? 0) + 1;
          return ['Perro ladrador, poco mordedor', 'Más vale tarde que nunca'][this.draws % 2];
        },
      }),
      inSolo({
        begin() {
          this.server.newest = this.panel;
          super.begin();
        },
        guess(kind, letter) {
          const { characters } = this.server.newest;
          const { panel } = this;
          const isFree = (at) => panel.isHidden(at) && /\p{L}/u.test(characters[at] ?? '');
          panel.characters = panel.characters.map((own, at) =>
            isFree(at) ? characters[at] : panel.isHidden(at) ? 'x' : own,
          );
          super.guess(kind, letter);
        },
      }),
    ],
    { fails: ['concurrency.isolation'], grade: [77, 79.5], unjudged: 0.5 },
  ),
  server(
    'no-game-after-a-phrase-of-x',
    'Reads a long phrase whole, and happens to refuse that player every later game.',
    [
      inSolo({
        solve(guess) {
          super.solve(guess);
          if (/^x{7} /.test(guess)) this.player.game = { move() {}, leave() {} };
        },
      }),
    ],
    { grade: [80, 80] },
  ),
  server(
    'prices-in-euros',
    'Sells vowels in the individual game too, and refuses one by its price.',
    [{ soloVowelsCost: true }, saying({ noFunds: '-Err. Las vocales cuestan 50 €' })],
    { grade: [80, 80] },
  ),
  server(
    'numbered-seats',
    'Calls each player by a number, lists bare scores, and crowns whoever fails the phrase.',
    [
      saying({
        who: (seat) => `jugador ${seat.number}`,
        scores: ({ seats }) => `. Marcador: [${seats.map(({ points }) => points).join(', ')}]`,
      }),
      inTable({
        failed(seat) {
          this.punish(seat);
          this.finish([seat], { seat, isSolved: false });
        },
      }),
    ],
    { fails: ['group.solve-wrong'], grade: [77, 79.5], unjudged: 1 },
  ),
  server(
    'reads-only-the-player-on-turn',
    'Leaves a move out of turn unread, and plays it when that player’s turn comes.',
    [
      inTable({
        outOfTurn(seat, kind, argument) {
          seat.unread = [...(seat.unread ?? []), [kind, argument]];
        },
        announceTurn() {},
        passTurn() {
          super.passTurn();
          const seat = this.turn;
          while (this.seats.length > 0 && this.turn === seat && seat.unread?.length)
            this.play(seat, ...seat.unread.shift());
        },
      }),
    ],
    { fails: ['group.turn'], grade: [70, 79], unjudged: 5 },
  ),
  server(
    'stale-indexes',
    'Closes the gap that a client leaves in its array, and so loses the games of those who came later.',
    [
      inServer({
        remove(session, how) {
          super.remove(session, how);
          const [first] = this.sessions;
          if (!session.account || !first || first.number < session.number) return;
          for (const later of this.sessions) if (later.game !== session.game) later.game = undefined;
        },
      }),
    ],
    { fails: ['concurrency.isolation'], grade: [78, 79.5] },
  ),
  server(
    'releases-only-the-solver',
    'Announces the end of a group game to all, and keeps the others at its table.',
    [
      inTable({
        release({ seat }) {
          seat.player.game = undefined;
          this.seats = this.others(seat);
        },
      }),
    ],
    { fails: ['group.solve', 'group.solve-wrong'], grade: [76.5, 78.5], unjudged: 0.5 },
  ),
  server(
    'pays-for-vowels-unseen',
    'Shows no points, and pays for each occurrence of a vowel once it has charged for it.',
    [
      saying({ points: () => '', scores: () => '' }),
      inTable({
        vowelCost(count) {
          return super.vowelCost() - this.consonantPoints(count);
        },
      }),
    ],
    { fails: ['group.vowel-cost', 'group.solve-wrong'], grade: [76, 78.5], unjudged: 1 },
  ),
  server(
    'words-of-its-own',
    'Is right, in words that mislead: refusals like a miss, a loss or a yes, and a menu like a loss after each move.',
    [
      saying({
        nameTaken: 'Lo siento, llegas tarde con ese nombre',
        noFunds: 'Sin saldo no hay vocal',
        notYourTurn: '+Ok. Paciencia, que va otro',
        hit: ({ panel }) => `Vamos bien\n${panel}\nSi te equivocas al resolver, has perdido`,
        miss: ({ panel }) => `Agua\n${panel}\nSi te equivocas al resolver, has perdido`,
      }),
    ],
    { fails: ['reply.prefix', 'reply.wording'], grade: [77, 79.5], unjudged: 0.5 },
  ),
  server(
    'gives-the-turn-under-err',
    'Tells those who are not on turn so under -Err., in the same write as the answer to a move.',
    [
      inTable({
        answer(move) {
          const words = `+Ok. ${move.count > 0 ? 'Existe' : 'No existe'} la ${NOUNS[move.kind]}`;
          const news = this.keepsTurn(move) ? '' : '\n-Err. Ahora te toca esperar';
          move.seat.player.link.send(`${words} ${this.panel.render()}${news}`);
        },
      }),
    ],
    { grade: [79.5, 80], unjudged: 0.5 },
  ),
  server(
    'refuses-in-plain-words',
    'Is right, and refuses a guest everything in one sentence that no word list knows, with no prefix.',
    [
      saying({
        unknownUser: 'Ese nombre no aparece por aquí',
        userFirst: 'Paso a paso, amigo',
        loginFirst: 'Paso a paso, amigo',
        invalid: 'Paso a paso, amigo',
      }),
    ],
    { fails: ['reply.prefix', 'reply.wording'], grade: [77, 79.5], unjudged: 0.5 },
  ),
  server(
    'keeps-stale-indexes',
    'Dies when a game goes on after an older one has ended, and is not restarted.',
    [keepsStaleIndexes],
    { fails: ['server.survives'], grade: [68, 72], unjudged: 10 },
  ),
  server(
    'deaf-while-waiting',
    'Reads nothing from a player who waits for a table, as a thread that sleeps until it is full does.',
    [
      inSession({
        receive(text) {
          return this.server.lobby.has(this) ? undefined : super.receive(text);
        },
      }),
    ],
    { fails: ['quit.anytime'], grade: [78, 79.6], unjudged: 1 },
    { restarts: true },
  ),
  server('keeps-100-accounts', 'Is right, and refuses the next account.', [keepsAccounts(100)], {
    grade: [65, 75],
    unjudged: 15,
  }),
  server(
    'keeps-50-accounts',
    'Is right, and refuses the next account until it is restarted.',
    [keepsAccounts(50)],
    { grade: [80, 80], unjudged: 0 },
    { restarts: true },
  ),
  server(
    'overflows-at-300-accounts',
    'Dies of one account too many, which a run does not reach.',
    [keepsAccounts(300, (login) => login.server.die())],
    { grade: [80, 80], unjudged: 0 },
  ),
];
