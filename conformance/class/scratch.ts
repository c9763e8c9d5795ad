import { mkdtemp, readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isOtherLiveRun } from './other-runs.js';

const PREFIX = 'ruleta-bench-grade-';
const OF_A_RUN = new RegExp(`^${PREFIX}(\\d+)-\\w{6}$`);

export function removeFolder(path: string): Promise<void> {
  return rm(path, { recursive: true, force: true, maxRetries: 5 });
}

/** Lends a temporary folder. Those that killed runs left, with students' files in them, are removed first. */
export async function withScratch<T>(work: (scratch: string) => Promise<T>): Promise<T> {
  for (const name of await readdir(tmpdir()).catch(() => [])) {
    const pid = OF_A_RUN.exec(name)?.[1];
    // It may be another user's.
    if (pid && !isOtherLiveRun(Number(pid))) await removeFolder(join(tmpdir(), name)).catch(() => {});
  }
  const scratch = await mkdtemp(join(tmpdir(), `${PREFIX}${process.pid}-`));
  try {
    return await work(scratch);
  } finally {
    await removeFolder(scratch);
  }
}
