import type { Answer } from '../client/answer.js';
import { type Client, RARE_LETTER, WRONG_PHRASE } from '../client/client.js';
import { lacking } from '../client/profile.js';
import { orSetback, Setback } from '../client/setback.js';
import type { SoloGame } from '../client/solo-game.js';
import { CONSONANTS, isVowel } from '../letters.js';
import { says } from '../meaning.js';
import { SPEAKS_OF_FUNDS } from '../numbers.js';
import { assumeDialect, assumeHabits } from './assume.js';
import { findConsonants, hitMsIn, learnSeparator, notePlayed, unreadMiss } from './letters.js';
import type { Trial } from './trial.js';

/** How far a game and a goodbye got under this framing, from 0 to `FLAWLESS`. */
export const FLAWLESS = 4;

export async function tryPlaying(trial: Trial): Promise<number> {
  const expectsSolo = trial.remote.can('solo');
  const game = expectsSolo ? await findSolo(trial) : undefined;
  const lettersWork = !!game && (await findLetters(trial, game));
  if (game) await game.reveal([RARE_LETTER]);
  if (game && learnSeparator(trial, game, game.start)) {
    await trial.party.dismiss(game.client);
    return tryPlaying(trial);
  }
  // A second game that will not start takes nothing from the first.
  const solves = !!game && (await orSetback(findSolve(trial, game))) === true;
  const steps = [!!game, lettersWork, solves].map((worked) => worked || !expectsSolo);
  return [...steps, await findQuit(trial)].filter(Boolean).length;
}

async function findSolo(trial: Trial): Promise<SoloGame | undefined> {
  const { party, remote } = trial;
  let client = await party.member();
  let game: SoloGame | undefined;
  const answers: Answer[] = [];
  await trial.findSpelling('solo', async () => {
    const started = await orSetback(party.soloGame(client));
    if (!(started instanceof Setback)) {
      game = started;
      return true;
    }
    const [answer] = started.answers;
    if (!answer) return false;
    const isNews = answers.length === 0 || (answer.taken && !answers.some(({ taken }) => taken));
    if (isNews) answers.push(answer);
    // A name such as INICIAR-PARTIDA may turn out to be the group game's.
    if (says(answer.reply, 'waiting')) await adoptAsGroup(trial, client, answer);
    else if (answer.taken && isNews) await playBlind([client]);
    if (answer.taken || !client.open) {
      await party.dismiss(client);
      client = await party.member();
    }
    return false;
  });
  if (game) assumeDialect(remote, { hole: remote.dialect.hole ?? game.opening.style.hole });
  else trial.lack('solo', answers);
  return game;
}

/** A game may be on, with a panel that the bench cannot read. These letters would leave that in the transcript. */
export async function playBlind(players: readonly Client[]): Promise<void> {
  for (const letter of CONSONANTS.slice(0, 8)) {
    let heard = '';
    // Whoever has the turn gets to send it.
    for (const player of players) {
      const text = player.spell('consonant', { letter });
      heard += (await player.ask(text, { kind: 'first-letter', optional: true })).reply.text;
    }
    if (!heard) return;
  }
}

async function adoptAsGroup(trial: Trial, client: Client, answer: Answer): Promise<void> {
  const { party, remote } = trial;
  if (remote.given.commands?.group === undefined && remote.can('queue')) trial.spell('group', answer.sent);
  party.seating.noteWaiting(client);
  await party.seating.clear();
}

async function findLetters(trial: Trial, game: SoloGame): Promise<boolean> {
  const unplayed = await findConsonants(trial, game, (letter) => game.play(letter), true);
  if (unplayed) trial.lack('solo.consonant', unplayed);

  const answers: Answer[] = [];
  const sells = async (): Promise<boolean> => {
    // Every proverb has one of these, so a server that says nothing to a miss still answers.
    for (const vowel of 'aeo') {
      const answer = await game.play(vowel);
      answers.push(answer);
      if (answer.played || SPEAKS_OF_FUNDS.test(answer.skeleton)) return true;
      if (answer.missing !== 'silent' || answers.length > 2) break;
    }
    return false;
  };
  if (await trial.findSpelling('vowel', sells)) return !unplayed;
  const { profile } = trial.remote;
  const lack = profile.lacks['solo.consonant'];
  // The death left the case of letters unknown, so the vowel may have been sent in the wrong one.
  if (lack?.why === 'died') trial.remote.profile = lacking(profile, 'solo.vowel', lack);
  else trial.lack('solo.vowel', answers.slice(0, 1));
  return !unplayed;
}

/** False only where the phrase was certain and still lost: a terminator may have spoilt it. */
async function findSolve(trial: Trial, played: SoloGame): Promise<boolean> {
  const { party, remote } = trial;
  const consonants = played.steps.filter(({ letter }) => !isVowel(letter)).map(({ answer }) => answer);
  const lastHit = consonants.findLastIndex(({ gains }) => gains.length > 0);
  // The last is the rare letter, unless the game has ended.
  const miss = unreadMiss(played.over ? consonants.slice(0, Math.max(0, lastHit)) : consonants);
  if (miss && lastHit >= 0) remote.vocabulary.learn(miss, 'miss');
  notePlayed(
    trial,
    'solo',
    played.steps.filter(({ answer }) => answer !== played.ending?.answer),
  );
  assumeHabits(remote, {
    soloMoveMs: hitMsIn(consonants),
    silentOnMiss: played.steps.some(
      ({ letter, answer }) => letter === RARE_LETTER && answer.missing === 'silent',
    ),
  });
  const endedByLetters = played.over;
  if (endedByLetters) await party.dismiss(played.client);
  const game = endedByLetters ? await party.soloGame() : played;
  const phrase = endedByLetters ? (game.recall()?.phrase ?? WRONG_PHRASE) : game.bestGuess();
  const isAnswered = ({ missing, solveOutcome }: Answer): boolean => !missing && solveOutcome !== 'refused';
  const answers: Answer[] = [];
  const works = await trial.findSpelling('solve', async () => {
    const { answer } = await game.attempt(phrase);
    answers.push(answer);
    return isAnswered(answer);
  });
  await party.dismiss(game.client);
  // A loss to compare it with.
  const lost = await party.soloGame();
  const loss = await lost.giveUp();
  if (works && loss.answer.solveOutcome === 'refused') await learnIfItEnded(trial, lost.client, loss.answer);
  if (!works && !isAnswered(loss.answer)) trial.lack('solo.solve', answers.slice(0, 1));
  const answer = answers.at(-1);
  const won = !!answer && remote.notebook.endings.isWin(answer);
  if (won && phrase !== WRONG_PHRASE) remote.solver.remember(phrase);
  return endedByLetters ? works : game.revealed === undefined || !!won;
}

/** What sounds like a refusal of a wrong phrase is the loss itself, if no letter is played after it. */
async function learnIfItEnded({ remote }: Trial, client: Client, loss: Answer): Promise<void> {
  if (!remote.can('solo.consonant') || !client.open || (await client.letter('n')).played) return;
  remote.vocabulary.learn(loss.skeleton, 'lost');
  client.endGame();
}

async function findQuit(trial: Trial): Promise<boolean> {
  const client = await trial.party.member();
  const found = await trial.findSpelling('quit', async () => {
    const answer = await client.quit({ linger: true });
    return answer.closed || answer.stance !== 'refused';
  });
  return found && !(client.open && client.history.at(-1)?.missing === 'silent');
}

/** A login that works after registering leaves this open. Only a game shows it, and only where a guest gets none. */
export async function findIfRegisteringLogsIn({ party, remote }: Trial): Promise<void> {
  if (remote.dialect.registerLogsIn !== undefined || !remote.can('register') || !remote.can('solo')) return;
  const client = await party.guest();
  await party.register(client);
  const plays = !!(await client.startSolo()).opening;
  await party.dismiss(client);
  if (!plays || !(await (await party.guest()).startSolo()).opening)
    assumeDialect(remote, { registerLogsIn: plays });
}
