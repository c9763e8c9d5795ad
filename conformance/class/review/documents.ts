// The text of a PDF, Word or LibreOffice file, to show and to search.

import { openZip } from '../input/zip.js';
import { DEFAULT_LIMITS, MEGABYTE } from '../limits.js';

const MOST_PAGES = 150;
const LARGEST_XML = 20 * MEGABYTE;
const OFFICE_BODIES = { 'word/document.xml': 'docx', 'content.xml': 'odt' };
const ENTITIES: Readonly<Record<string, string>> = { lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" };

export interface Document {
  /** The ending that its content calls for. Undefined where it holds a script, and must not be opened. */
  readonly ending: string | undefined;
  readonly text?: string;
  readonly pictures?: number;
}

/** Every page is looked at for scripts, which a browser's viewer would run. */
async function readPdf(bytes: Buffer): Promise<Document> {
  const { extractText, getDocumentProxy } = await import('unpdf');
  const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 });
  try {
    const raw = bytes.toString('latin1');
    let hasScripts = /\/JavaScript\b/.test(raw) || (await pdf.hasJSActions());
    for (let number = 1; number <= pdf.numPages && !hasScripts; number++) {
      const page = await pdf.getPage(number);
      const annotations: { actions?: unknown; unsafeUrl?: string }[] = await page.getAnnotations();
      hasScripts =
        !!(await page.getJSActions()) ||
        annotations.some(({ actions, unsafeUrl }) => actions || /^\s*javascript:/i.test(unsafeUrl ?? ''));
    }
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
    if (body.size > LARGEST_XML) return { ending };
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
