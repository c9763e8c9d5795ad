import { Setback } from '../../../../protocol/ruleta/client/setback.js';
import type { SoloGame } from '../../../../protocol/ruleta/client/solo-game.js';
import { fold } from '../../../../protocol/ruleta/letters.js';
import { defineTexts } from '../../../../text/messages.js';
import { fail } from '../../../engine/case.js';
import { type Bench, checksAt, type RuletaCase } from '../bench.js';
import { winAfter } from '../scenes/solo.js';

const check = checksAt('repeated');

const texts = defineTexts('ruleta.replay', {
  noSecondGame: {
    en: 'No second game started on this connection.',
    es: 'No empezó una segunda partida en esta conexión.',
  },
  leftOver: {
    en: 'The new game shows letters that were not asked for in it.',
    es: 'La partida nueva muestra letras que no se han pedido en ella.',
  },
  usedLetter: {
    en: 'A letter is refused because it was used in the game before.',
    es: 'Se rechaza una letra porque se usó en la partida anterior.',
  },
  corrupt: {
    en: 'The panel of the new game does not keep its shape.',
    es: 'El panel de la partida nueva no conserva su forma.',
  },
});

async function replay(bench: Bench, first: SoloGame): Promise<SoloGame> {
  return bench.soloGame(first.client).catch((error: unknown) => {
    if (!(error instanceof Setback)) throw error;
    bench.restsOn('solo.solve/ends-the-game', 'solo.solve-wrong/ends-the-game');
    return fail(texts.noSecondGame(), ...(first.ending ? [first.ending.answer] : []), ...error.answers);
  });
}

/** Before all else that needs several games on one connection. */
export const soloReplayCases: readonly RuletaCase[] = [
  check(
    'solo.replay/after-a-loss',
    { en: 'A new game starts after a loss', es: 'Tras perder empieza una partida nueva' },
    async (bench) => {
      const first = await bench.soloGame();
      await first.giveUp();
      await replay(bench, first);
    },
  ),
  check(
    'solo.replay/nothing-left-over',
    {
      en: 'The next game has none of the letters of the one before',
      es: 'La partida siguiente no arrastra letras de la anterior',
    },
    async (bench) => {
      bench.restsOn(
        'solo.solve-wrong/ends-the-game',
        'solo.replay/after-a-loss',
        'solo.hit/nothing-else',
        'solo.start/letters-hidden',
      );
      let previous = await bench.soloGame();
      for (const letters of ['nrs', 'lrd', 'snc']) {
        for (const letter of 'nrsld')
          if (!previous.over && !previous.tried.has(letter)) await previous.play(letter);
        if (!previous.over) await previous.giveUp();
        const game = await bench
          .soloGame(previous.client)
          .catch((error: unknown) =>
            error instanceof Setback ? fail(texts.leftOver(), ...error.answers) : Promise.reject(error),
          );
        if (/[a-z]/i.test(game.opening.text)) fail(texts.leftOver(), game.start);
        for (const letter of letters) {
          const answer = await game.play(letter);
          if (answer.letterOutcome === 'refused') bench.restsOn('solo.miss/consonant');
          if (answer.letterOutcome === 'refused') fail(texts.usedLetter(), game.start, answer);
          if (answer.gains.some((cell) => !game.tried.has(fold(cell))))
            fail(texts.leftOver(), game.start, answer);
          if (!answer.panel) bench.restsOn('solo.hit/consonant', 'solo.miss/consonant');
          if (answer.letterOutcome === 'hit' && !answer.panel) fail(texts.corrupt(), game.start, answer);
        }
        previous = game;
      }
    },
  ),
];

export const replayAfterAWinCase: RuletaCase = check(
  'solo.replay/after-a-win',
  { en: 'A new game starts after a win', es: 'Tras ganar empieza una partida nueva' },
  async (bench) => {
    await replay(bench, (await winAfter(bench, {})).game);
  },
);
