import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { defineTexts, UserError } from '../../../text/messages.js';
import { type Limits, MEGABYTE } from '../limits.js';
import { isJunk, type Packed } from './packed.js';
import { openZip } from './zip.js';

const DEEPEST_FOLDER = 40;

const texts = defineTexts('grading.unpack', {
  escapes: {
    en: '{archive} holds {path}, which would land outside its folder.',
    es: '{archive} contiene {path}, que quedaría fuera de su carpeta.',
  },
  link: { en: '{archive} holds a link: {path}.', es: '{archive} contiene un enlace: {path}.' },
  tooBig: {
    en: '{archive} unpacks to more than {megabytes} MB; its largest file is {path}.',
    es: '{archive} ocupa más de {megabytes} MB al descomprimirlo; su mayor archivo es {path}.',
  },
  tooMany: {
    en: '{archive} brings the submission to more than {most} files.',
    es: 'Con {archive} la entrega pasa de {most} archivos.',
  },
  tooDeep: {
    en: '{path} lies inside {most} other ZIP files, which is the limit.',
    es: '{path} está dentro de otros {most} archivos ZIP, que es el límite.',
  },
  unwritable: { en: '{path} cannot be unpacked ({code}).', es: 'No se puede extraer {path} ({code}).' },
});

/** Path → content, or null for a folder. */
export type Files = ReadonlyMap<string, Buffer | null>;

function escapes(path: string): boolean {
  return /^(?:\/|[a-z]:)/i.test(path) || path.split('/').some((segment) => /^\.\.[. ]*$/.test(segment));
}

function tidied(path: string): string {
  const segments = path.split('/').filter((segment) => segment !== '' && segment !== '.');
  return segments.join('/').replace(/[\p{C}:]/gu, '_');
}

class Unpacker {
  readonly files = new Map<string, Buffer | null>();
  #bytes = 0;
  #count = 0;

  constructor(private readonly limits: Limits) {}

  async add(entries: readonly Packed[], archive: string, prefix: string, depth: number): Promise<void> {
    for (const entry of this.#admitted(entries, archive)) {
      const path = prefix + tidied(entry.path);
      if (path.split('/').length > DEEPEST_FOLDER)
        throw new UserError(texts.unwritable({ path, code: 'ENAMETOOLONG' }));
      if (entry.kind === 'folder') this.files.set(path, null);
      else if (!/\.zip$/i.test(path)) this.files.set(path, await entry.read());
      else {
        const most = this.limits.nestedArchives;
        if (depth >= most) throw new UserError(texts.tooDeep({ path, most }));
        const inner = await openZip(await entry.read(), path, this.limits.files);
        const stem = entry.path.slice(0, -'.zip'.length);
        const isTaken = entries.some((other) => `${other.path}/`.startsWith(`${stem}/`));
        const keepsName = isTaken || /(?:^|\/)[. ]*$/.test(stem);
        await this.add(inner.entries, path, `${keepsName ? path : prefix + tidied(stem)}/`, depth + 1);
      }
    }
  }

  /** Goes by the listing alone, so that nothing of a refused archive is inflated. */
  #admitted(entries: readonly Packed[], archive: string): Packed[] {
    const stray = entries.find(({ path }) => escapes(path));
    if (stray) throw new UserError(texts.escapes({ archive, path: stray.path }));
    const wanted = entries.filter(({ path }) => !isJunk(path) && tidied(path) !== '');
    const link = wanted.find(({ kind }) => kind === 'link');
    if (link) throw new UserError(texts.link({ archive, path: link.path }));

    const { files: most, unpackedBytes } = this.limits;
    this.#count += wanted.length;
    if (this.#count > most) throw new UserError(texts.tooMany({ archive, most }));
    this.#bytes += wanted.reduce((sum, { size }) => sum + size, 0);
    if (this.#bytes <= unpackedBytes) return wanted;
    const { path } = wanted.reduce((a, b) => (b.size > a.size ? b : a));
    throw new UserError(texts.tooBig({ archive, path, megabytes: unpackedBytes / MEGABYTE }));
  }
}

/** A submission's files, with each ZIP file replaced by a folder. Throws a `UserError` that names what it refuses. */
export async function unpack(entries: readonly Packed[], name: string, limits: Limits): Promise<Files> {
  const unpacker = new Unpacker(limits);
  await unpacker.add(entries, name, '', 0);
  return unpacker.files;
}

export async function writeFiles(files: Files, root: string): Promise<void> {
  await mkdir(root, { recursive: true });
  for (const [path, content] of files) {
    try {
      await mkdir(content ? dirname(join(root, path)) : join(root, path), { recursive: true });
      // A ZIP made on Windows does not say which files are scripts.
      if (content) await writeFile(join(root, path), content, { mode: 0o755 });
    } catch (error) {
      throw new UserError(texts.unwritable({ path, code: (error as NodeJS.ErrnoException).code ?? 'EIO' }));
    }
  }
}
