// By process id, not by age: a killed run must hold up no other, and a paused one must keep its folder.
import { mkdirSync, readdirSync, readFileSync, rmdirSync, rmSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { defineTexts, UserError } from '../../../text/messages.js';
import { isOtherLiveRun } from '../other-runs.js';
import { unwritable } from './class-folder.js';

const texts = defineTexts('grading.lock', {
  busy: {
    en: 'Another run is writing in {folder}. Wait for it, or give another folder with --out. If there is no such run, delete {lock}.',
    es: 'Otra ejecución está escribiendo en {folder}. Espera a que termine, o indica otra carpeta con --out. Si no hay ninguna, borra {lock}.',
  },
});

function take(lock: string): boolean {
  try {
    writeFileSync(lock, `${process.pid} ${hostname()}`, { flag: 'wx' });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
    throw error;
  }
}

function takeOver(lock: string): boolean {
  const [pid, host] = readFileSync(lock, 'utf8').split(' ');
  if (host !== hostname() || isOtherLiveRun(Number(pid))) return false;
  rmSync(lock, { force: true });
  return take(lock);
}

/** Does `work` as the only run in `folder`, or refuses. */
export async function withLock<T>(folder: string, work: () => Promise<T>): Promise<T> {
  const lock = join(folder, '.lock');
  let isNew: boolean;
  try {
    isNew = mkdirSync(folder, { recursive: true }) !== undefined;
    if (!take(lock) && !takeOver(lock)) throw new UserError(texts.busy({ folder, lock }));
  } catch (error) {
    throw error instanceof UserError ? error : unwritable(folder, error);
  }
  try {
    return await work();
  } finally {
    rmSync(lock, { force: true });
    if (isNew && readdirSync(folder).length === 0) rmdirSync(folder);
  }
}
