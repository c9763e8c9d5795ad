import { spawnSync } from 'node:child_process';
import { type Listener, listenerAt, outputOf, type ProcessInfo, rowsOf, type System } from './system.js';

/** Windows stamps a new process with a clock that ticks every 16 ms. */
const CLOCK_SLACK_MS = 50;
const LIST_PROCESSES =
  "Get-CimInstance Win32_Process | Where-Object CreationDate | ForEach-Object { '{0} {1} {2}' -f " +
  '$_.ProcessId, $_.ParentProcessId, ([DateTimeOffset]$_.CreationDate).ToUnixTimeMilliseconds() }';

/** A process keeps its dead parent's id, which Windows soon gives to another: only the young ones count. */
export function parseProcesses(table: string, since: number): ProcessInfo[] {
  return rowsOf(table)
    .filter(([, , started]) => Number(started) >= since - CLOCK_SLACK_MS)
    .map(([pid, parent, started = '']) => ({
      pid: Number(pid),
      parent: Number(parent),
      leader: Number(parent),
      started,
    }));
}

/** The state is printed in the system's language, so a listener is known by having no peer. */
export function parseNetstat(table: string, pids?: readonly number[]): Listener[] {
  return rowsOf(table)
    .filter(
      (row) => row[0] === 'TCP' && row[2]?.endsWith(':0') && (pids?.includes(Number(row.at(-1))) ?? true),
    )
    .map(([, local = '']) => listenerAt(local));
}

export const windows: System = {
  processes: (since) =>
    parseProcesses(
      outputOf('powershell.exe', ['-NoProfile', '-NonInteractive', '-Command', LIST_PROCESSES]),
      since,
    ),
  listeners: (pids) => parseNetstat(outputOf('netstat', ['-ano']), pids),
  // Closed connections do not stop a bind on Windows.
  lingering: () => [],
  areAsleep: () => false,
  killBlindly: (root) =>
    void spawnSync('taskkill', ['/pid', String(root), '/t', '/f'], { windowsHide: true }),
};
