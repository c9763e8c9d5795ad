import { type Listener, listenerAt, outputOf, type ProcessInfo, rowsOf, type System } from './system.js';

export function parsePs(table: string): ProcessInfo[] {
  return rowsOf(table)
    .filter(([, , , state]) => !state?.startsWith('Z'))
    .map(([pid, parent, group, , ...started]) => {
      return { pid: Number(pid), parent: Number(parent), leader: Number(group), started: started.join(' ') };
    });
}

/** Each socket is a `t` line with its family, then an `n` line with its address. */
export function parseLsof(fields: string): Listener[] {
  return [...fields.matchAll(/^tIPv([46])\nn(.+)$/gm)].map(([, family, endpoint = '']) =>
    listenerAt(endpoint.replace('*', family === '4' ? '0.0.0.0' : '[::]')),
  );
}

/** Also serves any other Unix that has ps and lsof. */
export const macos: System = {
  processes() {
    const columns = ['pid=', 'ppid=', 'pgid=', 'stat=', 'lstart='].flatMap((column) => ['-o', column]);
    return parsePs(outputOf('ps', ['-A', ...columns]));
  },
  listeners(pids) {
    const owners = pids ? ['-a', '-p', pids.join(',')] : [];
    return parseLsof(outputOf('lsof', ['-nP', '-iTCP', '-sTCP:LISTEN', '-Ftn', ...owners]));
  },
  mayLinger: () => true,
};
