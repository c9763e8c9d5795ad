import type { Answer } from '../../bots/ruleta/answer.js';
import type { Client } from '../../bots/ruleta/client.js';
import { OutOfLetters, type Table } from '../../bots/ruleta/table.js';
import { frame } from '../../protocol/framing.js';
import { CONSONANTS } from '../../protocol/ruleta/letters.js';

export interface Bid {
  readonly player: Client;
  readonly letter: string;
  /** All that the player got, the other players' moves included. */
  readonly answer: Answer;
  readonly accepted: boolean;
}

export interface Round {
  readonly bids: readonly Bid[];
  /** Why no order of the moves, one after another, gives these answers. */
  readonly violation: 'holder-refused' | 'never-on-turn' | 'refused-but-revealed' | undefined;
}

export function permutations<T>(items: readonly T[]): T[][] {
  if (items.length <= 1) return [[...items]];
  return items.flatMap((item, at) => permutations(items.toSpliced(at, 1)).map((rest) => [item, ...rest]));
}

/** Every player sends a consonant in the same instant, in this order. `refusal` is how the server says "wait". */
export async function contend(
  table: Table,
  order: readonly Client[],
  refusal: string,
  hope: 'hit' | 'miss',
): Promise<Round> {
  const { holder } = table.turns;
  const first = table.consonant(hope);
  const rest = table.untried(CONSONANTS).filter((letter) => letter !== first);
  if (rest.length < order.length) throw new OutOfLetters();
  const letters = order.map((player, at) =>
    player === holder ? first : (rest.at(at % 2 ? at : -1 - at) ?? ''),
  );

  const texts = order.map((player, at) =>
    player.spell('consonant', { letter: player.cased(letters[at] ?? '') }),
  );
  for (const player of order) player.catchUp();
  order.forEach((player, at) => {
    player.write(
      texts[at] ?? '',
      'race',
      frame(player.encode(texts[at] ?? ''), table.remote.dialect.framing),
    );
  });
  const answers = await Promise.all(
    order.map((player, at) => player.hear({ kind: 'race', linger: true }, texts[at])),
  );

  const bids = order.flatMap((player, at) => {
    const [answer, letter] = [answers[at], letters[at]];
    const refused = answer?.reply.lines.some((line) => line.skeleton === refusal);
    return answer && letter ? [{ player, letter, answer, accepted: !answer.missing && !refused }] : [];
  });
  for (const panel of answers.flatMap((answer) => answer.reply.panels))
    table.panel = table.panel.merge(panel);
  for (const player of order) player.panel = table.panel;
  return { bids, violation: explain(table, bids) };
}

/**
 * Only the player on turn can be accepted, so there is one candidate order: the holder's move, and then
 * that of whoever it leaves on turn. A move that arrives just after the turn has passed to it is legal.
 */
function explain(table: Table, bids: readonly Bid[]): Round['violation'] {
  const unexplained = new Set(bids.filter((bid) => bid.accepted));
  const next = (): Bid | undefined => [...unexplained].find((bid) => bid.player === table.turns.holder);
  if (!next()) return 'holder-refused';
  for (let bid = next(); bid; bid = next()) {
    unexplained.delete(bid);
    table.tried.add(bid.letter);
    table.turns.noteMove(bid.player, table.occurrences(bid.letter) > 0 ? 'consonant-hit' : 'consonant-miss');
  }
  if (unexplained.size > 0) return 'never-on-turn';
  return bids.some((bid) => !bid.accepted && table.occurrences(bid.letter) > 0)
    ? 'refused-but-revealed'
    : undefined;
}
