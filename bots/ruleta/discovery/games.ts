import { CONSONANTS, VOWELS } from '../../../protocol/ruleta/letters.js';
import { says } from '../../../protocol/ruleta/meaning.js';
import type { Answer } from '../answer.js';
import type { Client } from '../client.js';
import { Setback } from '../setback.js';
import type { SoloGame } from '../solo-game.js';
import type { Trial } from './trial.js';

/** Every proverb has one of these. */
const SURE_CONSONANTS = CONSONANTS.slice(0, 8);

/** How far a game and a goodbye got under this framing, from 0 to `FLAWLESS`. */
export const FLAWLESS = 4;

export async function tryPlaying(trial: Trial): Promise<number> {
  const game = await findSolo(trial);
  const lettersWork = !!game && (await findLetters(trial, game));
  const solves = !!game && lettersWork && (await findSolve(trial, game));
  if (game) await trial.party.dismiss(game.client);
  const expectsSolo = trial.remote.dialect.commands.solo !== null;
  const steps = [!!game, lettersWork, solves].map((worked) => worked || !expectsSolo);
  return [...steps, await findQuit(trial)].filter(Boolean).length;
}

async function findSolo(trial: Trial): Promise<SoloGame | undefined> {
  const { party, remote } = trial;
  let client = await party.member();
  let game: SoloGame | undefined;
  await trial.findSpelling('solo', async () => {
    try {
      game = await party.soloGame(client);
    } catch (error) {
      if (!(error instanceof Setback)) throw error;
      const [answer] = error.answers;
      // A name such as INICIAR-PARTIDA may turn out to be the group game's.
      if (answer && says(answer.reply, 'waiting')) await adoptAsGroup(trial, client, answer);
      if (answer?.taken || !client.open) client = await party.member();
    }
    return game !== undefined;
  });
  if (game) remote.dialect.hole ??= game.opening.style.hole;
  return game;
}

async function adoptAsGroup({ party, remote }: Trial, client: Client, answer: Answer): Promise<void> {
  if (remote.given.commands?.group === undefined) remote.dialect.commands.group = answer.sent;
  party.seating.noteWaiting(client);
  await party.seating.clear();
}

async function findLetters(trial: Trial, game: SoloGame): Promise<boolean> {
  const { dialect, given } = trial.remote;
  const hitsWith = async (letters: readonly string[]): Promise<boolean> => {
    for (const letter of letters) {
      const answer = await game.play(letter);
      if (!answer.played || answer.letterOutcome === 'hit') return answer.played;
    }
    return false;
  };
  const hitsInSomeCase = async (): Promise<boolean> => {
    for (const letterCase of given.letterCase ? [given.letterCase] : (['lower', 'upper'] as const)) {
      dialect.letterCase = letterCase;
      if (await hitsWith(SURE_CONSONANTS)) return true;
      game.tried.clear();
    }
    dialect.letterCase = given.letterCase ?? 'lower';
    return false;
  };
  if (!(await trial.findSpelling('consonant', hitsInSomeCase))) return false;
  await trial.findSpelling('vowel', async () => {
    const answer = await game.play(VOWELS[0] ?? '');
    return answer.played || /punt|saldo|point/.test(answer.skeleton);
  });
  return true;
}

/** False only where the phrase was certain and still lost: a terminator may have spoilt it. */
async function findSolve(trial: Trial, game: SoloGame): Promise<boolean> {
  await game.reveal();
  if (game.over) return true;
  const phrase = game.bestGuess();
  await trial.findSpelling('solve', async () => {
    const { answer } = await game.attempt(phrase);
    return !answer.missing && answer.solveOutcome !== 'refused';
  });
  const answer = game.ending?.answer;
  await trial.party.dismiss(game.client);
  // A loss to compare it with.
  if (answer?.taken) await (await trial.party.soloGame()).giveUp();
  const won = !!answer && trial.remote.endings.isWin(answer);
  if (won) trial.remote.solver.remember(phrase);
  return game.revealed === undefined || !!won;
}

async function findQuit(trial: Trial): Promise<boolean> {
  const client = await trial.party.member();
  const found = await trial.findSpelling('quit', async () => {
    const answer = await client.quit({ linger: true });
    return answer.closed || answer.stance !== 'refused';
  });
  return found && !(client.open && client.history.at(-1)?.missing === 'silent');
}

/** Forms one table, which also shows how many it seats. */
export async function findGroup(trial: Trial): Promise<void> {
  const { party } = trial;
  if (trial.remote.dialect.commands.group === null) return;
  let client = await party.member();
  const found = await trial.findSpelling('group', async () => {
    const answer = await party.seating.join(client, true);
    const queued = client.phase === 'waiting' || client.phase === 'table';
    if (queued && answer.missing && (await startsAnyway(trial))) return true;
    if (answer.missing) client = await party.member();
    return queued && !answer.missing;
  });
  if (found) await party.seating.clear();
}

/** Silence may be an unknown command, or a queue that says nothing until it is full. */
async function startsAnyway({ party }: Trial): Promise<boolean> {
  try {
    await party.seating.seat();
    return true;
  } catch (error) {
    if (!(error instanceof Setback)) throw error;
    for (const client of party.clients.toReversed()) await party.dismiss(client);
    return false;
  }
}
