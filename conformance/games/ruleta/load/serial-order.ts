import { type Call, type History, type Round, sorted } from './tables/history.js';

/** The judge's model of a table. Where the turn goes is as this server was seen to have it. */
export interface TableRules {
  readonly keepsAfterHit: boolean;
  readonly keepsAfterMiss: boolean;
  readonly consonantPoints: number;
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

/**
 * One way in which the turn may stand. Any fixed cyclic order with any starter is right, so `cycle` holds
 * only the seats that have had the turn so far, in order, and grows as the turn reaches the others.
 */
interface Turn {
  readonly cycle: readonly number[];
  readonly holder: number;
}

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

function anyTurn(present: readonly number[]): Turn[] {
  return present.map((holder) => ({ cycle: [holder], holder }));
}

function passed({ cycle, holder }: Turn, present: readonly number[]): Turn[] {
  const next = cycle[cycle.indexOf(holder) + 1];
  if (next !== undefined) return [{ cycle, holder: next }];
  const unseen = present.filter((seat) => !cycle.includes(seat));
  if (unseen.length === 0) return [{ cycle, holder: cycle[0] ?? holder }];
  return unseen.map((seat) => ({ cycle: [...cycle, seat], holder: seat }));
}

/** Empty where the command cannot be carried out now. */
function turnsAfter(call: Call, turn: Turn, present: readonly number[], rules: TableRules): Turn[] {
  if (call.letter === undefined) {
    // Who follows a leaver, and in which order, is the server's choice.
    return call.seat === turn.holder ? anyTurn(present) : anyTurn([turn.holder]);
  }
  // A server may dislike some letter, and whether that costs the turn is its choice.
  if (call.oddlyRefused) return call.seat === turn.holder ? [turn, ...passed(turn, present)] : [turn];
  if (call.seat !== turn.holder) return [];
  const hits = call.found > 0 ? [true] : call.mayHaveHit ? [true, false] : [false];
  return hits.flatMap((hit) =>
    (hit ? rules.keepsAfterHit : rules.keepsAfterMiss) ? turn : passed(turn, present),
  );
}

/** A refusal changes nothing, so it can be put at the first moment at which its player is not on turn. */
function completions(prefix: Prefix, rules: TableRules): Turn[] {
  const { turn, letters, pending } = prefix;
  const owedRefusals = prefix.owedRefusals.filter((seat) => seat === turn.holder);
  const owedPanels = prefix.owedPanels.filter((panel) => panel !== letters);
  if (pending.length === 0) return owedRefusals.length + owedPanels.length === 0 ? [turn] : [];
  return pending.flatMap((call) => {
    const present = prefix.present.filter((seat) => call.letter !== undefined || seat !== call.seat);
    return turnsAfter(call, turn, present, rules).flatMap((next) =>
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
  const reached = turns.flatMap((turn) => completions({ ...start, turn }, rules));
  return [...new Map(reached.map((turn) => [`${turn.holder} ${turn.cycle}`, turn])).values()];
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
    return found === 0 || unknown ? [] : { seat, points: found * rules.consonantPoints };
  });
}

/** Undefined where some serial order of each round's commands explains every answer, panel and score. */
export function objectionTo(history: History, rules: TableRules): Objection | undefined {
  const objection = objectionToRounds(history.rounds, rules);
  if (objection || !rules.checksScores) return objection;
  const missing = scoresDue(history, rules).find(({ points }) => !history.ending?.numbers.includes(points));
  return missing && { kind: 'score', ...missing };
}
