import type { WireEvent } from '../../protocol/transcript.js';

/** A stretch of play that several cases judge, each for its own clause. It records, and does not judge. */
export type Scene<Bench, T> = (bench: Bench) => Promise<T>;

export interface Performance<T> {
  readonly outcome: PromiseSettledResult<T>;
  readonly log: readonly WireEvent[];
  /** The cases or clauses whose failure would explain whatever is found wrong in it. */
  readonly doubts?: readonly string[];
  /** Something happened in it that a dead or hung server would explain. */
  readonly alarming?: boolean;
}

interface Entry {
  readonly performance: Promise<Performance<unknown>>;
  /** As it went, where `performance` may be the earlier one's. */
  readonly own: Promise<Performance<unknown>>;
  readonly careful: boolean;
  /** Undefined while it is being played. */
  ended?: 'well' | 'alarmingly';
  /** The performance that it repeats. */
  readonly earlier: Entry | undefined;
  /** Other cases may have been running beside it, and spoilt it. */
  readonly overlapped: boolean;
  /** Those of the copy that played it, until that copy has been seen alive afterwards. */
  unvouched: object | undefined;
  /** Until others may build on it, or must play it themselves, what wakes those who wait for that. */
  waiting: (() => void)[] | undefined;
}

/** Which earlier performance will do: any, one that had the server to itself, or a careful one. */
export type Demand = 'any' | 'alone' | 'careful';

/** Plays each scene once, and once more, with care, if a failure has to be confirmed. */
export class Scenes<Bench> {
  private readonly entries: Map<Scene<Bench, unknown>, Entry>;

  constructor(
    private readonly perform: <T>(scene: Scene<Bench, T>, careful: boolean) => Promise<Performance<T>>,
    private readonly casesOverlap: () => boolean,
    /** The copies of one server share what they have played. */
    original?: Scenes<Bench>,
  ) {
    this.entries = original?.entries ?? new Map();
  }

  /** Resolves once another copy is done with this scene. Undefined where there is no need to wait, or others wait for this copy. */
  heldElsewhere(scene: Scene<Bench, unknown>): Promise<void> | undefined {
    const waiting = this.atHand(scene)?.waiting;
    const holdsAny = [...this.entries.values()].some((entry) => entry.waiting && entry.unvouched === this);
    return waiting && !holdsAny ? new Promise((resolve) => waiting.push(resolve)) : undefined;
  }

  /** Resolves once this scene has been played. Undefined unless it is being played now. */
  underWay(scene: Scene<Bench, unknown>): Promise<unknown> | undefined {
    const entry = this.atHand(scene);
    return entry && !entry.ended ? entry.performance : undefined;
  }

  async result<T>(
    scene: Scene<Bench, T>,
    demand: Demand,
    onSeen?: (performance: Performance<T>, overlapped: boolean) => void,
  ): Promise<T> {
    let earlier = demand === 'any' ? this.atHand(scene) : this.entries.get(scene);
    // What may only show another copy's death is played again here.
    if (earlier?.unvouched && earlier.unvouched !== this && (await earlier.performance).alarming)
      earlier = [this.entries.get(scene)].find((now) => !now?.unvouched || now.unvouched === this);
    // A second performance is careful too, so that the scenes that it builds on are played again.
    const entry =
      earlier && meets(earlier, demand)
        ? earlier
        : this.play(scene, demand === 'careful' || !!earlier, earlier);
    // What was played in company cannot confirm a failure.
    const isOwn = demand === 'careful' && entry.earlier?.overlapped;
    const performance = (await (isOwn ? entry.own : entry.performance)) as Performance<T>;
    const { outcome } = performance;
    onSeen?.(performance, entry.overlapped);
    if (outcome.status === 'rejected') throw outcome.reason;
    return outcome.value;
  }

  /** The server was alive after all that has been played so far. */
  vouch(): void {
    for (const entry of this.entries.values()) {
      if (entry.unvouched !== this) continue;
      entry.unvouched = undefined;
      release(entry);
    }
  }

  /** The server died: what was played since it was last seen alive may only show that. */
  forgetRecent(): void {
    for (const [scene, entry] of this.entries) {
      if (entry.unvouched !== this) continue;
      this.entries.delete(scene);
      release(entry);
    }
  }

  /** A replay may be long, so a first performance that went well, and had the server to itself, serves meanwhile. */
  private atHand(scene: Scene<Bench, unknown>): Entry | undefined {
    const entry = this.entries.get(scene);
    const first = entry?.ended ? undefined : entry?.earlier;
    return first?.ended === 'well' && !first.overlapped ? first : entry;
  }

  /** A replay that breaks down does not undo a first performance that went well. */
  private play(scene: Scene<Bench, unknown>, careful: boolean, earlier: Entry | undefined): Entry {
    const own = this.perform(scene, careful);
    const performance = own.then((latest) =>
      latest.outcome.status === 'rejected' && earlier ? earlier.performance : latest,
    );
    // Whoever waited for the one that this replaces now waits for this.
    const waiting = this.entries.get(scene)?.waiting?.splice(0) ?? [];
    const overlapped = this.casesOverlap();
    const entry: Entry = { performance, own, careful, overlapped, unvouched: this, waiting, earlier };
    // Whoever watches it is told of a rejection. Left loose here, one would end the process.
    const end = ({ alarming = false }): void => {
      entry.ended = alarming ? 'alarmingly' : 'well';
      if (!alarming) release(entry);
    };
    performance.then(end, () => end({}));
    this.entries.set(scene, entry);

    return entry;
  }
}

function release(entry: Entry): void {
  for (const wake of entry.waiting ?? []) wake();
  entry.waiting = undefined;
}

function meets({ careful, overlapped }: Entry, demand: Demand): boolean {
  return careful || demand === 'any' || (demand === 'alone' && !overlapped);
}

/** One scene for each key, such as each number of attempts. */
export function scenesBy<Bench, Key, T>(make: (key: Key) => Scene<Bench, T>): (key: Key) => Scene<Bench, T> {
  const scenes = new Map<Key, Scene<Bench, T>>();
  return (key) => {
    const scene = scenes.get(key) ?? make(key);
    scenes.set(key, scene);
    return scene;
  };
}
