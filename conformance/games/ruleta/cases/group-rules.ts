import type { Answer } from '../../../../protocol/ruleta/client/answer.js';
import { fold } from '../../../../protocol/ruleta/letters.js';
import { defineTexts } from '../../../../text/messages.js';
import { fail, NotApplicable } from '../../../engine/case.js';
import { type Bench, checksAt, type RuletaCase } from '../bench.js';
import { someoneSolves, winnersOf, workOut } from '../scenes/endings.js';
import { consonantsPaid, earn, vowelsOf } from '../scenes/points.js';
import { cased } from '../scenes/samples.js';
import { atSomeTable, walk } from '../scenes/turns.js';

// Many servers write the rules of the panel a second time for the group game, with faults of their own.

const texts = defineTexts('ruleta.table-rules', {
  revealsOther: {
    en: 'At a table, asking for “{letter}” revealed “{other}”.',
    es: 'En la mesa, al pedir «{letter}» se descubrió «{other}».',
  },
  forgets: {
    en: 'At a table, letters that had been revealed are hidden again.',
    es: 'En la mesa vuelven a ocultarse letras ya descubiertas.',
  },
  freeVowel: {
    en: 'A vowel asked for as a consonant was revealed.',
    es: 'Se descubrió una vocal pedida como consonante.',
  },
  wrongTaken: {
    en: 'Part of the phrase was taken as right.',
    es: 'Se dio por acertada una parte de la frase.',
  },
  caseLost: {
    en: 'At a table, the right phrase in capitals is answered as a wrong one is.',
    es: 'En la mesa, la frase correcta en mayúsculas se responde igual que una errónea.',
  },
});

/** By what the words mean where that tells the two samples apart, and otherwise by the words themselves. */
function resembles(answer: Answer, sample: Answer, other: Answer): boolean {
  const outcomes = [sample.solveOutcome, other.solveOutcome];
  if (outcomes.includes('won') && outcomes.includes('lost'))
    return answer.solveOutcome === sample.solveOutcome;
  return answer.skeleton === sample.skeleton && answer.skeleton !== other.skeleton;
}

/** Sends a changed form of the phrase, and says which of the two known endings its answer is like. */
async function solveChanged(
  bench: Bench,
  change: (phrase: string) => string,
): Promise<{ answer: Answer; like: 'right' | 'wrong' | undefined }> {
  bench.requiresQuickTable();
  const right = (await bench.recall(someoneSolves('leader'))).exchange.answer;
  const wrong = (await bench.recall(consonantsPaid)).ending?.answer ?? right;
  return atSomeTable(bench, async (table) => {
    const phrase = await workOut(table);
    if (phrase === undefined) return undefined;
    const [solver, rival] = table.turns.candidates;
    if (!solver || !rival) return undefined;
    // With a rival who has points, a solver who is zeroed cannot be the winner.
    await earn(table, vowelsOf(table, rival).length + 1, rival);
    await table.passTurnTo(solver);
    if (table.over) return undefined;
    const certain = table.revealed !== undefined || bench.remote.notebook.wonPhrases.has(phrase);
    const exchange = await table.solve(solver, change(bench.remote.notebook.phraseForms.write(phrase)));
    const { answer } = exchange;
    const crowned = winnersOf({ table, exchange, solver, points: new Map() })?.includes(solver);
    if (crowned)
      bench.restsOn('group.solve-wrong/winner-plays-next', 'group.consonant-points', 'group.vowel-cost');
    if (crowned || resembles(answer, right, wrong)) return { answer, like: 'right' };
    return { answer, like: certain && resembles(answer, wrong, right) ? 'wrong' : undefined };
  });
}

export const groupRuleCases: readonly RuletaCase[] = [
  checksAt('ordinary')(
    'group.broadcast/true-panel',
    {
      en: 'At a table, a letter reveals no other, and what was revealed stays',
      es: 'En la mesa, una letra no descubre otras, y lo descubierto se mantiene',
    },
    async (bench) => {
      bench.restsOn('solo.hit/nothing-else', 'solo.hit/keeps-revealed', 'solo.miss/consonant');
      const { table } = await bench.watch(walk);
      for (const { letter, answer } of table.moves) {
        const other = answer.gains.find((cell) => /[a-z]/i.test(cell) && !table.tried.has(fold(cell)));
        if (other) fail(texts.revealsOther({ letter, other }), answer);
        if (answer.panel && answer.before?.gainsOver(answer.panel).length) fail(texts.forgets(), answer);
      }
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
  checksAt('ordinary')(
    'group.solve-wrong/last-word-missing',
    {
      en: 'At a table, the phrase without its last word is wrong',
      es: 'En la mesa, la frase sin su última palabra es errónea',
    },
    async (bench) => {
      bench.restsOn(
        'solo.solve-wrong/lost',
        'solo.solve-wrong/last-word-missing',
        'group.solve/right-phrase',
        'group.solve-wrong/zeroes-the-player',
      );
      const { answer, like } = await solveChanged(bench, (phrase) => phrase.replace(/\W* \S+$/, ''));
      if (like === 'right') fail(texts.wrongTaken(), answer);
    },
  ),
  checksAt('odd')(
    'group.solve/capitals',
    {
      en: 'At a table, the phrase is best taken in capitals too',
      es: 'En la mesa conviene aceptar la frase también en mayúsculas',
    },
    async (bench) => {
      const capitals = (phrase: string): string => phrase.replace(/[a-z]/g, (letter) => letter.toUpperCase());
      const { answer, like } = await solveChanged(bench, capitals);
      // The statement asks for this only in the individual game.
      if (like === 'wrong') bench.warn(texts.caseLost(), answer);
    },
  ),
];
