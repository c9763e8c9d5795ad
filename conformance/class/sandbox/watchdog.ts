import { statfsSync } from 'node:fs';
import { defineTexts, type Message } from '../../../text/messages.js';
import { list, read } from '../../launch/proc.js';
import { type Limits, MEGABYTE } from '../limits.js';
import { STAGED_FILES } from './bubblewrap.js';
import { BusyThreads } from './busy-threads.js';

const POLL_MS = 200;
const SPIN_MS = 1000;
/** The kernel refuses the task that would pass the limit, so the count may never be seen at it. */
const NEARLY = 0.95;
const FILES_MADE_FOR_EACH_UNPACKED = 5;

const texts = defineTexts('grading.watchdog', {
  memory: {
    en: 'It used more than {megabytes} MB of memory.',
    es: 'Usó más de {megabytes} MB de memoria.',
  },
  tasks: {
    en: 'It reached the limit of {most} processes and threads.',
    es: 'Alcanzó el límite de {most} procesos e hilos.',
  },
  disk: {
    en: 'It filled its folder, which holds {megabytes} MB.',
    es: 'Llenó su carpeta, que admite {megabytes} MB.',
  },
});

interface Usage {
  readonly pid: number;
  readonly parent: number;
  readonly bytes: number;
  readonly threads: number;
}

function fieldOf(text: string, name: string): number {
  return Number(new RegExp(`^${name}:\\s*(\\d+)`, 'm').exec(text)?.[1] ?? 0);
}

function bytesIn(text: string, ...names: string[]): number {
  return 1024 * names.reduce((sum, name) => sum + fieldOf(text, name), 0);
}

/** Nothing for the judge's processes: only those of the inner layer have a second id. */
function usageOf(pid: string): Usage[] {
  const status = read(`/proc/${pid}/status`);
  if (!/^NSpid:\t\d+\t/m.test(status)) return [];
  const bytes = bytesIn(status, 'RssAnon', 'RssShmem', 'VmSwap');
  return [{ pid: Number(pid), parent: fieldOf(status, 'PPid'), bytes, threads: fieldOf(status, 'Threads') }];
}

/** With its share of the pages that forks have in common. That is dear to count, and a process can hide it. */
function ownBytesOf({ pid }: Usage): number {
  const shares = bytesIn(read(`/proc/${pid}/smaps_rollup`), 'Pss_Anon', 'Pss_Shmem', 'SwapPss');
  return shares || (usageOf(`${pid}`)[0]?.bytes ?? 0);
}

function allUsages(): Usage[] {
  return list('/proc')
    .filter((name) => /^\d+$/.test(name))
    .flatMap(usageOf);
}

/** The server and each of its copies. No process can leave the descendants of its namespace's first one. */
function byServer(usages: readonly Usage[]): Usage[][] {
  const pids = new Set(usages.map(({ pid }) => pid));
  return usages
    .filter(({ parent }) => !pids.has(parent))
    .map((first) => {
      const family = [first];
      for (const { pid } of family) family.push(...usages.filter(({ parent }) => parent === pid));
      return family;
    });
}

function breachOf(usages: readonly Usage[], limits: Limits): Message | undefined {
  const total = (of: (usage: Usage) => number): number => usages.reduce((sum, usage) => sum + of(usage), 0);
  if (total(({ threads }) => threads) >= NEARLY * limits.tasks) return texts.tasks({ most: limits.tasks });
  return total(({ bytes }) => bytes) > limits.memoryBytes && total(ownBytesOf) > limits.memoryBytes
    ? texts.memory({ megabytes: limits.memoryBytes / MEGABYTE })
    : undefined;
}

function diskBreachOf(limits: Limits): Message | undefined {
  const { bavail, files, ffree } = statfsSync(STAGED_FILES);
  const isFull = bavail === 0 || files - ffree > FILES_MADE_FOR_EACH_UNPACKED * limits.files;
  return isFull ? texts.disk({ megabytes: limits.diskBytes / MEGABYTE }) : undefined;
}

/**
 * Run within the outer layer. Calls `onBreach` if the submission passes a limit during the `work`.
 * Memory is watched because only root may set a true limit, and one on address space breaks Java and Node.
 */
export async function watching<Result>(
  limits: Limits,
  onBreach: (breach: Message) => void,
  work: () => Promise<Result>,
  /** Whether what this process has started has a watchdog of its own. */
  isExempt = (_pid: number): boolean => false,
): Promise<Result> {
  const look = (): void => {
    const breach =
      byServer(allUsages())
        .filter(([first]) => !first || !isExempt(first.parent))
        .map((usages) => breachOf(usages, limits))
        .find(Boolean) ?? diskBreachOf(limits);
    if (breach) onBreach(breach);
  };
  const busyThreads = new BusyThreads();
  const timers = [
    setInterval(look, POLL_MS),
    setInterval(() => busyThreads.demote(allUsages().map(({ pid }) => pid)), SPIN_MS),
  ];
  const result = await work();
  for (const timer of timers) clearInterval(timer);
  look();
  return result;
}
