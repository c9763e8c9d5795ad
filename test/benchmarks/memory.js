import { childrenOf, list, read } from '#conformance/launch/proc';

const LOOK_MS = 1000;

/** 0 where it has just ended, or this is not Linux. */
function megabytesOf(pid) {
  const [, kilobytes = 0] = /^Pss: +(\d+)/m.exec(read(`/proc/${pid}/smaps_rollup`)) ?? [];
  const children = list(`/proc/${pid}/task`).flatMap((thread) => childrenOf(pid, thread));
  return children.reduce((sum, child) => sum + megabytesOf(child), kilobytes / 1024);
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
