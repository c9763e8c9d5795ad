import { WRONG_PHRASE } from '../../../../protocol/ruleta/client/client.js';
import type { Table } from '../../../../protocol/ruleta/client/table.js';
import { defineTexts } from '../../../../text/messages.js';
import { fail, NotApplicable } from '../../../engine/case.js';
import { type Bench, checksAt, type RuletaCase, type RuletaScene } from '../bench.js';
import { winnersOf } from '../scenes/endings.js';
import { buy, earn, earned, endWithout, hitsOf, sightingIn } from '../scenes/points.js';
import { atSomeTable } from '../scenes/turns.js';

// Rules that hold at the usual table, tried where servers forget them.

const check = checksAt('ordinary');

const texts = defineTexts('ruleta.group-edge', {
  secondVowel: {
    en: 'After two vowels {points} points should be left, but only one was charged.',
    es: 'Tras dos vocales deberían quedar {points} puntos, pero solo se cobró una.',
  },
  revealed: {
    en: 'The vowel was refused, but it was revealed all the same.',
    es: 'La vocal se rechazó, pero aun así se descubrió.',
  },
  notHighest: {
    en: '{named} is named as winner with {less} points, but {winner} has {most}.',
    es: 'Se da por ganador a {named} con {less} puntos, pero {winner} tiene {most}.',
  },
});

function needsThree(bench: Bench): void {
  if (bench.remote.habits.tableSize !== 3) throw new NotApplicable();
}

function needsSoundPoints(bench: Bench): void {
  bench.requiresQuickTable();

  bench.restsOn('group.consonant-points', 'group.pass-turn/round-the-table');
}

/** Two players score and the third fails. The one with less sits so many places after the third. */
function twoScore(places: 1 | 2): RuletaScene<void> {
  return async (bench) => {
    needsThree(bench);
    needsSoundPoints(bench);
    const script = async (table: Table): Promise<true | undefined> => {
      const [solver, second, third] = table.seats;
      const [low, high] = places === 1 ? [second, third] : [third, second];
      if (!low || !high) return undefined;
      const pointsOf = (seat: typeof solver): number => earned(table, seat, 'per-occurrence', bench.figures);
      await earn(table, 1, high);
      await table.passTurnTo(low);
      await table.play(table.consonant('single'));
      await earn(table, 1, low);
      while (pointsOf(high) <= pointsOf(low)) await earn(table, hitsOf(table, high).length + 1, high);
      await table.passTurnTo(solver);
      const [less, most] = [pointsOf(low), pointsOf(high)];
      if (table.over || less >= most) return undefined;
      const exchange = await table.solve(solver, WRONG_PHRASE);
      const points = new Map(table.seats.map((seat) => [seat, pointsOf(seat)]));
      const winners = winnersOf({ table, exchange, solver, points });
      if (!winners?.length) throw new NotApplicable();
      if (winners.length === 1 && winners[0] === low)
        fail(
          texts.notHighest({ named: low.userName ?? '', less, winner: high.userName ?? '', most }),
          exchange.answer,
        );
      return true;
    };
    await atSomeTable(bench, script, { accounts: 'fresh' });
  };
}

export const groupEdgeCases: readonly RuletaCase[] = [
  check(
    'group.vowel-cost/second-vowel',
    { en: 'A player’s second vowel is charged too', es: 'También se cobra la segunda vocal de un jugador' },
    async (bench) => {
      needsSoundPoints(bench);
      const { vowelCost, consonantPoints } = bench.figures;
      const script = async (table: Table): Promise<true> => {
        const player = await earn(table, Math.floor((2 * vowelCost) / consonantPoints) + 1);
        const purchases = [await buy(table, player, 'o'), await buy(table, player, 'i')];
        if (purchases.some(({ kind }) => !kind)) throw new NotApplicable();
        const { scores, answers } = sightingIn(await endWithout(table, player));
        const points = earned(table, player, 'per-occurrence', bench.figures) - 2 * vowelCost;
        if (scores.length === 0) throw new NotApplicable();
        const isAnothers = table.seats.some(
          (seat) => earned(table, seat, 'per-occurrence', bench.figures) === points + vowelCost,
        );
        if (scores.includes(points)) return true;
        // Any other figure is the fault of another clause, and shows nothing of this one.
        if (!scores.includes(points + vowelCost) || isAnothers) throw new NotApplicable();
        return fail(texts.secondVowel({ points }), ...purchases.map(({ answer }) => answer), ...answers);
      };
      await atSomeTable(bench, script, { accounts: 'fresh' });
    },
  ),
  check(
    'group.vowel-funds/refusal-reveals-nothing',
    {
      en: 'A vowel refused for lack of points stays hidden',
      es: 'Una vocal rechazada por falta de puntos sigue oculta',
    },
    async (bench) => {
      bench.restsOn(
        'group.broadcast/true-panel',
        'solo.hit/nothing-else',
        'solo.start/letters-hidden',
        'group.turn',
      );
      const script = async (table: Table): Promise<true> => {
        const refusals = [];
        for (const vowel of ['a', 'e']) refusals.push(await table.attempt(table.turns.holder, vowel));
        table.turns.loseTrack();
        if (refusals.some(({ kind }) => kind)) throw new NotApplicable();
        const { answer } = await table.play(table.consonant('hit'));
        if (table.occurrences('a') + table.occurrences('e') > 0)
          fail(texts.revealed(), ...refusals.map((refusal) => refusal.answer), answer);
        return true;
      };
      await atSomeTable(bench, script, { accounts: 'fresh' });
    },
  ),
  check(
    'group.solve-wrong/highest-sits-last',
    {
      en: 'Of two players with points, the higher wins, from the last seat',
      es: 'De dos jugadores con puntos gana el que más tiene, desde el último sitio',
    },
    twoScore(1),
  ),
  check(
    'group.solve-wrong/highest-sits-first',
    {
      en: 'Of two players with points, the higher wins, from an earlier seat',
      es: 'De dos jugadores con puntos gana el que más tiene, desde un sitio anterior',
    },
    twoScore(2),
  ),
];
