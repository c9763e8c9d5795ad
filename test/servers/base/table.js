import { Game } from './game.js';

/** A group game. A seat is `{ player, name, number, points }`, and `turn` is the seat that may move. */
export class Table extends Game {
  constructor(server, players) {
    super(server);
    this.seats = players.map((player, at) => ({
      player,
      name: player.account.name,
      number: at + 1,
      points: 0,
    }));
    this.turn = this.seats[0];
  }

  seatOf(player) {
    return this.seats.find((seat) => seat.player === player);
  }

  others(seat) {
    return this.seats.filter((other) => other !== seat);
  }

  tell(seats, key, facts) {
    for (const you of seats) you.player.say(key, { panel: this.panel.render(), you, ...facts });
  }

  begin() {
    this.tell(this.seats, 'groupStart');
    this.announceTurn();
  }

  announceTurn() {
    this.tell(this.seats, 'turn', { seat: this.turn });
  }

  seatAfter(seat) {
    return this.seats[(this.seats.indexOf(seat) + 1) % this.seats.length];
  }

  passTurn() {
    this.turn = this.seatAfter(this.turn);
    this.announceTurn();
  }

  mayMove(seat) {
    return seat === this.turn;
  }

  move(player, kind, argument) {
    const seat = this.seatOf(player);
    if (!seat) return player.say('noGame');
    return this.mayMove(seat, kind) ? this.play(seat, kind, argument) : this.outOfTurn(seat, kind, argument);
  }

  outOfTurn(seat) {
    seat.player.say('notYourTurn');
  }

  play(seat, kind, argument) {
    return kind === 'solve' ? this.solve(seat, argument) : this.guess(seat, kind, argument.trim());
  }

  guess(seat, kind, letter) {
    const objection = this.objectionTo(kind, letter, this.canBuyVowel(seat));
    if (objection) return this.refuse(seat, objection);
    const isWasted = this.panel.wasTried(letter) && this.options.repeatedLetter !== 'paid';
    const count = isWasted ? 0 : this.panel.reveal(letter);
    seat.points += kind === 'vowel' ? -this.vowelCost(count) : this.consonantPoints(count);
    const move = { seat, kind, letter, count, isWasted };
    this.answer(move);
    this.broadcast(move);
    if (this.isWonByFilling()) this.solved(seat);
    else if (!this.keepsTurn(move)) this.passTurn();
  }

  refuse(seat, objection) {
    seat.player.say(objection);
    if (this.options.refusalPassesTurn) this.passTurn();
  }

  canBuyVowel(seat) {
    return seat.points >= this.options.vowelCost;
  }

  vowelCost() {
    return this.options.vowelCost;
  }

  consonantPoints(count) {
    return count * this.options.consonantPoints;
  }

  keepsTurn({ count }) {
    return count > 0;
  }

  answer(move) {
    const outcome = move.count > 0 ? 'hit' : 'miss';
    this.tell([move.seat], move.isWasted ? 'repeated' : outcome, move);
  }

  broadcast(move) {
    this.tell(this.others(move.seat), 'moved', move);
  }

  solve(seat, guess) {
    return this.panel.matches(guess) ? this.solved(seat) : this.failed(seat);
  }

  solved(seat) {
    this.finish(this.options.leaderWins ? this.leaders(this.seats) : [seat], { seat, isSolved: true });
  }

  failed(seat) {
    this.punish(seat);
    this.finish(this.leaders(this.others(seat)), { seat, isSolved: false });
  }

  punish(seat) {
    seat.points = 0;
  }

  leaders(seats) {
    const best = Math.max(...seats.map((seat) => seat.points));
    const tied = seats.filter((seat) => seat.points === best);
    return { all: tied, first: tied.slice(0, 1), last: tied.slice(-1) }[this.options.tieGoesTo];
  }

  finish(winners, ending) {
    if (this.options.countsGroupGames) for (const seat of this.seats) this.record(seat, winners);
    this.announceEnd({ ...ending, winners: winners.filter(Boolean), seats: this.seats });
    this.release(ending);
  }

  record(seat, winners) {
    const { stats } = seat.player.account;
    stats[winners.includes(seat) ? 'wins' : 'losses']++;
    stats.total += seat.points;
  }

  announceEnd(result) {
    this.tell(this.seats, 'groupOver', result);
  }

  release() {
    for (const seat of this.seats) seat.player.game = undefined;
    this.seats = [];
  }

  leave(player) {
    const seat = this.seatOf(player);
    if (!seat) return;
    const next = this.seatAfter(seat);
    this.seats = this.others(seat);
    this.tell(this.seats, 'left', { seat });
    this.goOnWithout(seat, next);
  }

  goOnWithout(seat, next) {
    if (this.turn !== seat) return;
    this.turn = next;
    this.announceTurn();
  }
}
