import type { AccountNeed } from '../../../../protocol/ruleta/client/accounts.js';
import { OutOfLetters, type Table } from '../../../../protocol/ruleta/client/table.js';
import { type Walk, walkRound } from '../../../../protocol/ruleta/client/walk.js';
import { defineTexts, type Message } from '../../../../text/messages.js';
import { inconclusive } from '../../../engine/case.js';
import type { Bench, RuletaScene } from '../bench.js';
import { findings } from '../findings.js';

const MOST_TABLES = 24;
/** Tables that may run out of letters. More would mean that the turn is not going where it should. */
const MOST_EXHAUSTED = 6;
/** So many tables in a row for each phrase already seen mean that the server has no others. */
const MOST_REPEATS = 4;

const needs = defineTexts('ruleta.need', {
  letters: { en: 'a phrase with more letters to play', es: 'una frase con más letras por jugar' },
});

export const walk: RuletaScene<Walk> = (bench) => atSomeTable(bench, (table) => walkRound(bench, table));

/** Runs the script at new tables until the phrase lets it finish: it returns undefined, or runs out of letters, to ask for another. */
export async function atSomeTable<T>(
  bench: Bench,
  script: (table: Table) => Promise<T | undefined>,
  { need = needs.letters(), accounts = 'any' }: { need?: Message; accounts?: AccountNeed } = {},
): Promise<T> {
  const seen = new Set<string>();
  let exhausted = 0;
  for (
    let tables = 0, repeats = 0;
    tables < MOST_TABLES && repeats < MOST_REPEATS * Math.max(1, seen.size) && exhausted < MOST_EXHAUSTED;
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
