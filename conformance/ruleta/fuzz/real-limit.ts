import type { FuzzLimit } from '../../../reports/fuzz-record.js';
import { fill } from '../../fuzz/script.js';
import { Director } from './director.js';
import type { Trial } from './lab.js';
import { carryOn } from './messages.js';
import { RIGHT_PHRASE } from './orders.js';
import type { Plan } from './play.js';

/** In multiples of the limit. */
const FURTHEST = 25;
const SHORTEST = 16;
const MOST_DEALS = 30;

type Outcome = 'whole' | 'cut' | 'broken' | 'unknowable';

/** Finds the longest `RESOLVER` that the server handles as one whole message. */
export async function measureLimit(
  limit: number,
  attempt: (plan: Plan) => Promise<Trial>,
): Promise<FuzzLimit> {
  const bytesAt = new Map<string, number>();
  let cuts = false;

  async function outcomeOf(phrase: string, needsThePhrase: boolean): Promise<Outcome> {
    let outcome: Outcome = 'broken';
    const { whole, breach, moves } = await attempt(async (session) => {
      const director = new Director(session);
      await director.place('A', 'solo');
      for (
        let deals = 0;
        needsThePhrase && deals < MOST_DEALS && !director.actor('A')?.solo?.game.recall();
        deals++
      ) {
        await director.send('A', 'solve');
        await director.place('A', 'solo');
      }
      const before = session.moves.length;
      await director.send('A', 'solve', { phrase });
      const sent = session.moves[before]?.odd;
      const { solo, ended } = director.actor('A') ?? {};
      bytesAt.set(phrase, sent?.bytes.length ?? 0);
      outcome = !sent ? 'unknowable' : solo ? 'broken' : ended === 'solo.solve' ? 'cut' : 'whole';
      if (outcome === 'whole') await carryOn(director, 'A');
    });
    if (breach?.symptom === 'cut') return 'cut';
    if (moves.at(-1)?.odd?.isOneMessage === false) return 'unknowable';
    // A server that gives no second game has still taken the message.
    return whole || (breach?.origin ?? breach)?.clause === 'solo.replay' ? outcome : 'broken';
  }

  async function plain(length: number): Promise<Outcome> {
    const outcome = await outcomeOf(fill('x', length), false);
    if (outcome !== 'whole' || (await outcomeOf(`${RIGHT_PHRASE}${fill(' ', length - 1)}x`, true)) !== 'cut')
      return outcome;
    cuts = true;
    return 'cut';
  }

  const unknown = { characters: null, bytes: null, triedUpTo: 0 };
  let [fits, tooLong] = [0, limit];
  for (
    let outcome = await plain(tooLong);
    outcome === 'whole' || outcome === 'unknowable';
    outcome = await plain(tooLong)
  ) {
    if (outcome === 'whole') fits = tooLong;
    if (outcome === 'unknowable' || fits >= FURTHEST * limit) return { ...unknown, triedUpTo: fits };
    tooLong = fits === limit ? limit + 1 : Math.ceil(1.2 * fits);
  }
  if (fits === 0 && (await plain(SHORTEST)) !== 'whole') return unknown;
  const characters = await lastThat(
    Math.max(fits, SHORTEST),
    tooLong,
    async (length) => (await plain(length)) === 'whole',
  );
  const measured = { characters, bytes: characters, triedUpTo: tooLong };
  // With an ñ in place of each x, a message that is cut shows nothing.
  if (cuts) return measured;

  const wide = async (length: number): Promise<boolean> =>
    (await outcomeOf(fill('ñ', length), false)) === 'whole';
  const accented = (await wide(characters)) ? characters : await lastThat(0, characters, wide);
  const bytes = bytesAt.get(fill('ñ', accented)) ?? 0;
  if (bytes <= accented) return measured;
  return { ...measured, bytes: Math.max(bytes, characters), accented };
}

async function lastThat(
  yes: number,
  no: number,
  holds: (length: number) => Promise<boolean>,
): Promise<number> {
  if (no - yes <= 1) return yes;
  const middle = (yes + no) >> 1;
  return (await holds(middle)) ? lastThat(middle, no, holds) : lastThat(yes, middle, holds);
}
