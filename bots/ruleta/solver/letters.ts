import { HOLE } from '../../../protocol/ruleta/panel.js';
import { LETTERS, placeOf } from './alphabet.js';
import type { Board } from './board.js';
import { SECOND_BYTE } from './fit.js';
import type { Filling } from './word-model.js';

/** What asking for a letter is expected to bring. */
export interface LetterOutlook {
  readonly letter: string;
  /** The probability that it reveals something. */
  readonly hitChance: number;
  readonly expectedCount: number;
  /** What its answer tells, in bits, summed over the words. */
  readonly information: number;
}

/** Makes the letter that reveals most win among those that tell the same. */
const WORTH_OF_A_CELL = 0.001;

/** The untried letters, the most telling first. `fillings` has the ways to fill each slot. */
export function rankOutlooks(board: Board, fillings: readonly (readonly Filling[])[]): LetterOutlook[] {
  const answers = board.slots.map(({ cells }, place) => answersIn(cells, fillings[place] ?? []));
  const worth = ({ letter, information, expectedCount }: LetterOutlook): number =>
    letter === 'ñ' ? -1 : information + WORTH_OF_A_CELL * expectedCount;
  return LETTERS.map((letter, place) =>
    outlook(
      letter,
      answers.map((slot) => slot[place]),
    ),
  )
    .filter(({ letter }) => !board.tried.has(letter))
    .sort((one, other) => worth(other) - worth(one));
}

/** The probability of each set of cells that a letter might reveal in one word. */
type Answers = Map<number, number>;

function answersIn(cells: string, fillings: readonly Filling[]): (Answers | undefined)[] {
  const total = fillings.reduce((sum, { layout, weight }) => sum + (layout ? weight : 0), 0);
  const answers: (Answers | undefined)[] = [];
  if (total === 0 || !cells.includes(HOLE)) return answers;
  const revealed = new Int32Array(LETTERS.length);
  for (const { layout, weight } of fillings) {
    for (let at = 0; at < cells.length; at++) {
      const place = placeOf(layout.charCodeAt(at));
      if (cells[at] !== HOLE || place < 0 || layout[at + 1] === SECOND_BYTE) continue;
      revealed[place] = (revealed[place] ?? 0) | (1 << at);
    }
    for (let place = 0; place < revealed.length; place++) {
      const set = revealed[place];
      if (!set) continue;
      const known = answers[place] ?? new Map();
      answers[place] = known.set(set, (known.get(set) ?? 0) + weight / total);
      revealed[place] = 0;
    }
  }
  return answers;
}

function outlook(letter: string, slots: readonly (Answers | undefined)[]): LetterOutlook {
  let [missChance, expectedCount, information] = [1, 0, 0];
  for (const answers of slots) {
    let absent = 1;
    for (const [cells, chance] of answers ?? []) {
      absent -= chance;
      expectedCount += chance * countBits(cells);
      information += surprise(chance);
    }
    information += surprise(absent);
    missChance *= Math.max(0, absent);
  }
  return { letter, hitChance: 1 - missChance, expectedCount, information };
}

function surprise(chance: number): number {
  return chance > 0 ? -chance * Math.log2(chance) : 0;
}

function countBits(bits: number): number {
  return bits === 0 ? 0 : 1 + countBits(bits & (bits - 1));
}
