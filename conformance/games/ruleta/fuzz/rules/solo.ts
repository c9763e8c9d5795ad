import type { Answer } from '../../../../../protocol/ruleta/client/answer.js';
import { orSetback, Setback } from '../../../../../protocol/ruleta/client/setback.js';
import type { Ending } from '../../../../../protocol/ruleta/client/solo-game.js';
import { fold } from '../../../../../protocol/ruleta/letters.js';
import { scoresIn } from '../../../../../protocol/ruleta/numbers.js';
import { allOf, anyOf, defineTexts } from '../../../../../text/messages.js';
import { findings, setbacks } from '../../findings.js';
import { pointsFor, shows } from '../../shared/solo-scores.js';
import { breach, loseTrack } from '../breach.js';
import type { Actor, Range, Solo } from '../model.js';
import type { Order } from '../orders.js';
import type { Session } from '../session.js';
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

export async function startSolo(session: Session, actor: Actor): Promise<void> {
  const clause = actor.ruleForAGame('solo.start');
  const game = await orSetback(session.bench.soloGame(actor.client));
  if (game instanceof Setback) {
    session.mustAnswer(game.answers[0] ?? loseTrack(), clause);
    breach(clause, 'no-game', setbacks.solo(), ...game.answers);
  }
  session.lore.controls.set('solo', game.start);
  actor.solo = { game, attempts: { least: game.attempts, most: game.attempts } };
  session.expect(
    !/[a-z]/i.test(game.opening.text),
    actor.ended ? 'solo.replay' : clause,
    'letters-shown',
    texts.leftOver(),
    game.start,
  );
}

export async function soloLetter(session: Session, actor: Actor, solo: Solo, order: Order): Promise<void> {
  const { game, attempts } = solo;
  const { letter } = order;
  const command = order.command === 'vowel' ? 'vowel' : 'consonant';
  if (!isLetterFor(command, letter)) {
    const answer = await actor.client.move(command, actor.client.cased(letter), 'invalid-letter');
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
  if (!repeated) session.lore.controls.set(command, answer);
  checkPanel(session, answer, letter, repeated);
  if (!game.ending) return;
  // The statement does not say what a game that ends by itself shows.
  if (actor.identity) actor.identity.career = undefined;
  endSolo(session, actor, game.ending);
}

export async function soloSolve(session: Session, actor: Actor, { game }: Solo, order: Order): Promise<void> {
  const { wonPhrases } = session.bench.remote.notebook;
  const ending = await (order.right ? game.solve() : game.giveUp());
  const { answer, won, phrase } = ending;
  const certain = order.right && game.revealed === phrase && wonPhrases.has(phrase);
  // A guess may be refused for the holes that are left in it.
  if (order.right && answer.solveOutcome === 'refused' && !certain) loseTrack();
  const clause = order.right ? 'solo.solve' : 'solo.solve-wrong';
  session.mustAnswer(answer, clause);
  session.require(answer.solveOutcome !== 'refused', clause, 'refused', findings.refused(), answer);
  session.lore.controls.set('solve', answer);
  if (certain) session.expect(won !== false, clause, 'lost', texts.rightLoses(), answer);
  if (!order.right) session.require(!won, clause, 'won', WRONG_WINS, answer);
  if (won) wonPhrases.add(phrase);
  endSolo(session, actor, order.right ? ending : { ...ending, won: false });
}

export function endSolo(session: Session, actor: Actor, { answer, won }: Omit<Ending, 'phrase'>): void {
  const { identity, solo } = actor;
  actor.client.endGame();
  actor.solo = undefined;
  actor.ended = won ? 'solo.solve' : 'solo.solve-wrong';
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
  const earned = won ? possiblePoints(session, solo.attempts) : [0];
  const totals = [...new Set(before.totals.flatMap((total) => earned.map((points) => total + points)))];
  if (checkTotal(session, answer, totals, won && before.wins === 0))
    identity.career = { wins, losses, totals };
}

/** `RESOLVER` may count as one attempt more. */
function possiblePoints(session: Session, { least, most }: Range): number[] {
  return Array.from({ length: most - least + 2 }, (_, extra) =>
    pointsFor(least + extra, session.bench.figures),
  );
}

function checkTotal(session: Session, answer: Answer, totals: readonly number[], firstWin: boolean): boolean {
  const scores = scoresIn(answer.reply);
  if (scores.length === 0 || totals.includes(0)) return true;
  const holds = totals.some((total) => scores.includes(total));
  const message = texts.total({ total: anyOf(totals), shown: allOf(scores) });
  session.expect(holds, firstWin ? 'solo.score' : 'solo.stats', 'total', message, answer);
  return holds;
}
