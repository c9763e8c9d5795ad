import { WRONG_PHRASE } from '../../../../protocol/ruleta/client/client.js';
import { idOf, keywordText } from '../../../../protocol/ruleta/client/dialect.js';
import { defineTexts } from '../../../kit/engine.js';
import { mustRefuse } from '../assertions.js';
import { checksAt, type RuletaCase } from '../bench.js';
import { cased, type LetterCommand } from '../shared/samples.js';
import { place, stateTexts } from '../states.js';

const texts = defineTexts('ruleta.solo.no-game', {
  noGame: { en: '{command} is refused {state}', es: '{command} se rechaza {state}' },
});

function noGameCase(state: 'lobby' | 'waiting', command: LetterCommand | 'solve'): RuletaCase {
  const expected = texts.noGame({ command: keywordText(command), state: stateTexts[state]() });
  // A move in the queue finds half a game, and kills servers that outlive everything gentler.
  return checksAt(state === 'waiting' ? 'sharing' : 'odd')(
    `solo.no-game/${idOf(command)}-when-${state}`,
    expected,
    async (bench) => {
      const { client } = await place(bench, state);
      const answer =
        command === 'solve'
          ? await client.solve(WRONG_PHRASE, { until: () => true })
          : await client.move(command, cased(bench, command === 'vowel' ? 'a' : 'n'));
      // Telling a waiting player that the table is not full yet turns the move down.
      if (!(state === 'waiting' && answer.headline?.cues.has('waiting') && !answer.played))
        mustRefuse(bench, answer);
    },
  );
}

export const soloNoGame: readonly RuletaCase[] = [
  ...(['lobby', 'waiting'] as const).flatMap((state) =>
    (['consonant', 'vowel', 'solve'] as const).map((command) => noGameCase(state, command)),
  ),
];
