import type { Answer } from '../../../../protocol/ruleta/client/answer.js';
import { type Client, WRONG_PHRASE } from '../../../../protocol/ruleta/client/client.js';
import {
  type Exchange,
  type Move,
  OutOfLetters,
  type Table,
} from '../../../../protocol/ruleta/client/table.js';
import type { Figures } from '../../../../protocol/ruleta/figures.js';
import { fold, isVowel, VOWELS } from '../../../../protocol/ruleta/letters.js';
import {
  canBeEarned,
  consonantPoints,
  letterPoints,
  occurrencesFor,
} from '../../../../protocol/ruleta/model/points.js';
import { scoresIn } from '../../../../protocol/ruleta/numbers.js';
import { defineTexts, NotApplicable, scenesBy } from '../../../kit/engine.js';
import type { Bench, RuletaScene } from '../bench.js';
import { atSomeTable } from './table.js';

const FEW_HITS = 4;

const texts = defineTexts('ruleta.points', {
  repeatedConsonant: {
    en: 'a phrase with a repeated consonant',
    es: 'una frase con una consonante repetida',
  },
  hit: { en: 'a phrase with a repeated vowel', es: 'una frase con una vocal repetida' },
  miss: { en: 'a phrase that lacks a vowel', es: 'una frase a la que le falte alguna vocal' },
});

/** How a server pays for a consonant: as the statement says, or once for the hit. */
export type PayRule = 'per-occurrence' | 'per-hit';

export function hitsOf(table: Table, player: Client): Move[] {
  return table.moves.filter((move) => move.player === player && move.kind === 'consonant-hit');
}

/** What one hit pays under this server's rule. */
export function paidFor({ occurrences }: Move, rule: PayRule, figures: Figures): number {
  return consonantPoints(rule === 'per-hit' ? 1 : occurrences, figures);
}

export function earned(table: Table, player: Client, rule: PayRule, figures: Figures): number {
  return hitsOf(table, player).reduce((sum, hit) => sum + paidFor(hit, rule, figures), 0);
}

/** What is left of that once the player's vowels are paid for. */
export function balanceOf(table: Table, player: Client, rule: PayRule, figures: Figures): number {
  const vowels = vowelsOf(table, player).map(({ letter, occurrences }) =>
    letterPoints(letter, occurrences, figures),
  );
  return vowels.reduce((sum, cost) => sum + cost, earned(table, player, rule, figures));
}

export function occurrencesOf(table: Table, player: Client): number {
  return hitsOf(table, player).reduce((sum, { occurrences }) => sum + occurrences, 0);
}

export async function playAs(table: Table, player: Client, hope: 'hit' | 'single' | 'miss'): Promise<Move> {
  await table.passTurnTo(player);
  return table.play(table.consonant(hope));
}

/** This player, or the first who hits, plays until they have so many hits. */
export async function earn(table: Table, hits: number, player?: Client): Promise<Client> {
  const earner = player ?? (await table.playUntil('hit')).player;
  while (hitsOf(table, earner).length < hits) await playAs(table, earner, 'hit');
  return earner;
}

/** Ends a case that needs more vowels than this edition's prices let a player earn. */
export function needsVowels(vowels: number, figures: Figures): void {
  if (!canBeEarned(vowels, figures)) throw new NotApplicable();
}

/** The first who hits earns the price of so many vowels. If a few hits will do, with some to spare however the server pays. */
export async function earnPriceOf(vowels: number, table: Table, figures: Figures): Promise<Client> {
  const hits = Math.floor((vowels * figures.vowelCost) / figures.consonantPoints) + 1;
  const player = await earn(table, Math.min(hits, FEW_HITS));
  while (occurrencesOf(table, player) < occurrencesFor(vowels, figures)) await playAs(table, player, 'hit');
  return player;
}

export async function buy(table: Table, player: Client, vowel: string): Promise<Move> {
  await table.passTurnTo(player);
  if (table.over) throw new OutOfLetters();
  const move = await table.attempt(player, vowel);
  if (!move.kind) table.turns.loseTrack();
  return move;
}

/** Someone else ends the game with a wrong phrase, which makes the server show this player's points. */
export async function endWithout(table: Table, player: Client): Promise<Exchange | undefined> {
  const { keepsAfter } = table.turns;
  if ((keepsAfter['consonant-miss'] && keepsAfter['consonant-hit']) || !table.remote.can('table.solve'))
    return undefined;
  while (table.turns.holder === player) await table.play(table.consonant('miss'));
  for (const solver of table.turns.candidates.filter((seat) => seat !== player)) {
    const exchange = await table.solve(solver, WRONG_PHRASE);
    if (table.over) return exchange;
  }
  return undefined;
}

/** One player's points, and the places where the server may have shown them. */
export interface Ledger {
  readonly table: Table;
  readonly player: Client;
  readonly ending: Exchange | undefined;
}

export interface Sighting {
  readonly scores: readonly number[];
  readonly answers: readonly Answer[];
}

export function sightingIn(exchange: Exchange | undefined): Sighting {
  const answers = [...(exchange?.heard.values() ?? [])].filter((answer) => scoresIn(answer.reply).length > 0);
  return { scores: answers.flatMap((answer) => scoresIn(answer.reply)), answers: answers.slice(0, 1) };
}

/** One player hits consonants, one of them repeated, and then the game is ended. */
export const consonantsPaid: RuletaScene<Ledger> = (bench) =>
  atSomeTable(
    bench,
    async (table) => {
      const player = await earn(table, 2);
      // A server may pay as it does in the individual game, so the sum must be none of those.
      const isTelling = (): boolean =>
        hitsOf(table, player).some((move) => move.occurrences > 1) &&
        !bench.figures.scoreBands.some(
          ({ points }) => points === earned(table, player, 'per-occurrence', bench.figures),
        );
      while (!isTelling()) await playAs(table, player, 'hit');
      return { table, player, ending: await endWithout(table, player) };
    },
    { need: texts.repeatedConsonant(), accounts: 'fresh' },
  );

interface Purchase extends Ledger {
  readonly purchase: Move;
  /** The letter after it, which shows who had the turn. */
  readonly next: Move | undefined;
}

export function chooseVowel(table: Table, hope: 'hit' | 'miss'): string | undefined {
  const phrase = table.recall()?.phrase;
  if (phrase === undefined) return hope === 'hit' ? 'a' : 'u';
  const count = (vowel: string): number => fold(phrase).split(vowel).length - 1;
  return VOWELS.find((vowel) => (hope === 'hit' ? count(vowel) >= 2 : count(vowel) === 0));
}

/** A player with points to spare buys one vowel: one that occurs several times, or one that is absent. */
export const vowelBought = scenesBy<Bench, 'hit' | 'miss', Purchase>((hope) => async (bench) => {
  needsVowels(1, bench.figures);
  return atSomeTable(
    bench,
    async (table) => {
      if (chooseVowel(table, hope) === undefined) return undefined;

      const player = await earnPriceOf(1, table, bench.figures);
      const vowel = chooseVowel(table, hope);
      if (vowel === undefined) return undefined;
      const purchase = await buy(table, player, vowel);
      if (!purchase.kind) return { table, player, purchase, next: undefined, ending: undefined };
      if (hope === 'hit' ? purchase.occurrences < 2 : purchase.kind !== 'vowel-miss') return undefined;
      const next = await table.play(table.consonant('miss'));
      return { table, player, purchase, next, ending: await endWithout(table, player) };
    },
    { need: texts[hope](), accounts: 'fresh' },
  );
});

export function vowelsOf(table: Table, player: Client): Move[] {
  return table.moves.filter((move) => move.player === player && isVowel(move.letter));
}
