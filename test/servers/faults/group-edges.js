import { edge, inLobby, inLogin, inTable } from './fault.js';

const hasLostASeat = (table) => table.seats.length < table.options.tableSize;

export const GROUP_EDGE_FAULTS = [
  edge(
    'group.vowel-cost/second-vowel',
    'Charges only the first vowel of a table.',
    inTable({
      vowelCost() {
        this.vowelsSold = (this.vowelsSold ?? 0) + 1;
        return this.vowelsSold === 1 ? super.vowelCost() : 0;
      },
    }),
  ),
  edge(
    'group.vowel-funds/refusal-reveals-nothing',
    'Reveals a vowel before it checks the balance.',
    inTable({
      guess(seat, kind, letter) {
        if (kind === 'vowel' && !this.canBuyVowel(seat)) this.panel.reveal(letter);
        super.guess(seat, kind, letter);
      },
    }),
  ),
  edge(
    'group.solve-wrong/highest-sits-last',
    'Crowns the first seat that has any points.',
    inTable({
      leaders(seats) {
        return [seats.find(({ points }) => points > 0) ?? seats[0]];
      },
    }),
  ),
  edge(
    'group.solve-wrong/highest-sits-first',
    'Crowns the last seat that has any points.',
    inTable({
      leaders(seats) {
        return [seats.findLast(({ points }) => points > 0) ?? seats[0]];
      },
    }),
  ),
  edge(
    'group.broadcast/after-a-leave',
    'Relays no move once a player has left.',
    inTable({
      broadcast(move) {
        if (!hasLostASeat(this)) super.broadcast(move);
      },
    }),
  ),
  edge(
    'group.solve-wrong/after-a-leave',
    'Once a player has left, a wrong phrase only passes the turn.',
    inTable({
      failed(seat) {
        if (this.seats.length !== 2) return super.failed(seat);
        seat.player.say('soloLost', { ...seat.player.account.stats, points: 0 });
        this.passTurn();
      },
    }),
  ),
  edge(
    'group.keep-turn/after-a-leave',
    'Passes the turn on a hit once a player has left.',
    inTable({
      keepsTurn(move) {
        return super.keepsTurn(move) && !hasLostASeat(this);
      },
    }),
  ),
  edge(
    'group.turn/after-a-leave',
    'Takes RESOLVER out of turn once a player has left.',
    inTable({
      mayMove(seat, kind) {
        return super.mayMove(seat) || (kind === 'solve' && hasLostASeat(this));
      },
    }),
  ),
  edge(
    'group.leave/panel-is-kept',
    'Hides the letters again when a player leaves.',
    inTable({
      leave(player) {
        this.panel.shown.clear();
        super.leave(player);
      },
    }),
  ),
  edge(
    'group.leave/points-are-kept',
    'Zeroes everyone when a player leaves.',
    inTable({
      leave(player) {
        for (const seat of this.seats) seat.points = 0;
        super.leave(player);
      },
    }),
  ),
  edge(
    'group.leave/second-leaver-is-announced',
    'Tells a lone player nothing of who left.',
    inTable({
      tell(seats, key, facts) {
        if (this.seats.length > 1 || !['left', 'turn'].includes(key)) super.tell(seats, key, facts);
      },
    }),
  ),
  edge(
    'group.leave-queue/behind-another',
    'Takes only the first of the queue out of it.',
    inLobby({
      leave(player) {
        if (this.queue[0] === player) super.leave(player);
      },
    }),
  ),
  edge('login.order/straight-after-registering', 'Takes PASSWORD alone for the account just registered.', {
    registeringLogsIn: false,
    ...inLogin({
      create(name, password) {
        super.create(name, password);
        this.claimed = this.find(name);
      },
    }),
  }),
  edge(
    'group.consonant-points/every-seat',
    'Pays the last seat double.',
    inTable({
      consonantPoints(count) {
        return super.consonantPoints(count) * (this.turn.number === 3 ? 2 : 1);
      },
    }),
  ),
  edge(
    'group.consonant-points/capital-initial',
    'Reveals a capital letter, but pays nothing for it.',
    inTable({
      guess(seat, kind, letter) {
        this.unpaid = this.panel.phrase.startsWith(letter.toUpperCase()) ? 1 : 0;
        super.guess(seat, kind, letter);
      },
      consonantPoints(count) {
        return super.consonantPoints(Math.max(0, count - this.unpaid));
      },
    }),
  ),
  edge(
    'group.solve-wrong/zeroes-any-seat',
    'Does not zero the last seat.',
    inTable({
      punish(seat) {
        if (seat.number !== 3) super.punish(seat);
      },
    }),
  ),
  edge(
    'group.turn/refused-vowel-is-free',
    'Charges a vowel that it refuses out of turn.',
    inTable({
      outOfTurn(seat, kind) {
        if (kind === 'vowel' && this.canBuyVowel(seat)) seat.points -= this.vowelCost();
        super.outOfTurn(seat);
      },
    }),
  ),
  edge(
    'group.leave/points-follow-their-player',
    'Moves the players up when one leaves, but not their points.',
    inTable({
      leave(player) {
        const points = this.seats.map((seat) => seat.points);
        super.leave(player);
        for (const [at, seat] of this.seats.entries()) seat.points = points[at];
      },
    }),
  ),
];
