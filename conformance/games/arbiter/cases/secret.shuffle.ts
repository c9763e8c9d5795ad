import { defineTexts } from '../../../kit/engine.js';
import { type ArbiterCase, checksAt } from '../bench.js';
import { upTo } from '../model/match.js';
import { equalNeighbours, TOO_MANY_NEIGHBOURS } from '../shared/clues.js';
import { deal, reveal, SIZE_WITH_SECRETS } from '../shared/memory.js';

const forMemory = checksAt('ordinary', ['memory']);
/** Two shuffles of 36 tiles agree on so many once in a hundred million times. */
const TILES_TO_COMPARE = 10;

const texts = defineTexts('arbiter.secret.shuffle', {
  repeated: {
    en: 'Two matches began with the same tiles: {deck}.',
    es: 'Dos partidas empezaron con las mismas fichas: {deck}.',
  },
  orderly: {
    en: 'The deck is too orderly to have been shuffled: {deck}.',
    es: 'Las fichas están demasiado ordenadas para haberse barajado: {deck}.',
  },
});

export const secretShuffle: readonly ArbiterCase[] = [
  forMemory(
    'secret.shuffle/each-match',
    { en: 'Three matches have three decks', es: 'Tres partidas tienen tres repartos' },
    async (bench) => {
      const decks: string[] = [];
      for (const _ of upTo(3)) {
        const { live, memory } = await deal(bench, { size: SIZE_WITH_SECRETS });
        const deck = (await reveal(live, memory, TILES_TO_COMPARE)).join(' ');
        if (decks.includes(deck)) bench.fail(texts.repeated({ deck }), ...bench.referee.history.slice(-1));
        decks.push(deck);
        await live.onTurn.says('LEAVE');
      }
    },
  ),
  forMemory(
    'secret.shuffle/whole-deck',
    { en: 'The tiles lie in no pattern', es: 'Las fichas no siguen ningún patrón' },
    async (bench) => {
      const size = SIZE_WITH_SECRETS;
      const { live, memory } = await deal(bench, { size });
      const deck = await reveal(live, memory);
      const mirrored = deck.filter((value, at) => value === deck.at(-1 - at)).length / 2;
      const alike = Math.max(
        mirrored,
        ...[1, size, deck.length / 2].map((step) => equalNeighbours(deck, step)),
      );
      const hasAllValues = (inLine: (at: number) => number): boolean =>
        upTo(size).every((line) => new Set(deck.filter((_, at) => inLine(at) === line)).size === size);
      if (
        alike >= TOO_MANY_NEIGHBOURS ||
        hasAllValues((at) => at % size) ||
        hasAllValues((at) => Math.floor(at / size))
      )
        bench.fail(texts.orderly({ deck: deck.join(' ') }), ...bench.referee.history.slice(-1));
    },
  ),
];
