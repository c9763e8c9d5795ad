import type { Answer } from '../../../../protocol/ruleta/client/answer.js';
import { CONSONANTS, fold, isVowel, VOWELS } from '../../../../protocol/ruleta/letters.js';
import { claimOf } from '../../../../protocol/ruleta/meaning.js';
import { aside, defineTexts, fail, type Text } from '../../../kit/engine.js';
import { mustAnswer } from '../assertions.js';
import { type Bench, checksAt, type RuletaCase } from '../bench.js';
import { findings } from '../findings.js';
import { soloStep } from '../shared/samples.js';
import { Dealer, forgets, gamesWithHits, lessonsFor, revealAndSolve } from '../shared/solo.js';

const check = checksAt('repeated');
/** More than a hangman has. */
const MANY_MISSES = 11;

const texts = defineTexts('ruleta.solo.miss', {
  missCalledHit: {
    en: 'The letter is not in the phrase, but the answer says that it is.',
    es: 'La letra no está en la frase, pero la respuesta dice que sí.',
  },
  hanged: { en: 'The game ended because of its misses.', es: 'La partida terminó por los fallos.' },
  panelChanged: { en: 'The panel changed on a miss.', es: 'El panel cambió tras un fallo.' },
});

function mustBeAMiss(bench: Bench, answer: Answer, usual = answer): void {
  mustAnswer(answer);
  if (claimOf(answer.reply) === 'hit' && answer.gains.length === 0) fail(texts.missCalledHit(), answer);
  if (answer.letterOutcome === 'refused' && answer.skeleton !== usual.skeleton)
    fail(findings.refused(), answer);
  if (!answer.panel) fail(findings.noPanel(), answer);
  if (answer.gains.length > 0) bench.restsOn('solo.hit/nothing-else');
  if (forgets(answer)) bench.restsOn('solo.hit/keeps-revealed');
  if (answer.gains.length > 0 || forgets(answer)) fail(texts.panelChanged(), answer);
}

function missCase(command: 'consonant' | 'vowel', expected: Text): RuletaCase {
  return checksAt(command === 'vowel' ? 'repeated' : 'alone')(
    `solo.miss/${command}`,
    expected,
    async (bench) => {
      const games = await gamesWithHits(bench);
      const sample = await soloStep(bench, command, 'miss');
      const certain = games
        .filter((game) => game.revealed !== undefined)
        .flatMap((game) =>
          game.steps.filter(
            ({ letter, answer }) =>
              isVowel(letter) === (command === 'vowel') &&
              game.lacks(letter) &&
              (command === 'consonant' || answer.played),
          ),
        );
      for (const { answer } of [sample, ...certain]) {
        mustBeAMiss(bench, answer, sample.answer);
      }
    },
  );
}

export const soloMiss: readonly RuletaCase[] = [
  missCase('consonant', {
    en: 'An absent consonant is not announced as a hit, and the panel is shown unchanged',
    es: 'Una consonante ausente no se anuncia como acierto, y el panel se muestra igual',
  }),
  missCase('vowel', {
    en: 'An absent vowel is not announced as a hit, and the panel is shown unchanged',
    es: 'Una vocal ausente no se anuncia como acierto, y el panel se muestra igual',
  }),
  check(
    'solo.miss/many',
    {
      en: 'The game goes on however many letters miss',
      es: 'La partida continúa por muchas letras que se fallen',
    },
    async (bench) => {
      const game = await bench.soloGame();
      for (const letter of game.untried(CONSONANTS).toReversed()) {
        const { played, missing } = await game.play(letter);
        if (game.hanging) fail(texts.hanged(), ...game.hanging);
        if (played && game.misses > MANY_MISSES) return;
        if (missing || game.over) break;
      }
      if (game.misses < MANY_MISSES / 2) aside(findings.nothingSeen());
    },
  ),
  check(
    'solo.miss/vowel-after-a-hit',
    {
      en: 'An absent vowel is a miss straight after a hit too',
      es: 'Una vocal que no está es un fallo también justo después de un acierto',
    },
    async (bench) => {
      bench.restsOn('solo.miss/vowel');
      const dealer = new Dealer(bench);
      for (let deals = 0; deals < lessonsFor(bench).deals && !dealer.exhausted; deals++) {
        const game = await dealer.deal();
        const phrase = fold(game.recall()?.source === 'remembered' ? (game.recall()?.phrase ?? '') : '');
        const [absent, other = absent] = VOWELS.filter((vowel) => phrase && !phrase.includes(vowel));
        if (absent === undefined || other === undefined) {
          await (phrase || deals >= 2 * lessonsFor(bench).extra ? dealer.skip(game) : revealAndSolve(game));
          continue;
        }
        for (const [hits, miss] of [
          [VOWELS, absent],
          [CONSONANTS, other],
        ] as const) {
          const hit = await game.play(hits.find((letter) => phrase.includes(letter)) ?? '');
          if (hit.gains.length === 0) aside(findings.nothingSeen());
          const isRepeated = game.tried.has(miss);
          const answer = await game.play(miss);
          if (!isRepeated || answer.played) mustBeAMiss(bench, answer);
        }
        return;
      }
      aside(findings.nothingSeen());
    },
  ),
];
