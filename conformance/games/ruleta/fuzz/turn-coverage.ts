import type { MoveKind } from '../../../../protocol/ruleta/client/profile.js';
import { CONSONANTS, fold, VOWELS } from '../../../../protocol/ruleta/letters.js';
import { allowedOutcomes } from '../../../../protocol/ruleta/model/table.js';
import type { RuletaScript } from './session.js';
import type { Match, Player } from './state.js';
import { StepWriter } from './step-writer.js';

/** The rarest first: a vowel takes points, and its miss a phrase that lacks one. */
const KINDS: readonly MoveKind[] = ['vowel-miss', 'vowel-hit', 'consonant-miss', 'consonant-hit'];
const MOVES_A_TABLE = 16;
/** Every run has such a table at first, and later one in so many. */
const FIRST_RUNS = 4;
const RUNS_A_TABLE = 6;

/** A new letter that makes such a move. Where the phrase is not known, the likeliest to. */
function letterFor(kind: MoveKind, { table }: Match): string | undefined {
  const letters = table.untried(kind.startsWith('vowel') ? VOWELS : CONSONANTS);
  const hits = kind.endsWith('hit');
  const phrase = table.recall()?.phrase;
  const likeliest = hits ? letters : letters.toReversed();
  return likeliest.find((letter) => phrase === undefined || fold(phrase).includes(letter) === hits);
}

/**
 * Aims tables at the rules of the turn, which random sequences seldom reach: each move is the kind that
 * has followed the last one least often in this run.
 */
export class TurnCoverage {
  private readonly times = new Map<string, number>();

  isWorthAScript(run: number): boolean {
    return run < FIRST_RUNS || run % RUNS_A_TABLE === 0;
  }

  readonly script: RuletaScript = async (session) => {
    const writer = new StepWriter(session);
    await writer.place('A', 'on-turn');
    for (let moves = 0; moves < MOVES_A_TABLE; moves++) {
      const player = writer.player(writer.holderFor('A'));
      const move = player?.match && this.nextMove(player, player.match);
      if (!move) return;
      await writer.send(player.who, move.kind.startsWith('vowel') ? 'vowel' : 'consonant', {
        letter: move.letter,
      });
    }
  };

  private nextMove(player: Player, match: Match): { kind: MoveKind; letter: string } | undefined {
    const { state, table, lastMove } = match;
    // Until the turn has gone round, a wrong turn could not be told from another order of play.
    const knowsOrder = state.turns.every(({ order }) => order.length === state.players.length);
    const affords = !allowedOutcomes(state, player, 'vowel', table.remote.figures).includes('no-funds');
    const kinds = knowsOrder
      ? KINDS.filter((kind) => affords || !kind.startsWith('vowel'))
      : (['consonant-miss'] as const);
    const timesOf = (kind: MoveKind): number => this.times.get(`${lastMove} ${kind}`) ?? 0;
    for (const kind of kinds.toSorted((one, other) => timesOf(one) - timesOf(other))) {
      const letter = letterFor(kind, match);
      if (letter === undefined) continue;
      if (knowsOrder) this.times.set(`${lastMove} ${kind}`, timesOf(kind) + 1);
      return { kind, letter };
    }
    return undefined;
  }
}
