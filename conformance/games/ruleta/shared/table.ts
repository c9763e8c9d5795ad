import type { AccountNeed } from '../../../../protocol/ruleta/client/accounts.js';
import { isSlowAtTable } from '../../../../protocol/ruleta/client/profile.js';
import { OutOfLetters, type Table } from '../../../../protocol/ruleta/client/table.js';
import { type Walk, walkRound } from '../../../../protocol/ruleta/client/walk.js';
import { defineTexts, inconclusive, type Message, NotApplicable } from '../../../kit/engine.js';
import type { Bench, RuletaScene } from '../bench.js';
import { findings } from '../findings.js';

export const TURN_CASES = ['group.turn/consonant', 'group.pass-turn/round-the-table'] as const;
const MOST_TABLES = { quick: 24, slow: 6 };
/** Tables that may run out of letters. More would mean that the turn is not going where it should. */
const MOST_EXHAUSTED = 6;
/** So many tables in a row for each phrase already seen mean that the server has no others. */
const MOST_REPEATS = 4;
/** A smaller table has nobody left to play with, and a larger one runs out of letters. */
const SIZES_TO_LEAVE = [3, 4];

const texts = defineTexts('ruleta.table', {
  letters: { en: 'a phrase with more letters to play', es: 'una frase con más letras por jugar' },
});

/** Runs the script at new tables until the phrase lets it finish: it returns undefined, or runs out of letters, to ask for another. */
export async function atSomeTable<T>(
  bench: Bench,
  script: (table: Table) => Promise<T | undefined>,
  { need = texts.letters(), accounts = 'any' }: { need?: Message; accounts?: AccountNeed } = {},
): Promise<T> {
  const seen = new Set<string>();
  const mostTables = MOST_TABLES[isSlowAtTable(bench.remote.habits) ? 'slow' : 'quick'];
  let exhausted = 0;
  for (
    let tables = 0, repeats = 0;
    tables < mostTables && repeats < MOST_REPEATS * Math.max(1, seen.size) && exhausted < MOST_EXHAUSTED;
    tables++
  ) {
    const table = await bench.seating.table(accounts);
    const result = await script(table).catch((error: unknown) => {
      if (!(error instanceof OutOfLetters)) throw error;
      exhausted++;
    });
    if (result !== undefined) return result;
    repeats = seen.has(table.opening.text) ? repeats + 1 : 0;
    seen.add(table.opening.text);
    await bench.leave();
  }
  return inconclusive(findings.unlucky({ need }));
}

/** Runs the script at a table where a letter has been revealed and a player who was not on turn has left. */
export function afterALeave(bench: Bench, script: (table: Table) => Promise<unknown>): Promise<true> {
  bench.requiresQuickTable();
  if (!SIZES_TO_LEAVE.includes(bench.remote.habits.tableSize)) throw new NotApplicable();
  bench.restsOn('group.leave/holder-leaves', 'group.leave/previous-player-leaves', 'quit.anytime/off-turn');
  return atSomeTable(bench, async (table) => {
    await table.playUntil('hit');
    while (!table.turns.sure) await table.play(table.consonant('miss'));
    await table.quit(table.turns.candidates.at(-1) ?? table.turns.holder);
    await script(table);
    return true as const;
  });
}

/** Plays until the turn has passed so many times and is known for certain. */
export async function advanceTurn(table: Table, passes: number): Promise<void> {
  const passed = (): number =>
    table.moves.filter((move) => !table.turns.keepsAfter[move.kind ?? 'consonant-hit']).length;
  const canPass = !table.turns.keepsAfter['consonant-miss'];
  while (!table.turns.sure || table.moves.length === 0 || (canPass && passed() < passes))
    await table.play(table.consonant('miss'));
}

/** The turn is known for certain, and so is a player who does not have it. */
export async function settleTurn(table: Table): Promise<void> {
  while (!table.turns.sure || table.moves.length === 0) await table.play(table.consonant('miss'));
}

export const walk: RuletaScene<Walk> = (bench) => atSomeTable(bench, (table) => walkRound(bench, table));
