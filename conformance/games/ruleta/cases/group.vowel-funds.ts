import type { Client } from '../../../../protocol/ruleta/client/client.js';
import { isOutOfTurn } from '../../../../protocol/ruleta/client/refusal.js';
import type { Move, Table } from '../../../../protocol/ruleta/client/table.js';
import { fold } from '../../../../protocol/ruleta/letters.js';
import { occurrencesFor } from '../../../../protocol/ruleta/model/points.js';
import { blocked, defineTexts, fail, inconclusive, NotApplicable } from '../../../kit/engine.js';
import { mustRefuse } from '../assertions.js';
import { checksAt, type RuletaCase, type RuletaScene } from '../bench.js';
import { findings } from '../findings.js';
import { payRule } from '../shared/group-endings.js';
import { lastSighting } from '../shared/hidden-points.js';
import {
  buy,
  consonantsPaid,
  earned,
  earnPriceOf,
  hitsOf,
  needsVowels,
  occurrencesOf,
  playAs,
} from '../shared/points.js';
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

/** The commonest first, since a miss gives the turn away. */
const SHOPPING_LIST = ['a', 'e', 'o', 'i'];
/** So many tables are spent in search of exactly the price, where that takes several occurrences. */
const TABLES_FOR_THE_PRICE = 3;

interface Spending {
  readonly hits: readonly Move[];
  /** Those that the player could pay for, up to the first that was refused. */
  readonly purchases: readonly Move[];
  /** The one after the points ran out, if they did. */
  readonly extra: Move | undefined;
}

/** Someone whose only hit is of a consonant that occurs once, so that it cannot matter how the server pays. */
async function hitOnce(table: Table): Promise<Client | undefined> {
  let hit = await table.play(table.consonant('single'));
  while (hit.occurrences !== 1 || hitsOf(table, hit.player).length > 1) {
    if (table.seats.every((seat) => hitsOf(table, seat).length > 0)) return undefined;
    hit = await table.play(table.consonant(hitsOf(table, table.turns.holder).length > 0 ? 'miss' : 'single'));
  }
  return hit.player;
}

/** The first who hits goes on until they have so many occurrences, and as few more as can be. */
async function hitUpTo(table: Table, occurrences: number): Promise<Client> {
  const { player } = await table.playUntil('hit');
  const lacking = (): number => occurrences - occurrencesOf(table, player);
  while (lacking() > 0) await playAs(table, player, lacking() > 2 ? 'hit' : 'single');
  return player;
}

/** A player earns as little as pays for a vowel, buys all that it pays for, and asks for one more. */
const leastFunds: RuletaScene<Spending> = async (bench) => {
  const { figures } = bench;
  needsVowels(1, figures);
  const wanted = Math.max(1, occurrencesFor(1, figures));
  // That fault has its own clause, and would leave the player short here.
  if (wanted > 1 && (await bench.recall(payRule)) === 'per-hit') throw new NotApplicable();
  let tables = 0;
  const script = async (table: Table): Promise<Spending | undefined> => {
    const player = await (wanted === 1 ? hitOnce(table) : hitUpTo(table, wanted));
    if (!player) return undefined;
    if (occurrencesOf(table, player) > wanted && ++tables < TABLES_FOR_THE_PRICE) return undefined;
    const hits = hitsOf(table, player);
    const affordable = Math.floor(earned(table, player, 'per-occurrence', figures) / figures.vowelCost);
    const spare = SHOPPING_LIST[affordable];
    const purchases: Move[] = [];
    for (const vowel of SHOPPING_LIST.slice(0, spare ? affordable : 1)) {
      const purchase = await buy(table, player, vowel);
      purchases.push(purchase);
      if (!purchase.kind) return { hits, purchases, extra: undefined };
    }
    return { hits, purchases, extra: spare ? await buy(table, player, spare) : undefined };
  };
  return atSomeTable(bench, script, {
    ...(wanted === 1 && { need: texts.singleConsonant() }),
    accounts: 'fresh',
  });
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
      en: 'A player with just enough points can buy a vowel',
      es: 'Un jugador con los puntos justos puede comprar una vocal',
    },
    async (bench) => {
      const { hits, purchases } = await bench.watch(leastFunds);
      if (purchases.every(({ kind }) => kind)) return;
      if (hits.some(({ occurrences }) => occurrences > 1) || (await bench.recall(payRule)) !== 'per-hit')
        bench.restsOn('group.consonant-points/each-occurrence');
      if (purchases.length > 1) bench.restsOn('group.vowel-cost');
      fail(texts.couldPay(), ...[...hits, ...purchases].map(({ answer }) => answer));
    },
  ),
  check(
    'group.vowel-funds/all-spent',
    {
      en: 'A player who has spent their points is refused another vowel',
      es: 'A quien ha gastado sus puntos se le rechaza otra vocal',
    },
    async (bench) => {
      const { purchases, extra } = await bench.watch(leastFunds);
      const refused = purchases.find(({ kind }) => !kind);
      if (refused)
        blocked(
          ['group.vowel-funds/just-enough', 'group.consonant-points'],
          findings.refused(),
          refused.answer,
        );
      if (!extra) throw new NotApplicable();
      if (extra.kind) {
        const ledger = await bench.recall(consonantsPaid);
        // The player may well have had the price, where no score says otherwise.
        if (!lastSighting(ledger, hitsOf(ledger.table, ledger.player).at(-1)))
          inconclusive(findings.pointsNotShown(), extra.answer);
        bench.restsOn('group.vowel-cost', 'group.consonant-points');
      }
      mustRefuse(bench, extra.answer, purchases[0]?.answer);
    },
  ),
  check(
    'group.vowel-funds/points-of-another',
    {
      en: 'Another player’s points do not pay for a vowel',
      es: 'Los puntos de otro jugador no pagan una vocal',
    },
    async (bench) => {
      needsVowels(1, bench.figures);
      await atSomeTable(
        bench,
        async (table) => {
          const earner = await earnPriceOf(1, table, bench.figures);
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
      bench.restsOn('group.broadcast/true-panel');
      const script = async (table: Table): Promise<true> => {
        const refusals = [];
        for (const vowel of ['a', 'e']) refusals.push(await table.attempt(table.turns.holder, vowel));
        table.turns.loseTrack();
        if (refusals.some(({ kind }) => kind)) throw new NotApplicable();
        const { answer } = await table.play(table.consonant('hit'));
        if (/\p{L}/u.test(table.opening.text)) bench.restsOn('solo.start/letters-hidden');
        if (refusals.some((each) => isOutOfTurn(bench.remote.habits, each.answer)))
          bench.restsOn('group.turn');
        if (table.occurrences('a') + table.occurrences('e') > 0)
          fail(texts.revealed(), ...refusals.map((refusal) => refusal.answer), answer);
        return true;
      };
      await atSomeTable(bench, script, { accounts: 'fresh' });
    },
  ),
];
