import { edge, inLobby, inLogin, inPanel, inServer, inSession, inSolo } from './fault.js';

export const EDGE_FAULTS = [
  edge(
    'solo.solve/with-a-comma',
    'Loses every phrase that has a comma.',
    inSolo({
      solve(guess) {
        super.solve(this.panel.phrase.includes(',') ? '?' : guess);
      },
    }),
  ),
  edge(
    'solo.solve/with-no-letters',
    'Loses the right phrase if no letter was played.',
    inSolo({
      solve(guess) {
        super.solve(this.panel.tried.size === 0 ? '?' : guess);
      },
    }),
  ),
  edge(
    'solo.score/loss-after-letters',
    'Pays the band of a game lost after five letters or more.',
    inSolo({
      score(won) {
        return super.score(won || this.attempts >= 5);
      },
    }),
  ),
  edge(
    'solo.stats/win-worth-nothing',
    'Does not count a win that earns no points.',
    inSolo({
      record(won, points) {
        if (!won || points > 0) super.record(won, points);
      },
    }),
  ),
  edge('solo.replay/after-a-group-game', 'Takes a player who has sat at a table for still being there.', {
    ...inLobby({
      join(player) {
        player.hasQueued = true;
        super.join(player);
      },
    }),
    ...inSession({
      startSolo() {
        return this.hasQueued ? this.say('busy') : super.startSolo();
      },
    }),
  }),
  edge(
    'concurrency.isolation/attempts',
    'Counts the attempts of all the games in one variable.',
    inSolo({
      begin() {
        this.server.attempts = 0;
        super.begin();
      },
      countAttempt() {
        this.server.attempts++;
      },
      solve(guess) {
        this.attempts = this.server.attempts;
        super.solve(guess);
      },
    }),
  ),
  edge(
    'login.required/after-a-refused-registration',
    'Logs in whoever asks for a name that is taken.',
    inLogin({
      refuseDuplicate(name) {
        this.enter(this.find(name));
        super.refuseDuplicate();
      },
    }),
  ),
  edge(
    'solo.hit/double-letter',
    'Skips the character after each occurrence.',
    inPanel({
      positionsOf(letter) {
        return super.positionsOf(letter).filter((at, _, all) => !all.includes(at - 1));
      },
    }),
  ),
  edge(
    'solo.stats/after-a-refused-registration',
    'Clears the statistics of a name that someone asks to register again.',
    inLogin({
      refuseDuplicate(name) {
        const account = this.find(name);
        if (account) account.stats = { wins: 0, losses: 0, total: 0 };
        super.refuseDuplicate();
      },
    }),
  ),
  edge(
    'capacity.release/quit-while-waiting',
    'Keeps the place of a client who leaves the queue of a full server.',
    {
      ...inLobby({
        leave(player) {
          player.keepsPlace = this.has(player) && this.server.isFull();
          super.leave(player);
        },
      }),
      ...inServer({
        freePlace(session) {
          if (!session.keepsPlace) super.freePlace();
        },
      }),
    },
  ),
  edge(
    'connection.greeting/during-a-game',
    'Greets nobody while a group game is on.',
    inSession({
      greet() {
        if (![...this.server.sessions].some(({ game }) => game?.seats)) super.greet();
      },
    }),
  ),

  edge(
    'solo.punctuation/in-a-later-game',
    'Hides the marks from a connection’s second game on.',
    inSolo({
      begin() {
        if (this.player.hasPlayed) this.panel.isGuessable = (character) => character !== ' ';
        this.player.hasPlayed = true;
        super.begin();
      },
    }),
  ),
  ...[
    ['solo', false],
    ['on-turn', true],
  ].map(([state, atATable]) =>
    edge(
      `concurrency.independent/half-a-message-when-${state}`,
      'Serves nobody else while a move is half sent.',
      inSession({
        open() {
          super.open();
          this.link.socket.on('data', () =>
            this.link.isHalfRead && !this.isGone && this.game && !!this.game.seats === atATable
              ? this.server.blockOn(this)
              : this.server.unblock(this),
          );
        },
      }),
    ),
  ),
];
