/**
 * One client's moves at a fixed rate. A client that waits for a slow answer sends nothing meanwhile, and
 * so would omit the very moves that show the delay. Here each move is charged the time that it would have
 * queued behind the answers before it. The generator's own lateness is not charged to the server.
 */
export class Schedule {
  private freeAt = 0;

  constructor(
    public dueAt: number,
    private readonly everyMs: number,
  ) {}

  /** The move that was due has been answered in `serviceMs`. Returns its corrected latency. */
  complete(serviceMs: number): number {
    const latencyMs = Math.max(0, this.freeAt - this.dueAt) + serviceMs;
    this.freeAt = this.dueAt + latencyMs;
    this.dueAt += this.everyMs;
    return latencyMs;
  }

  /** How many moves were due before this time and have not been made. */
  backlogAt(time: number): number {
    return Math.max(0, Math.floor((time - this.dueAt) / this.everyMs));
  }
}
