import { Game } from './game.js';

export class Solo extends Game {
  attempts = 0;
  purse = 0;

  constructor(server, player) {
    super(server);
    this.player = player;
  }

  begin() {
    this.player.say('soloStart', { panel: this.panel.render() });
  }

  move(_player, kind, argument) {
    return kind === 'solve' ? this.solve(argument) : this.guess(kind, argument.trim());
  }

  guess(kind, letter) {
    const { soloVowelsCost, vowelCost, consonantPoints, countsRepeats } = this.options;
    const objection = this.objectionTo(kind, letter, !soloVowelsCost || this.purse >= vowelCost);
    if (objection) return this.refuse(objection);
    if (countsRepeats || !this.panel.wasTried(letter)) this.countAttempt(kind, letter);
    const count = this.panel.reveal(letter);
    this.purse += kind === 'vowel' ? -vowelCost : count * consonantPoints;
    this.answer(kind, count);
    if (this.isWonByFilling()) this.finish(true);
  }

  refuse(objection) {
    if (this.options.countsRefused) this.attempts++;
    this.player.say(objection);
  }

  countAttempt() {
    this.attempts++;
  }

  answer(kind, count) {
    this.player.say(count > 0 ? 'hit' : 'miss', { kind, panel: this.panel.render() });
  }

  solve(guess) {
    if (this.options.countsSolve) this.attempts++;
    this.finish(this.panel.matches(guess));
  }

  score(won) {
    const band = this.options.scoreBands.find(([mostAttempts]) => this.attempts <= mostAttempts);
    return won && band ? band[1] : 0;
  }

  record(won, points) {
    const { stats } = this.player.account;
    stats[won ? 'wins' : 'losses']++;
    stats.total += points;
  }

  finish(won) {
    const points = this.score(won);
    this.record(won, points);
    this.player.say(won ? 'soloWon' : 'soloLost', { ...this.player.account.stats, points });
    this.end(won);
  }

  end() {
    this.player.game = undefined;
  }

  leave() {
    if (this.options.leavingLoses) this.record(false, 0);
  }
}
