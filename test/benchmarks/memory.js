import { readdirSync, readFileSync } from 'node:fs';

const LOOK_MS = 1000;

function megabytesOf(pid) {
  try {
    const [, kilobytes] = /^Pss: +(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8'));
    const children = readdirSync(`/proc/${pid}/task`).flatMap(
      (thread) => readFileSync(`/proc/${pid}/task/${thread}/children`, 'utf8').match(/\d+/g) ?? [],
    );
    return children.reduce((sum, child) => sum + megabytesOf(child), kilobytes / 1024);
  } catch {
    // It has just ended, or this is not Linux.
    return 0;
  }
}

/** The most that a process and all its descendants held at once, with shared pages counted once. */
export function peakMegabytes(child) {
  let peak = 0;
  const timer = setInterval(() => {
    peak = Math.max(peak, megabytesOf(child.pid));
  }, LOOK_MS);
  return new Promise((resolve) => child.once('close', () => resolve(peak))).finally(() =>
    clearInterval(timer),
  );
}
