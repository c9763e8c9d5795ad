export const MEGABYTE = 1024 * 1024;

/** What one submission may use. */
export interface Limits {
  readonly unpackedBytes: number;
  readonly files: number;
  readonly nestedArchives: number;
  readonly buildMs: number;
  readonly startMs: number;
  readonly judgeMs: number;
  readonly clientMs: number;
  readonly memoryBytes: number;
  /** Processes and threads together. */
  readonly tasks: number;
  /** Its own folder, with what was unpacked into it. */
  readonly diskBytes: number;
}

export const DEFAULT_LIMITS: Limits = {
  unpackedBytes: 200 * MEGABYTE,
  files: 20_000,
  nestedArchives: 3,
  buildMs: 120_000,
  startMs: 30_000,
  judgeMs: 900_000,
  clientMs: 300_000,
  memoryBytes: 1024 * MEGABYTE,
  tasks: 2048,
  diskBytes: 512 * MEGABYTE,
};
