import { linux } from './linux.js';
import { macos } from './macos.js';
import type { ProcessInfo, System } from './system.js';
import { windows } from './windows.js';

const SYSTEMS: Partial<Record<NodeJS.Platform, System>> = { linux, win32: windows };
export const system: System = SYSTEMS[process.platform] ?? macos;

const KILL_ROUNDS = 200;
const KILL_PAUSE_MS = 10;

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
  ) {}

  /** Once it is empty it stays so: the root's id may then go to a stranger. */
  members(): number[] {
    if (this.#ended) return [];
    const living = system.processes(this.since);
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
    for (const pid of members) {
      try {
        process.kill(pid, signal);
      } catch {
        // It has just ended by itself.
      }
    }
    return members.length > 0;
  }

  /** Repeats until none is left, since a member may fork between being listed and being killed. */
  kill(): void {
    for (let round = 0; round < KILL_ROUNDS && this.signal('SIGKILL'); round++) pause(KILL_PAUSE_MS);
  }

  #founders(living: readonly ProcessInfo[]): ProcessInfo[] {
    const rootStarted = this.#seen.get(this.root);
    const isReused = living.some(
      ({ pid, started }) => pid === this.root && started !== (rootStarted ?? started),
    );
    return living.filter(
      ({ pid, leader, started }) =>
        this.#seen.get(pid) === started || (!isReused && (pid === this.root || leader === this.root)),
    );
  }
}
