// What a server does with points, as shown in its answers or, where it prints none, by the vowels that it sells.

import type { Answer } from '../../../../protocol/ruleta/client/answer.js';
import type { Move } from '../../../../protocol/ruleta/client/table.js';
import type { Figures } from '../../../../protocol/ruleta/figures.js';
import { VOWELS } from '../../../../protocol/ruleta/letters.js';
import { allOf, blocked, defineTexts, inconclusive, type Message, scenesBy } from '../../../kit/engine.js';
import type { Bench } from '../bench.js';
import { findings } from '../findings.js';
import {
  buy,
  chooseVowel,
  earned,
  hitsOf,
  type Ledger,
  type PayRule,
  type Sighting,
  sightingIn,
} from './points.js';
import { vowelForNothing } from './samples.js';
import { atSomeTable } from './table.js';

const COST_RULES = ['once', 'per-occurrence', 'free', 'free-if-absent', 'repaid'] as const;

const texts = defineTexts('ruleta.hidden-points', {
  printed: {
    en: 'the points printed after each move or at the end',
    es: 'que se muestren los puntos tras cada jugada o al final',
  },
});

/** The final scores if there are any, and otherwise what was shown with the player's last scoring move. */
export function lastSighting(
  { ending }: Ledger,
  last: Move | undefined,
): (Sighting & { final: boolean }) | undefined {
  const final = sightingIn(ending);
  if (final.scores.some((score) => score !== 0)) return { ...final, final: true };
  const running = sightingIn(last);
  return running.scores.length > 0 ? { ...running, final: false } : undefined;
}

export function shownIn({ scores }: Sighting): Message {
  return allOf(new Set(scores));
}

/** One way in which the server might keep points. */
interface Theory {
  readonly pay: PayRule;
  readonly cost: (typeof COST_RULES)[number];
  /** It wants more than the price, not just the price. */
  readonly demandsMore: boolean;
}

interface Spree {
  readonly hits: readonly Move[];
  /** The last one was refused, unless the vowels ran out. */
  readonly purchases: readonly Move[];
  /** The theories that explain which purchases were allowed. The statement's comes first if it is one. */
  readonly theories: readonly Theory[];
}

const PAY_RULES: readonly PayRule[] = ['per-occurrence', 'per-hit'];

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

export function isStatement({ pay, cost, demandsMore }: Theory): boolean {
  return pay === 'per-occurrence' && cost === 'once' && !demandsMore;
}

/** Where points are never printed, they show in how many vowels a player can buy. The first is a hit or a miss. */
const spree = scenesBy<Bench, 'hit' | 'miss', Spree>(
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
      { need: texts.printed(), accounts: 'fresh' },
    ),
);

export async function spreeOf(
  bench: Bench,
  first: 'hit' | 'miss',
): Promise<Spree & { evidence: Answer[]; counts: { occurrences: number; vowels: number } }> {
  // Where a vowel can be had for nothing, what a player can buy tells nothing of the points.
  bench.requires('table.vowel');
  if ((await bench.recall(vowelForNothing)).played)
    blocked(['group.vowel-funds/no-points'], findings.pointsNotShown());
  const result = await bench.watch(spree(first));
  const evidence = [...result.hits, ...result.purchases].map((move) => move.answer);
  if (result.theories.length === 0) inconclusive(findings.pointsNotShown(), ...evidence);
  const counts = {
    occurrences: result.hits[0]?.occurrences ?? 0,
    vowels: result.purchases.filter((move) => move.kind).length,
  };
  return { ...result, evidence, counts };
}
