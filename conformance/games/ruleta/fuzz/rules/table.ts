import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import type { Answer } from '../../../../../protocol/ruleta/client/answer.js';
import { WRONG_PHRASE } from '../../../../../protocol/ruleta/client/client.js';
import type { Exchange, Move } from '../../../../../protocol/ruleta/client/table.js';
import { claimOf } from '../../../../../protocol/ruleta/meaning.js';
import { scoresIn } from '../../../../../protocol/ruleta/numbers.js';
import { defineTexts, type Message } from '../../../../../text/messages.js';
import type { ClauseId } from '../../clauses.js';
import { breach, loseTrack, Stop } from '../breach.js';
import type { Actor, Match, Range } from '../model.js';
import type { Order } from '../orders.js';
import type { Session } from '../session.js';
import { checkPanel, isLetterFor } from './panels.js';

const texts = defineTexts('ruleta.fuzz.table', {
  outOfTurn: {
    en: 'The move of a player who cannot be on turn was accepted.',
    es: 'Se aceptó la jugada de un jugador que no puede tener el turno.',
  },
  onTurn: {
    en: 'The move of the player who must be on turn was refused.',
    es: 'Se rechazó la jugada del jugador que debe tener el turno.',
  },
  couldPay: {
    en: 'A vowel was refused to a player with {points} points.',
    es: 'Se rechazó una vocal a un jugador con {points} puntos.',
  },
  couldNotPay: {
    en: 'A vowel was sold to a player with {points} points.',
    es: 'Se vendió una vocal a un jugador con {points} puntos.',
  },
  notShown: {
    en: 'Another player was not shown the panel that this move left.',
    es: 'Otro jugador no recibió el panel que dejó esta jugada.',
  },
  untold: { en: 'Another player was not told.', es: 'No se avisó a otro jugador.' },
  scores: {
    en: 'The final scores lack the {points} points of client {who}.',
    es: 'En las puntuaciones finales faltan los {points} puntos del cliente {who}.',
  },
});

function purseOf(match: Match, actor: Actor): Range {
  return match.purses.get(actor) ?? loseTrack();
}

/** The player did something that is no move. If it was on turn, the others may now be told of a new turn. */
export async function stumble(session: Session, actor: Actor): Promise<void> {
  const { match } = actor;
  if (match) match.disturbed = true;
  if (!match?.turns.mayHold(actor)) return;
  match.turns.stumbled(actor);
  match.table.turns.loseTrack();
  const { pace } = session.bench.remote;
  await (pace.writesOnce('table') ? nextTurn() : sleep(pace.quietMs));
}

/** After a refusal it is put down to that, until shrinking shows that the refusal is not needed. */
function misplacedTurn({ disturbed }: Match, clause: ClauseId, message: Message, answer: Answer): never {
  const origin = { clause, symptom: 'turn', message, evidence: [answer] };
  throw new Stop(
    disturbed ? { ...origin, clause: 'group.turn', symptom: 'turn-after-a-refusal', origin } : origin,
  );
}

function accepted(session: Session, match: Match, actor: Actor, answer: Answer, announced: boolean): void {
  const { lastMove, turnRule } = match;
  const misplaces = lastMove && session.lore.keepsTurnAfter[lastMove] !== lastMove.endsWith('hit');
  const checksTurns = session.bench.remote.habits.outOfTurn === 'refused';
  const rule = announced || misplaces || (checksTurns && !lastMove) ? turnRule : 'group.turn';
  if (match.turns.holders.length < match.table.seats.length) session.tests(turnRule);
  if (!match.turns.mayHold(actor)) misplacedTurn(match, rule, texts.outOfTurn(), answer);
}

function refused(session: Session, match: Match, actor: Actor, answer: Answer): void {
  const { turns, turnRule } = match;
  session.mustAnswer(answer, turns.mustHold(actor) ? turnRule : 'group.turn');
  if (turns.mustHold(actor)) misplacedTurn(match, turnRule, texts.onTurn(), answer);
  // An answer that is neither a move nor a refusal.
  if (!session.refuses(answer, 'consonant')) loseTrack();
  turns.ruleOut(actor);
  match.disturbed = true;
}

export async function tableLetter(session: Session, actor: Actor, match: Match, order: Order): Promise<void> {
  const { table, turns } = match;
  const { client } = actor;
  const { letter } = order;
  const command = order.command === 'vowel' ? 'vowel' : 'consonant';
  const purse = purseOf(match, actor);
  const { vowelCost } = session.bench.figures;
  if (!isLetterFor(command, letter)) {
    const answer = await client.move(command, client.cased(letter), 'invalid-letter');
    session.mustRefuse(answer, turns.mayHold(actor) ? 'solo.invalid-letter' : 'group.turn', 'consonant');
    return stumble(session, actor);
  }
  if (table.tried.has(letter)) {
    const answer = await client.move(command, client.cased(letter), 'repeat');
    if (!turns.mayHold(actor)) return session.mustRefuse(answer, 'group.turn', 'consonant');
    session.mustAnswer(answer, 'group.consonant-points');
    checkPanel(session, answer, letter, true, match.refused);
    if (command === 'vowel') purse.least = Math.max(0, purse.least - vowelCost);
    else purse.most = Number.POSITIVE_INFINITY;
    return stumble(session, actor);
  }

  const move = await table.attempt(client, letter);
  if (move.kind) return played(session, actor, match, move);
  match.refused.add(letter);
  if (command === 'consonant') return refused(session, match, actor, move.answer);
  if (purse.least < vowelCost) {
    session.mustAnswer(move.answer, turns.mayHold(actor) ? 'group.vowel-funds' : 'group.turn');
    return stumble(session, actor);
  }
  const aboutTheTurn = move.answer.skeleton === table.remote.habits.outOfTurnHeadline;
  if (turns.mustHold(actor) && !aboutTheTurn && !move.answer.missing)
    breach('group.vowel-funds', 'refused', texts.couldPay({ points: purse.least }), move.answer);
  refused(session, match, actor, move.answer);
}

function played(session: Session, actor: Actor, match: Match, move: Move): void {
  const { answer, letter, kind = 'consonant-miss', occurrences } = move;
  const { consonantPoints, vowelCost } = session.bench.figures;
  const purse = purseOf(match, actor);
  accepted(session, match, actor, answer, move.announced);
  if (kind.startsWith('vowel')) {
    const message = texts.couldNotPay({ points: purse.most });
    session.expect(purse.most >= vowelCost, 'group.vowel-funds', 'not-refused', message, answer);
    purse.least = Math.max(0, purse.least - vowelCost);
    purse.most = Math.max(0, purse.most - vowelCost);
  } else {
    session.lore.controls.set('consonant', answer);
    // Whether an ñ pays as an n is open.
    const blurred = letter === 'n' && /ñ/i.test(match.table.panel.text);
    purse.least += blurred ? 0 : occurrences * consonantPoints;
    purse.most += blurred ? Number.POSITIVE_INFINITY : occurrences * consonantPoints;
  }
  checkPanel(session, answer, letter, false, match.refused);
  if (match.table.over) endMatch(session, match, 'group.solve');
  else followTurn(session, actor, match, move);
}

function followTurn(session: Session, actor: Actor, match: Match, move: Move): void {
  const { answer, kind = 'consonant-miss', occurrences } = move;
  for (const [, { panel }] of othersIn(move)) {
    const same = !!panel && (!answer.panel || panel.sameAs(answer.panel));
    session.expect(same, 'group.broadcast', 'no-panel', texts.notShown(), ...move.heard.values());
  }

  const hit = kind.endsWith('hit');
  const rule = hit ? 'group.keep-turn' : 'group.pass-turn';
  const reported = session.terms.overlooks({
    clause: rule,
    symptom: 'turn',
    message: texts.onTurn(),
    evidence: [],
  });
  // A letter that was visible all along is a hit that changes no panel.
  const unclear = reported || (occurrences === 0 && claimOf(answer.reply) === 'hit');
  match.turns.moved(actor, unclear ? 'either' : hit ? 'keeps' : 'passes');
  match.lastMove = kind;
  match.disturbed = false;
  match.turnRule = leaversRule(match) ?? rule;
}

function leaversRule({ table }: Match): ClauseId | undefined {
  if (!table.deserted) return undefined;
  return table.seats.length === 1 ? 'group.last-player' : 'group.leave';
}

function othersIn({ heard, player }: Exchange): [unknown, Answer][] {
  return [...heard].filter(([seat]) => seat !== player);
}

export async function tableSolve(session: Session, actor: Actor, match: Match, order: Order): Promise<void> {
  const { table } = match;
  const { revealed } = table;
  const guess = order.right ? (table.recall()?.phrase ?? revealed) : undefined;
  const announced = table.turns.announced && table.turns.holder === actor.client;
  const phrase = guess === undefined ? WRONG_PHRASE : table.remote.notebook.phraseForms.write(guess);
  const exchange = await table.solve(actor.client, phrase);
  if (!table.over) return refused(session, match, actor, exchange.answer);
  // A mild refusal of a move reads like the end of a game.
  if (
    !match.turns.mustHold(actor) &&
    session.refuses(exchange.answer) &&
    exchange.answer.solveOutcome === 'unclear'
  )
    loseTrack();
  accepted(session, match, actor, exchange.answer, announced);
  const clause = guess === undefined ? 'group.solve-wrong' : 'group.solve';
  endMatch(session, match, clause);
  const told = othersIn(exchange).every(([, heard]) => !heard.missing);
  session.expect(told, clause, 'untold', texts.untold(), ...exchange.heard.values());
  if (guess === undefined && !table.remote.habits.erraticTurns) checkScores(session, actor, match, exchange);
}

function checkScores(session: Session, solver: Actor, match: Match, { heard }: Exchange): void {
  const scores = [...heard.values()].flatMap(({ reply }) => scoresIn(reply));
  if (!scores.some((score) => score > 0)) return;
  for (const [player, { least, most }] of match.purses) {
    if (player === solver || least !== most || least === 0 || !heard.has(player.client)) continue;
    const bought = match.table.moves.some(
      (move) => move.player === player.client && move.kind?.startsWith('vowel'),
    );
    const message = texts.scores({ points: least, who: player.who });
    const clause = bought ? 'group.vowel-cost' : 'group.consonant-points';
    session.expect(scores.includes(least), clause, 'scores', message, ...heard.values());
  }
}

function endMatch(session: Session, match: Match, clause: ClauseId): void {
  for (const actor of session.actors.values()) {
    if (actor.match !== match) continue;
    actor.match = undefined;
    actor.ended = clause;
    actor.client.endGame();
  }
}

export async function leaveTable(session: Session, actor: Actor, match: Match): Promise<Answer> {
  const { table } = match;
  const exchange = await table.quit(actor.client);
  match.turns.remove(actor);
  match.lastMove = undefined;
  match.disturbed = false;
  match.turnRule = leaversRule(match) ?? 'group.leave';
  // An edition may leave out what becomes of a table that a player leaves.
  session.adrift ||= session.bench.run.policy.without.includes(match.turnRule);
  const told = othersIn(exchange).every(([, heard]) => !heard.missing || heard.reply.notices.length > 0);
  if (exchange.answer.stance !== 'refused')
    session.expect(told, 'group.leave', 'untold', texts.untold(), ...exchange.heard.values());
  return exchange.answer;
}
