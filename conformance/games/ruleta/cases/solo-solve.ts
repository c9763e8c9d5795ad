import type { Answer } from '../../../../protocol/ruleta/client/answer.js';
import type { Ending, SoloGame } from '../../../../protocol/ruleta/client/solo-game.js';
import { CONSONANTS, fold, isAscii } from '../../../../protocol/ruleta/letters.js';
import { defineTexts, type Text } from '../../../../text/messages.js';
import { aside, fail, failConclusively } from '../../../engine/case.js';
import { mustAnswer } from '../assertions.js';
import { type Bench, checksAt, type RuletaCase } from '../bench.js';
import { findings } from '../findings.js';
import { loss, showsGameGoesOn } from '../scenes/samples.js';
import { fullGames, noWin, winAfter, withKnownPhrase } from '../scenes/solo.js';

const check = checksAt('repeated');
const checkFirst = checksAt('alone');

/** Enough letters to tell apart two known phrases with the same word lengths. */
const CONFIRMING_LETTERS = 3;

/** Whatever follows it, this tells the player that they have won. */
const CROWNS = /(?<!no (?:lo )?)(?:has ganado|ganaste)(?! \d| ning| nada|: )/;

const texts = defineTexts('ruleta.solve', {
  rightLost: {
    en: 'The panel showed this very phrase, and it was not congratulated.',
    es: 'El panel mostraba esta misma frase, y no se dio por acertada.',
  },
  otherForm: {
    en: 'The phrase is not taken as the panel shows it, only with its marks or capitals changed.',
    es: 'La frase no se acepta tal como la muestra el panel, solo cambiando signos o mayúsculas.',
  },
  caseLost: {
    en: 'The phrase is taken as the panel shows it, but not in this letter case.',
    es: 'La frase se acepta como la muestra el panel, pero no con estas mayúsculas.',
  },
  wrongWon: { en: 'A wrong phrase was congratulated.', es: 'Se dio por acertada una frase errónea.' },
  goesOn: { en: 'The game went on after it.', es: 'La partida continuó después.' },
  secondTry: { en: 'A second RESOLVER was taken.', es: 'Se aceptó un segundo RESOLVER.' },
});

const recase = (phrase: string, upper: (at: number) => boolean): string =>
  phrase.replace(/[a-z]/gi, (letter, at: number) =>
    upper(at) ? letter.toUpperCase() : letter.toLowerCase(),
  );

/** Tries a changed form of a phrase that the server has already taken. */
async function tryChanged(bench: Bench, change: (phrase: string) => string): Promise<Ending> {
  const { wonPhrases, phraseForms } = bench.remote.notebook;
  const ending = await withKnownPhrase(
    bench,
    { confirmed: true, letters: CONFIRMING_LETTERS },
    // Only a phrase that has won as it stands shows what the change does.
    async ({ game, phrase }) =>
      wonPhrases.has(phrase) ? game.attempt(change(phraseForms.write(phrase))) : undefined,
  );
  return ending ?? noWin();
}

function letterCaseCase(id: string, expected: Text, upper: (at: number) => boolean): RuletaCase {
  return check(`solo.solve-case/${id}`, expected, async (bench) => {
    const { won, answer } = await tryChanged(bench, (phrase) => recase(phrase, upper));
    bench.restsOn('solo.solve/with-holes-left');
    mustAnswer(answer);
    if (!won) fail(texts.caseLost(), answer);
  });
}

function nearMissCase(id: string, expected: Text, change: (phrase: string) => string): RuletaCase {
  return check(`solo.solve-wrong/${id}`, expected, async (bench) => {
    const { won, answer } = await tryChanged(bench, change);
    mustAnswer(answer);
    if (won) failConclusively(texts.wrongWon(), answer);
  });
}

/** A letter after the end, which a finished game does not play. */
async function letterAfter(game: SoloGame): Promise<Answer> {
  game.client.panel = game.panel;
  let answer = await game.client.letter('z');
  // Where a miss gets no answer, only a hit would show that the game is on.
  for (const letter of game.remote.habits.silentOnMiss ? game.untried(CONSONANTS).slice(0, 4) : [])
    if (answer.missing === 'silent') answer = await game.client.letter(letter);
  game.client.panel = undefined;
  return answer;
}

async function mustEnd(bench: Bench, game: SoloGame): Promise<void> {
  const answer = await letterAfter(game);
  if (await showsGameGoesOn(bench, answer))
    fail(texts.goesOn(), ...(game.ending ? [game.ending.answer] : []), answer);
}

export const soloSolveCases: readonly RuletaCase[] = [
  checkFirst(
    'solo.solve/right-phrase',
    {
      en: 'The phrase that the panel shows is congratulated',
      es: 'La frase que muestra el panel se da por acertada',
    },
    async (bench) => {
      const games = await bench.watch(fullGames);
      const tries = games.flatMap(({ ending, revealed }) =>
        ending && revealed !== undefined ? [{ ...ending, revealed }] : [],
      );
      const lost = tries.filter(({ won, phrase, revealed }) => !won && phrase === revealed);
      const wonOtherwise = tries.find(({ won, phrase, revealed }) => won && phrase !== revealed);
      const [first] = lost;
      if (!first) return games.some((game) => game.ending?.won) ? undefined : noWin();
      mustAnswer(first.answer);
      if (wonOtherwise) return bench.warn(texts.otherForm(), first.answer, wonOtherwise.answer);
      bench.restsOn('solo.hit/nothing-else');
      const plain = lost.find(({ phrase }) => isAscii(phrase));
      if (plain || !games.some((game) => game.ending?.won)) fail(texts.rightLost(), (plain ?? first).answer);
      bench.warn(texts.rightLost(), first.answer);
    },
  ),
  check(
    'solo.solve/with-holes-left',
    {
      en: 'The right phrase is congratulated while the panel still has holes',
      es: 'La frase correcta se da por acertada aunque queden huecos',
    },
    async (bench) => {
      bench.restsOn('solo.solve/right-phrase');
      const { won, answer } = await tryChanged(bench, (phrase) => phrase);
      mustAnswer(answer);
      if (!won) fail(texts.rightLost(), answer);
    },
  ),
  check(
    'solo.solve/ends-the-game',
    {
      en: 'After the right phrase, no more letters are played',
      es: 'Tras la frase correcta no se juegan más letras',
    },
    async (bench) => {
      await mustEnd(bench, (await winAfter(bench, {})).game);
    },
  ),
  checksAt('alone')(
    'solo.solve/full-panel',
    {
      en: 'A panel with no holes left ends in a win, by itself or with RESOLVER',
      es: 'Un panel completo acaba en victoria, por sí solo o con RESOLVER',
    },
    async (bench) => {
      const games = (await bench.watch(fullGames)).filter((game) => game.revealed !== undefined);
      const [game] = games.filter((each) => each.ending?.won);
      if (!game?.ending) return games.length > 0 ? noWin() : aside(findings.nothingSeen());
      bench.reading(
        'full-panel',
        game.steps.at(-1)?.answer === game.ending.answer ? 'wins' : 'waits',
        game.ending.answer,
      );
    },
  ),
  checksAt('odd')(
    'solo.solve/loosely-written',
    {
      en: 'The phrase without accents or marks, and with extra spaces, is judged one way or the other',
      es: 'La frase sin tildes ni signos, y con espacios de más, se da por acertada o por fallada',
    },
    async (bench) => {
      const loosen = (phrase: string): string => fold(phrase).replace(/\p{P}/gu, '').replace(' ', '  ');
      const { won, answer } = await tryChanged(bench, loosen);
      mustAnswer(answer);
      bench.reading('resolver-matching', won ? 'lenient' : 'strict', answer);
    },
  ),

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

  checkFirst(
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
  checkFirst(
    'solo.solve-wrong/ends-the-game',
    {
      en: 'After a wrong phrase, no more letters are played',
      es: 'Tras una frase errónea no se juegan más letras',
    },
    async (bench) => {
      const game = await bench.soloGame();
      await game.giveUp(true);
      await mustEnd(bench, game);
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
