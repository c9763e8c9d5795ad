import { NOUNS } from '../base/voice.js';
import { fault, inTable, saying } from './fault.js';

const uncheckedFor = (freeKind) =>
  inTable({
    mayMove(seat, kind) {
      return kind === freeKind || super.mayMove(seat);
    },
  });
const keepingTurn = (keepsTurn) => inTable({ keepsTurn });
const broadcasting = (isSent) =>
  inTable({
    broadcast(move) {
      if (isSent(move)) super.broadcast(move);
    },
  });

export const GROUP_TURN_FAULTS = [
  fault('group.turn/unchecked', 'Lets anyone move at any time.', inTable({ mayMove: () => true })),
  fault('group.turn/consonants-unchecked', 'Only consonants skip the turn check.', uncheckedFor('consonant')),
  fault('group.turn/vowels-unchecked', 'Only vowels skip the turn check.', uncheckedFor('vowel')),
  fault('group.turn/solve-unchecked', 'Only RESOLVER skips the turn check.', uncheckedFor('solve')),
  fault('group.turn/silent', 'Ignores a move out of turn without a word.', saying({ notYourTurn: null })),
  fault(
    'group.turn/refused-but-revealed',
    'Refuses a letter out of turn, but reveals it.',
    inTable({
      outOfTurn(seat, kind, letter) {
        if (kind !== 'solve') for (const index of this.panel.positionsOf(letter)) this.panel.shown.add(index);
        super.outOfTurn(seat);
      },
    }),
    { alsoBreaks: ['concurrency.turn-lock'] },
  ),

  fault(
    'group.keep-turn/always-passes',
    'Passes the turn after a hit.',
    keepingTurn(() => false),
  ),
  fault(
    'group.keep-turn/vowel-passes',
    'Passes the turn after a vowel that hits.',
    keepingTurn(({ kind, count }) => kind === 'consonant' && count > 0),
  ),
  fault(
    'group.keep-turn/single-hit-passes',
    'Passes the turn when the letter occurs just once.',
    keepingTurn(({ count }) => count > 1),
  ),

  fault(
    'group.pass-turn/never',
    'Never passes the turn.',
    keepingTurn(() => true),
  ),
  fault(
    'group.pass-turn/not-on-vowel',
    'Keeps the turn after a vowel that misses.',
    keepingTurn(({ kind, count }) => kind === 'vowel' || count > 0),
  ),
  fault(
    'group.pass-turn/skips-third',
    'Passes the turn between the first two players only.',
    inTable({
      seatAfter(seat) {
        return this.seats[(this.seats.indexOf(seat) + 1) % Math.min(2, this.seats.length)];
      },
    }),
  ),
  fault(
    'group.pass-turn/no-wrap',
    'Leaves the turn with the third player for good.',
    inTable({
      passTurn() {
        if (this.seats.indexOf(this.turn) < 2) super.passTurn();
      },
    }),
  ),

  fault(
    'group.broadcast/none',
    'Tells the others of no move.',
    broadcasting(() => false),
  ),
  fault(
    'group.broadcast/hits-only',
    'Does not tell the others of a miss.',
    broadcasting(({ count }) => count > 0),
  ),
  fault(
    'group.broadcast/consonants-only',
    'Does not tell the others of a vowel.',
    broadcasting(({ kind }) => kind === 'consonant'),
  ),
  fault(
    'group.broadcast/next-player-only',
    'Tells only the next player of a move.',
    inTable({
      broadcast(move) {
        if (this.seats.length > 1) this.tell([this.seatAfter(move.seat)], 'moved', move);
      },
    }),
  ),
  fault(
    'group.broadcast/no-panel',
    'Tells the others of a move without the panel.',
    saying({ moved: ({ seat, kind, letter }) => `+Ok. ${seat.name} ha pedido la ${NOUNS[kind]} ${letter}` }),
  ),
  fault(
    'group.broadcast/stale-panel',
    'Shows the others the panel as it was before the move.',
    inTable({
      guess(seat, kind, letter) {
        this.before = this.panel.render();
        super.guess(seat, kind, letter);
      },
      broadcast(move) {
        super.broadcast({ ...move, panel: this.before });
      },
    }),
  ),
];
