import type { Proof, ProofCell } from '../../../kit/load.js';
import { type Objection, objectionToRounds, type TableRules } from './serial-order.js';
import type { Call, History, Round, View } from './tables/history.js';

const MOST_LINES = 12;
const LONGEST_LINE = 300;

function unexplainedLetters({ before, calls, panels }: Round): string[] {
  const count = (letters: string, letter: string): number => letters.split(letter).length - 1;
  return [...new Set(before + panels.join(''))].filter(
    (letter) =>
      !calls.some((call) => call.letter === letter) &&
      panels.some((panel) => count(panel, letter) !== count(before, letter)),
  );
}

/** The fewest rounds that no serial order explains, whatever happened in the others. */
export function provingRounds({ rounds }: History, objection: Objection, rules: TableRules): Round[] {
  if (objection.kind === 'score') {
    const earned = ({ seat, refused, found }: Call): boolean =>
      seat === objection.seat && !refused && found > 0;
    return rounds.filter(({ calls }) => calls.some(earned));
  }
  const upToIt = rounds.slice(0, objection.round + 1);
  const from = upToIt.findLastIndex((_, at) => objectionToRounds(upToIt.slice(at), rules));
  const last = upToIt.at(-1);
  // A letter that comes or goes unasked needs the round that last asked for it.
  const origins = (objection.kind === 'panel' && last ? unexplainedLetters(last) : []).map((letter) =>
    upToIt.findLast(({ calls }) => calls.some((call) => call.letter === letter)),
  );
  return upToIt.filter((round, at) => at >= from || origins.includes(round));
}

function outcomeOf({ letter, refused, found }: Call): ProofCell['outcome'] {
  if (letter === undefined) return 'left';
  return refused ? 'refused' : found > 0 ? 'hit' : 'miss';
}

function cellsOf(seats: number, views: readonly View[], calls: readonly Call[]): (ProofCell | null)[] {
  return Array.from({ length: seats }, (_, seat) => {
    const view = views.find((each) => each.seat === seat);
    if (!view) return null;
    const call = calls.find((each) => each.seat === seat);
    const lines = view.text.split(/[\r\n]+/).filter((line) => line.trim());
    return {
      sent: view.sent,
      order: call ? calls.indexOf(call) + 1 : null,
      outcome: !call ? null : lines.length === 0 && call.letter ? 'unanswered' : outcomeOf(call),
      received: lines.slice(0, MOST_LINES).map((line) => line.slice(0, LONGEST_LINE)),
    };
  });
}

export function proofOf(
  history: History,
  rounds: readonly Round[],
  withEnding: boolean,
): Omit<Proof, 'caseId'> {
  const { names, ending } = history;
  const rows = rounds.map((round) => ({
    round: history.rounds.indexOf(round) + 1,
    cells: cellsOf(names.length, round.views, round.calls),
  }));
  const last = withEnding && ending ? [{ round: null, cells: cellsOf(names.length, ending.views, []) }] : [];
  return { players: names, rows: [...rows, ...last] };
}
