import type { Client } from '../../../../protocol/ruleta/client/client.js';
import { Setback } from '../../../../protocol/ruleta/client/setback.js';
import type { Exchange, Move, Table } from '../../../../protocol/ruleta/client/table.js';
import { CONSONANTS, VOWELS } from '../../../../protocol/ruleta/letters.js';
import { scoresIn } from '../../../../protocol/ruleta/numbers.js';
import {
  numberOnTurnIn,
  ownNumberIn,
  type SeatName,
  scoreboardIn,
  winnersIn,
} from '../../../../protocol/ruleta/winner.js';
import { defineTexts, scenesBy } from '../../../kit/engine.js';
import type { Bench, RuletaScene } from '../bench.js';
import {
  balanceOf,
  buy,
  consonantsPaid,
  earn,
  earned,
  hitsOf,
  type PayRule,
  sightingIn,
  vowelsOf,
} from './points.js';
import { atSomeTable } from './table.js';

const texts = defineTexts('ruleta.group-endings', {
  phrase: { en: 'a phrase that can be worked out', es: 'una frase que se pueda deducir' },
});

export interface GroupEnding {
  readonly table: Table;
  readonly solver: Client;
  readonly exchange: Exchange;
  /** Each seat's points just before the try. */
  readonly points: ReadonlyMap<Client, number>;
  /** A letter from each seat after the end. */
  readonly afterwards: readonly Move[];
}

/** The rule that this server's printed points follow, so that a fault in them is charged only once. */
export const payRule: RuletaScene<PayRule> = async (bench) => {
  const { table, player, ending } = await bench.recall(consonantsPaid);
  const scores = [ending, hitsOf(table, player).at(-1)].flatMap((exchange) => sightingIn(exchange).scores);
  const shown = (rule: PayRule): boolean => scores.includes(earned(table, player, rule, bench.figures));
  return shown('per-hit') && !shown('per-occurrence') ? 'per-hit' : 'per-occurrence';
};

export function pointsAt(bench: Bench, table: Table, rule: PayRule): Map<Client, number> {
  return new Map(table.seats.map((seat) => [seat, balanceOf(table, seat, rule, bench.figures)]));
}

export function ranking(points: ReadonlyMap<Client, number>): [Client, number][] {
  return [...points].sort(([, a], [, b]) => b - a);
}

export async function end(
  table: Table,
  solver: Client,
  phrase: string,
  points: Map<Client, number>,
): Promise<GroupEnding> {
  const [letter = 'w'] = table.untried(CONSONANTS);
  const exchange = await table.solve(solver, phrase);
  // The turn went astray before it, so this shows nothing of how a game ends.
  if (exchange.answer.missedItsTurn) throw new Setback('turn', [exchange.answer]);
  const afterwards: Move[] = [];
  for (const seat of table.seats.filter((each) => each.open)) {
    const move = await table.attempt(seat, letter);
    afterwards.push(move);
    // With no panel, it may be what this server says to one who is in no game.
    if (move.kind && move.answer.panel) break;
  }
  return { table, solver, exchange, points, afterwards };
}

/** The phrase, by recall if a few hits agree, and otherwise by playing all that the players can pay for. */
export async function workOut(table: Table): Promise<string | undefined> {
  const { fullPanelWins } = table.remote.notebook;
  const known = (): boolean => {
    const source = table.recall()?.source;
    const hits = table.moves.filter((move) => move.occurrences > 0).length;
    return (source === 'remembered' && hits >= 1) || (source === 'book' && hits >= 3);
  };
  while (!known() && table.untried(CONSONANTS).length > 6) await table.play(table.consonant('hit'));
  for (const vowel of table.remote.can('table.vowel') ? VOWELS : []) {
    if (known() || table.over || (fullPanelWins && table.panel.holes <= 3)) break;
    const spare = (seat: Client): number => hitsOf(table, seat).length - vowelsOf(table, seat).length;
    const buyer =
      spare(table.turns.holder) > 0
        ? table.turns.holder
        : table.seats.toSorted((a, b) => spare(b) - spare(a))[0];
    if (buyer) await buy(table, buyer, vowel);
  }
  return table.over ? undefined : table.bestGuess();
}

interface RightEnding extends GroupEnding {
  readonly taken: boolean;
}

function seatNamed(
  name: SeatName,
  listener: Client,
  { table, exchange, points, solver }: Parameters<typeof winnersOf>[0],
): Client | undefined {
  if (name === 'listener') return listener;
  if ('user' in name) return table.seats.find((seat) => seat.userName?.toLowerCase() === name.user);
  const told = table.seats.find((seat) =>
    seat.history.some(({ reply }) => ownNumberIn(reply) === name.number),
  );
  if (told) return told;

  // Otherwise a numbered seat is known by its score, or by who moved when that number had the turn.
  const board = scoreboardIn(exchange.heard.get(listener)?.reply ?? exchange.answer.reply).flatMap(
    ({ seat, points: shown }) =>
      seat !== 'listener' && 'number' in seat ? [{ number: seat.number, shown }] : [],
  );
  const shown = board.find((row) => row.number === name.number)?.shown;
  const matching = table.seats.filter(
    (seat) => points.get(seat) === shown || (seat === solver && shown === 0),
  );
  return matching.length === 1 ? matching[0] : moverNumbered(name.number, table);
}

function moverNumbered(number: number, { moves, starts, seats, remote }: Table): Client | undefined {
  // Where anyone may move, a move shows nothing, and a player who leaves may shift the numbers.
  if (remote.habits.outOfTurn === 'played' || seats.length < starts.size) return undefined;
  const [mover, other] = new Set(
    moves.flatMap(({ player }, at) => {
      const told = (moves[at - 1]?.heard ?? starts).get(player);
      return told && numberOnTurnIn(told.reply) === number ? [player] : [];
    }),
  );
  return other ? undefined : mover;
}

/** In words that the reader does not know, the winner is the one other player whom the ending names most, or says most of. */
function singledOut({ table, exchange, solver }: Parameters<typeof winnersOf>[0]): Client | undefined {
  const lines = exchange.answer.reply.lines.filter((line) => !/turno|toca/.test(line.plain));
  const isOf = (seat: Client, name: string | undefined): boolean => name === seat.userName?.toLowerCase();
  const mentions = (seat: Client): number =>
    lines.flatMap((line) => line.names).filter((name) => isOf(seat, name)).length;
  const remarks = (seat: Client): number =>
    lines.findLast(({ names }) => names.length === 1 && isOf(seat, names[0]))?.skeleton.split('@')[1]
      ?.length ?? 0;
  const others = table.seats.filter((seat) => seat !== solver);
  const foremostBy = (measure: (seat: Client) => number, least: number): Client | undefined => {
    const [most, next] = others.toSorted((a, b) => measure(b) - measure(a));
    return most && measure(most) > (next ? measure(next) : least) ? most : undefined;
  };
  return foremostBy(mentions, 1) ?? foremostBy(remarks, remarks(solver));
}

/** Undefined where no seat hears of a winner, and empty where nobody can tell whom the words mean. */
export function winnersOf(
  ending: Pick<GroupEnding, 'table' | 'exchange' | 'points' | 'solver'>,
): Client[] | undefined {
  const named = [...ending.exchange.heard].flatMap(([listener, { reply }]) => {
    const names = winnersIn(reply);
    return names ? [names.flatMap((name) => seatNamed(name, listener, ending) ?? [])] : [];
  });
  if (named.flat().length > 0) return [...new Set(named.flat())];
  const favoured = singledOut(ending);
  return favoured ? [favoured] : named.length > 0 ? [] : undefined;
}

/** The ending's own scores put this seat behind another, however they were reckoned, once the solver is zeroed. */
export function isOutscored(seat: Client, ending: Parameters<typeof winnersOf>[0]): boolean {
  const rows = scoreboardIn(ending.exchange.answer.reply);
  const shownFor = (player: Client): number[] =>
    player === ending.solver
      ? [0]
      : rows.flatMap((row) => (seatNamed(row.seat, ending.solver, ending) === player ? row.points : []));
  const own = shownFor(seat);
  return own.length > 0 && Math.max(...ending.table.seats.flatMap(shownFor)) > Math.max(...own);
}

export function wasTakenAsRight(
  ending: Omit<GroupEnding, 'afterwards'>,
  wrong: Exchange | undefined,
): boolean {
  const { answer } = ending.exchange;
  if (answer.missing || answer.solveOutcome === 'refused') return false;
  if (winnersOf(ending)?.includes(ending.solver)) return true;
  const words = ({ reply }: Exchange['answer']): string =>
    reply.lines.map((line) => line.skeleton.replace(/[@#] ?/g, '')).join('|');
  if (wrong && words(wrong.answer) === words(answer)) {
    // Both endings read alike, so only a consolation, another winner or lost points can tell against it.
    const shown = scoresIn(answer.reply);
    const zeroed =
      (ending.points.get(ending.solver) ?? 0) > 0 && shown.length > 0 && Math.max(...shown) === 0;
    return (
      !winnersOf(ending) && (answer.solveOutcome === 'won' || (answer.solveOutcome === 'unclear' && !zeroed))
    );
  }
  return answer.solveOutcome !== 'lost' || (!!wrong && wrong.answer.skeleton !== answer.skeleton);
}

/** The right phrase comes from the leader, or from a player who trails. */
export const someoneSolves = scenesBy<Bench, 'leader' | 'trailer', RightEnding>((who) => async (bench) => {
  const rule = await bench.recall(payRule);
  const wrong = (await bench.recall(consonantsPaid)).ending;
  let doubts = 0;
  const script = async (table: Table): Promise<RightEnding | undefined> => {
    await earn(table, 1);
    const phrase = await workOut(table);
    const ranked = ranking(pointsAt(bench, table, rule));
    const solver = (who === 'leader' ? ranked[0] : ranked.at(-1))?.[0];
    if (phrase === undefined || !solver) return undefined;
    await table.passTurnTo(solver);
    if (table.over) return undefined;
    const certain = table.revealed !== undefined || bench.remote.notebook.wonPhrases.has(phrase);
    const ending = await end(
      table,
      solver,
      bench.remote.notebook.phraseForms.write(phrase),
      pointsAt(bench, table, rule),
    );
    const taken = wasTakenAsRight(ending, wrong);
    if (!taken && !certain) bench.remote.solver.reject(phrase);
    // Two phrases can share their word lengths, so one loss proves nothing.
    return taken || (certain && ++doubts >= 2) ? { ...ending, taken } : undefined;
  };
  return atSomeTable(bench, script, { need: texts.phrase(), accounts: 'fresh' });
});
