import { fault, inTable, saying } from './fault.js';

const tellsOnlyTheMover = (whenSolved) =>
  inTable({
    announceEnd(result) {
      this.tell(result.isSolved === whenSolved ? [result.seat] : this.seats, 'groupOver', result);
    },
  });

const failedWith = (chooseWinners) =>
  inTable({
    failed(seat) {
      const winners = chooseWinners(this, seat);
      this.punish(seat);
      this.finish(winners, { seat, isSolved: false });
    },
  });

export const GROUP_ENDING_FAULTS = [
  fault(
    'group.solve-wrong/beginning-is-enough',
    'At a table only, takes any long beginning of the phrase.',
    inTable({
      solve(seat, guess) {
        return super.solve(
          seat,
          guess.length > 5 &&
            this.panel.comparable(this.panel.phrase).startsWith(this.panel.comparable(guess))
            ? this.panel.phrase
            : guess,
        );
      },
    }),
  ),
  fault(
    'group.solve/others-not-told',
    'Tells only the solver that the game is over.',
    tellsOnlyTheMover(true),
  ),
  fault(
    'group.solve/others-play-on',
    'Ends the game for the solver alone; the others go on with it.',
    inTable({
      solved(seat) {
        this.tell([seat], 'groupOver', { seat, isSolved: true, winners: [seat], seats: this.seats });
        this.turn = this.seatAfter(seat);
        this.seats = this.others(seat);
        seat.player.game = undefined;
        this.announceTurn();
      },
    }),
  ),
  fault(
    'group.solve/not-ended',
    'Announces the winner, but goes on taking moves.',
    inTable({
      release(ending) {
        if (!ending.isSolved) super.release();
      },
    }),
  ),

  fault(
    'group.solve-wrong/ends-nothing',
    'A wrong phrase only passes the turn.',
    inTable({
      failed(seat) {
        seat.player.link.send('+Ok. Esa no es la frase');
        this.passTurn();
      },
    }),
  ),
  fault('group.solve-wrong/not-zeroed', 'The player who fails keeps the points.', inTable({ punish() {} })),
  fault(
    'group.solve-wrong/failer-wins',
    'Picks the winner before zeroing the player who failed.',
    failedWith((table) => table.leaders(table.seats)),
  ),
  fault(
    'group.solve-wrong/lowest-wins',
    'Names the other player with fewer points as the winner.',
    failedWith((table, seat) =>
      table
        .others(seat)
        .toSorted((one, other) => one.points - other.points)
        .slice(0, 1),
    ),
  ),
  fault(
    'group.solve-wrong/next-player-wins',
    'Names the next player as the winner, whatever the points.',
    failedWith((table, seat) => [table.seatAfter(seat)]),
  ),
  fault(
    'group.solve-wrong/others-not-told',
    'Tells only the player who failed that the game is over.',
    tellsOnlyTheMover(false),
  ),
  fault(
    'group.solve-wrong/no-winner',
    'Names no winner after a wrong phrase.',
    saying({
      groupOver(result) {
        return this.ending(result) + this.scores(result) + (result.isSolved ? this.winner(result) : '');
      },
    }),
  ),
  fault(
    'group.solve-wrong/no-scores',
    'Sends no scores after a wrong phrase.',
    saying({
      groupOver(result) {
        return this.ending(result) + (result.isSolved ? this.scores(result) : '') + this.winner(result);
      },
    }),
  ),
];
