import type { AccountNeed } from '../../../bots/ruleta/accounts.js';
import { type Move, OutOfLetters, type Table } from '../../../bots/ruleta/table.js';
import { defineTexts, type Message } from '../../../protocol/text.js';
import { blocked } from '../../case.js';
import { isRefusal } from '../assertions.js';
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

export interface Walk {
  readonly table: Table;
  /** Each played letter with the one after it, which shows who had the turn then. */
  readonly steps: readonly { readonly move: Move; readonly next: Move }[];
  /** A consonant from a player who was not on turn. */
  readonly intrusion: Move;
}

/** Goes once round a table on hits and misses. Every later table follows the turn as this one did. */
export const walk: RuletaScene<Walk> = (bench) =>
  untilSome(
    bench,
    needs.letters(),
    () => seatUntried(bench, 'any'),
    async (table) => {
      const { habits } = bench.remote;
      const count = (kind: Move['kind']): number => table.moves.filter((move) => move.kind === kind).length;
      while (count('consonant-hit') < 2) await table.play(table.consonant('hit'));
      // A server may treat a letter that occurs once in another way.
      for (let tries = 0; tries < 3 && !table.moves.some((move) => move.occurrences === 1); tries++)
        await table.play(table.consonant('single'));
      while (count('consonant-miss') <= table.seats.length) await table.play(table.consonant('miss'));
      await table.play(table.consonant('hit'));
      const steps = table.moves.flatMap((move, at) =>
        table.moves.slice(at + 1, at + 2).map((next) => ({ move, next })),
      );
      habits.keepsTurnAfter['vowel-hit'] = habits.keepsTurnAfter['consonant-hit'];
      habits.keepsTurnAfter['vowel-miss'] = habits.keepsTurnAfter['consonant-miss'];

      const learnt = { ...habits.keepsTurnAfter };
      const intrusion = await table.attempt(
        table.turns.bystander ?? table.turns.holder,
        table.consonant('hit'),
      );
      Object.assign(habits.keepsTurnAfter, learnt);
      const refused = !intrusion.kind && isRefusal(bench, intrusion.answer, table.moves[0]?.answer);
      habits.outOfTurnHeadline = refused ? intrusion.answer.skeleton : undefined;
      habits.outOfTurn = refused ? 'refused' : intrusion.kind ? 'played' : 'ignored';
      return { table, steps, intrusion };
    },
  );

function seatUntried(bench: Bench, need: AccountNeed): Promise<Table> {
  bench.edition('group.start');
  return bench.seating.table(need);
}

export async function seatTable(bench: Bench, need: AccountNeed = 'any'): Promise<Table> {
  await bench.recall(walk);
  return seatUntried(bench, need);
}

/** Runs the script at new tables until the phrase lets it finish: it returns undefined, or runs out of letters, to ask for another. */
export function atSomeTable<T>(
  bench: Bench,
  script: (table: Table) => Promise<T | undefined>,
  { need = needs.letters(), accounts = 'any' }: { need?: Message; accounts?: AccountNeed } = {},
): Promise<T> {
  return untilSome(bench, need, () => seatTable(bench, accounts), script);
}

async function untilSome<T>(
  bench: Bench,
  need: Message,
  seat: () => Promise<Table>,
  script: (table: Table) => Promise<T | undefined>,
): Promise<T> {
  const seen = new Set<string>();
  let exhausted = 0;
  for (
    let tables = 0, repeats = 0;
    tables < MOST_TABLES && repeats < MOST_REPEATS * Math.max(1, seen.size) && exhausted < MOST_EXHAUSTED;
    tables++
  ) {
    const table = await seat();
    const result = await script(table).catch((error: unknown) => {
      if (!(error instanceof OutOfLetters)) throw error;
      exhausted++;
    });
    if (result !== undefined) return result;
    repeats = seen.has(table.opening.text) ? repeats + 1 : 0;
    seen.add(table.opening.text);
    await bench.leave();
  }
  return blocked(['group.pass-turn', 'solo.hit'], findings.unlucky({ need }));
}
