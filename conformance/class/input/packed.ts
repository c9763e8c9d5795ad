import { readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';

/** Something in an archive or a folder. */
export interface Packed {
  /** With forward slashes. From an archive it may lead anywhere. */
  readonly path: string;
  readonly kind: 'file' | 'folder' | 'link';
  readonly size: number;
  read(): Promise<Buffer>;
}

const JUNK =
  /^(?:__MACOSX|\.DS_Store|\._.*|Thumbs\.db|desktop\.ini|\.git|\.svn|\.idea|\.vs|\.?venv|__pycache__)$/i;

/** What systems and tools leave behind, and no server needs. */
export function isJunk(path: string): boolean {
  return path.split('/').some((segment) => JUNK.test(segment));
}

export async function packedFile(location: string, path: string): Promise<Packed> {
  return { path, kind: 'file', size: (await stat(location)).size, read: () => readFile(location) };
}

/** Follows no link and opens no pipe or device. Stops as soon as it has more than `most` entries. */
export async function listFolder(root: string, most: number): Promise<Packed[]> {
  const found: Packed[] = [];
  const folders = [''];
  for (const folder of folders) {
    const entries = await readdir(join(root, folder), { withFileTypes: true });
    for (const entry of entries.toSorted((a, b) => (a.name < b.name ? -1 : 1))) {
      if (found.length > most) return found;
      if (isJunk(entry.name)) continue;
      const path = folder + entry.name;
      if (entry.isFile()) found.push(await packedFile(join(root, path), path));
      if (!entry.isDirectory()) continue;
      found.push({ path, kind: 'folder', size: 0, read: async () => Buffer.alloc(0) });
      folders.push(`${path}/`);
    }
  }
  return found;
}
