import type { Answer } from '../../../../protocol/ruleta/client/answer.js';
import type { SoloGame } from '../../../../protocol/ruleta/client/solo-game.js';
import {
  ACCENTED_LETTERS,
  CONSONANTS,
  fold,
  isAscii,
  isVowel,
  VOWELS,
} from '../../../../protocol/ruleta/letters.js';
import { HOLE } from '../../../../protocol/ruleta/panel.js';
import type { Bench, RuletaScene } from '../bench.js';
import { Dealer, fullGames, lessonsFor, revealAndSolve } from './solo.js';

const MOST_DEALS = 20;

/** What stood behind a hole that all the plain letters left. */
interface Leftover {
  readonly game: SoloGame;
  readonly character: string;
  /** The answer that revealed it, or that took the phrase with it. */
  readonly proof: Answer;
}

interface Dig {
  readonly games: readonly SoloGame[];
  readonly leftovers: readonly Leftover[];
  /** An opening panel that shows a punctuation mark. */
  readonly punctuated: SoloGame | undefined;
}

export function showsPunctuation(game: SoloGame): boolean {
  return /[,;:!?¡¿.]/.test(game.opening.text);
}

/** The characters that the guess puts in the holes, where it lines up with the panel. */
function fillings(game: SoloGame, phrase: string): string[] {
  const shown = [...game.panel.text];
  const guessed = [...phrase];
  return shown.length === guessed.length ? guessed.filter((_, at) => shown[at] === HOLE) : [];
}

function confirmedByWin(game: SoloGame): Leftover[] {
  const { ending } = game;
  if (!ending?.won || game.hidesSpaces || game.untried(CONSONANTS).length > 0) return [];
  // Where the panel changed its length on the way, its holes need not line up with the phrase.
  if (game.panel.cells.length !== game.opening.cells.length) return [];
  return fillings(game, ending.phrase).map((character) => ({ game, character, proof: ending.answer }));
}

function hasTriedAll(game: SoloGame): boolean {
  return game.untried([...CONSONANTS, ...VOWELS]).length === 0;
}

async function askForLeftovers(bench: Bench, game: SoloGame): Promise<Leftover[]> {
  if (game.over || game.panel.holes === 0 || !hasTriedAll(game)) return [];
  const { client } = game;
  const guessed = fillings(game, game.bestGuess()).filter((character) => /\p{L}/u.test(character));
  const plain = [...new Set(guessed.map(fold))].slice(0, 4);
  const otherCase = (letter: string): string =>
    bench.remote.dialect.letterCase === 'upper' ? letter : letter.toUpperCase();
  const sameCase = (letter: string): string =>
    bench.remote.dialect.letterCase === 'upper' ? letter.toUpperCase() : letter;

  const found: Leftover[] = [];
  for (const letter of [...plain.map(otherCase), ...plain.map(sameCase), ...ACCENTED_LETTERS.map(sameCase)]) {
    if (game.over || game.panel.holes === 0 || !client.open) break;
    const command = isVowel(letter) ? 'vowel' : 'consonant';
    const oddity = isAscii(letter) ? 'recased-letter' : 'accented-letter';
    const input = { shape: client.spell(command, { letter }), situation: `${oddity}@solo` };
    if (bench.remote.journal.killers.isLethal(input) || !bench.remote.can(`solo.${command}`)) continue;
    const proof = await game.play(letter, () => client.move(command, letter, oddity));
    found.push(
      ...proof.gains
        .filter((cell) => fold(cell) === fold(letter))
        .map((character) => ({ game, character, proof })),
    );
  }
  return found;
}

/** Plays more phrases, and goes after their last holes with ñ, accents, capitals and repeats. */
export const dig: RuletaScene<Dig> = async (bench) => {
  const games = [...(await bench.watch(fullGames))];
  const leftovers = games.flatMap((game) => confirmedByWin(game));
  const dealers = Array.from({ length: lessonsFor(bench).fewest }, () => new Dealer(bench));
  const dug = new Set<string>();
  const { extra } = lessonsFor(bench);
  let punctuated = games.find(showsPunctuation);
  const settled = (): boolean =>
    !!punctuated && dug.size >= 2 && games.every((game) => game.panel.holes === 0);
  let deals = 0;
  const isOver = (): boolean =>
    deals >= MOST_DEALS ||
    dealers.some(({ exhausted }) => exhausted) ||
    settled() ||
    (dug.size >= extra && !!punctuated);

  await bench.each(dealers, async (dealer) => {
    while (!isOver()) {
      deals++;
      const game = await dealer.deal();
      if (showsPunctuation(game)) punctuated ??= game;
      const whole = games.some(
        (known) => known.opening.sameAs(game.opening) && known.revealed && punctuated === undefined,
      );
      if (dug.has(game.opening.text) || dug.size >= extra || whole) {
        await dealer.skip(game);
        continue;
      }
      dug.add(game.opening.text);
      games.push(game);
      await game.reveal([], true);
      leftovers.push(...(await askForLeftovers(bench, game)));
      await revealAndSolve(game);
      leftovers.push(...confirmedByWin(game));
      await dealer.retire();
    }
  });
  return { games, leftovers, punctuated };
};
