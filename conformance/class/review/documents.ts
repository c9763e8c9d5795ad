// The text of a PDF, Word or LibreOffice file, to show and to search.

import { inflateSync } from 'node:zlib';
import { openZip } from '../input/zip.js';
import { DEFAULT_LIMITS, MEGABYTE } from '../limits.js';

const MOST_PAGES = 150;
const LARGEST_UNPACKED = 20 * MEGABYTE;
const SCRIPT = /\/JavaScript\b/;
const OFFICE_BODIES = { 'word/document.xml': 'docx', 'content.xml': 'odt' };
const ENTITIES: Readonly<Record<string, string>> = { lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" };

export interface Document {
  /** The ending that its content calls for. Undefined where it may hold a script, and must not be opened. */
  readonly ending: string | undefined;
  readonly text?: string;
  readonly pictures?: number;
}

/** A name may spell any of its letters in hexadecimal. */
function hasName(text: string, name: RegExp): boolean {
  return name.test(
    text.replace(/#([\da-f]{2})/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16))),
  );
}

/** A browser's viewer would run them. Objects may be packed in streams, and one that will not unpack may hide any. */
function mayHoldScripts(raw: string): boolean {
  const pieces = raw.split(/(?<!end)stream\r?\n/);
  return pieces.some((piece, at) => {
    if (hasName(piece, SCRIPT)) return true;
    if (!hasName(pieces[at - 1]?.split('endstream').at(-1) ?? '', /\/ObjStm\b/)) return false;
    try {
      return hasName(
        inflateSync(Buffer.from(piece, 'latin1'), { maxOutputLength: LARGEST_UNPACKED }).toString('latin1'),
        SCRIPT,
      );
    } catch {
      return true;
    }
  });
}

async function readPdf(bytes: Buffer): Promise<Document> {
  const { extractText, getDocumentProxy } = await import('unpdf');
  const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 });
  try {
    const raw = bytes.toString('latin1');
    const hasScripts = mayHoldScripts(raw) || (await pdf.hasJSActions());
    const pages = pdf.numPages > MOST_PAGES ? [] : (await extractText(pdf)).text;
    const pictures = raw.match(/\/Subtype\s*\/Image\b/g)?.length ?? 0;
    // A picture's transparency is a second image.
    const masks = raw.match(/\/SMask\s+\d/g)?.length ?? 0;
    return {
      ending: hasScripts ? undefined : 'pdf',
      text: pages.join('\n\n'),
      pictures: Math.max(pictures - masks, 0),
    };
  } finally {
    await pdf.loadingTask.destroy();
  }
}

async function readOffice(bytes: Buffer): Promise<Document | undefined> {
  const { entries } = await openZip(bytes, '', DEFAULT_LIMITS.files);
  for (const [path, ending] of Object.entries(OFFICE_BODIES)) {
    const body = entries.find((entry) => entry.path === path);
    if (!body) continue;
    if (body.size > LARGEST_UNPACKED) return { ending };
    const text = (await body.read())
      .toString()
      .replace(/<\/(?:w:p|text:[ph])>|<(?:w:br|text:line-break)\/>/g, '\n')
      .replace(/<(?:w:tab|text:tab|text:s)\b[^<>]*\/>/g, ' ')
      .replace(/<[^<>]*>/g, '')
      .replace(/&(lt|gt|amp|quot|apos);/g, (_, name) => ENTITIES[name] ?? '');
    const pictures = entries.filter((entry) => /^(?:word\/media|Pictures)\/./.test(entry.path)).length;
    return { ending, text, pictures };
  }
  return undefined;
}

/** Goes by the content, since a name proves nothing. Undefined for any other file, and for a damaged one. */
export async function readDocument(path: string, bytes: Buffer): Promise<Document | undefined> {
  const start = bytes.toString('latin1', 0, 8);
  if (start.startsWith('%PDF-')) return readPdf(bytes).catch(() => undefined);
  if (!/\.(?:docx?|odt|rtf|pdf)$/i.test(path)) return undefined;
  if (start.startsWith('PK')) return readOffice(bytes).catch(() => undefined);
  if (start.startsWith('{\\rtf')) return { ending: 'rtf' };
  return start.startsWith('\xd0\xcf\x11\xe0') ? { ending: 'doc' } : undefined;
}

const PICTURES = { png: /^\x89PNG/, jpg: /^\xff\xd8\xff/, gif: /^GIF8[79]a/, webp: /^RIFF.{4}WEBP/s };

export function pictureEnding(bytes: Buffer): string | undefined {
  const start = bytes.toString('latin1', 0, 12);
  return Object.entries(PICTURES).find(([, opening]) => opening.test(start))?.[0];
}
