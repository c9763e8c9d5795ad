import { existsSync, lstatSync, readdirSync, readlinkSync, realpathSync } from 'node:fs';

const SYSTEM_FOLDERS = ['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64'];
/** All of /etc that compilers and runtimes need. */
const SYSTEM_SETTINGS =
  /^(?:alternatives|ld\.so\..*|localtime|java.*|maven|crypto-policies|protocols|services)$/;
/** Containers keep their projects here. */
const HIDDEN = '/usr/src';

const JAVA = '/opt/java';
export const LIBRARIES = '/opt/libs';

/** Something of the teacher's machine that submissions may read, and where they see it. */
export interface Share {
  readonly from: string;
  readonly at: string;
}

function isWithin(folder: string, path: string): boolean {
  return `${path}/`.startsWith(`${folder}/`);
}

/** Node and a JDK are often installed outside /usr. */
export function sharesFor(
  jdk: string | undefined,
  libraries: string | undefined,
): { shares: Share[]; javaHome: string | null } {
  const isOutside = jdk !== undefined && !isInSight(jdk, []);
  const shares = [
    { from: process.execPath, at: '/opt/bin/node' },
    ...(isOutside ? [{ from: jdk, at: JAVA }] : []),
    ...(libraries === undefined ? [] : [{ from: realpathSync(libraries), at: LIBRARIES }]),
  ];
  return { shares, javaHome: isOutside ? JAVA : (jdk ?? null) };
}

/** Whether submissions could read this real path. */
export function isInSight(path: string, shares: readonly Share[]): boolean {
  const inSystem = SYSTEM_FOLDERS.some((folder) => isWithin(folder, path)) && !isWithin(HIDDEN, path);
  return inSystem || shares.some(({ from }) => isWithin(from, path));
}

/** Bubblewrap's arguments for the programs and libraries of the system, read-only. */
export function systemMounts(): string[] {
  const folders = SYSTEM_FOLDERS.filter(existsSync).flatMap((folder) =>
    lstatSync(folder).isSymbolicLink()
      ? ['--symlink', readlinkSync(folder), folder]
      : ['--ro-bind', folder, folder],
  );
  const settings = readdirSync('/etc')
    .filter((name) => SYSTEM_SETTINGS.test(name))
    .flatMap((name) => ['--ro-bind-try', `/etc/${name}`, `/etc/${name}`]);
  return [
    ...folders,
    ...settings,
    ...(existsSync(HIDDEN) ? ['--tmpfs', HIDDEN, '--remount-ro', HIDDEN] : []),
  ];
}
