export interface Latency {
  readonly p50Ms: number;
  readonly p99Ms: number;
  readonly maxMs: number;
}

export interface LoadSample {
  /** Milliseconds since the run began. */
  readonly at: number;
  /** Clients being served at that moment. */
  readonly clients: number;
  readonly movesPerSecond: number;
  /** Null where nothing was answered since the sample before. */
  readonly latency: Latency | null;
}

export interface LoadSummary {
  readonly series: readonly LoadSample[];
  readonly commands: readonly (Latency & { readonly command: string; readonly count: number })[];
}
