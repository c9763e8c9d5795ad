import { isUtf8 } from 'node:buffer';
import { createReadStream } from 'node:fs';
import { defineTexts, type Message, UserError } from '../text/messages.js';

const texts = defineTexts('textFile', {
  missing: { en: 'There is no file {path}.', es: 'No existe el archivo {path}.' },
  folder: { en: '{path} is a folder, not a file.', es: '{path} es una carpeta, no un archivo.' },
  forbidden: { en: 'You have no permission to read {path}.', es: 'No tienes permiso para leer {path}.' },
  unreadable: { en: 'Cannot read {path} ({code}).', es: 'No se puede leer {path} ({code}).' },
  tooBig: {
    en: '{path} is too big: the limit is {maxBytes} bytes.',
    es: '{path} es demasiado grande: el límite es de {maxBytes} bytes.',
  },
  notText: {
    en: '{path} is not a plain text file. Save it as text, in UTF-8.',
    es: '{path} no es un archivo de texto plano. Guárdalo como texto, en UTF-8.',
  },
});

/** A ZIP (Word, Excel, LibreOffice), a PDF, or RTF, which TextEdit and WordPad save by default. */
const DOCUMENT = /^(?:PK\p{Cc}\p{Cc}|%PDF-|\{\\rtf)/u;
const END_OF_FILE_MARK = '\x1a';

function explainReadError(error: unknown, path: string): Message {
  const { code = 'EIO' } = error as NodeJS.ErrnoException;
  if (code === 'ENOENT' || code === 'ENOTDIR') return texts.missing({ path });
  if (code === 'EISDIR') return texts.folder({ path });
  if (code === 'EACCES' || code === 'EPERM') return texts.forbidden({ path });
  return texts.unreadable({ path, code });
}

/** Stops one byte past the limit, so that a pipe or a device with no end is refused too. */
export async function readBytes(path: string, maxBytes: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  try {
    for await (const chunk of createReadStream(path, { end: maxBytes })) chunks.push(chunk);
  } catch (error) {
    throw new UserError(explainReadError(error, path));
  }
  const bytes = Buffer.concat(chunks);
  if (bytes.length > maxBytes) throw new UserError(texts.tooBig({ path, maxBytes }));
  return bytes;
}

/** With no byte order mark, UTF-16 shows in the zero half of each Latin letter. */
function utf16Order(bytes: Buffer): 'utf16le' | 'utf16be' | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf16be';
  if (!bytes.includes(0)) return undefined;
  const zerosAt = (parity: number): number => bytes.filter((byte, at) => !byte && at % 2 === parity).length;
  if (zerosAt(1) > bytes.length / 4) return 'utf16le';
  return zerosAt(0) > bytes.length / 4 ? 'utf16be' : undefined;
}

async function decode(bytes: Buffer): Promise<string> {
  const order = utf16Order(bytes);
  if (!order && isUtf8(bytes)) return bytes.toString('utf8');
  const { default: iconv } = await import('iconv-lite');
  if (order) return iconv.decode(bytes, order);
  // Line by line, since a file that two editors have written to holds both encodings.
  const lines = bytes.toString('latin1').split(/(?<=[\r\n])/);
  return lines
    .map((line) => Buffer.from(line, 'latin1'))
    .map((line) => (isUtf8(line) ? line.toString('utf8') : iconv.decode(line, 'windows-1252')))
    .join('');
}

/** Reads a file however its editor saved it. The result has LF line ends and no byte order marks. */
export async function readTextFile(path: string, maxBytes: number): Promise<string> {
  const text = await decode(await readBytes(path, maxBytes));
  if (text.includes('\0') || DOCUMENT.test(text)) throw new UserError(texts.notText({ path }));
  const content = text.endsWith(END_OF_FILE_MARK) ? text.slice(0, -1) : text;
  return content.replace(/\r\r?\n|\r/g, '\n').replace(/^\ufeff+/gm, '');
}
