/** Whether the run that left something under this process id may still need it. */
export function isOtherLiveRun(pid: number): boolean {
  // In a container every run may get the same id.
  if (pid === process.pid) return false;
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ESRCH';
  }
}
