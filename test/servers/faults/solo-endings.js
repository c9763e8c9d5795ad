import { fault, inSession, inSolo } from './fault.js';

const winsWhen = (isRight) =>
  inSolo({
    solve(guess) {
      this.finish(isRight(this.panel, guess));
    },
  });

const staysOpenAfter = (ending) => ({
  ...inSolo({
    end(won) {
      super.end();
      this.player.openGame = won === (ending === 'win') ? this : undefined;
    },
  }),
  ...inSession({
    moveWithoutGame(kind, argument) {
      return this.openGame ? this.openGame.move(this, kind, argument) : super.moveWithoutGame();
    },
  }),
});

/** `spoil(game, previous)` runs before each individual game of a connection but the first. */
const inLaterGames = (spoil) =>
  inSolo({
    begin() {
      if (this.player.previousGame) spoil(this, this.player.previousGame);
      this.player.previousGame = this;
      super.begin();
    },
  });

export const SOLO_ENDING_FAULTS = [
  fault(
    'solo.solve/first-word-only',
    'Reads one word of the phrase, so that no try is right.',
    winsWhen((panel, guess) => panel.matches(guess.split(' ')[0])),
  ),
  fault(
    'solo.solve/game-goes-on',
    'Congratulates, but goes on taking letters for that game.',
    staysOpenAfter('win'),
  ),
  fault(
    'solo.solve/needs-full-panel',
    'Counts the right phrase as lost while holes remain.',
    winsWhen((panel, guess) => panel.isFull() && panel.matches(guess)),
  ),

  fault(
    'solo.solve-case/exact',
    'Wants the letter case of the stored phrase.',
    winsWhen(
      (panel, guess) =>
        panel.matches(guess) && guess.replace(/\P{Lu}/gu, '') === panel.phrase.replace(/\P{Lu}/gu, ''),
    ),
  ),
  fault('solo.solve-case/lower-only', 'Keeps phrases in lower case, and does not fold the try.', {
    ...winsWhen((panel, guess) => panel.matches(guess) && guess === guess.toLowerCase()),
    proverbs: ['perro ladrador, poco mordedor', 'en boca cerrada no entran moscas'],
  }),
  fault('solo.solve-case/upper-only', 'Keeps phrases in upper case, and does not fold the try.', {
    ...winsWhen((panel, guess) => panel.matches(guess) && guess === guess.toUpperCase()),
    proverbs: ['PERRO LADRADOR, POCO MORDEDOR', 'EN BOCA CERRADA NO ENTRAN MOSCAS'],
  }),

  fault(
    'solo.solve-wrong/anything-wins',
    'Congratulates any phrase.',
    winsWhen(() => true),
  ),
  fault(
    'solo.solve-wrong/beginning-wins',
    'Congratulates the beginning of the phrase.',
    winsWhen((panel, guess) => panel.comparable(panel.phrase).startsWith(panel.comparable(guess))),
  ),
  fault(
    'solo.solve-wrong/extra-words-win',
    'Congratulates the phrase followed by more words.',
    winsWhen((panel, guess) => panel.comparable(guess).startsWith(panel.comparable(panel.phrase))),
  ),
  fault(
    'solo.solve-wrong/another-try',
    'Announces the loss, but takes more moves and tries for that game.',
    staysOpenAfter('loss'),
  ),
  fault(
    'solo.solve-wrong/refused',
    'Refuses a wrong phrase, and the game goes on.',
    inSolo({
      solve(guess) {
        return this.panel.matches(guess)
          ? super.solve(guess)
          : this.player.link.send('-Err. Esa no es la frase');
      },
    }),
  ),

  fault(
    'solo.replay/refused',
    'Allows one individual game a connection.',
    inSession({
      startSolo() {
        if (this.hasPlayed) return this.say('busy');
        this.hasPlayed = true;
        super.startSolo();
      },
    }),
  ),
  fault(
    'solo.replay/letters-left-over',
    'Starts the next game with the letters of the last one revealed.',
    inLaterGames((game, previous) => {
      for (const letter of previous.panel.tried) game.panel.reveal(letter);
    }),
  ),
  fault(
    'solo.replay/attempts-left-over',
    'Carries the count of attempts into the next game.',
    inLaterGames((game, previous) => {
      game.attempts = previous.attempts;
    }),
  ),
  fault(
    'solo.replay/answers-doubled',
    'Lists a player again for each game, and answers once for each entry.',
    inSession({
      startSolo() {
        this.games = (this.games ?? 0) + 1;
        super.startSolo();
      },
      say(key, facts) {
        super.say(key, facts);
        if (this.games > 1 && key !== 'goodbye') super.say(key, facts);
      },
    }),
  ),
  fault(
    'solo.replay/corrupt-panel',
    'Appends the last panel to the next, from a buffer that is never cleared.',
    inLaterGames(({ panel }, previous) => {
      const render = panel.render.bind(panel);
      const leftOver = previous.panel.render().slice(-12);
      panel.render = () => render() + leftOver;
    }),
  ),

  fault(
    'solo.no-game/letter-is-a-miss',
    'Answers a letter outside a game as a miss.',
    inSession({
      moveWithoutGame(kind) {
        return kind === 'solve' ? super.moveWithoutGame() : this.say('miss', { kind, panel: '' });
      },
    }),
  ),
  fault(
    'solo.no-game/solve-is-a-loss',
    'Answers RESOLVER outside a game as a loss.',
    inSession({
      moveWithoutGame(kind) {
        return kind === 'solve' ? this.say('soloLost', this.account.stats) : super.moveWithoutGame();
      },
    }),
  ),
  fault('solo.no-game/silent', 'Does not answer a move outside a game.', inSession({ moveWithoutGame() {} })),
];
