import type { AccountNeed } from '../../../../protocol/ruleta/client/accounts.js';
import type { Answer } from '../../../../protocol/ruleta/client/answer.js';
import type { Client } from '../../../../protocol/ruleta/client/client.js';
import { isSlowAlone } from '../../../../protocol/ruleta/client/profile.js';
import { Setback } from '../../../../protocol/ruleta/client/setback.js';
import type { SoloGame } from '../../../../protocol/ruleta/client/solo-game.js';
import { CONSONANTS, fold, isVowel, VOWELS } from '../../../../protocol/ruleta/letters.js';
import { countsIn } from '../../../../protocol/ruleta/numbers.js';
import { blocked, defineTexts } from '../../../kit/engine.js';
import { Avoided } from '../../../kit/wire.js';
import type { Bench, RuletaScene } from '../bench.js';

/** So many games are dealt in search of a phrase that suits a case. */
export const DEALS_FOR_A_PHRASE = 12;
/**
 * How many phrases are played letter by letter. With `enough` known, it is cheaper to skip games until one of them comes up.
 * A phrase of a rare kind is looked for in so many `deals`.
 */
const LESSONS = {
  quick: { fewest: 3, most: 7, enough: 10, extra: 6, deals: 72 },
  slow: { fewest: 1, most: 3, enough: 1, extra: 1, deals: 24 },
};
const SKIPS_BETWEEN_LESSONS = 25;
const MOST_SPOILT_GAMES = 20;
/** So many games in a row with a phrase already seen mean that the server has no others. */
const MOST_REPEATS = 10;

const texts = defineTexts('ruleta.solo', {
  noWin: {
    en: 'It needs a game won with a known phrase, and none could be. --proverbs can give the server’s phrases.',
    es: 'Necesita ganar una partida con una frase conocida, y no se ha podido. Con --proverbs se pueden dar las frases del servidor.',
  },
});

/** `extra` is for a case that wants a phrase of some kind. */
export function lessonsFor({ remote }: Bench): (typeof LESSONS)['quick'] {
  return LESSONS[isSlowAlone(remote.habits) ? 'slow' : 'quick'];
}

/** Deals games to one player, and to a new one where the server gives no second game. */
export class Dealer {
  /** Games that the current player has lost. */
  losses = 0;
  previous: Answer | undefined;
  private readonly seen = new Set<string>();
  private repeats = 0;
  givesSecondGames = true;

  constructor(
    private readonly bench: Bench,
    private readonly need: AccountNeed = 'any',
    private client?: Client,
  ) {}

  get exhausted(): boolean {
    return this.repeats >= MOST_REPEATS;
  }

  async deal(): Promise<SoloGame> {
    const game = (await this.again()) ?? (await this.anew());
    this.repeats = this.seen.has(game.opening.text) ? this.repeats + 1 : 0;
    this.seen.add(game.opening.text);
    return game;
  }

  async skip(game: SoloGame): Promise<void> {
    if (!this.bench.remote.can('solo.solve')) return this.retire();
    this.previous = (await game.giveUp()).answer;
    this.losses++;
  }

  /** The next game goes to a new player, so that nothing of this one can carry over. */
  async retire(): Promise<void> {
    if (this.client) await this.bench.dismiss(this.client);
    this.client = undefined;
    this.losses = 0;
    this.previous = undefined;
  }

  private async again(): Promise<SoloGame | undefined> {
    if (!this.client?.open || !this.givesSecondGames) return undefined;
    return this.bench.soloGame(this.client).catch((error: unknown) => {
      if (!(error instanceof Setback || error instanceof Avoided)) throw error;
      this.givesSecondGames = false;
      return undefined;
    });
  }

  private async anew(): Promise<SoloGame> {
    await this.retire();
    this.bench.requires('solo');
    this.client = await this.bench.member(this.need);
    return this.bench.soloGame(this.client);
  }
}

export async function revealAndSolve(game: SoloGame, first: readonly string[] = []): Promise<void> {
  await game.reveal(first);
  if (!game.over && game.remote.can('solo.solve')) await game.solve();
}

/** Whole games, letter by letter, until one is won with `RESOLVER`. Each opens with a sure miss and a likely hit. */
export const fullGames: RuletaScene<SoloGame[]> = async (bench) => {
  const play = async (): Promise<SoloGame> => {
    const game = await bench.soloGame();
    await revealAndSolve(game, ['w', 'n', 'k', 'u']);
    await bench.dismiss(game.client);
    return game;
  };
  bench.requires('solo');
  const { fewest, most } = lessonsFor(bench);
  const games = await bench.each(Array.from({ length: fewest }), play);
  while (games.length < most && bench.remote.can('solo.solve') && !games.some((game) => game.ending?.won))
    games.push(await play());
  return games;
};

export async function gamesWithHits(bench: Bench): Promise<SoloGame[]> {
  const games = await bench.watch(fullGames);
  const steps = games.flatMap((game) => game.steps);
  if (steps.some(({ answer }) => answer.gains.length > 0)) return games;
  throw new Setback(
    'letter',
    steps.slice(0, 6).map((step) => step.answer),
  );
}

/** It hides letters that had been revealed. */
export function forgets({ before, panel }: Answer): boolean {
  return !!before && !!panel && before.gainsOver(panel).length > 0;
}

export function noWin(): never {
  return blocked(['solo.solve/right-phrase'], texts.noWin());
}

/** A new account's first loss shows as its only game, so its first win will show that game's points. */
export const startsFromZero: RuletaScene<boolean> = async (bench) => {
  if (bench.remote.dialect.commands.register === null) return false;
  const { answer } = await (await bench.soloGame(await bench.member('fresh'))).giveUp(true);
  const counts = countsIn(answer.reply);
  const losses = counts.filter(({ label }) => label === 'losses');
  // A loss with no numbers is no baseline, and a server that fails to count it shows none of either.
  const tallies = counts.filter(({ label }) => label === 'losses' || label === 'wins');
  if (counts.length === 0 || (tallies.length > 1 && tallies.every(({ value }) => value === 0))) return true;
  return (losses.length > 0 ? losses : counts).some(({ value }) => value === 1);
};

export function sellsVowels(games: readonly SoloGame[]): boolean {
  const vowels = games.flatMap((game) => game.steps).filter(({ letter }) => isVowel(letter));
  const answered = vowels.filter(({ answer }) => answer.missing !== 'silent');
  return vowels.length > 0 && (answered.length > 0 ? answered : vowels).every(({ answer }) => answer.played);
}

/** The kinds of letter that can be seen to count as attempts. */
interface Playable {
  readonly vowels: boolean;
  readonly misses: boolean;
}

function playableIn(games: readonly SoloGame[]): Playable {
  const steps = games.flatMap((game) => game.steps);
  const unanswered = steps.filter(({ answer }) => answer.missing === 'silent');
  // A letter that was on show already gains nothing either, and is no miss.
  const answersAMiss = (game: SoloGame): boolean =>
    game.steps.some(({ letter, answer }) => answer.letterOutcome === 'miss' && game.lacks(letter));
  const misses = unanswered.length === 0 || games.some(answersAMiss);
  return { vowels: sellsVowels(games), misses };
}

export interface Prepared {
  readonly game: SoloGame;
  readonly phrase: string;
  /** Earlier games that this account lost, all before its first letter. */
  readonly losses: number;
  /** The answer to the last of them. */
  readonly previous: Answer | undefined;
}

interface Preparation {
  readonly letters?: number;
  readonly accounts?: AccountNeed;
  /** Only a phrase that the server has already taken will do. */
  readonly confirmed?: boolean;
  /** Who plays the first games, with no letters, and so with no lessons. */
  readonly player?: Client;
}

/** Mixes hits, misses and vowels, since servers forget to count one kind, and leaves a hole unfilled. */
async function pad(game: SoloGame, letters: number, { vowels, misses }: Playable): Promise<void> {
  for (let count = game.attempts; count < letters && !game.over; count++) {
    const phrase = fold(game.recall()?.phrase ?? '');
    const untried = game.untried(vowels ? [...CONSONANTS, ...VOWELS] : CONSONANTS);
    const present = untried.filter((letter) => phrase.includes(letter));
    const allowed = untried.filter((letter) =>
      present.includes(letter) ? present.length > 1 : (misses || !phrase) && game.mayMiss,
    );
    const kinds = [
      allowed.find((letter) => present.includes(letter) || !phrase),
      allowed.findLast((letter) => !present.includes(letter) && !isVowel(letter)),
      allowed.find(isVowel),
    ];
    const letter = kinds[count % kinds.length] ?? allowed[0];
    if (letter === undefined || !(await game.play(letter)).played) return;
  }
}

/**
 * Runs the script on games whose phrase is known after exactly so many letters, until it returns
 * something. The script ends the game. It returns undefined if no such game can be had.
 */
export async function withKnownPhrase<T>(
  bench: Bench,
  { letters = 0, accounts = 'any', confirmed = false, player }: Preparation,
  script: (prepared: Prepared) => Promise<T | undefined>,
): Promise<T | undefined> {
  bench.requires('solo.solve');
  const { wonPhrases } = bench.remote.notebook;
  // Company can only hide what the server is able to do.
  const showsAll = (games: readonly SoloGame[]): boolean =>
    wonPhrases.size > 0 && Object.values(playableIn(games)).every(Boolean);
  const playable = playableIn(await bench.recall(fullGames, (games) => !bench.careful || showsAll(games)));
  const isBlank = accounts !== 'fresh' || (await bench.recall(startsFromZero));
  if (wonPhrases.size === 0) noWin();
  const dealer = new Dealer(bench, accounts, player);
  const usable = (game: SoloGame): string | undefined => {
    const guess = game.recall();
    return guess && (!(confirmed || player) || guess.source === 'remembered') ? guess.phrase : undefined;
  };

  for (let spoilt = 0, skips = 0; spoilt < MOST_SPOILT_GAMES && skips < 8 * SKIPS_BETWEEN_LESSONS; ) {
    const game = await dealer.deal();
    const learnt = game.recall()?.source === 'remembered';
    const worthLearning =
      !learnt &&
      !player &&
      (wonPhrases.size < lessonsFor(bench).enough || (skips + 1) % SKIPS_BETWEEN_LESSONS === 0);
    const needsBaseline = !isBlank && !dealer.previous && dealer.givesSecondGames;
    if (needsBaseline || (!usable(game) && !worthLearning)) {
      await dealer.skip(game);
      skips++;
      continue;
    }
    await pad(game, letters, playable);
    // Where it takes letters to see the panel, a game with none asked for must still be in the first band.
    const isOff =
      letters > 0
        ? game.attempts !== letters
        : game.attempts > Math.max(1, bench.figures.scoreBands[0]?.upTo ?? 0);
    const phrase = game.over || isOff ? undefined : usable(game);
    const result =
      phrase === undefined
        ? undefined
        : await script({ game, phrase, losses: dealer.losses, previous: dealer.previous });
    if (result !== undefined) return result;
    // Slow letters, and unanswered misses, are worth their waits only for a phrase still to be learnt.
    const isDear = !playable.misses || isSlowAlone(bench.remote.habits);
    if (!game.over) await (learnt && isDear ? game.giveUp() : revealAndSolve(game));
    await dealer.retire();
    spoilt++;
    skips++;
  }
  return undefined;
}

/** A game won after exactly so many letters, and whatever `meanwhile` sends. */
export async function winAfter(
  bench: Bench,
  preparation: Preparation,
  meanwhile: (game: SoloGame) => Promise<unknown> = async () => {},
): Promise<Prepared> {
  const won = await withKnownPhrase(bench, preparation, async (prepared) => {
    await meanwhile(prepared.game);
    if (prepared.game.over || !(await prepared.game.solve(prepared.phrase)).won) return undefined;

    return prepared;
  });
  return won ?? noWin();
}
