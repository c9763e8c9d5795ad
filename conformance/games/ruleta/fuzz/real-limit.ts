import { type FuzzLimit, type Trial, UNMEASURED } from '../../../kit/fuzz.js';
import { fill } from '../../../kit/wire.js';
import type { RuletaScript, RuletaSession } from './session.js';
import { StepWriter } from './step-writer.js';
import { RIGHT_PHRASE } from './syntax.js';

/** In multiples of the stated limit. */
const FURTHEST = 16;
const SHORTEST = 16;
const MOST_DEALS = 30;
const TRIES = 3;

interface Probe {
  readonly outcome: 'whole' | 'cut' | 'broken';
  readonly bytes: number;
}

/** No game could be had, or this dialect cannot hold such a message together. */
class Unmeasurable extends Error {}

function solving(phrase: string, onEnding: (won: boolean) => void): RuletaScript {
  return async (session) => {
    const writer = new StepWriter(session);
    await writer.place('A', 'solo');
    const lacksPhrase = (): boolean =>
      phrase.includes(RIGHT_PHRASE) && !writer.player('A')?.solo?.game.recall();
    for (let deals = 0; deals < MOST_DEALS && lacksPhrase(); deals++) {
      await writer.send('A', 'solve');
      await writer.place('A', 'solo');
    }
    await writer.send('A', 'solve', { phrase });
    const player = writer.player('A');
    if (player && !player.solo) onEnding(player.ended === 'solo.solve');
  };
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

class LimitSearch {
  /** The longest message that has been handled whole. */
  fits = 0;
  private cuts = false;

  /** `closing` is the length of what the command has after its phrase. */
  constructor(
    private readonly attempt: (script: RuletaScript) => Promise<Trial<RuletaSession>>,
    private readonly closing: number,
  ) {}

  async measure(stated: number): Promise<FuzzLimit> {
    let tooLong = stated;
    while (await this.takes(tooLong)) {
      if (tooLong >= FURTHEST * stated) throw new Unmeasurable();
      tooLong = tooLong === stated ? stated + 1 : 2 * tooLong;
    }
    if (this.fits === 0 && !(await this.takes(SHORTEST))) throw new Unmeasurable();
    const characters = await lastThat(this.fits, tooLong, (length) => this.takes(length));
    const measured = { characters, bytes: characters, triedUpTo: tooLong };
    // A message of ñ that is cut loses just as one that is not.
    if (this.cuts) return measured;

    let bytes = 0;
    const takesWide = async (length: number): Promise<boolean> => {
      const probe = await this.probe(fill('ñ', length - this.closing));
      if (probe?.outcome === 'whole') bytes = probe.bytes;
      return probe?.outcome === 'whole';
    };
    const accented = (await takesWide(characters))
      ? characters
      : await lastThat(SHORTEST, characters, takesWide);
    return bytes > accented ? { ...measured, bytes: Math.max(bytes, characters), accented } : measured;
  }

  /** A wrong phrase of this length loses, once, and the right one loses with a word at the very end. */
  private async takes(length: number): Promise<boolean> {
    const plain = await this.probe(fill('x', length - this.closing));
    if (!plain) throw new Unmeasurable();
    if (plain.outcome !== 'whole') return false;
    const cut =
      (await this.probe(`${RIGHT_PHRASE}${fill(' ', length - this.closing - 1)}x`))?.outcome === 'cut';
    this.cuts ||= cut;
    if (!cut) this.fits = Math.max(this.fits, length);
    return !cut;
  }

  private async probe(phrase: string): Promise<Probe | undefined> {
    for (let tries = 0; tries < TRIES; tries++) {
      let outcome: Probe['outcome'] = 'broken';
      const { whole, fault, steps } = await this.attempt(
        solving(phrase, (won) => {
          outcome = won ? 'cut' : 'whole';
        }),
      );
      const sent = steps.at(-1)?.odd;
      if (!sent) continue;
      if (!sent.isOneMessage) return undefined;
      const stopped = fault?.symptom === 'cut' ? 'cut' : 'broken';
      return { outcome: whole && !fault ? outcome : stopped, bytes: sent.bytes.length };
    }
    return undefined;
  }
}

/** Finds the longest `RESOLVER` that the server handles as one whole message. */
export async function measureLimit(
  stated: number,
  closing: number,
  attempt: (script: RuletaScript) => Promise<Trial<RuletaSession>>,
): Promise<FuzzLimit> {
  const search = new LimitSearch(attempt, closing);
  try {
    return await search.measure(stated);
  } catch (error) {
    if (!(error instanceof Unmeasurable)) throw error;
    return { ...UNMEASURED, triedUpTo: search.fits };
  }
}
