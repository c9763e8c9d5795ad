import { linux } from './linux.js';
import { macos } from './macos.js';
import { killQuietly, type ProcessInfo, type System } from './system.js';
import { windows } from './windows.js';

const SYSTEMS: Partial<Record<NodeJS.Platform, System>> = { linux, win32: windows };
export const system: System = SYSTEMS[process.platform] ?? macos;

const KILL_ROUNDS = 1000;
const KILL_PAUSE_MS = 2;

function pause(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

/** A process and all that it has started, orphans included. On Unix the root must lead a session. */
export class ProcessTree {
  /** Process id → when it started, for every member seen so far. */
  readonly #seen = new Map<number, string>();
  #ended = false;

  constructor(
    private readonly root: number,
    private readonly since: number,
    /** An entry of the root's environment, `NAME=value`. A daemon leaves its parent and its session, and keeps this. */
    private readonly mark?: string,
  ) {}

  /** Once it is empty it stays so: the root's id may then go to a stranger. */
  members(): number[] {
    if (this.#ended) return [];
    const living = system.processes(this.since, this.mark);
    const members = new Set(this.#founders(living));
    for (const member of members) {
      this.#seen.set(member.pid, member.started);
      for (const other of living) if (other.parent === member.pid) members.add(other);
    }
    this.#ended = members.size === 0;
    return [...members].map(({ pid }) => pid);
  }

  /** Returns whether there was anyone to signal. */
  signal(signal: NodeJS.Signals): boolean {
    const members = this.members();
    for (const pid of members) killQuietly(pid, signal);
    return members.length > 0;
  }

  /** Repeats until none is left, since a member may fork between being listed and being killed. */
  kill(): void {
    try {
      for (let round = 0; round < KILL_ROUNDS && this.signal('SIGKILL'); round++) pause(KILL_PAUSE_MS);
    } catch {
      system.killBlindly(this.root);
      this.#ended = true;
    }
  }

  #founders(living: readonly ProcessInfo[]): ProcessInfo[] {
    const rootStarted = this.#seen.get(this.root);
    const isReused = living.some(
      ({ pid, started }) => pid === this.root && started !== (rootStarted ?? started),
    );
    return living.filter(
      ({ pid, leader, started, isMarked }) =>
        isMarked ||
        this.#seen.get(pid) === started ||
        (!isReused && (pid === this.root || leader === this.root)),
    );
  }
}
