import type { Answer } from '../../../../protocol/ruleta/client/answer.js';
import { keywordText } from '../../../../protocol/ruleta/client/dialect.js';
import type { SoloGame } from '../../../../protocol/ruleta/client/solo-game.js';
import { defineTexts, fail } from '../../../kit/engine.js';
import { mustAnswer, mustRefuse } from '../assertions.js';
import { type Bench, checksAt, type RuletaCase } from '../bench.js';
import { findings } from '../findings.js';
import { cased, type LetterCommand, soloStep } from '../shared/samples.js';

const check = checksAt('strange');

const texts = defineTexts('ruleta.solo.invalid-letter', {
  invalid: {
    en: '“{command} {argument}” is refused, and the game goes on unchanged',
    es: '«{command} {argument}» se rechaza, y la partida sigue igual',
  },
  revealed: {
    en: 'It was refused, but “{letter}” was revealed all the same.',
    es: 'Se rechazó, pero aun así se descubrió «{letter}».',
  },
});

const INVALID: readonly (readonly [id: string, LetterCommand, argument: string])[] = [
  ['vowel-as-consonant', 'consonant', 'a'],
  ['another-vowel-as-consonant', 'consonant', 'e'],
  ['last-vowel-as-consonant', 'consonant', 'u'],
  ['consonant-as-vowel', 'vowel', 'n'],
  ['digit-as-consonant', 'consonant', '7'],
  ['digit-as-vowel', 'vowel', '7'],
  ['mark-as-consonant', 'consonant', '?'],
  ['two-consonants', 'consonant', 'nr'],
];

/** An ordinary letter, and another after it where a miss gets no answer. */
async function carryOn(game: SoloGame): Promise<Answer> {
  const answer = await game.play('t');
  return answer.missing === 'silent' && game.remote.habits.silentOnMiss ? game.play('r') : answer;
}

function invalidCase([id, command, argument]: (typeof INVALID)[number]): RuletaCase {
  const expected = texts.invalid({ command: keywordText(command), argument });
  return checksAt(/^[a-z]$/.test(argument) ? 'odd' : 'junk')(
    `solo.invalid-letter/${id}`,
    expected,
    async (bench) => {
      const control = await soloStep(bench, 'consonant', 'miss');
      const game = await bench.soloGame();
      const answer = await game.client.move(command, cased(bench, argument), 'invalid-letter');
      // The statement does not say what a second letter makes of the first.
      if (argument.length > 1 && answer.played) return bench.warn(findings.notRefused(), answer);
      mustRefuse(bench, answer, control.answer.played ? control.answer : undefined);
      const next = await carryOn(game);
      if (!next.played) bench.restsOn('solo.miss/consonant');
      if (!next.played) fail(findings.notServedAfter(), answer, next);
      bench.restsOn('solo.hit/nothing-else');
      if (next.gains.includes(argument)) fail(texts.revealed({ letter: argument }), answer, next);
    },
  );
}

async function mustBeAnsweredInGame(bench: Bench, letter: string, oddity: string): Promise<Answer> {
  const game = await bench.soloGame();
  const answer = await game.client.move('consonant', letter, oddity);
  if (bench.remote.habits.silentOnMiss) bench.restsOn('solo.miss/consonant');
  mustAnswer(answer);
  const next = await carryOn(game);
  if (!next.played) bench.restsOn('solo.miss/consonant');
  if (!next.played) fail(findings.notServedAfter(), answer, next);
  return answer;
}

export const soloInvalidLetter: readonly RuletaCase[] = [
  ...INVALID.map(invalidCase),
  check(
    'solo.invalid-letter/other-case',
    {
      en: 'A letter in the other case is played or refused, and the game goes on',
      es: 'Una letra con otras mayúsculas se juega o se rechaza, y la partida sigue',
    },
    async (bench) => {
      const answer = await mustBeAnsweredInGame(
        bench,
        bench.remote.dialect.letterCase === 'upper' ? 'n' : 'N',
        'recased-letter',
      );
      if (answer.letterOutcome !== 'miss')
        bench.reading('letter-case', answer.played ? 'either' : 'one', answer);
    },
  ),
  check(
    'solo.invalid-letter/enye',
    {
      en: 'ñ is played or refused, and the game goes on',
      es: 'La ñ se juega o se rechaza, y la partida sigue',
    },
    async (bench) => {
      await mustBeAnsweredInGame(bench, cased(bench, 'ñ'), 'accented-letter');
    },
  ),
];
