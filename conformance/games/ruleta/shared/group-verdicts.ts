import type { Answer } from '../../../../protocol/ruleta/client/answer.js';
import type { Client } from '../../../../protocol/ruleta/client/client.js';
import { anyOf, defineTexts, fail, inconclusive } from '../../../kit/engine.js';
import { mustAnswer } from '../assertions.js';
import type { Bench } from '../bench.js';
import { type GroupEnding, isOutscored, someoneSolves, winnersOf, workOut } from './group-endings.js';
import { consonantsPaid, earn, vowelsOf } from './points.js';
import { moveInLobby, showsGameGoesOn } from './samples.js';
import { atSomeTable } from './table.js';

const texts = defineTexts('ruleta.group-verdicts', {
  untold: {
    en: 'A player was not told that the game had ended.',
    es: 'A un jugador no se le avisó del final de la partida.',
  },
  goesOn: {
    en: 'A letter was played after it: the game had not ended.',
    es: 'Después se jugó una letra: la partida no había terminado.',
  },
  stillSeated: {
    en: 'Afterwards a player was told to wait for their turn: the game had ended only for some.',
    es: 'Después se le pidió a un jugador que esperara su turno: la partida solo había terminado para algunos.',
  },
  noWinner: { en: 'No winner is named.', es: 'No se nombra a ningún ganador.' },
  wrongWinner: {
    en: '{named} is named as winner, but it should be {winner}.',
    es: 'Se nombra ganador a {named}, pero debería ser {winner}.',
  },
  unreadable: {
    en: 'A winner is mentioned, but the bench cannot tell which player it is. Naming the account would do.',
    es: 'Se habla de un ganador, pero el banco no sabe qué jugador es. Bastaría con dar el nombre de la cuenta.',
  },
});

/** By what the words mean where that tells the two samples apart, and otherwise by the words themselves. */
function resembles(answer: Answer, sample: Answer, other: Answer): boolean {
  const outcomes = [sample.solveOutcome, other.solveOutcome];
  if (outcomes.includes('won') && outcomes.includes('lost'))
    return answer.solveOutcome === sample.solveOutcome;
  return answer.skeleton === sample.skeleton && answer.skeleton !== other.skeleton;
}

/** Sends a changed form of the phrase, and says which of the two known endings its answer is like. */
export async function solveChanged(
  bench: Bench,
  change: (phrase: string) => string,
): Promise<{ answer: Answer; like: 'right' | 'wrong' | undefined }> {
  bench.requiresQuickTable();
  const right = (await bench.recall(someoneSolves('leader'))).exchange.answer;
  const wrong = (await bench.recall(consonantsPaid)).ending?.answer ?? right;
  return atSomeTable(bench, async (table) => {
    const phrase = await workOut(table);
    if (phrase === undefined) return undefined;
    const [solver, rival] = table.turns.candidates;
    if (!solver || !rival) return undefined;
    // With a rival who has points, a solver who is zeroed cannot be the winner.
    await earn(table, vowelsOf(table, rival).length + 1, rival);
    await table.passTurnTo(solver);
    if (table.over) return undefined;
    const certain = table.revealed !== undefined || bench.remote.notebook.wonPhrases.has(phrase);
    const exchange = await table.solve(solver, change(bench.remote.notebook.phraseForms.write(phrase)));
    const { answer } = exchange;
    const ending = { table, exchange, solver, points: new Map() };
    const crowned = winnersOf(ending)?.includes(solver);
    if (crowned) bench.restsOn('group.solve-wrong/winner-plays-next');
    if (crowned && !isOutscored(solver, ending)) bench.restsOn('group.consonant-points', 'group.vowel-cost');
    if (crowned || resembles(answer, right, wrong)) return { answer, like: 'right' };
    return { answer, like: certain && resembles(answer, wrong, right) ? 'wrong' : undefined };
  });
}

export const nameOf = (seat: Client): string => seat.userName ?? seat.name;

export async function mustEndForAll(bench: Bench, { exchange, afterwards }: GroupEnding): Promise<void> {
  mustAnswer(exchange.answer);
  const played = afterwards.findLast((move) => move.kind);
  if (played && (await showsGameGoesOn(bench, played.answer)))
    fail(texts.goesOn(), exchange.answer, played.answer);
  const { habits } = bench.remote;
  const seated = afterwards.find(({ answer }) => answer.skeleton === habits.outOfTurnHeadline);
  // Some servers give that answer to any move that they do not expect.
  if (seated && (await bench.recall(moveInLobby)).answer.skeleton !== seated.answer.skeleton) {
    const others = afterwards.filter(({ answer }) => answer.skeleton !== seated.answer.skeleton);
    if (others.length > 0) fail(texts.stillSeated(), exchange.answer, seated.answer);
  }
}

export function mustTellEveryone({ exchange, table }: GroupEnding): void {
  mustAnswer(exchange.answer);
  const untold = table.seats
    .map((seat) => exchange.heard.get(seat))
    .find((answer) => !answer || answer.missing);
  if (untold || exchange.heard.size < table.seats.length)
    fail(texts.untold(), exchange.answer, ...(untold ? [untold] : []));
}

export function mustName(bench: Bench, ending: GroupEnding, allowed: readonly Client[]): Client[] {
  const answers = [...ending.exchange.heard.values()];
  const named = winnersOf(ending) ?? fail(texts.noWinner(), ...answers);
  if (named.length === 0) inconclusive(texts.unreadable(), ...answers);
  bench.restsOnOwnAccounts();
  const wrong = named.find((seat) => !allowed.includes(seat));
  if (wrong && !isOutscored(wrong, ending)) bench.restsOn('group.consonant-points/each-occurrence');
  if (wrong)
    fail(
      texts.wrongWinner({ named: nameOf(wrong), winner: anyOf(allowed.map(nameOf)) }),
      ...answers.slice(0, 1),
    );
  return named;
}
