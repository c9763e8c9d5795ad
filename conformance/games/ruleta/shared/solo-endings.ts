import type { Answer } from '../../../../protocol/ruleta/client/answer.js';
import type { Ending, SoloGame } from '../../../../protocol/ruleta/client/solo-game.js';
import { CONSONANTS } from '../../../../protocol/ruleta/letters.js';
import { defineTexts, fail } from '../../../kit/engine.js';
import type { Bench } from '../bench.js';
import { showsGameGoesOn } from './samples.js';
import { noWin, withKnownPhrase } from './solo.js';

/** Enough letters to tell apart two known phrases with the same word lengths. */
const CONFIRMING_LETTERS = 3;

const texts = defineTexts('ruleta.solo-endings', {
  goesOn: { en: 'The game went on after it.', es: 'La partida continuó después.' },
});

/** Tries a changed form of a phrase that the server has already taken. */
export async function tryChanged(bench: Bench, change: (phrase: string) => string): Promise<Ending> {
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

/** A letter after the end, which a finished game does not play. */
async function letterAfter(game: SoloGame): Promise<Answer> {
  game.client.panel = game.panel;
  let answer = await game.client.letter('z');
  // Where a miss gets no answer, or no panel, only a hit would show that the game is on.
  const showsNothing = ({ missing, played, panel }: Answer): boolean =>
    missing === 'silent' ? game.remote.habits.silentOnMiss : played && !panel;
  for (const letter of game.untried(CONSONANTS).slice(0, 4))
    if (showsNothing(answer)) answer = await game.client.letter(letter);
  game.client.panel = undefined;
  return answer;
}

export async function mustBeOver(bench: Bench, game: SoloGame): Promise<void> {
  const answer = await letterAfter(game);
  if (await showsGameGoesOn(bench, answer))
    fail(texts.goesOn(), ...(game.ending ? [game.ending.answer] : []), answer);
}
