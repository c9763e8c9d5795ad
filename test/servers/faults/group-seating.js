import { fault, inLobby, inTable, saying } from './fault.js';

export const GROUP_SEATING_FAULTS = [
  fault('group.wait/silent', 'Says nothing to a waiting player.', saying({ waiting: null })),
  fault(
    'group.wait/silent-to-second',
    'Tells only the first player to wait.',
    inLobby({
      keepWaiting(player) {
        if (this.queue.length === 1) super.keepWaiting(player);
      },
    }),
  ),
  fault('group.wait/starts-with-two', 'Starts the game with two players.', { tableSize: 2 }),

  fault(
    'group.leave-queue/ghost',
    'Seats a waiting player who has left, in any way.',
    inLobby({ leave() {} }),
  ),
  fault(
    'group.leave-queue/ghost-on-drop',
    'Seats a waiting player whose connection dropped.',
    inLobby({
      leave(player, how) {
        if (how === 'quit') super.leave(player);
      },
    }),
  ),
  fault(
    'group.leave-queue/ghost-on-quit',
    'Seats a waiting player who sent SALIR.',
    inLobby({
      leave(player, how) {
        if (how !== 'quit') super.leave(player);
      },
    }),
  ),

  fault('group.start/needs-four', 'Waits for a fourth player.', { tableSize: 4 }),
  fault(
    'group.start/last-seat-not-told',
    'Does not tell the last seat that the game starts.',
    inTable({
      begin() {
        this.tell(this.seats.slice(0, -1), 'groupStart');
        this.announceTurn();
      },
    }),
  ),
  fault(
    'group.start/no-panel',
    'Starts without showing the panel.',
    saying({ groupStart: '+Ok. Empieza la partida' }),
  ),
  fault(
    'group.start/different-panels',
    'Shows each player the opening panel of a different phrase.',
    inTable({
      begin() {
        const phrases = [
          this.panel.phrase,
          ...this.options.proverbs.filter((each) => each !== this.panel.phrase),
        ];
        for (const [index, seat] of this.seats.entries()) {
          this.tell([seat], 'groupStart', { panel: phrases[index].replace(/\p{L}/gu, '-') });
        }
        this.announceTurn();
      },
    }),
  ),

  fault('group.leave/not-told', 'Does not tell the others that a player left.', saying({ left: null })),
  fault(
    'group.leave/ends-the-game',
    'Ends the game when a player leaves.',
    inTable({
      goOnWithout() {
        this.tell(this.seats, 'noGame');
        this.release();
      },
    }),
    // At a table of two, that is all there is to see of it.
    { alsoBreaks: ['group.last-player'] },
  ),
  fault(
    'group.leave/turn-stays',
    'Leaves the turn with a player who left holding it.',
    inTable({ goOnWithout() {} }),
  ),
  fault(
    'group.leave/turn-reaches-leaver',
    'Gives the turn to a player who left earlier.',
    inTable({
      begin() {
        this.firstSeats = this.seats;
        super.begin();
      },
      passTurn() {
        this.turn = this.firstSeats[this.turn.number % this.firstSeats.length];
        this.announceTurn();
      },
    }),
    // A lone survivor who misses never plays again. At a table of two, that is all there is to see of it.
    { alsoBreaks: ['group.last-player'] },
  ),
  fault(
    'group.leave/wrong-player-removed',
    'Removes the next player instead of the one who left.',
    inTable({
      leave(player) {
        const seat = this.seatOf(player);
        if (seat) super.leave(this.seatAfter(seat).player);
      },
    }),
  ),

  fault(
    'group.last-player/game-cancelled',
    'Cancels the game when one player is left.',
    inTable({
      goOnWithout(seat, next) {
        if (this.seats.length !== 1) return super.goOnWithout(seat, next);
        this.seats[0].player.link.send('+Ok. Partida cancelada por falta de jugadores');
        this.release();
      },
    }),
  ),
  fault(
    'group.last-player/never-on-turn',
    'Tells a lone survivor to wait for the turn.',
    inTable({
      mayMove(seat) {
        return this.seats.length > 1 && super.mayMove(seat);
      },
    }),
  ),
  fault(
    'group.last-player/stuck-after-miss',
    'A lone survivor who misses never gets the turn back.',
    inTable({
      passTurn() {
        if (this.seats.length > 1) super.passTurn();
        else this.turn = undefined;
      },
    }),
  ),
];
