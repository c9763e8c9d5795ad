import { HOLE } from '../../../../protocol/ruleta/panel.js';
import { aside, defineTexts, failConclusively, inconclusive } from '../../../kit/engine.js';
import { checksAt, type RuletaCase } from '../bench.js';
import { findings } from '../findings.js';
import { dig, showsPunctuation } from '../shared/last-holes.js';
import { DEALS_FOR_A_PHRASE, Dealer } from '../shared/solo.js';

const check = checksAt('strange');

const texts = defineTexts('ruleta.solo.punctuation', {
  hiddenLater: {
    en: 'A phrase whose marks were visible in a first game has holes for them in a later one.',
    es: 'Una frase cuyos signos se veían en una primera partida los tiene ocultos en una posterior.',
  },
  hiddenMark: { en: 'A hole stood for “{mark}”.', es: 'Un hueco ocultaba «{mark}».' },
  punctuation: { en: 'a phrase with a comma or another mark', es: 'una frase con coma u otro signo' },
});

export const soloPunctuation: readonly RuletaCase[] = [
  check(
    'solo.punctuation/visible',
    {
      en: 'Commas and other marks are visible in the opening panel',
      es: 'Las comas y demás signos se ven en el panel inicial',
    },
    async (bench) => {
      const { leftovers, punctuated, games } = await bench.watch(dig);
      for (const { panel, start, steps } of games) {
        if (panel.lateMark)
          failConclusively(
            texts.hiddenMark({ mark: panel.lateMark }),
            start,
            ...steps.slice(-1).map((step) => step.answer),
          );
      }
      const mark = leftovers.find(({ character }) => /\p{P}/u.test(character));
      if (mark) failConclusively(texts.hiddenMark({ mark: mark.character }), mark.game.start, mark.proof);
      if (punctuated) return;

      inconclusive(findings.unlucky({ need: texts.punctuation() }));
    },
  ),
  check(
    'solo.punctuation/in-a-later-game',
    {
      en: 'Marks are visible from the start in a client’s later games too',
      es: 'Los signos se ven desde el principio también en las siguientes partidas de un cliente',
    },
    async (bench) => {
      bench.restsOn('solo.start/spaces-kept');
      const marked = (await bench.recall(dig)).games.filter(showsPunctuation);
      const dealer = new Dealer(bench);
      for (let deals = 0; deals < 2 * DEALS_FOR_A_PHRASE && !dealer.exhausted && marked.length > 0; deals++) {
        const game = await dealer.deal();
        const first = marked.find(
          ({ opening }) => opening.text.replace(/[,;:!?¡¿.]/g, HOLE) === game.opening.text,
        );
        if (first) bench.borrowedLogs.push(first.start.events);
        if (first) failConclusively(texts.hiddenLater(), first.start, game.start);
        if (dealer.losses > 0 && showsPunctuation(game)) return;
        await dealer.skip(game);
      }
      aside(findings.nothingSeen());
    },
  ),
];
