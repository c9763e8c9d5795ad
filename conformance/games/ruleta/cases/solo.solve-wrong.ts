import { defineTexts, fail, failConclusively, type Text } from '../../../kit/engine.js';
import { mustAnswer } from '../assertions.js';
import { checksAt, type RuletaCase } from '../bench.js';
import { findings } from '../findings.js';
import { loss } from '../shared/samples.js';
import { noWin, withKnownPhrase } from '../shared/solo.js';
import { mustBeOver, tryChanged } from '../shared/solo-endings.js';

const check = checksAt('repeated');

/** Whatever follows it, this tells the player that they have won. */
const CROWNS = /(?<!no (?:lo )?)(?:has ganado|ganaste)(?! \d| ning| nada|: )/;

const texts = defineTexts('ruleta.solo.solve-wrong', {
  wrongWon: { en: 'A wrong phrase was congratulated.', es: 'Se dio por acertada una frase errónea.' },
  secondTry: { en: 'A second RESOLVER was taken.', es: 'Se aceptó un segundo RESOLVER.' },
});

function nearMissCase(id: string, expected: Text, change: (phrase: string) => string): RuletaCase {
  return check(`solo.solve-wrong/${id}`, expected, async (bench) => {
    const { won, answer } = await tryChanged(bench, change);
    mustAnswer(answer);
    if (won || CROWNS.test(answer.headline?.plain ?? '')) failConclusively(texts.wrongWon(), answer);
  });
}

export const soloSolveWrong: readonly RuletaCase[] = [
  checksAt('alone')(
    'solo.solve-wrong/lost',
    { en: 'A wrong phrase is answered as lost', es: 'Una frase errónea se da por perdida' },
    async (bench) => {
      const answer = await bench.watch(loss);
      mustAnswer(answer);
      if (bench.remote.notebook.endings.isWin(answer) || CROWNS.test(answer.headline?.plain ?? ''))
        fail(texts.wrongWon(), answer);
      if (answer.solveOutcome === 'refused') fail(findings.refused(), answer);
    },
  ),
  checksAt('alone')(
    'solo.solve-wrong/ends-the-game',
    {
      en: 'After a wrong phrase, no more letters are played',
      es: 'Tras una frase errónea no se juegan más letras',
    },
    async (bench) => {
      const game = await bench.soloGame();
      await game.giveUp(true);
      await mustBeOver(bench, game);
    },
  ),
  check(
    'solo.solve-wrong/one-try',
    {
      en: 'After a wrong phrase, the right one is not congratulated',
      es: 'Tras una frase errónea, la correcta ya no se da por acertada',
    },
    async (bench) => {
      bench.restsOn('solo.solve-wrong/lost');
      const tried = await withKnownPhrase(bench, { confirmed: true }, async ({ game, phrase }) => ({
        first: await game.giveUp(true),
        second: await game.client.solve(bench.remote.notebook.phraseForms.write(phrase), {
          until: () => true,
        }),
      }));
      if (!tried) noWin();
      // Out of a game, any answer differs from a loss, so only one that sounds like a win counts.
      if (tried.second.solveOutcome === 'won' && bench.remote.notebook.endings.isWin(tried.second))
        fail(texts.secondTry(), tried.first.answer, tried.second);
    },
  ),
  nearMissCase(
    'last-word-missing',
    {
      en: 'The phrase without its last word is lost',
      es: 'La frase sin su última palabra se da por perdida',
    },
    (phrase) => phrase.replace(/\W* \S+$/, ''),
  ),
  nearMissCase(
    'word-added',
    { en: 'The phrase with a word added is lost', es: 'La frase con una palabra de más se da por perdida' },
    (phrase) => `${phrase} siempre`,
  ),
  nearMissCase(
    'last-letter-changed',
    {
      en: 'The phrase with its last letter changed is lost',
      es: 'La frase con la última letra cambiada se da por perdida',
    },
    (phrase) => phrase.replace(/\p{L}(\P{L}*)$/u, 'w$1'),
  ),
];
