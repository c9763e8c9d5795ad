import { isUtf8 } from 'node:buffer';
import { buffer } from 'node:stream/consumers';
import iconv from 'iconv-lite';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { defineTexts, UserError } from '../../../text/messages.js';
import type { Packed } from './packed.js';

const UNICODE_NAME_FIELD = 0x7075;
const FILE_TYPE = 0o170000;
const SYMBOLIC_LINK = 0o120000;

const texts = defineTexts('grading.zip', {
  damaged: {
    en: '{name} cannot be read as a ZIP file ({reason}).',
    es: '{name} no se puede leer como archivo ZIP ({reason}).',
  },
  notAZip: {
    en: '{name} is cut short, or is not a ZIP file.',
    es: '{name} está incompleto o no es un archivo ZIP.',
  },
  encrypted: { en: '{name} is protected by a password.', es: '{name} está protegido con contraseña.' },
  tooMany: { en: '{name} holds more than {most} files.', es: '{name} contiene más de {most} archivos.' },
});

interface Archive {
  readonly entries: readonly Packed[];
  close(): void;
}

/** macOS writes UTF-8 without saying so, and a Spanish Windows writes its console's code page. */
function nameOf({ generalPurposeBitFlag, fileNameRaw, extraFields }: Entry): string {
  if (isUtf8(fileNameRaw)) return fileNameRaw.toString('utf8');
  return extraFields.some(({ id }) => id === UNICODE_NAME_FIELD)
    ? yauzl.getFileNameLowLevel(generalPurposeBitFlag, fileNameRaw, extraFields, false)
    : iconv.decode(fileNameRaw, 'cp850');
}

function refusal(error: unknown, name: string): UserError {
  if (error instanceof UserError) return error;
  const reason = error instanceof Error ? error.message : '';
  const explain = /^end of central directory/i.test(reason) ? texts.notAZip : texts.damaged;
  return new UserError(explain({ name, reason }));
}

function packed(zip: ZipFile, entry: Entry, name: string): Packed {
  const path = nameOf(entry).replaceAll('\\', '/').normalize('NFC');
  const isLink = ((entry.externalFileAttributes >>> 16) & FILE_TYPE) === SYMBOLIC_LINK;
  return {
    path,
    kind: isLink ? 'link' : path.endsWith('/') ? 'folder' : 'file',
    size: entry.uncompressedSize,
    // yauzl stops an entry that grows past the size that it declares.
    async read() {
      if (entry.isEncrypted()) throw new UserError(texts.encrypted({ name }));
      try {
        return await buffer(await zip.openReadStreamPromise(entry));
      } catch (error) {
        throw refusal(error, name);
      }
    },
  };
}

/** Lists a ZIP file, given by its path or its bytes. `name` is what errors call it. */
export async function openZip(source: string | Buffer, name: string, most: number): Promise<Archive> {
  const options = { lazyEntries: true, autoClose: false, decodeStrings: false };
  let zip: ZipFile | undefined;
  try {
    zip = await (typeof source === 'string'
      ? yauzl.openPromise(source, options)
      : yauzl.fromBufferPromise(source, options));
    if (zip.entryCount > most) throw new UserError(texts.tooMany({ name, most }));
    const entries: Packed[] = [];
    for await (const entry of zip.eachEntry()) entries.push(packed(zip, entry, name));
    return { entries, close: zip.close.bind(zip) };
  } catch (error) {
    zip?.close();
    throw refusal(error, name);
  }
}
