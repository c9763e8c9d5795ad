import type { Answer } from '../client/answer.js';
import { type Client, WRONG_PHRASE } from '../client/client.js';
import { isRefusal } from '../client/refusal.js';
import { orSetback, Setback } from '../client/setback.js';
import { OutOfLetters, type Table } from '../client/table.js';
import { walkRound } from '../client/walk.js';
import { CONSONANTS, VOWELS } from '../letters.js';
import { says, soundsRefused } from '../meaning.js';
import { consonantPoints } from '../model/points.js';
import { SPEAKS_OF_FUNDS } from '../numbers.js';
import { assumeDialect, assumeHabits } from './assume.js';
import {
  doubtfulStart,
  findConsonants,
  hitMsIn,
  learnSeparator,
  notePlayed,
  SPEAKS_OF_THE_TURN,
  unreadMiss,
} from './letters.js';
import { playBlind } from './solo.js';
import type { Trial } from './trial.js';

const ABOUT_THE_COMMAND =
  /^-?$|comando|command|mensaje|opcion|orden|valid|desconoc|reconoc|entiend|implement/;
const MOST_GUESSES = 3;

/** Forms a table, which also shows how many it seats, and tries each kind of move at it. */
export async function findTable(trial: Trial): Promise<void> {
  const { party, remote } = trial;
  let table = await findSeats(trial);
  if (!table) return;
  if (table.seats.length !== remote.habits.tableSize) {
    // A table that starts early may have swallowed a stale player, so it is formed again.
    await table.finish();
    assumeHabits(remote, { tableSize: Math.max(2, table.seats.length) });
    const again = await orSetback(party.seating.table());
    if (again instanceof Setback) return trial.lack('table', again.answers);
    table = again;
    assumeHabits(remote, { tableSize: table.seats.length });
  }
  assumeDialect(remote, { hole: remote.dialect.hole ?? table.opening.style.hole });
  await tryMoves(trial, table);
}

async function findSeats(trial: Trial): Promise<Table | undefined> {
  const { party, remote } = trial;
  let client = await party.member();
  let table: Table | Setback | undefined;
  const answers: Answer[] = [];
  const queues = await trial.findSpelling('group', async () => {
    const answer = await party.seating.join(client, true);
    answers.push(answer);
    const queued = client.phase === 'waiting' || client.phase === 'table';
    // Silence may be a queue that says nothing until it is full, but not under every spelling in turn.
    const before = answers.at(-2);
    const isNews = answer.missing ? !!before && !before.missing : answer.skeleton !== before?.skeleton;
    if (queued && (isNews || answers.length === 1)) table = await orSetback(party.seating.seat());
    const mayBeAWait = !queued && isNews && client.open && !ABOUT_THE_COMMAND.test(answer.skeleton);
    if (mayBeAWait) table = await seatDespite(trial, client, answer);
    // A server may say "+Ok." to anything, so only the statement's spelling is believed with no sign of a queue.
    const isQueue = async (): Promise<boolean> =>
      says(answer.reply, 'waiting') ||
      wasCalled(client, answer) ||
      (answers.length === 1 && !answer.missing && !(await trial.saysThatToJunk(answer, client)));
    if (table && (!(table instanceof Setback) || (await isQueue()))) return true;
    table = undefined;
    party.seating.forget(client);
    if (answers.length === 1 || mayBeAWait || !client.open) {
      for (const other of party.clients.toReversed()) await party.dismiss(other);
      client = await party.member();
    }
    client.phase = 'lobby';
    return false;
  });
  if (!queues || !table) return void trial.lack('queue', answers.slice(0, 1));
  if (!(table instanceof Setback)) return table;
  if (table.step !== 'join' && table.step !== 'start') throw table;
  const isRead = party.clients.some(({ history }) => history.some(({ opening }) => opening));
  if (!isRead) await playBlind(party.clients.slice(-remote.habits.tableSize - 2));
  return void trial.lack('table', table.answers);
}

/** Its request was taken, and it was told more once others had sent the same. */
function wasCalled(client: Client, request: Answer): boolean {
  const later = client.history.slice(client.history.indexOf(request) + 1);
  return request.taken && later.some(({ sent, reply }) => sent === '' && reply.lines.length > 0);
}

/** What sounds like a refusal tells a player to wait, if a game starts once enough have had it. It learns that. */
async function seatDespite(
  { party, remote }: Trial,
  first: Client,
  refusal: Answer,
): Promise<Table | undefined> {
  const { seating } = party;
  const refusals: Answer[] = [];
  for (let [client, answer] = [first, refusal]; refusals.length < remote.habits.tableSize - 1; ) {
    refusals.push(answer);
    remote.vocabulary.learn(answer.skeleton, 'waiting');
    seating.noteWaiting(client);
    const table = await orSetback(seating.seat());
    if (!(table instanceof Setback)) return table;
    // Each place in the queue may have words of its own.
    const [newest, next] = [party.clients.at(-1), table.answers[0]];
    if (table.step !== 'join' || !newest?.open || !next) break;
    [client, answer] = [newest, next];
  }
  for (const { skeleton } of refusals) remote.vocabulary.forget(skeleton);
  for (const client of party.clients) seating.forget(client);
  return undefined;
}

async function tryMoves(trial: Trial, table: Table, presumedMiss?: string): Promise<void> {
  const { party, remote } = trial;
  const play = async (letter: string): Promise<Answer> => {
    const move = await orSetback(table.play(letter));
    if (!(move instanceof Setback)) return move.answer;
    return (
      move.answers.find(({ skeleton }) => !SPEAKS_OF_THE_TURN.test(skeleton)) ??
      move.answers[0] ??
      Promise.reject(move)
    );
  };
  const unplayed = await findConsonants(trial, table, play, !remote.can('solo.consonant'));
  if (unplayed) {
    trial.lack('table.consonant', unplayed);
    return findSolve(trial, table);
  }
  // Letters in the wrong case were played as misses, and have used up the table.
  if (table.moves.some(({ letter }) => !table.tried.has(letter))) {
    await table.finish();
    return tryMoves(trial, await party.seating.table());
  }

  const { turns, order, intrusion, stall } = await walkRound(party, table);
  const unread = unreadMiss(stall?.answers ?? []);
  if (unread && !presumedMiss) {
    remote.vocabulary.learn(unread, 'miss');
    return tryMoves(trial, await party.seating.table(), unread);
  }
  // Those words let no player go on, so they were a refusal.
  if (presumedMiss && stall) remote.vocabulary.forget(presumedMiss);
  notePlayed(trial, 'table', table.moves);
  const refused = !intrusion.kind && isRefusal(remote.habits, intrusion.answer, table.moves[0]?.answer);
  if (refused && !soundsRefused(intrusion.answer.reply))
    remote.vocabulary.learn(intrusion.answer.skeleton, 'refused');
  const [hit, miss] = [turns.keepsAfter['consonant-hit'], turns.keepsAfter['consonant-miss']];
  assumeHabits(remote, {
    keepsTurnAfter: { 'consonant-hit': hit, 'vowel-hit': hit, 'consonant-miss': miss, 'vowel-miss': miss },
    tableMoveMs: hitMsIn(table.moves.map(({ answer }) => answer)),
    turnOrder: order,
    erraticTurns: turns.erratic,
    misnamesTheTurn: turns.misnamed,
    outOfTurnHeadline: refused ? intrusion.answer.skeleton : undefined,
    outOfTurn: refused ? 'refused' : intrusion.kind ? 'played' : 'ignored',
  });

  table.turns.loseTrack();
  // A server that reads only the player on turn has kept the move that it ignored, and will play it late.
  const mayPlayLate = !!intrusion.answer.missing;
  if (mayPlayLate && !stall) await table.finish();
  const sound = stall || mayPlayLate ? await party.seating.table() : table;
  await findVowels(trial, sound);
  const start = [...sound.starts.values()].find(({ opening }) => opening);
  if (start && doubtfulStart(sound, start)) {
    await revealAll(sound);
    learnSeparator(trial, sound, start);
  }
  await findSolve(trial, sound);
}

/** A player on turn who has just earned the price of a vowel, or else has earned it before. */
async function payer(table: Table): Promise<Client> {
  const { figures } = table.remote;
  const hitsOf = (seat: Client): number =>
    table.moves.filter((move) => move.player === seat && move.kind === 'consonant-hit').length;
  const canPay = (seat: Client): boolean => consonantPoints(hitsOf(seat), figures) > figures.vowelCost;
  while (!(table.turns.sure && canPay(table.turns.holder))) {
    const isRicher = table.seats.some(canPay) && !table.turns.keepsAfter['consonant-miss'];
    await table.play(table.consonant(isRicher ? 'miss' : 'hit'));
  }
  return table.turns.holder;
}

async function findVowels(trial: Trial, table: Table): Promise<void> {
  const answers: Answer[] = [];
  const sells = async (): Promise<boolean> => {
    for (const vowel of 'ae') {
      const { answer, kind } = await table.attempt(await payer(table), vowel);
      answers.push(answer);
      if (kind || isOutOfTurn(trial, answer) || SPEAKS_OF_FUNDS.test(answer.skeleton)) return true;
      if (answer.missing !== 'silent' || answers.length > 1) break;
    }
    return false;
  };
  const sold = await trial.findSpelling('vowel', sells, !trial.remote.can('solo.vowel')).catch(unlessStuck);
  if (sold === false) trial.lack('table.vowel', answers.slice(0, 1));
  table.turns.loseTrack();
}

/** A server may check the turn for some moves only, so the words count as well as the usual refusal. */
function isOutOfTurn({ remote }: Trial, { skeleton, stance }: Answer): boolean {
  return (
    skeleton === remote.habits.outOfTurnHeadline ||
    (stance === 'refused' && SPEAKS_OF_THE_TURN.test(skeleton))
  );
}

function unlessStuck(error: unknown): undefined {
  if (!(error instanceof Setback || error instanceof OutOfLetters)) throw error;
}

/** Plays every consonant, and every vowel that someone can pay for. */
async function revealAll(table: Table): Promise<void> {
  const buy = async (): Promise<void> => {
    for (const vowel of table.remote.can('table.vowel') ? table.untried(VOWELS) : [])
      if (table.over || !(await table.attempt(table.turns.holder, vowel)).kind) return;
  };
  for (const letter of table.remote.can('table.consonant') ? table.untried(CONSONANTS) : []) {
    if (table.over || (await orSetback(table.play(letter))) instanceof Setback) return;
    await buy();
  }
}

/** It is lacking only if a wrong phrase and the likeliest ones all end nothing, whoever sends them. */
async function findSolve(trial: Trial, table: Table): Promise<void> {
  const { remote } = trial;
  const answers: Answer[] = [];
  const ends = async (phrase: string): Promise<boolean> => {
    for (const player of table.turns.candidates) {
      if (table.over) break;
      const { answer } = await table.solve(player, phrase, false);
      if (!isOutOfTurn(trial, answer)) answers.push(answer);
    }
    return table.over;
  };
  const phrase = table.recall()?.phrase ?? WRONG_PHRASE;
  if (await trial.findSpelling('solve', () => ends(phrase), !remote.can('solo.solve'))) return;
  // With no answer from a player on turn, the table is stuck, and that says nothing of RESOLVER.
  if (answers.length === 0) return;
  await revealAll(table);
  const guesses = remote.solver.guesses(table.puzzle, MOST_GUESSES).map((guess) => guess.phrase);
  for (const guess of new Set([WRONG_PHRASE, table.bestGuess(), ...guesses])) if (await ends(guess)) return;
  trial.lack('table.solve', answers.slice(0, 1));
}
