import type { Answer } from '../../../../../protocol/ruleta/client/answer.js';
import { orSetback, Setback } from '../../../../../protocol/ruleta/client/setback.js';
import type { Ending } from '../../../../../protocol/ruleta/client/solo-game.js';
import { fold } from '../../../../../protocol/ruleta/letters.js';
import { possibleSoloScores } from '../../../../../protocol/ruleta/model/points.js';
import { scoresIn } from '../../../../../protocol/ruleta/numbers.js';
import { allOf, anyOf, defineTexts } from '../../../../kit/engine.js';
import { loseTrack } from '../../../../kit/fuzz.js';
import { findings, setbacks } from '../../findings.js';
import { shows } from '../../shared/solo-scores.js';
import { fail } from '../fault.js';
import type { RuletaSession } from '../session.js';
import type { Player, Solo } from '../state.js';
import type { Request } from '../syntax.js';
import { checkPanel, isLetterFor } from './panels.js';

const texts = defineTexts('ruleta.fuzz.solo', {
  leftOver: { en: 'The new panel already shows letters.', es: 'El panel nuevo ya muestra letras.' },
  wrongWins: { en: 'A wrong phrase won.', es: 'Ganó una frase errónea.' },
  rightLoses: { en: 'The right phrase did not win.', es: 'La frase correcta no ganó.' },
  tally: {
    en: 'The answer does not show the account’s wins and losses, which are {wins} and {losses}.',
    es: 'La respuesta no muestra los aciertos y los fallos de la cuenta, que son {wins} y {losses}.',
  },
  total: {
    en: 'The total score should be {total}, and the answer shows {shown}.',
    es: 'La puntuación total debería ser {total}, y la respuesta muestra {shown}.',
  },
});

const RARE_LETTERS = 'wkx';
export const WRONG_WINS = texts.wrongWins();

export async function startSolo(session: RuletaSession, player: Player): Promise<void> {
  const clause = player.ruleForAGame('solo.start');
  const game = await orSetback(session.bench.soloGame(player.client));
  if (game instanceof Setback) {
    session.mustAnswer(game.answers[0] ?? loseTrack(), clause);
    fail(clause, 'no-game', setbacks.solo(), ...game.answers);
  }
  session.baseline.controls.set('solo', game.start);
  player.solo = { game, attempts: { least: game.attempts, most: game.attempts } };
  session.expect(
    !/[a-z]/i.test(game.opening.text),
    player.ended ? 'solo.replay' : clause,
    'letters-shown',
    texts.leftOver(),
    game.start,
  );
}

export async function soloLetter(
  session: RuletaSession,
  player: Player,
  solo: Solo,
  request: Request,
): Promise<void> {
  const { game, attempts } = solo;
  const { letter } = request;
  const command = request.command === 'vowel' ? 'vowel' : 'consonant';
  if (!isLetterFor(command, letter)) {
    const answer = await player.client.move(command, player.client.cased(letter), 'invalid-letter');
    return session.mustRefuse(answer, 'solo.invalid-letter', 'consonant');
  }
  const repeated = game.tried.has(letter);
  const answer = await game.play(letter);
  const absent = RARE_LETTERS.includes(letter) || !fold(game.recall()?.phrase ?? letter).includes(letter);
  session.mustAnswer(answer, absent ? 'solo.miss' : 'solo.hit');
  // A repeat may be refused, and so may a vowel where vowels cost points.
  if (!answer.played && (repeated || command === 'vowel')) return;
  session.require(answer.played, absent ? 'solo.miss' : 'solo.hit', 'refused', findings.refused(), answer);
  if (!repeated) attempts.least++;
  if (!repeated) session.baseline.controls.set(command, answer);
  checkPanel(session, answer, letter, repeated);
  if (!game.ending) return;
  // The statement does not say what a game that ends by itself shows.
  if (player.identity) player.identity.career = undefined;
  endSolo(session, player, game.ending);
}

export async function soloSolve(
  session: RuletaSession,
  player: Player,
  { game }: Solo,
  request: Request,
): Promise<void> {
  const { wonPhrases } = session.bench.remote.notebook;
  const ending = await (request.right ? game.solve() : game.giveUp());
  const { answer, won, phrase } = ending;
  const certain = request.right && game.revealed === phrase && wonPhrases.has(phrase);
  // A guess may be refused for the holes that are left in it.
  if (request.right && answer.solveOutcome === 'refused' && !certain) loseTrack();
  const clause = request.right ? 'solo.solve' : 'solo.solve-wrong';
  session.mustAnswer(answer, clause);
  session.require(answer.solveOutcome !== 'refused', clause, 'refused', findings.refused(), answer);
  session.baseline.controls.set('solve', answer);
  if (certain) session.expect(won !== false, clause, 'lost', texts.rightLoses(), answer);
  if (!request.right) session.require(!won, clause, 'won', WRONG_WINS, answer);
  if (won) wonPhrases.add(phrase);
  endSolo(session, player, request.right ? ending : { ...ending, won: false });
}

export function endSolo(
  session: RuletaSession,
  player: Player,
  { answer, won }: Omit<Ending, 'phrase'>,
): void {
  const { identity, solo } = player;
  player.client.endGame();
  player.solo = undefined;
  player.ended = won ? 'solo.solve' : 'solo.solve-wrong';
  if (!identity || !solo) return;
  identity.hasPlayed = true;
  const before = identity.career;
  // Left unknown if a check stops the script, or is overlooked.
  identity.career = undefined;
  if (!before || won === undefined) return;

  const [wins, losses] = [before.wins + (won ? 1 : 0), before.losses + (won ? 0 : 1)];
  const entry = { won, wins, losses, answer };
  const tallied = (!wins || shows(entry, 'wins', wins)) && (!losses || shows(entry, 'losses', losses));
  session.expect(tallied, 'solo.stats', 'tally', texts.tally({ wins, losses }), answer);
  const earned = won ? possibleSoloScores(solo.attempts, session.bench.figures) : [0];
  const totals = [...new Set(before.totals.flatMap((total) => earned.map((points) => total + points)))];
  if (checkTotal(session, answer, totals, won && before.wins === 0))
    identity.career = { wins, losses, totals };
}

function checkTotal(
  session: RuletaSession,
  answer: Answer,
  totals: readonly number[],
  firstWin: boolean,
): boolean {
  const scores = scoresIn(answer.reply);
  if (scores.length === 0 || totals.includes(0)) return true;
  const holds = totals.some((total) => scores.includes(total));
  const message = texts.total({ total: anyOf(totals), shown: allOf(scores) });
  session.expect(holds, firstWin ? 'solo.score' : 'solo.stats', 'total', message, answer);
  return holds;
}
