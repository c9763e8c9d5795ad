import type { Move } from '../../../../protocol/ruleta/client/table.js';
import type { Figures } from '../../../../protocol/ruleta/figures.js';
import { VOWELS } from '../../../../protocol/ruleta/letters.js';
import { defineTexts } from '../../../../text/messages.js';
import { scenesBy } from '../../../engine/scenes.js';
import type { Bench } from '../bench.js';
import { buy, chooseVowel, earned, hitsOf, type PayRule } from './points.js';
import { atSomeTable } from './turns.js';

const needs = defineTexts('ruleta.need-spree', {
  printed: {
    en: 'the points printed after each move or at the end',
    es: 'que se muestren los puntos tras cada jugada o al final',
  },
});

const PAY_RULES: readonly PayRule[] = ['per-occurrence', 'per-hit'];
const COST_RULES = ['once', 'per-occurrence', 'free', 'free-if-absent', 'repaid'] as const;

/** One way in which the server might keep points. */
export interface Theory {
  readonly pay: PayRule;
  readonly cost: (typeof COST_RULES)[number];
  /** It wants more than the price, not just the price. */
  readonly demandsMore: boolean;
}

export interface Spree {
  readonly hits: readonly Move[];
  /** The last one was refused, unless the vowels ran out. */
  readonly purchases: readonly Move[];
  /** The theories that explain which purchases were allowed. The statement's comes first if it is one. */
  readonly theories: readonly Theory[];
}

/** Where points are never printed, they show in how many vowels a player can buy. The first is a hit or a miss. */
export const spree = scenesBy<Bench, 'hit' | 'miss', Spree>(
  (first) => (bench) =>
    atSomeTable(
      bench,
      async (table) => {
        const { figures } = bench;
        const vowel = chooseVowel(table, first);
        if (vowel === undefined) return undefined;
        const { player } = await table.playUntil('hit');
        const balance = (pay: PayRule): number => earned(table, player, pay, figures);
        const affordable = Math.floor(balance('per-occurrence') / figures.vowelCost);
        if (balance('per-hit') === balance('per-occurrence') || affordable >= VOWELS.length) return undefined;

        const purchases: Move[] = [];
        for (const each of new Set([vowel, ...VOWELS.toReversed()])) {
          purchases.push(await buy(table, player, each));
          if (!purchases.at(-1)?.kind) break;
        }
        const theories = allTheories().filter((theory) =>
          explains(theory, balance(theory.pay), purchases, figures),
        );
        const [likeliest] = theories;
        if (purchases[0]?.kind && !purchases.some(({ kind }) => kind === `vowel-${first}`)) return undefined;
        const decisive =
          !likeliest ||
          isStatement(likeliest) ||
          theories.every(
            (theory) =>
              theory.pay === likeliest.pay && (theory.cost === 'once') === (likeliest.cost === 'once'),
          ) ||
          theories.every((theory) => theory.cost === 'free');
        return decisive ? { hits: hitsOf(table, player), purchases, theories } : undefined;
      },
      { need: needs.printed(), accounts: 'fresh' },
    ),
);

export function isStatement({ pay, cost, demandsMore }: Theory): boolean {
  return pay === 'per-occurrence' && cost === 'once' && !demandsMore;
}

/** Those with one fault at most: two at once can explain anything. */
function allTheories(): Theory[] {
  const statement: Theory = { pay: 'per-occurrence', cost: 'once', demandsMore: false };
  return [
    ...PAY_RULES.map((pay) => ({ ...statement, pay })),
    ...COST_RULES.slice(1).map((cost) => ({ ...statement, cost })),
    { ...statement, demandsMore: true },
  ];
}

function explains(
  theory: Theory,
  start: number,
  purchases: readonly Move[],
  { vowelCost, consonantPoints }: Figures,
): boolean {
  let balance = start;
  return purchases.every(({ kind, occurrences }) => {
    const allowed = theory.demandsMore ? balance > vowelCost : balance >= vowelCost;
    const charges = {
      once: 1,
      'per-occurrence': occurrences,
      free: 0,
      'free-if-absent': Math.min(1, occurrences),
      // It is charged, and then scores as a consonant does.
      repaid: 1 - (occurrences * consonantPoints) / vowelCost,
    };
    balance -= vowelCost * charges[theory.cost];
    return allowed === (kind !== undefined);
  });
}
