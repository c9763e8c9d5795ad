import { fault, inTable } from './fault.js';

export const GROUP_POINT_FAULTS = [
  fault(
    'group.consonant-points/per-hit',
    'Gives 50 for a hit, however often the letter occurs.',
    inTable({ consonantPoints: (count) => (count > 0 ? 50 : 0) }),
  ),
  fault('group.consonant-points/hundred', 'Gives 100 for each occurrence.', { consonantPoints: 100 }),
  fault(
    'group.consonant-points/not-added-up',
    "Replaces a player's points with those of the last hit.",
    inTable({
      consonantPoints(count) {
        return count > 0 ? super.consonantPoints(count) - this.turn.points : 0;
      },
    }),
  ),

  fault('group.vowel-cost/free', 'Charges nothing for a vowel.', inTable({ vowelCost: () => 0 })),
  fault(
    'group.vowel-cost/per-occurrence',
    'Charges 50 for each occurrence of a vowel.',
    inTable({ vowelCost: (count) => 50 * Math.max(count, 1) }),
  ),
  fault(
    'group.vowel-cost/free-on-miss',
    'Charges nothing for a vowel that misses.',
    inTable({ vowelCost: (count) => (count > 0 ? 50 : 0) }),
  ),
  fault(
    'group.vowel-cost/repaid',
    'Charges 50 for a vowel, and then pays 50 for each occurrence.',
    inTable({ vowelCost: (count) => 50 - 50 * count }),
  ),
  fault('group.vowel-cost/twenty-five', 'Charges 25 for a vowel.', inTable({ vowelCost: () => 25 })),

  fault(
    'group.vowel-funds/unchecked',
    'Sells a vowel to a player with no points, who goes into debt.',
    inTable({ canBuyVowel: () => true }),
  ),
  fault(
    'group.vowel-funds/needs-more-than-fifty',
    'Refuses a vowel to a player with exactly 50.',
    inTable({ canBuyVowel: (seat) => seat.points > 50 }),
  ),
  fault(
    'group.vowel-funds/anyones-points',
    'Sells a vowel when any player has 50.',
    inTable({
      canBuyVowel() {
        return this.seats.some((seat) => super.canBuyVowel(seat));
      },
    }),
  ),
  fault(
    'group.vowel-funds/silent',
    'Ignores a vowel from a player with no points.',
    inTable({
      refuse(seat, objection) {
        if (objection !== 'noFunds') super.refuse(seat, objection);
      },
    }),
  ),
  fault(
    'group.vowel-funds/vowel-as-consonant',
    'At a table only, plays a vowel that is asked for as a consonant.',
    inTable({
      isLetter(kind, text) {
        return super.isLetter(kind, text) || super.isLetter('vowel', text);
      },
    }),
  ),
  fault(
    'group.broadcast/forgets-letters',
    'At a table only, hides the earlier letters at each miss.',
    inTable({
      answer(move) {
        if (move.count === 0) this.panel.shown.clear();
        super.answer(move);
      },
    }),
  ),
];
