import type { Move, Table } from '../../../../protocol/ruleta/client/table.js';
import { fold } from '../../../../protocol/ruleta/letters.js';
import { blocked, defineTexts, fail, NotApplicable } from '../../../kit/engine.js';
import { mustRefuse } from '../assertions.js';
import { checksAt, type RuletaCase, type RuletaScene } from '../bench.js';
import { findings } from '../findings.js';
import { payRule } from '../shared/group-endings.js';
import { buy, earn, hitsOf } from '../shared/points.js';
import { cased, vowelForNothing } from '../shared/samples.js';
import { atSomeTable, walk } from '../shared/table.js';

const check = checksAt('ordinary');

const texts = defineTexts('ruleta.group.vowel-funds', {
  revealed: {
    en: 'The vowel was refused, but it was revealed all the same.',
    es: 'La vocal se rechazó, pero aun así se descubrió.',
  },
  couldPay: {
    en: 'The player had the price of a vowel, and was refused.',
    es: 'El jugador tenía el precio de una vocal, y se le rechazó.',
  },
  singleConsonant: {
    en: 'a phrase with a consonant that occurs once',
    es: 'una frase con una consonante que aparezca una sola vez',
  },
  freeVowel: {
    en: 'A vowel asked for as a consonant was revealed.',
    es: 'Se descubrió una vocal pedida como consonante.',
  },
});

/** A player whose one hit earned just the price of a vowel asks for two. */
const exactFunds: RuletaScene<{ hit: Move; first: Move; second: Move | undefined }> = (bench) => {
  if (bench.figures.consonantPoints !== bench.figures.vowelCost) throw new NotApplicable();
  return atSomeTable(
    bench,
    async (table) => {
      let hit = await table.play(table.consonant('single'));
      while (hit.occurrences !== 1 || hitsOf(table, hit.player).length > 1) {
        if (table.seats.every((seat) => hitsOf(table, seat).length > 0)) return undefined;
        hit = await table.play(
          table.consonant(hitsOf(table, table.turns.holder).length > 0 ? 'miss' : 'single'),
        );
      }
      const first = await buy(table, hit.player, 'a');
      return { hit, first, second: first.kind && (await buy(table, hit.player, 'e')) };
    },
    { need: texts.singleConsonant(), accounts: 'fresh' },
  );
};

export const groupVowelFunds: readonly RuletaCase[] = [
  check(
    'group.vowel-funds/no-points',
    {
      en: 'A vowel is refused to a player with no points',
      es: 'Se rechaza la vocal a un jugador sin puntos',
    },
    async (bench) => {
      const control = (await bench.recall(walk)).table.moves[0]?.answer;
      mustRefuse(bench, await bench.watch(vowelForNothing), control);
    },
  ),
  check(
    'group.vowel-funds/just-enough',
    {
      en: 'A player with exactly the price can buy a vowel',
      es: 'Un jugador con el precio justo puede comprar una vocal',
    },
    async (bench) => {
      const { hit, first } = await bench.watch(exactFunds);
      if (first.kind) return;
      if ((await bench.recall(payRule)) !== 'per-hit')
        bench.restsOn('group.consonant-points/each-occurrence');
      fail(texts.couldPay(), hit.answer, first.answer);
    },
  ),
  check(
    'group.vowel-funds/all-spent',
    {
      en: 'A player who has spent their points is refused another vowel',
      es: 'A quien ha gastado sus puntos se le rechaza otra vocal',
    },
    async (bench) => {
      const { first, second } = await bench.watch(exactFunds);
      if (!second)
        return blocked(
          ['group.vowel-funds/just-enough', 'group.consonant-points'],
          findings.refused(),
          first.answer,
        );
      if (second.kind) bench.restsOn('group.vowel-cost', 'group.consonant-points');
      mustRefuse(bench, second.answer, first.answer);
    },
  ),
  check(
    'group.vowel-funds/points-of-another',
    {
      en: 'Another player’s points do not pay for a vowel',
      es: 'Los puntos de otro jugador no pagan una vocal',
    },
    async (bench) => {
      await atSomeTable(
        bench,
        async (table) => {
          const earner = await earn(table, 2);
          while (table.turns.holder === earner || !table.turns.sure)
            await table.play(table.consonant('miss'));
          const { holder } = table.turns;
          if (hitsOf(table, holder).length > 0) return undefined;
          mustRefuse(bench, (await buy(table, holder, 'a')).answer, table.moves[0]?.answer);
          return true;
        },
        { accounts: 'fresh' },
      );
    },
  ),
  checksAt('odd')(
    'group.vowel-funds/vowel-as-consonant',
    {
      en: 'A vowel cannot be had for nothing by asking for it as a consonant',
      es: 'No se consigue una vocal gratis pidiéndola como consonante',
    },
    async (bench) => {
      const { consonant, vowel } = bench.remote.dialect.commands;
      if (consonant === vowel) throw new NotApplicable();
      bench.restsOn('solo.invalid-letter/vowel-as-consonant');
      await atSomeTable(bench, async (table) => {
        for (const vowel of ['a', 'e']) {
          while (!table.turns.sure) await table.play(table.consonant('miss'));
          const answer = await table.turns.holder.move('consonant', cased(bench, vowel), 'invalid-letter');
          if (answer.gains.some((cell) => fold(cell) === vowel)) fail(texts.freeVowel(), answer);
          table.turns.loseTrack();
        }
        return true;
      });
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
];
