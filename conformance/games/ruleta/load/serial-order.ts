import { consonantPoints, type Prices } from '../../../../protocol/ruleta/model/points.js';
import {
  anyTurn,
  distinctTurns,
  type TurnEvent,
  type Turn as TurnOf,
  type TurnRules,
  turnsAfter,
} from '../../../../protocol/ruleta/model/turn.js';
import { type Call, type History, type Round, sorted } from './tables/history.js';

/** Where the turn goes is as this server was seen to have it. */
export interface TableRules extends Omit<TurnRules, 'leavingReorders'>, Pick<Prices, 'consonantPoints'> {
  /** False where the server gets them wrong even with one move at a time. */
  readonly checksPanels: boolean;
  readonly checksScores: boolean;
}

export type Objection =
  | {
      readonly kind: 'overheard' | 'silent' | 'refused-but-revealed' | 'turn' | 'panel';
      readonly round: number;
    }
  | { readonly kind: 'score'; readonly seat: number; readonly points: number };

type Turn = TurnOf<number>;

/** A serial order of some of a round's commands. */
interface Prefix {
  readonly turn: Turn;
  readonly present: readonly number[];
  readonly letters: string;
  readonly pending: readonly Call[];
  /** Refused seats that have been on turn all along, and panels that no state so far has been. */
  readonly owedRefusals: readonly number[];
  readonly owedPanels: readonly string[];
}

function eventOf({ letter, oddlyRefused, found, mayHaveHit }: Call): TurnEvent {
  if (letter === undefined) return { kind: 'leave' };
  // A server may dislike some letter.
  if (oddlyRefused) return { kind: 'no-move' };
  return { kind: 'letter', hit: found === 0 && mayHaveHit ? undefined : found > 0 };
}

/** A refusal changes nothing, so it can be put at the first moment at which its player is not on turn. */
function completions(prefix: Prefix, rules: TableRules): Turn[] {
  const { turn, letters, pending } = prefix;
  const owedRefusals = prefix.owedRefusals.filter((seat) => seat === turn.holder);
  const owedPanels = prefix.owedPanels.filter((panel) => panel !== letters);
  if (pending.length === 0) return owedRefusals.length + owedPanels.length === 0 ? [turn] : [];
  return pending.flatMap((call) => {
    const present = prefix.present.filter((seat) => call.letter !== undefined || seat !== call.seat);
    return turnsAfter(turn, present, call.seat, eventOf(call), { ...rules, leavingReorders: true }).flatMap(
      (next) =>
        completions(
          {
            turn: next,
            present,
            letters: call.found > 0 ? sorted(letters + call.letter?.repeat(call.found)) : letters,
            pending: pending.filter((other) => other !== call),
            owedRefusals,
            owedPanels,
          },
          rules,
        ),
    );
  });
}

function turnsAfterRound(turns: readonly Turn[], round: Round, rules: TableRules): Turn[] {
  const start = {
    present: round.present,
    letters: round.before,
    pending: round.calls.filter(({ refused, oddlyRefused }) => !refused || oddlyRefused),
    // The last move's answer may go out a moment before the turn is handed over.
    owedRefusals: round.calm
      ? round.calls.flatMap(({ seat, refused, oddlyRefused }) => (refused && !oddlyRefused ? seat : []))
      : [],
    owedPanels: rules.checksPanels ? round.panels : [],
  };
  return distinctTurns(turns.flatMap((turn) => completions({ ...start, turn }, rules)));
}

/** Checks rounds from any state that the first of them could have begun in. */
export function objectionToRounds(rounds: readonly Round[], rules: TableRules): Objection | undefined {
  let turns = anyTurn(rounds[0]?.present ?? []);
  for (const [at, round] of rounds.entries()) {
    if (round.overheard) return { kind: 'overheard', round: at };
    if (round.silent) return { kind: 'silent', round: at };
    if (round.calls.some(({ refused, found }) => refused && found > 0))
      return { kind: 'refused-but-revealed', round: at };
    const next = turnsAfterRound(turns, round, rules);
    if (next.length === 0) {
      const onlyPanels = turnsAfterRound(turns, round, { ...rules, checksPanels: false }).length > 0;
      return { kind: onlyPanels ? 'panel' : 'turn', round: at };
    }
    turns = next;
  }
  return undefined;
}

/** The points that the ending must show. They are the same in every serial order. */
export function scoresDue(
  { rounds, ending }: History,
  rules: TableRules,
): { seat: number; points: number }[] {
  const doubtful = rounds.flatMap(({ priceable, calls }) =>
    priceable ? [] : calls.filter((call) => !call.refused),
  );
  const calls = rounds.flatMap((round) => round.calls);
  return (ending?.views ?? []).flatMap(({ seat }) => {
    const found = calls.reduce(
      (sum, call) => sum + (call.seat === seat && !call.refused ? call.found : 0),
      0,
    );
    const unknown = seat === ending?.solver || doubtful.some((call) => call.seat === seat);
    return found === 0 || unknown ? [] : { seat, points: consonantPoints(found, rules) };
  });
}

/** Undefined where some serial order of each round's commands explains every answer, panel and score. */
export function objectionTo(history: History, rules: TableRules): Objection | undefined {
  const objection = objectionToRounds(history.rounds, rules);
  if (objection || !rules.checksScores) return objection;
  const missing = scoresDue(history, rules).find(({ points }) => !history.ending?.numbers.includes(points));
  return missing && { kind: 'score', ...missing };
}
