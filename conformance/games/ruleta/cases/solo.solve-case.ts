import { defineTexts, fail, type Text } from '../../../kit/engine.js';
import { mustAnswer } from '../assertions.js';
import { checksAt, type RuletaCase } from '../bench.js';
import { tryChanged } from '../shared/solo-endings.js';

const check = checksAt('repeated');

const texts = defineTexts('ruleta.solo.solve-case', {
  caseLost: {
    en: 'The phrase is taken as the panel shows it, but not in this letter case.',
    es: 'La frase se acepta como la muestra el panel, pero no con estas mayúsculas.',
  },
});

const recase = (phrase: string, upper: (at: number) => boolean): string =>
  phrase.replace(/[a-z]/gi, (letter, at: number) =>
    upper(at) ? letter.toUpperCase() : letter.toLowerCase(),
  );

function letterCaseCase(id: string, expected: Text, upper: (at: number) => boolean): RuletaCase {
  return check(`solo.solve-case/${id}`, expected, async (bench) => {
    const { won, answer } = await tryChanged(bench, (phrase) => recase(phrase, upper));
    bench.restsOn('solo.solve/with-holes-left');
    mustAnswer(answer);
    if (!won) fail(texts.caseLost(), answer);
  });
}

export const soloSolveCase: readonly RuletaCase[] = [
  letterCaseCase(
    'capitals',
    { en: 'The phrase in capitals is congratulated', es: 'La frase en mayúsculas se da por acertada' },
    () => true,
  ),
  letterCaseCase(
    'lower-case',
    { en: 'The phrase in lower case is congratulated', es: 'La frase en minúsculas se da por acertada' },
    () => false,
  ),
  letterCaseCase(
    'mixed',
    {
      en: 'The phrase in mixed case is congratulated',
      es: 'La frase con mayúsculas y minúsculas mezcladas se da por acertada',
    },
    (at) => at % 3 === 1,
  ),
];
