import { fault, inLobby, inLogin, inPanel, inServer, inSession, inSolo, inTable } from './fault.js';

/** A rule that breaks in one situation only. It is named after the one case that tries that situation. */
const edge = (id, description, change) => fault(id, description, change, { edge: true });

const hasLostASeat = (table) => table.seats.length < table.options.tableSize;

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
        this.find(name).stats = { wins: 0, losses: 0, total: 0 };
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
  edge(
    'connection.greeting/during-a-game',
    'Greets nobody while a group game is on.',
    inSession({
      greet() {
        if (![...this.server.sessions].some(({ game }) => game?.seats)) super.greet();
      },
    }),
  ),
];
