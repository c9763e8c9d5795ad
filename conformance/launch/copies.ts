// Spare copies of a launched server, each with a network, processes and files of its own. Linux only.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readlinkSync } from 'node:fs';
import type { Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import type { IdleQuestion, Target } from '../../protocol/target.js';
import type { Request, Response } from './copy-host.js';
import type { LaunchedServer } from './launch-server.js';
import { privateFolders } from './private-folders.js';
import { system } from './process-tree.js';
import { copyLayer } from './sandbox-variable.js';
import { untilCopyPays } from './spare-time.js';

const HOST = fileURLToPath(new URL('copy-host.js', import.meta.url));
const LEAST_FREE_BYTES = 768 * 1024 * 1024;
const IDLE_LOOKS = { count: 100, everyMs: 20 };
const NAMESPACES = [
  '--map-root-user',
  '--net',
  '--mount',
  '--ipc',
  '--pid',
  '--fork',
  '--kill-child',
  '--mount-proc',
];

/** What a copy writes goes to memory, and is gone with it. The shell stays, to reap orphans. */
const SET_UP = `set -e
folder=$1; shift
PATH=$PATH:/usr/sbin:/sbin ip link set lo up
mount -t tmpfs -o size=256m copy /run
mount -t tmpfs -o size=64m copy /dev/shm
while [ "$1" != -- ]; do
  each=$1; shift
  mkdir -p "/run/upper$each" "/run/work$each"
  mount -t overlay -o "lowerdir=$each,upperdir=/run/upper$each,workdir=/run/work$each" copy "$each"
done
cd "$folder"; shift
"$@"
exit`;

type Wish<Each> = Each extends Request ? Omit<Each, 'id'> : never;
type Answered = readonly [Partial<Response>, Socket | undefined];

export class Copy {
  target: Target;
  /** The end of what it has printed since it last started. */
  output = '';
  spins = false;
  private readonly host: ChildProcess;
  private readonly ended: Promise<unknown>;
  private readonly pending = new Map<number, (answered: Answered) => void>();
  private requests = 0;

  constructor(
    private readonly command: string,
    { host, port }: Target,
    /** What goes before a program to run it apart. */
    layer: readonly string[],
  ) {
    this.target = { host, port };
    const [file, ...args] = [...layer, process.execPath, HOST];
    // Detached, so that Ctrl-C reaches only the bench. It ends when its input closes.
    this.host = spawn(file, args, {
      detached: true,
      stdio: ['pipe', 'ignore', 'ignore', 'ipc'],
    });
    this.host.on('error', () => {});
    this.host.on('message', (response: Response, socket: Socket | undefined) => {
      // One that comes as the copy ends has nobody to hear of its reset.
      socket?.on('error', () => {});
      ({ output: this.output, spins: this.spins } = response);
      this.pending.get(response.id)?.([response, socket]);
      this.pending.delete(response.id);
    });
    this.ended = once(this.host, 'exit').catch(() => {});
    void this.ended.then(() => {
      for (const resolve of this.pending.values()) resolve([{}, undefined]);
    });
  }

  /** Starts the server, or starts it again. Undefined where it does not come up. */
  async start(): Promise<Target | undefined> {
    const [{ target }] = await this.ask({ wants: 'start', command: this.command, port: this.target.port });
    const isIdle = async (question: IdleQuestion): Promise<boolean> =>
      !!(await this.ask({ wants: 'idle', question }))[0].isIdle;
    if (target) this.target = { ...target, connect: () => this.connect(target), isIdle };
    return target && this.target;
  }

  async stop(): Promise<void> {
    this.host.kill('SIGKILL');
    await this.ended;
  }

  private async connect(target: Target): Promise<Socket> {
    const [{ code = 'ECONNREFUSED' }, socket] = await this.ask({ wants: 'socket', target });
    return socket ?? Promise.reject(Object.assign(new Error(`connect ${code}`), { code }));
  }

  private ask(wish: Wish<Request>): Promise<Answered> {
    const id = this.requests++;
    return new Promise((resolve) => {
      this.pending.set(id, resolve);
      this.host.send({ id, ...wish }, (error) => error && resolve([{}, undefined]));
    });
  }
}

/** Gives out copies of one server, for as long as the system allows them. */
export class Copies {
  private readonly all: Copy[] = [];
  private isClosed = false;
  /** Copies of a server that spins from its start would only take the processor from each other. */
  private readonly isFit: Promise<boolean>;
  /** What goes before a program to run it apart, once nothing else writes to the files that it would see. */
  private layer = copyLayer() ?? [];

  constructor(
    private readonly command: string,
    private readonly original: LaunchedServer,
    /** How many more may be added. */
    private allowed: number,
  ) {
    this.isFit =
      process.platform === 'linux' && allowed > 0 ? this.isOriginalEverIdle() : Promise.resolve(false);
  }

  /**
   * Outside the sandbox, a copy sees the original's files as they change, and a database that is caught
   * half written is damaged. So there are copies only once one that `works` has taken the original's place.
   */
  async replaceOriginal(works: (copy: Copy) => Promise<boolean>): Promise<Copy | undefined> {
    const layer = !copyLayer() && (await this.isFit) ? this.ownLayer() : [];
    const copy = await this.start(layer);
    if (!copy || !(await works(copy))) return copy?.stop().then(() => undefined);
    await this.original.stop();
    this.layer = layer;

    return copy;
  }

  async add(): Promise<Copy | undefined> {
    if (!(await this.isFit) || this.layer.length === 0) return undefined;
    await untilCopyPays(() => this.isClosed);
    return this.allowed-- > 0 ? this.start(this.layer) : undefined;
  }

  async stop(): Promise<void> {
    this.isClosed = true;
    await Promise.all(this.all.map((copy) => copy.stop()));
  }

  private async start(layer: readonly string[]): Promise<Copy | undefined> {
    if (this.isClosed || layer.length === 0 || process.availableMemory() < LEAST_FREE_BYTES) return undefined;
    const copy = new Copy(this.command, this.original.target, layer);
    this.all.push(copy);
    return (await copy.start()) && copy;
  }

  /** Empty where the server's files cannot be kept apart. */
  private ownLayer(): string[] {
    const folders = this.folders();
    return folders
      ? ['unshare', ...NAMESPACES, 'sh', '-c', SET_UP, 'copy', process.cwd(), ...folders, '--']
      : [];
  }

  private async isOriginalEverIdle(): Promise<boolean> {
    for (let looks = 0; looks < IDLE_LOOKS.count && !this.isClosed; looks++) {
      if (system.areAsleep(this.original.processes())) return true;
      await sleep(IDLE_LOOKS.everyMs);
    }
    return false;
  }

  private folders(): string[] | undefined {
    const workingFolders = this.original.processes().flatMap((pid) => {
      try {
        return readlinkSync(`/proc/${pid}/cwd`);
      } catch {
        // It has just ended.
        return [];
      }
    });
    try {
      return privateFolders(this.command, [process.cwd(), ...workingFolders]);
    } catch {
      // One of them cannot be looked at, so it cannot be kept apart either.
      return undefined;
    }
  }
}
