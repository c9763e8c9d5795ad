// Two layers. The outer one gives a judge and its submission a network with only loopback, and ends all
// their processes at once. The inner one, made anew for each command, holds the student's code alone.
// Only options that bubblewrap 0.6.1 has are used, so `mount` and `unshare` do what later ones would.
import { posix } from 'node:path';
import { type Limits, MEGABYTE } from '../limits.js';
import { type Share, systemMounts } from './mounts.js';

/** In memory, and seen only within the outer layer: what a submission writes never reaches a disk. */
const STAGE = '/dev/shm';
export const STAGED_FILES = `${STAGE}/files`;
const GIVEN_FILES = `${STAGE}/given`;
/** The files as they were built, out of the student's reach. Each copy of the server starts from them. */
const BUILT_FILES = `${STAGE}/built`;
/** A larger submission gets no copies. */
const BUILT_BYTES = 64 * MEGABYTE;
/** Each command has these empty, in memory. */
const TEMPORARY: Readonly<Record<string, string>> = { '/tmp': `${STAGE}/tmp`, '/dev/shm': `${STAGE}/shm` };
const FILES = '/submission';
const TEMPORARY_BYTES = 64 * MEGABYTE;
const OPEN_FILES = 8192;
const NOBODY = '65534';
/** Bubblewrap makes one to mount /dev, and one for the student. With none to spare, the student can make no more. */
const USER_NAMESPACES = 2;

const SETTINGS: Readonly<Record<string, string>> = {
  hosts: '127.0.0.1 localhost\n::1 ip6-localhost\n',
  'nsswitch.conf': 'hosts: files\npasswd: files\n',
  passwd: 'student:x:1000:1000::/tmp:/bin/sh\n',
};

const ENVIRONMENT: Readonly<Record<string, string>> = {
  HOME: '/tmp',
  LANG: 'C.UTF-8',
  PYTHONUNBUFFERED: '1',
  // Left alone, Java sizes itself for the whole machine.
  JAVA_TOOL_OPTIONS: '-Xmx512m -XX:+UseSerialGC -XX:TieredStopAtLevel=1',
};

export interface Sandbox {
  readonly shares: readonly Share[];
  /** The teacher's JDK, as submissions see it. */
  readonly javaHome: string | null;
  /** Limits do not bind root, and system files are its own, so its submissions run as nobody. */
  readonly asRoot: boolean;
}

function mountInMemory(path: string, bytes: number): string {
  return `mount -n -t tmpfs -o size=${bytes},mode=0777,nosuid,nodev tmpfs ${path}`;
}

function environmentOf({ javaHome }: Sandbox): Record<string, string> {
  const java = javaHome === null ? [] : [`${javaHome}/bin`];
  const PATH = ['/opt/bin', ...java, '/usr/local/bin', '/usr/bin', '/bin'].join(':');
  return { ...ENVIRONMENT, PATH, ...(javaHome !== null && { JAVA_HOME: javaHome }) };
}

function stagedShare(index: number): string {
  return `${STAGE}/share${index}`;
}

/** Links stay links, and `make` finds nothing out of date. */
function copyFiles(from: string, to: string): string {
  return `cp -RP --preserve=timestamps ${from}/. ${to}`;
}

function setUpScript(hasFiles: boolean, asRoot: boolean, limits: Limits): string {
  return [
    'set -e; umask 022',
    `mkdir ${[STAGED_FILES, ...Object.values(TEMPORARY)].join(' ')}`,
    mountInMemory(STAGED_FILES, limits.diskBytes),
    ...Object.entries(SETTINGS).map(([name, content]) => `printf ${quoted(content)} > ${STAGE}/${name}`),
    ...(hasFiles ? [copyFiles(GIVEN_FILES, STAGED_FILES)] : []),
    ...(asRoot ? [`chown -R ${NOBODY}:${NOBODY} ${STAGED_FILES}`] : []),
    // With no closed connections kept, a server that lacks SO_REUSEADDR restarts at once, not in a minute.
    '{ echo 0 > /proc/sys/net/ipv4/tcp_max_tw_buckets; } 2> /dev/null || true',
    'exec "$@"',
  ].join('\n');
}

/** What goes before a trusted program to run it in the outer layer, with a copy of the folder `files`. */
export function outerLayer({ shares, asRoot }: Sandbox, limits: Limits, files?: string): string[] {
  return [
    ...['bwrap', '--die-with-parent', '--unshare-net', '--unshare-pid'],
    ...(asRoot ? [] : ['--unshare-user', '--uid', '0', '--gid', '0', '--cap-add', 'ALL']),
    ...['--dev-bind', '/', '/', '--proc', '/proc', '--tmpfs', STAGE],
    ...shares.flatMap(({ from }, index) => ['--ro-bind', from, stagedShare(index)]),
    ...(files === undefined ? [] : ['--ro-bind', files, GIVEN_FILES]),
    // For root, bubblewrap covers parts of /proc, and the kernel then lets no other user mount one.
    ...(asRoot ? ['unshare', '--mount-proc'] : []),
    ...['/bin/sh', '-c', setUpScript(files !== undefined, asRoot, limits), 'sh'],
  ];
}

/** A shell command for the outer layer, to run while none of the student's code does. */
export const KEEP_BUILT_FILES = [
  `mkdir ${BUILT_FILES}`,
  mountInMemory(BUILT_FILES, BUILT_BYTES),
  copyFiles(STAGED_FILES, BUILT_FILES),
].join(' && ');

/** A copy of the server has both layers to itself, within the first outer one. */
export function layerOfACopy(sandbox: Sandbox, limits: Limits): string[] {
  return outerLayer(sandbox, limits, BUILT_FILES);
}

function quoted(word: string): string {
  return `'${word.replaceAll("'", "'\\''")}'`;
}

/** A shell command that runs `command` in the inner layer, in a folder of the submission. */
export function confined(command: string, folder: string, sandbox: Sandbox, limits: Limits): string {
  const { shares, asRoot } = sandbox;
  const setUp = [
    'set -e',
    ...Object.values(TEMPORARY).map((path) => mountInMemory(path, TEMPORARY_BYTES)),
    `echo ${USER_NAMESPACES} > /proc/sys/user/max_user_namespaces`,
    'exec "$@"',
  ].join('; ');
  const words = [
    ...(asRoot ? ['setpriv', '--reuid', NOBODY, '--regid', NOBODY, '--clear-groups'] : []),
    ...['unshare', '--map-root-user', '--mount', '/bin/sh', '-c', setUp, 'sh'],
    ...['bwrap', '--unshare-all', '--share-net', '--unshare-user', '--cap-drop', 'ALL'],
    ...['--uid', '1000', '--gid', '1000', '--hostname', 'localhost', '--clearenv'],
    ...Object.entries(environmentOf(sandbox)).flatMap((variable) => ['--setenv', ...variable]),
    ...systemMounts(),
    ...Object.keys(SETTINGS).flatMap((name) => ['--ro-bind', `${STAGE}/${name}`, `/etc/${name}`]),
    ...shares.flatMap(({ at }, index) => ['--ro-bind', stagedShare(index), at]),
    ...['--proc', '/proc', '--dev', '/dev'],
    ...Object.entries(TEMPORARY).flatMap(([at, from]) => ['--bind', from, at]),
    ...['--bind', STAGED_FILES, FILES, '--remount-ro', '/dev', '--remount-ro', '/'],
    ...['--chdir', posix.join(FILES, folder)],
    ...['prlimit', `--nproc=${limits.tasks}`, `--nofile=${OPEN_FILES}`, '--core=0'],
    // Should the machine run out of memory, the kernel picks these processes first.
    ...['choom', '-n', '1000', '--', 'sh', '-c', command],
  ];
  // Its first process can be seen from within, so it must not hold the teacher's environment.
  return `exec env -i PATH=${quoted(process.env.PATH ?? '')} ${words.map(quoted).join(' ')}`;
}
