import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

const confine = (pid, cores) =>
  execFileSync('taskset', ['--all-tasks', '--cpu-list', '--pid', cores.join(), String(pid)], {
    stdio: 'ignore',
  });

function ownCores() {
  const [, list] = /Cpus_allowed_list:\s*(\S+)/.exec(readFileSync('/proc/self/status', 'utf8'));
  return list.split(',').flatMap((range) => {
    const [first, last = first] = range.split('-').map(Number);
    return Array.from({ length: last - first + 1 }, (_, at) => first + at);
  });
}

/**
 * Gives the server one core, and this process and all that it starts another. It returns what undoes that,
 * or nothing where it cannot be done: it needs Linux, `taskset` and two cores.
 */
export function separateFrom(server) {
  try {
    const cores = ownCores();
    if (cores.length < 2) return undefined;
    confine(server.pid, [cores[0]]);
    confine(process.pid, [cores.at(-1)]);
    return () => confine(process.pid, cores);
  } catch {
    return undefined;
  }
}
