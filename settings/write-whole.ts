import { randomBytes } from 'node:crypto';
import { chmod, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';

/** These name a descriptor, which would go on pointing at a file that was replaced. */
const DESCRIPTOR = /^\/dev\/(?:std|fd\/)|^\/proc\//;
/** A closed folder, a file mounted into a container, or one that Windows has open. */
const ONLY_IN_PLACE = ['EACCES', 'EPERM', 'EROFS', 'EBUSY'];

/** Whether writing there replaces an earlier file, rather than making one or feeding a pipe or a device. */
export async function holdsFile(path: string): Promise<boolean> {
  return !DESCRIPTOR.test(path) && ((await stat(path).catch(() => undefined))?.isFile() ?? false);
}

/**
 * Leaves the old file or the whole new one, whatever happens meanwhile.
 * The write-file-atomic package would not do: on a full disk it puts a cut file in place, and reports no error.
 */
export async function writeWhole(path: string, content: string | Uint8Array): Promise<void> {
  const old = await stat(path).catch(() => undefined);
  if (old && !(await holdsFile(path))) return writeFile(path, content);
  const file = old ? await realpath(path) : path;
  const draft = join(dirname(file), `.${randomBytes(6).toString('hex')}.partial`);
  try {
    await writeFile(draft, content, { flag: 'wx', flush: true, mode: old?.mode ?? 0o666 });
    if (old) await chmod(draft, old.mode);
    await rename(draft, file);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => {});
    if (!ONLY_IN_PLACE.includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
    await writeFile(file, content);
  }
}
