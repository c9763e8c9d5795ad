import type { WireEvent } from '../../protocol/transcript.js';

/** A stretch of play that several cases judge, each for its own clause. It records, and does not judge. */
export type Scene<Bench, T> = (bench: Bench) => Promise<T>;

export interface Performance<T> {
  readonly outcome: PromiseSettledResult<T>;
  readonly log: readonly WireEvent[];
  /** The cases or clauses whose failure would explain whatever is found wrong in it. */
  readonly doubts?: readonly string[];
}

interface Entry {
  readonly performance: Promise<Performance<unknown>>;
  readonly careful: boolean;
  /** Other cases may have been running beside it, and spoilt it. */
  readonly overlapped: boolean;
}

/** Which earlier performance will do: any, one that had the server to itself, or a careful one. */
export type Demand = 'any' | 'alone' | 'careful';

/** Plays each scene once, and once more, with care, if a failure has to be confirmed. */
export class Scenes<Bench> {
  private readonly entries = new Map<Scene<Bench, unknown>, Entry>();
  private recent: Scene<Bench, unknown>[] = [];

  constructor(
    private readonly perform: <T>(scene: Scene<Bench, T>, careful: boolean) => Promise<Performance<T>>,
    private readonly casesOverlap: () => boolean,
  ) {}

  async result<T>(
    scene: Scene<Bench, T>,
    demand: Demand,
    onLog: (log: readonly WireEvent[], threw: boolean, doubts: readonly string[]) => void,
  ): Promise<T> {
    const earlier = this.entries.get(scene);
    const entry =
      earlier && meets(earlier, demand)
        ? earlier
        : this.play(scene, demand === 'careful' || !!earlier, earlier);
    const { outcome, log, doubts = [] } = (await entry.performance) as Performance<T>;
    onLog(log, outcome.status === 'rejected', doubts);
    if (outcome.status === 'rejected') throw outcome.reason;
    return outcome.value;
  }

  /** The server was alive after all that has been played so far. */
  vouch(): void {
    this.recent = [];
  }

  /** The server died: what was played since it was last seen alive may only show that. */
  forgetRecent(): void {
    for (const scene of this.recent) this.entries.delete(scene);
    this.vouch();
  }

  /** A replay that breaks down does not undo a first performance that went well. */
  private play(scene: Scene<Bench, unknown>, careful: boolean, earlier: Entry | undefined): Entry {
    const performance = this.perform(scene, careful).then((latest) =>
      latest.outcome.status === 'rejected' && earlier ? earlier.performance : latest,
    );
    const entry = { performance, careful, overlapped: this.casesOverlap() };
    this.entries.set(scene, entry);
    this.recent.push(scene);
    return entry;
  }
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
