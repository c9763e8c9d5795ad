import { hidesSpaces } from '../../../../protocol/ruleta/client/game.js';
import { fold } from '../../../../protocol/ruleta/letters.js';
import { defineTexts, fail, failConclusively } from '../../../kit/engine.js';
import { checksAt, type RuletaCase } from '../bench.js';
import { findings } from '../findings.js';
import { fullGames } from '../shared/solo.js';

const check = checksAt('alone');

const texts = defineTexts('ruleta.solo.start', {
  otherHole: { en: 'Holes are shown as “{hole}”.', es: 'Los huecos se muestran con «{hole}».' },
  spaced: { en: 'The holes have spaces between them.', es: 'Los huecos van separados por espacios.' },
  noSpaces: {
    en: 'The panel hides the spaces between words.',
    es: 'El panel oculta los espacios entre palabras.',
  },
  leaks: {
    en: 'The opening panel already shows “{letters}”.',
    es: 'El panel inicial ya muestra «{letters}».',
  },
});

export const soloStart: readonly RuletaCase[] = [
  check(
    'solo.start/panel',
    { en: 'PARTIDA-INDIVIDUAL is answered with a panel', es: 'PARTIDA-INDIVIDUAL se responde con un panel' },
    async (bench) => {
      const { start } = await bench.soloGame();
      if (!start.opening) fail(findings.noPanel(), start);
    },
  ),
  check(
    'solo.start/dashes',
    { en: 'Each hidden letter is one “-”', es: 'Cada letra oculta es un «-»' },
    async (bench) => {
      const { opening, start } = await bench.soloGame();
      if (opening.style.hole !== '-') fail(texts.otherHole({ hole: opening.style.hole }), start);
      if (opening.style.spaced) fail(texts.spaced(), start);
    },
  ),
  check(
    'solo.start/spaces-kept',
    { en: 'The spaces between words are visible', es: 'Los espacios entre palabras se ven' },
    async (bench) => {
      const game = (await bench.watch(fullGames)).find((each) => hidesSpaces(each.opening));
      if (game) fail(texts.noSpaces(), game.start);
    },
  ),
  check(
    'solo.start/letters-hidden',
    {
      en: 'The opening panel shows no letter, and the answer does not give the phrase away',
      es: 'El panel inicial no muestra letras, y la respuesta no desvela la frase',
    },
    async (bench) => {
      for (const { opening, start, revealed } of await bench.watch(fullGames)) {
        const letters = opening.text.replace(/[^A-Za-z]/g, '');
        if (letters) failConclusively(texts.leaks({ letters }), start);
        if (revealed && fold(start.reply.text).includes(fold(revealed)))
          failConclusively(texts.leaks({ letters: revealed }), start);
        if (/\p{L}/u.test(opening.text)) bench.reading('accents', 'shown', start);
      }
    },
  ),
];
