import type { Answer } from '../../../../protocol/ruleta/client/answer.js';
import type { Client } from '../../../../protocol/ruleta/client/client.js';
import { JUNK } from '../../../../protocol/ruleta/client/dialect.js';
import { isOutOfTurn } from '../../../../protocol/ruleta/client/refusal.js';
import type { Step } from '../../../../protocol/ruleta/client/solo-game.js';
import { fold, isVowel, VOWELS } from '../../../../protocol/ruleta/letters.js';
import { aside, defineTexts, inconclusive } from '../../../kit/engine.js';
import type { Bench, RuletaScene } from '../bench.js';
import { findings, setbacks } from '../findings.js';
import { needsTwoStepLogin } from '../states.js';
import { Dealer, fullGames, sellsVowels } from './solo.js';

const MOST_DEALS = 40;

const texts = defineTexts('ruleta.samples', {
  absentVowel: { en: 'a phrase that lacks a vowel', es: 'una frase a la que le falte alguna vocal' },
  vowels: { en: 'a server that sells vowels in this game', es: 'un servidor que dé vocales en esta partida' },
});

export type LetterCommand = 'consonant' | 'vowel';

/** An answer that should be a refusal, with the answer to the same command where it is right. */
export interface Contrast {
  readonly answer: Answer;
  readonly control?: Answer | undefined;
}

export const registration: RuletaScene<{ first: Answer; second: Answer }> = async (bench) => {
  bench.requires('register');
  const account = bench.remote.accounts.invent();
  const owner = await bench.guest();
  const first = await owner.register(account);
  const second = await (await bench.guest()).register({
    ...account,
    password: bench.remote.accounts.invent().password,
  });
  return { first, second };
};

export const naming: RuletaScene<{ known: Answer; unknown: Answer }> = async (bench) => {
  const unknown = await (await bench.guest()).introduce(bench.remote.accounts.invent());
  const { client, account } = await bench.registered();
  return { known: await client.introduce(account), unknown };
};

export const rightPassword: RuletaScene<Answer> = async (bench) => {
  const { client, account } = await bench.registered();
  return client.tryPassword(account);
};

export const wrongPassword: RuletaScene<Contrast> = async (bench) => {
  const control = await bench.recall(rightPassword);
  const { client, account } = await bench.registered();
  return {
    answer: await client.tryPassword({ ...account, password: bench.remote.accounts.invent().password }),
    control,
  };
};

export const passwordFirst: RuletaScene<Contrast> = async (bench) => {
  needsTwoStepLogin(bench);
  const control = await bench.recall(rightPassword);
  const { client, account } = await bench.returning();
  return { answer: await client.password(account), control };
};

export const playAsGuest: RuletaScene<Contrast> = async (bench) => {
  bench.requires('solo');
  const control = (await bench.recall(fullGames))[0]?.start;
  return { answer: await (await bench.guest()).startSolo(), control };
};

/** Logged in, where anyone can be. */
export function anyClient(bench: Bench): Promise<Client> {
  return bench.remote.can('enter') ? bench.member() : bench.guest();
}

export const junkInLobby: RuletaScene<Contrast> = async (bench) => ({
  answer: await (await anyClient(bench)).ask(JUNK, { kind: 'unknown' }),
});

export const moveInLobby: RuletaScene<Contrast> = async (bench) => ({
  answer: await (await bench.member()).move('consonant', 'n'),
});

export function cased(bench: Bench, letter: string): string {
  return bench.remote.dialect.letterCase === 'upper' ? letter.toUpperCase() : letter;
}

export const loss: RuletaScene<Answer> = async (bench) =>
  (await (await bench.soloGame()).giveUp(true)).answer;

/** A vowel that no panel of its game ever shows. */
const absentVowel: RuletaScene<Step> = async (bench) => {
  if (!sellsVowels(await bench.recall(fullGames))) aside(findings.unlucky({ need: texts.vowels() }));
  const dealer = new Dealer(bench);
  for (let deals = 0; deals < MOST_DEALS && !dealer.exhausted; deals++) {
    const game = await dealer.deal();
    const phrase = game.recall()?.phrase;
    for (const letter of phrase ? VOWELS.filter((vowel) => !fold(phrase).includes(vowel)) : ['u', 'i']) {
      const answer = await game.play(letter);
      if (answer.gains.length === 0) return { letter, answer };
    }
    await dealer.skip(game);
  }
  return inconclusive(findings.unlucky({ need: texts.absentVowel() }));
};

/** A letter of the full games that was, by what the panel finally showed, in the phrase or not. */
export async function soloStep(
  bench: Bench,
  command: 'consonant' | 'vowel',
  outcome: 'hit' | 'miss',
): Promise<Step> {
  bench.requires(`solo.${command}`);
  const steps = (await bench.watch(fullGames)).flatMap((game) =>
    game.steps.filter(({ letter, answer }) => {
      const fits =
        outcome === 'hit'
          ? answer.gains.length > 0 && answer.panel?.holes !== 0
          : game.lacks(letter) && answer.gains.length === 0;
      return fits && isVowel(letter) === (command === 'vowel');
    }),
  );
  const step = steps.find(({ answer }) => answer.played) ?? (command === 'consonant' ? steps[0] : undefined);
  if (step) return step;
  if (command === 'vowel' && outcome === 'miss') return bench.watch(absentVowel);
  return inconclusive(command === 'vowel' ? findings.unlucky({ need: texts.vowels() }) : setbacks.letter());
}

interface Arrival {
  /** The answers to the players who had to wait. */
  readonly waits: readonly Answer[];
  /** What they were sent before the table was full. */
  readonly meanwhile: readonly Answer[];
}

/** All but the last player ask for a table. */
export const arrival: RuletaScene<Arrival> = async (bench) => {
  bench.requires('queue');
  const players = await bench.seating.members(
    Math.min(bench.figures.tableSize - 1, bench.remote.habits.tableSize),
  );
  const waits: Answer[] = [];
  for (const player of players) waits.push(await bench.seating.join(player, true));
  // Where that has started a game already, it is ended as any other is.
  await bench.seating.adoptIfStarted(waits);
  const patienceMs = bench.remote.pace.quietMs;
  const meanwhile = await Promise.all(players.map((player) => player.hear({ kind: 'waiting', patienceMs })));
  return { waits, meanwhile };
};

/** Before anyone has scored, the player on turn asks for a vowel. */
export const vowelForNothing: RuletaScene<Answer> = async (bench) => {
  const table = await bench.seating.table('fresh');
  const [first = table.turns.holder, ...others] = table.turns.candidates;
  let { answer } = await table.attempt(first, 'a');
  for (const seat of table.turns.sure ? [] : others)
    if (isOutOfTurn(bench.remote.habits, answer)) ({ answer } = await table.attempt(seat, 'a'));
  table.turns.loseTrack();
  return answer;
};

/** A letter after the end shows that the game went on, unless this server answers one so with no game at all. */
export async function showsGameGoesOn(bench: Bench, answer: Answer): Promise<boolean> {
  return answer.played && (!!answer.panel || !(await bench.recall(moveInLobby)).answer.played);
}
