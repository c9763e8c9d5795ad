import {
  killQuietly,
  type Listener,
  listenerAt,
  outputOf,
  type ProcessInfo,
  rowsOf,
  type System,
} from './system.js';

const WORDS_IN_A_DATE = 5;
/** Each system's ps has its own flag for the environment. */
const WITH_ENVIRONMENT = process.platform === 'darwin' ? ['-E', '-ww', '-o', 'command='] : [];

export function parsePs(table: string, mark?: string): ProcessInfo[] {
  return rowsOf(table)
    .filter(([pid, , , state]) => Number(pid) > 0 && !state?.startsWith('Z'))
    .map(([pid, parent, group, , ...words]) => ({
      pid: Number(pid),
      parent: Number(parent),
      leader: Number(group),
      started: words.slice(0, WORDS_IN_A_DATE).join(' '),
      ...(mark !== undefined && words.includes(mark) && { isMarked: true }),
    }));
}

/** Each socket is a `t` line with its family, then an `n` line with its address. */
export function parseLsof(fields: string): Listener[] {
  return [...fields.matchAll(/^tIPv([46])\nn(.+)$/gm)].map(([, family, endpoint = '']) =>
    listenerAt(endpoint.replace('*', family === '4' ? '0.0.0.0' : '[::]')),
  );
}

/** Also serves any other Unix that has ps and lsof. */
export const macos: System = {
  processes(_since, mark) {
    const columns = ['pid=', 'ppid=', 'pgid=', 'stat=', 'lstart='].flatMap((column) => ['-o', column]);
    return parsePs(outputOf('ps', ['-A', ...columns, ...WITH_ENVIRONMENT]), mark);
  },
  listeners(pids) {
    const owners = pids ? ['-a', '-p', pids.join(',')] : [];
    return parseLsof(outputOf('lsof', ['-nP', '-iTCP', '-sTCP:LISTEN', '-Ftn', ...owners], true));
  },
  lingering: () => undefined,
  areAsleep: () => false,
  killBlindly: (root) => killQuietly(-root, 'SIGKILL'),
};
