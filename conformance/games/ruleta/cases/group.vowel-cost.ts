import type { Move, Table } from '../../../../protocol/ruleta/client/table.js';
import { scoresIn } from '../../../../protocol/ruleta/numbers.js';
import { Concluded, defineTexts, fail, inconclusive, NotApplicable, type Text } from '../../../kit/engine.js';
import { type Bench, checksAt, type RuletaCase } from '../bench.js';
import { findings } from '../findings.js';
import { needsSoundPoints } from '../shared/final-scores.js';
import { payRule } from '../shared/group-endings.js';
import { lastSighting, shownIn, spreeOf } from '../shared/hidden-points.js';
import {
  balanceOf,
  buy,
  earned,
  earnPriceOf,
  endWithout,
  hitsOf,
  needsVowels,
  paidFor,
  sightingIn,
  vowelBought,
} from '../shared/points.js';
import { atSomeTable } from '../shared/table.js';

const check = checksAt('ordinary');

const texts = defineTexts('ruleta.group.vowel-cost', {
  secondVowel: {
    en: 'After two vowels {points} points should be left, but only one was charged.',
    es: 'Tras dos vocales deberían quedar {points} puntos, pero solo se cobró una.',
  },
  charged: {
    en: 'A vowel costs {cost}. With {earned} points earned and one vowel bought, {points} should be left, but the server shows {shown}.',
    es: 'Una vocal cuesta {cost}. Con {earned} puntos ganados y una vocal comprada deberían quedar {points}, pero el servidor muestra {shown}.',
  },
  asIfCharged: {
    en: '{mismatch} It is as if the vowel had cost {charged}.',
    es: '{mismatch} Es como si la vocal hubiera costado {charged}.',
  },
});

/** The same line shows the player no less after the vowel than before it, however that had been earned. */
function paysNothing(hit: Move, purchase: Move): boolean {
  const lineOf = ({ answer }: Move): string | undefined =>
    answer.reply.lines.find(({ skeleton }) => skeleton.includes('#'))?.skeleton;
  const [before = 0, after = 0, ...more] = [hit, purchase].flatMap(({ answer }) => scoresIn(answer.reply));
  return lineOf(hit) === lineOf(purchase) && more.length === 0 && before > 0 && after >= before;
}

/** The wrong ways of charging that leave a hit, or a miss, rightly charged. */
const HARMLESS: Readonly<Record<'hit' | 'miss', readonly string[]>> = {
  hit: ['free-if-absent'],
  miss: ['per-occurrence', 'repaid'],
};

/** By the vowels that are sold. Where no right way of charging explains them, one of the two cases fails. */
async function mustChargeUnseen(bench: Bench, hope: 'hit' | 'miss'): Promise<void> {
  const { theories, evidence, counts } = await spreeOf(bench, hope);
  const own = theories.map(({ cost }) => cost);
  if (own.includes('once')) return;
  const opposite = hope === 'hit' ? 'miss' : 'hit';
  const other = await spreeOf(bench, opposite).catch((error: unknown) =>
    error instanceof Concluded ? undefined : Promise.reject(error),
  );
  const common = own.filter((cost) => other?.theories.some((theory) => theory.cost === cost));
  const costs = common.length > 0 ? common : own;
  const excuses = (of: typeof hope): number => costs.filter((cost) => HARMLESS[of].includes(cost)).length;
  if (excuses(hope) === costs.length) return;
  if (excuses(hope) > 0 && (hope === 'miss' || excuses(opposite) === 0))
    inconclusive(findings.pointsNotShown(), ...evidence);
  fail(findings.vowelsBought(counts), ...evidence);
}

function costCase(id: string, expected: Text, hope: 'hit' | 'miss'): RuletaCase {
  return check(`group.vowel-cost/${id}`, expected, async (bench) => {
    const rule = await bench.recall(payRule);
    const ledger = await bench.watch(vowelBought(hope));
    const { table, player, purchase } = ledger;
    if (!purchase.kind) inconclusive(findings.stopped({ setback: findings.refused() }), purchase.answer);
    const { vowelCost } = bench.figures;
    const sighting = lastSighting(ledger, purchase);
    const laterHit = hitsOf(table, player).find(
      (move) => table.moves.indexOf(move) > table.moves.indexOf(purchase),
    );
    const unseen = sighting?.final || !laterHit ? 0 : paidFor(laterHit, rule, bench.figures);
    const total = earned(table, player, rule, bench.figures) - unseen;
    if (sighting?.scores.includes(total - vowelCost)) return;
    const earlier = hitsOf(table, player).findLast(
      (move) => table.moves.indexOf(move) < table.moves.indexOf(purchase),
    );
    const left = sightingIn(purchase).scores;
    // The balance fell by the price, however it had been earned.
    if (
      sightingIn(earlier).scores.some(
        (score) => score >= vowelCost && left.includes(score - vowelCost) && !left.includes(score),
      )
    )
      return;
    // A lone price may be all that is shown, and says nothing of the balance.
    if (sighting?.scores.some((score) => Math.abs(score) !== vowelCost)) {
      if (rule === 'per-occurrence' && !(earlier && paysNothing(earlier, purchase)))
        bench.restsOn('group.consonant-points/each-occurrence');
      const others = table.seats
        .filter((seat) => seat !== player)
        .map((seat) => earned(table, seat, rule, bench.figures));
      const [own, ...more] = new Set(
        sighting.scores.filter((score) => score !== 0 && !others.includes(score)),
      );
      const isKnown = own !== undefined && more.length === 0 && own <= total;
      const shown = isKnown ? own : shownIn(sighting);
      const mismatch = texts.charged({ cost: vowelCost, earned: total, points: total - vowelCost, shown });
      fail(
        isKnown ? texts.asIfCharged({ mismatch, charged: total - own }) : mismatch,
        purchase.answer,
        ...sighting.answers,
      );
    }

    await mustChargeUnseen(bench, hope);
  });
}

export const groupVowelCost: readonly RuletaCase[] = [
  costCase(
    'repeated-vowel',
    {
      en: 'A vowel that occurs several times is charged once',
      es: 'Una vocal que aparece varias veces se cobra una sola vez',
    },
    'hit',
  ),
  costCase(
    'absent-vowel',
    {
      en: 'A vowel that is not in the phrase is charged too',
      es: 'Una vocal que no está en la frase también se cobra',
    },
    'miss',
  ),
  check(
    'group.vowel-cost/second-vowel',
    { en: 'A player’s second vowel is charged too', es: 'También se cobra la segunda vocal de un jugador' },
    async (bench) => {
      bench.requiresQuickTable();
      needsVowels(2, bench.figures);
      const rule = await bench.recall(payRule);
      if (rule === 'per-occurrence') needsSoundPoints(bench);
      const { vowelCost } = bench.figures;
      const script = async (table: Table): Promise<true> => {
        const player = await earnPriceOf(2, table, bench.figures);
        const purchases = [await buy(table, player, 'o'), await buy(table, player, 'i')];
        if (purchases.some(({ kind }) => !kind)) throw new NotApplicable();
        const { scores, answers } = sightingIn(await endWithout(table, player));
        const points = balanceOf(table, player, rule, bench.figures);
        if (scores.length === 0) throw new NotApplicable();
        const isAnothers = table.seats.some(
          (seat) => earned(table, seat, rule, bench.figures) === points + vowelCost,
        );
        if (scores.includes(points)) return true;
        // Any other figure is the fault of another clause, and shows nothing of this one.
        if (!scores.includes(points + vowelCost) || isAnothers) throw new NotApplicable();
        return fail(texts.secondVowel({ points }), ...purchases.map(({ answer }) => answer), ...answers);
      };
      await atSomeTable(bench, script, { accounts: 'fresh' });
    },
  ),
];
