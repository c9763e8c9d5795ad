// Servers that are told from correct ones only by many clients at once, or by many rounds.

import { starter } from './base/options.js';
import { nextTurn, sleep } from './base/timers.js';
import { inServer, inSolo, inTable } from './faults/fault.js';

const WINDOW_MS = 3;

/** `id` is the case of `load` that it is made for. */
const server = (id, description, change) => ({ id, description, start: starter(change) });

/** Counts an event on the whole server, and is true every so many times. */
function everyNth(server, nth) {
  server.events = (server.events ?? 0) + 1;
  return server.events % nth === 0;
}

/** Each move takes a moment, in which `during` is what an intruder's move does. */
const withWindow = (during) =>
  inTable({
    async play(seat, kind, argument) {
      this.mover = seat;
      await sleep(WINDOW_MS);
      this.mover = undefined;
      return this.seats.includes(seat) ? super.play(seat, kind, argument) : seat.player.say('noGame');
    },
    outOfTurn(seat, kind, letter) {
      if (this.mover && kind === 'consonant') during(this, seat, letter);
      else super.outOfTurn(seat);
    },
  });

export const LOAD_FAULTS = [
  server(
    'capacity.ceiling/stampede',
    'Counts a client a moment after finding a place for it.',
    inServer({
      async admit(session) {
        for (let turns = 0; turns < 3; turns++) await nextTurn();
        super.admit(session);
      },
    }),
  ),
  server(
    'capacity.release/churn',
    'Loses the place of the seventh connection that is reset, and no other.',
    inServer({
      freePlace(_session, how) {
        this.resets = (this.resets ?? 0) + Number(how === 'reset');
        if (how !== 'reset' || this.resets !== 7) super.freePlace();
      },
    }),
  ),
  server(
    'capacity.fifty/all-at-once',
    'Logs in 50 clients, and has room for 25 individual games.',
    inSolo({
      begin() {
        if ([...this.server.sessions].filter(({ game }) => game).length <= 25) return super.begin();
        this.end();
        this.player.say('busy');
      },
    }),
  ),
  server(
    'capacity.fifty/sustained',
    'Leaves one letter in 150 unanswered.',
    inSolo({
      answer(kind, count) {
        if (!everyNth(this.server, 150)) super.answer(kind, count);
      },
    }),
  ),
  server(
    'concurrency.isolation/many-individual-games',
    'Keeps individual panels in eight slots, by connection number.',
    inSolo({
      begin() {
        this.server.slots = { ...this.server.slots, [this.player.number % 8]: this.panel };
        super.begin();
      },
      move(player, kind, argument) {
        this.panel = this.server.slots[player.number % 8];
        super.move(player, kind, argument);
      },
    }),
  ),
  server(
    'concurrency.isolation/many-tables',
    'Also tells each move to the client that connected 12 after the mover.',
    inTable({
      broadcast(move) {
        super.broadcast(move);
        const other = [...this.server.sessions].find(({ number }) => number === move.seat.player.number + 12);
        this.tell([other?.game?.seatOf?.(other)].filter(Boolean), 'moved', move);
      },
    }),
  ),
];

/** Each breaks turn locking in a way that the checker names by the key. */
export const LOCK_FAULTS = {
  turn: server(
    'concurrency.turn-lock/many-tables',
    'Plays one in 20 of the letters that come while another move is under way.',
    withWindow((table, seat, letter) =>
      everyNth(table.server, 20) ? table.guess(seat, 'consonant', letter) : seat.player.say('notYourTurn'),
    ),
  ),
  'refused-but-revealed': server(
    'concurrency.turn-lock/many-tables',
    'Reveals a letter that it refuses while another move is under way.',
    withWindow((table, seat, letter) => {
      table.panel.reveal(letter);
      seat.player.say('notYourTurn');
    }),
  ),
  score: server(
    'concurrency.turn-lock/many-tables',
    'Wipes the points of a player whom it refuses while another move is under way.',
    withWindow((_table, seat) => {
      seat.points = 0;
      seat.player.say('notYourTurn');
    }),
  ),
};

/** Their locks are sound, whatever else they do. */
export const SOUND_LOCKS = [
  server(
    'late-handover',
    'Hands the turn over 5 ms after it has answered a miss, and refuses everyone meanwhile.',
    inTable({
      mayMove(seat) {
        return !this.isHandingOver && super.mayMove(seat);
      },
      async passTurn() {
        const { turn } = this;
        this.isHandingOver = true;
        await sleep(5);
        this.isHandingOver = false;
        if (this.turn === turn && this.seats.length > 0) super.passTurn();
      },
    }),
  ),
  server(
    'points-for-a-hit',
    'Pays 50 for a hit, however often the letter occurs.',
    inTable({ consonantPoints: (count) => 50 * Math.sign(count) }),
  ),
  server('no-broadcast', 'Tells a move only to its player.', inTable({ broadcast() {} })),
];
