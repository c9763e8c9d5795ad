import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Answer } from '../../../../../protocol/ruleta/client/answer.js';
import { WRONG_PHRASE } from '../../../../../protocol/ruleta/client/client.js';
import type { Exchange, Move } from '../../../../../protocol/ruleta/client/table.js';
import { isVowel } from '../../../../../protocol/ruleta/letters.js';
import { claimOf } from '../../../../../protocol/ruleta/meaning.js';
import { exactly, UNKNOWN } from '../../../../../protocol/ruleta/model/points.js';
import {
  allowedOutcomes,
  mayBeOnTurn,
  mustBeOnTurn,
  pointsOf,
  possibleHolders,
  type TableEvent,
  tableAfter,
} from '../../../../../protocol/ruleta/model/table.js';
import { STATEMENT_TURNS } from '../../../../../protocol/ruleta/model/turn.js';
import { scoresIn } from '../../../../../protocol/ruleta/numbers.js';
import { defineTexts, type Message } from '../../../../kit/engine.js';
import { loseTrack, Stop } from '../../../../kit/fuzz.js';
import type { ClauseId } from '../../clauses.js';
import { fail } from '../fault.js';
import type { RuletaSession } from '../session.js';
import type { Match, Player } from '../state.js';
import type { Request } from '../syntax.js';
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

/** Takes the model past what a player's command did. */
export function follow(session: RuletaSession, match: Match, player: Player, event: TableEvent): void {
  match.state = tableAfter(match.state, player, event, { ...STATEMENT_TURNS, ...session.bench.figures });
}

/** The player did something that is no move. If it was on turn, the others may now be told of a new turn. */
export async function noteNoMove(
  session: RuletaSession,
  player: Player,
  event: TableEvent = { kind: 'no-move' },
): Promise<void> {
  const { match } = player;
  if (match) match.disturbed = true;
  if (!match || !mayBeOnTurn(match.state, player)) return;
  follow(session, match, player, event);
  match.table.turns.loseTrack();
  const { pace, waits } = session.bench.remote;
  await (pace.writesOnce('table') ? nextTurn() : waits.pause(pace.quietMs));
}

/** After a refusal it is put down to that, until shrinking shows that the refusal is not needed. */
function misplacedTurn({ disturbed }: Match, clause: ClauseId, message: Message, answer: Answer): never {
  const origin = { clause, symptom: 'turn', message, evidence: [answer] };
  throw new Stop(
    disturbed ? { ...origin, clause: 'group.turn', symptom: 'turn-after-a-refusal', origin } : origin,
  );
}

function accepted(
  session: RuletaSession,
  match: Match,
  player: Player,
  answer: Answer,
  announced: boolean,
): void {
  const { lastMove, turnRule } = match;
  const misplaces = lastMove && session.baseline.keepsTurnAfter[lastMove] !== lastMove.endsWith('hit');
  const checksTurns = session.bench.remote.habits.outOfTurn === 'refused';
  const rule = announced || misplaces || (checksTurns && !lastMove) ? turnRule : 'group.turn';
  if (possibleHolders(match.state).length < match.table.seats.length) session.tests(turnRule);
  if (!mayBeOnTurn(match.state, player)) misplacedTurn(match, rule, texts.outOfTurn(), answer);
}

function refused(session: RuletaSession, match: Match, player: Player, answer: Answer): void {
  const { state, turnRule } = match;
  session.mustAnswer(answer, mustBeOnTurn(state, player) ? turnRule : 'group.turn');
  if (mustBeOnTurn(state, player)) misplacedTurn(match, turnRule, texts.onTurn(), answer);
  // An answer that is neither a move nor a refusal.
  if (!session.refuses(answer, 'consonant')) loseTrack();
  follow(session, match, player, { kind: 'out-of-turn' });
  match.disturbed = true;
}

export async function tableLetter(
  session: RuletaSession,
  player: Player,
  match: Match,
  request: Request,
): Promise<void> {
  const { table, state } = match;
  const { client } = player;
  const { letter } = request;
  const command = request.command === 'vowel' ? 'vowel' : 'consonant';
  if (!isLetterFor(command, letter)) {
    const answer = await client.move(command, client.cased(letter), 'invalid-letter');
    session.mustRefuse(
      answer,
      mayBeOnTurn(state, player) ? 'solo.invalid-letter' : 'group.turn',
      'consonant',
    );
    return noteNoMove(session, player);
  }
  if (table.tried.has(letter)) {
    const answer = await client.move(command, client.cased(letter), 'repeat');
    if (!mayBeOnTurn(state, player)) return session.mustRefuse(answer, 'group.turn', 'consonant');
    session.mustAnswer(answer, 'group.consonant-points');
    checkPanel(session, answer, letter, true, match.refused);
    return noteNoMove(session, player, { kind: 'repeat', letter });
  }

  const move = await table.attempt(client, letter);
  if (move.kind) return played(session, player, match, move);
  match.refused.add(letter);
  if (command === 'consonant') return refused(session, match, player, move.answer);
  if (allowedOutcomes(state, player, command, session.bench.figures).includes('no-funds')) {
    session.mustAnswer(move.answer, mayBeOnTurn(state, player) ? 'group.vowel-funds' : 'group.turn');
    return noteNoMove(session, player);
  }
  const aboutTheTurn = move.answer.skeleton === table.remote.habits.outOfTurnHeadline;
  if (mustBeOnTurn(state, player) && !aboutTheTurn && !move.answer.missing)
    fail(
      'group.vowel-funds',
      'refused',
      texts.couldPay({ points: pointsOf(state, player).least }),
      move.answer,
    );
  refused(session, match, player, move.answer);
}

function played(session: RuletaSession, player: Player, match: Match, move: Move): void {
  const { answer, letter } = move;
  const { state } = match;
  accepted(session, match, player, answer, move.announced);
  if (isVowel(letter)) {
    const affords = allowedOutcomes(state, player, 'vowel', session.bench.figures).includes('played');
    const message = texts.couldNotPay({ points: pointsOf(state, player).most });
    session.expect(affords, 'group.vowel-funds', 'not-refused', message, answer);
  } else session.baseline.controls.set('consonant', answer);
  checkPanel(session, answer, letter, false, match.refused);
  if (match.table.over) endMatch(session, match, 'group.solve');
  else followLetter(session, player, match, move);
}

function followLetter(session: RuletaSession, player: Player, match: Match, move: Move): void {
  const { answer, letter, kind = 'consonant-miss', occurrences } = move;
  for (const [, { panel }] of othersIn(move)) {
    const same = !!panel && (!answer.panel || panel.sameAs(answer.panel));
    session.expect(same, 'group.broadcast', 'no-panel', texts.notShown(), ...move.heard.values());
  }

  const hit = kind.endsWith('hit');
  const rule = hit ? 'group.keep-turn' : 'group.pass-turn';
  const reported = session.guide.overlooks({ clause: rule, symptom: 'turn' });
  // A letter that was visible all along is a hit that changes no panel.
  const unclear = reported || (occurrences === 0 && claimOf(answer.reply) === 'hit');
  // Whether an ñ pays as an n is open.
  const blurred = letter === 'n' && /ñ/i.test(match.table.panel.text);
  follow(session, match, player, {
    kind: 'letter',
    letter,
    hit: unclear ? undefined : hit,
    occurrences: blurred ? UNKNOWN : exactly(occurrences),
  });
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

export async function tableSolve(
  session: RuletaSession,
  player: Player,
  match: Match,
  request: Request,
): Promise<void> {
  const { table } = match;
  const { revealed } = table;
  const guess = request.right ? (table.recall()?.phrase ?? revealed) : undefined;
  const announced = table.turns.announced && table.turns.holder === player.client;
  const phrase = guess === undefined ? WRONG_PHRASE : table.remote.notebook.phraseForms.write(guess);
  const exchange = await table.solve(player.client, phrase);
  if (!table.over) return refused(session, match, player, exchange.answer);
  // A mild refusal of a move reads like the end of a game.
  if (
    !mustBeOnTurn(match.state, player) &&
    session.refuses(exchange.answer) &&
    exchange.answer.solveOutcome === 'unclear'
  )
    loseTrack();
  accepted(session, match, player, exchange.answer, announced);
  const clause = guess === undefined ? 'group.solve-wrong' : 'group.solve';
  follow(session, match, player, { kind: 'solve', right: guess !== undefined });
  endMatch(session, match, clause);
  const told = othersIn(exchange).every(([, heard]) => !heard.missing);
  session.expect(told, clause, 'untold', texts.untold(), ...exchange.heard.values());
  if (guess === undefined && !table.remote.habits.erraticTurns) checkScores(session, match, exchange);
}

function checkScores(session: RuletaSession, match: Match, { heard }: Exchange): void {
  const scores = [...heard.values()].flatMap(({ reply }) => scoresIn(reply));
  if (!scores.some((score) => score > 0)) return;
  for (const [player, { least, most }] of match.state.points) {
    if (least !== most || least === 0 || !heard.has(player.client)) continue;
    const bought = match.table.moves.some(
      (move) => move.player === player.client && move.kind?.startsWith('vowel'),
    );
    const message = texts.scores({ points: least, who: player.who });
    const clause = bought ? 'group.vowel-cost' : 'group.consonant-points';
    session.expect(scores.includes(least), clause, 'scores', message, ...heard.values());
  }
}

function endMatch(session: RuletaSession, match: Match, clause: ClauseId): void {
  for (const player of session.players.values()) {
    if (player.match !== match) continue;
    player.match = undefined;
    player.ended = clause;
    player.client.endGame();
  }
}

export async function leaveTable(session: RuletaSession, player: Player, match: Match): Promise<Answer> {
  const { table } = match;
  const exchange = await table.quit(player.client);
  follow(session, match, player, { kind: 'leave' });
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
