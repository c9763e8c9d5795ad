import type { Answer } from '../../../../protocol/ruleta/client/answer.js';
import type { Move } from '../../../../protocol/ruleta/client/table.js';
import { defineTexts, type Text } from '../../../../text/messages.js';
import { blocked, fail, inconclusive, NotApplicable } from '../../../engine/case.js';
import { mustRefuse } from '../assertions.js';
import { type Bench, checksAt, type RuletaCase, type RuletaScene } from '../bench.js';
import { findings } from '../findings.js';
import { payRule } from '../scenes/endings.js';
import {
  buy,
  consonantsPaid,
  earn,
  earned,
  endWithout,
  hitsOf,
  type Ledger,
  type Sighting,
  sightingIn,
  vowelBought,
} from '../scenes/points.js';
import { vowelForNothing } from '../scenes/samples.js';
import { isStatement, type Spree, spree } from '../scenes/spree.js';
import { atSomeTable, walk } from '../scenes/turns.js';

const check = checksAt('ordinary');

const texts = defineTexts('ruleta.points', {
  earned: {
    en: '{occurrences} occurrences in {hits} hits should make {points} points, but the server shows {shown}.',
    es: '{occurrences} apariciones en {hits} aciertos deberían dar {points} puntos, pero el servidor muestra {shown}.',
  },
  charged: {
    en: 'With {earned} points earned and one vowel bought, {points} should be left, but the server shows {shown}.',
    es: 'Con {earned} puntos ganados y una vocal comprada deberían quedar {points}, pero el servidor muestra {shown}.',
  },
  bought: {
    en: 'A consonant with {occurrences} occurrences paid for {vowels} vowels.',
    es: 'Una consonante con {occurrences} apariciones dio para {vowels} vocales.',
  },
  notPrinted: {
    en: 'The server never shows the points, and the vowels that it sells do not tell them. Printing them after each move would.',
    es: 'El servidor nunca muestra los puntos, y no se deducen de las vocales que vende. Bastaría con mostrarlos tras cada jugada.',
  },
  couldPay: {
    en: 'The player had the price of a vowel, and was refused.',
    es: 'El jugador tenía el precio de una vocal, y se le rechazó.',
  },
  singleConsonant: {
    en: 'a phrase with a consonant that occurs once',
    es: 'una frase con una consonante que aparezca una sola vez',
  },
});

/** The final scores if there are any, and otherwise what was shown with the player's last scoring move. */
function lastSighting(
  { ending }: Ledger,
  last: Move | undefined,
): (Sighting & { final: boolean }) | undefined {
  const final = sightingIn(ending);
  if (final.scores.some((score) => score !== 0)) return { ...final, final: true };
  const running = sightingIn(last);
  return running.scores.length > 0 ? { ...running, final: false } : undefined;
}

function shownIn({ scores }: Sighting): string {
  return [...new Set(scores)].join(', ');
}

async function spreeOf(
  bench: Bench,
  first: 'hit' | 'miss',
): Promise<Spree & { evidence: Answer[]; counts: { occurrences: number; vowels: number } }> {
  // Where a vowel can be had for nothing, what a player can buy tells nothing of the points.
  bench.requires('table.vowel');
  if ((await bench.recall(vowelForNothing)).played)
    blocked(['group.vowel-funds/no-points'], texts.notPrinted());
  const result = await bench.watch(spree(first));
  const evidence = [...result.hits, ...result.purchases].map((move) => move.answer);
  if (result.theories.length === 0) inconclusive(texts.notPrinted(), ...evidence);
  const counts = {
    occurrences: result.hits[0]?.occurrences ?? 0,
    vowels: result.purchases.filter((move) => move.kind).length,
  };
  return { ...result, evidence, counts };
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
    const unseen =
      sighting?.final || !laterHit
        ? 0
        : bench.figures.consonantPoints * (rule === 'per-hit' ? 1 : laterHit.occurrences);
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
      if (rule === 'per-occurrence') bench.restsOn('group.consonant-points/each-occurrence');
      fail(
        texts.charged({ earned: total, points: total - vowelCost, shown: shownIn(sighting) }),
        purchase.answer,
        ...sighting.answers,
      );
    }

    const { theories, evidence, counts } = await spreeOf(bench, hope);
    const harmless = [
      'once',
      hope === 'hit' ? 'free-if-absent' : 'per-occurrence',
      ...(hope === 'miss' ? ['repaid'] : []),
    ];
    if (!theories.some(({ cost }) => harmless.includes(cost))) fail(texts.bought(counts), ...evidence);
  });
}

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

export const groupPointsCases: readonly RuletaCase[] = [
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
    'group.consonant-points/each-occurrence',
    {
      en: 'A player’s points are those of a consonant times its occurrences',
      es: 'Los puntos de un jugador son los de la consonante por sus apariciones',
    },
    async (bench) => {
      const ledger = await bench.watch(consonantsPaid);
      const hits = hitsOf(ledger.table, ledger.player);
      const points = earned(ledger.table, ledger.player, 'per-occurrence', bench.figures);
      const sighting = lastSighting(ledger, hits.at(-1));
      const eachShown = hits.every((move) =>
        sightingIn(move).scores.includes(move.occurrences * bench.figures.consonantPoints),
      );
      if (sighting?.scores.includes(points) || (eachShown && !sighting?.final)) return;
      if (sighting) {
        const occurrences = points / bench.figures.consonantPoints;
        fail(
          texts.earned({ occurrences, hits: hits.length, points, shown: shownIn(sighting) }),
          ...hits.map((move) => move.answer),
          ...sighting.answers,
        );
      }
      const { theories, evidence, counts } = await spreeOf(bench, 'hit');
      if (theories.every(({ pay }) => pay === 'per-hit')) fail(texts.bought(counts), ...evidence);
      if (!theories.some(isStatement) && theories.every(({ cost }) => cost === 'free'))
        inconclusive(texts.notPrinted(), ...evidence);
    },
  ),
  checksAt('odd')(
    'group.consonant-points/repeated',
    {
      en: 'A repeated consonant is answered, and the game goes on',
      es: 'Una consonante repetida recibe respuesta, y la partida sigue',
    },
    async (bench) => {
      bench.requiresQuickTable();
      const rule = await bench.recall(payRule);
      await atSomeTable(
        bench,
        async (table) => {
          const player = await earn(table, 1);
          const points = earned(table, player, rule, bench.figures);
          await table.passTurnTo(player);
          const again = await table.repeat(player, hitsOf(table, player)[0]?.letter ?? '');
          if (again.answer.missing) fail(findings[again.answer.missing](), again.answer);
          await table.play(table.consonant('miss'));
          const final = sightingIn(await endWithout(table, player));
          const now = earned(table, player, rule, bench.figures);
          const running = sightingIn(again).scores;
          const twice =
            final.scores.length > 0
              ? final.scores.includes(now + points) && !final.scores.includes(now)
              : running.includes(2 * points);
          bench.reading(
            'repeated-letter',
            twice ? 'points-twice' : again.answer.played ? 'accepted' : 'refused',
            again.answer,
            ...final.answers,
          );
          return true;
        },
        { accounts: 'fresh' },
      );
    },
  ),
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
];
