import type { Answer } from '../../../../protocol/ruleta/client/answer.js';
import { fold, isAscii } from '../../../../protocol/ruleta/letters.js';
import { aside, defineTexts, fail } from '../../../kit/engine.js';
import { mustAnswer } from '../assertions.js';
import { type Bench, checksAt, type RuletaCase } from '../bench.js';
import { findings } from '../findings.js';
import {
  DEALS_FOR_A_PHRASE,
  Dealer,
  fullGames,
  lessonsFor,
  noWin,
  winAfter,
  withKnownPhrase,
} from '../shared/solo.js';
import { mustBeOver, tryChanged } from '../shared/solo-endings.js';

const check = checksAt('repeated');

/** Two phrases can share their word lengths, so one loss with no letters proves nothing. */
const BLIND_TRIES = 3;
/** A server that has left holes in so many whole games will leave them in the next. */
const MOST_REVEALS = 4;

const texts = defineTexts('ruleta.solo.solve', {
  commaLost: {
    en: 'A phrase with a comma was lost both as the panel showed it and without its marks.',
    es: 'Una frase con coma se dio por fallada tanto como la mostraba el panel como sin sus signos.',
  },
  blindLost: {
    en: 'A phrase that the server has taken before was lost when no letter had been played.',
    es: 'Una frase que el servidor ya había aceptado se dio por fallada al no haber pedido letras.',
  },
  rightLost: {
    en: 'The panel showed this very phrase, and it was not congratulated.',
    es: 'El panel mostraba esta misma frase, y no se dio por acertada.',
  },
  otherForm: {
    en: 'The phrase is not taken as the panel shows it, only with its marks or capitals changed.',
    es: 'La frase no se acepta tal como la muestra el panel, solo cambiando signos o mayúsculas.',
  },
});

/** The losing answer, or undefined if this form of a phrase with a comma wins. */
async function lossWithComma(bench: Bench, form: (phrase: string) => string): Promise<Answer | undefined> {
  const dealer = new Dealer(bench);
  const mostReveals = Math.min(MOST_REVEALS, lessonsFor(bench).extra);
  for (
    let deals = 0, reveals = 0;
    deals < DEALS_FOR_A_PHRASE && reveals < mostReveals && !dealer.exhausted;
    deals++
  ) {
    const game = await dealer.deal();
    if (game.opening.text.includes(',')) {
      reveals++;
      await game.reveal();
    }
    if (game.over) break;
    if (game.revealed !== undefined && isAscii(game.revealed)) {
      const { won, answer } = await game.attempt(
        form(bench.remote.notebook.phraseForms.write(game.revealed)),
      );
      return won === false ? answer : undefined;
    }
    await dealer.skip(game);
  }
  return aside(findings.nothingSeen());
}

export const soloSolve: readonly RuletaCase[] = [
  checksAt('alone')(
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
      await mustBeOver(bench, (await winAfter(bench, {})).game);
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
  check(
    'solo.solve/with-a-comma',
    {
      en: 'A comma in the phrase does not keep it from being solved',
      es: 'Una coma en la frase no impide resolverla',
    },
    async (bench) => {
      bench.restsOn('solo.hit/nothing-else', 'solo.hit/every-occurrence');
      const exact = await lossWithComma(bench, (phrase) => phrase);
      if (bench.remote.notebook.wonPhrases.size === 0) bench.restsOn('solo.solve/right-phrase');
      const bare = exact && (await lossWithComma(bench, (phrase) => phrase.replace(/\p{P}/gu, '')));
      if (exact && bare) fail(texts.commaLost(), exact, bare);
    },
  ),
  check(
    'solo.solve/with-no-letters',
    {
      en: 'The phrase can be solved before any letter',
      es: 'La frase se puede resolver antes de pedir letras',
    },
    async (bench) => {
      bench.restsOn('solo.solve/right-phrase', 'solo.hit/nothing-else', 'solo.hit/every-occurrence');
      const losses: Answer[] = [];
      const outcome = await withKnownPhrase(bench, { confirmed: true }, async ({ game, phrase }) => {
        if (!bench.remote.notebook.wonPhrases.has(phrase)) return undefined;
        const { won, answer } = await game.attempt(bench.remote.notebook.phraseForms.write(phrase));
        if (won !== false) return 'won';
        return losses.push(answer) === BLIND_TRIES ? 'lost' : undefined;
      });
      if (!outcome) noWin();
      if (outcome === 'lost') fail(texts.blindLost(), ...losses);
    },
  ),
];
