// Tells a submission's files apart, and reads as much of them as one page can show.
import type { WorkFile } from '../../../reports/marking/model.js';
import { defineTexts } from '../../../text/messages.js';
import { MEGABYTE } from '../limits.js';
import { FOREIGN_PATH, sourcesIn } from '../similarity/own-code.js';
import { LARGEST_PARSED, languageOf, textOf, treeOf } from '../source-code.js';
import { pictureEnding, readDocument } from './documents.js';

const MOST_FILES = 300;
const ROOM = { characters: 2_000_000, lines: 50_000, copiedBytes: 60 * MEGABYTE };
/** Of one file. Data and libraries get less, since only their start tells anything. */
const MOST_LINES = { own: 8000, other: 200 };
const CHARACTERS_A_LINE = 80;
const READABLE =
  /\.(?:md|markdown|txt|rst|adoc|html?|pdf|docx?|odt|rtf)$|(?:^|\/)(?:readme|l[eé]eme|manual|install)$/i;
const DATA = /(?:^|\/)(?:CMakeLists|requirements|licen[cs]e|refran\w*|frases|usuarios|users)\.txt$/i;
const PICTURE = /\.(?:png|jpe?g|gif|webp|svg)$/i;

const texts = defineTexts('marking.file', {
  cut: {
    en: 'Only its start is shown and searched. It is whole in files.zip.',
    es: 'Solo se muestra y se examina el principio. Está entero en files.zip.',
  },
  unshown: {
    en: 'It is not shown: it is not text, is damaged or is too large. It is in files.zip.',
    es: 'No se muestra: no es texto, está dañado o es demasiado grande. Está en files.zip.',
  },
  scripted: {
    en: 'This PDF may hold a script, so only its text is shown. It is in files.zip.',
    es: 'Este PDF puede contener un script, así que solo se muestra su texto. Está en files.zip.',
  },
  given: {
    en: 'You gave this file out, and it is unchanged. It is not searched.',
    es: 'Este archivo lo repartiste tú, y no tiene cambios. No se examina.',
  },
  foreign: {
    en: 'It looks like a library, generated code or a second copy, and is not searched.',
    es: 'Parece una biblioteca, código generado o una segunda copia, y no se examina.',
  },
});

type Content = Omit<WorkFile, 'path' | 'id' | 'bytes'>;

class Reader {
  readonly copies = new Map<string, Buffer>();
  private readonly room = { ...ROOM };

  constructor(
    private readonly notOwn: ReadonlyMap<string, 'given' | 'foreign'>,
    private readonly parses: boolean,
  ) {}

  private copy(name: string, bytes: Buffer): string | undefined {
    if (bytes.length > this.room.copiedBytes) return undefined;
    this.room.copiedBytes -= bytes.length;
    this.copies.set(name, bytes);
    return name;
  }

  private fitted(whole: string, most: number): Pick<Content, 'text' | 'note'> {
    const characters = Math.min(LARGEST_PARSED, most * CHARACTERS_A_LINE, this.room.characters);
    const lines = whole.slice(0, characters).split('\n', Math.min(most, this.room.lines));
    const text = lines.join('\n');
    this.room.characters -= text.length;
    this.room.lines -= lines.length;
    return { text, note: text.length < whole.length ? texts.cut() : undefined };
  }

  private async readText(path: string, bytes: Buffer): Promise<Content> {
    const whole = textOf(bytes);
    const language = languageOf(path);
    const isDocument = READABLE.test(path) && !DATA.test(path);
    if (whole.includes('\0') || whole.startsWith('%PDF-'))
      return { kind: isDocument ? 'document' : 'other', note: texts.unshown() };
    if (/\.svg$/i.test(path) && whole.length <= Math.min(LARGEST_PARSED, this.room.characters)) {
      this.room.characters -= whole.length;
      return { kind: 'image', text: whole };
    }
    const shown = this.fitted(whole, language || isDocument ? MOST_LINES.own : MOST_LINES.other);
    if (language)
      return {
        kind: 'code',
        ...shown,
        tree: this.parses ? await treeOf(shown.text ?? '', language) : undefined,
      };
    return {
      kind: isDocument ? 'document' : 'other',
      ...shown,
      isMarkdown: this.parses && /\.(?:md|markdown)$/i.test(path),
    };
  }

  async read(path: string, id: string, bytes: Buffer): Promise<Content> {
    const kind = this.notOwn.get(path);
    if (kind) {
      const start = textOf(bytes.subarray(0, LARGEST_PARSED));
      const text = start.includes('\0') ? undefined : this.fitted(start, MOST_LINES.other).text;
      return { kind, text, note: texts[kind]() };
    }
    const ending = pictureEnding(bytes);
    const picture = ending && this.copy(`${id}.${ending}`, bytes);
    if (picture) return { kind: 'image', copy: picture };
    const document = this.parses ? await readDocument(path, bytes) : undefined;
    if (!document) return this.readText(path, bytes.subarray(0, 4 * LARGEST_PARSED + 4));
    const { text, note } = document.text?.trim() ? this.fitted(document.text, MOST_LINES.own) : {};
    const copy = document.ending && this.copy(`${id}.${document.ending}`, bytes);
    const uncopied = document.ending ? texts.unshown() : texts.scripted();
    return { kind: 'document', text, copy, pictures: document.pictures, note: copy ? note : uncopied };
  }
}

interface ReadWork {
  /** In the order of their paths. */
  readonly files: WorkFile[];
  readonly copies: Map<string, Buffer>;
  readonly unlisted: string[];
}

/** Unless it `parses`, every file is plain text or a picture, which takes a bounded time. */
export async function readWork(
  handedIn: ReadonlyMap<string, Buffer>,
  given: ReadonlySet<string>,
  parses: boolean,
): Promise<ReadWork> {
  const { sources, unread } = sourcesIn(handedIn);
  const own = new Set([...sources.filter(({ isOwn }) => isOwn).map(({ path }) => path), ...unread]);
  // A library's documents and build files are no more the student's than its code.
  const hasLibraries = ![...own].some((path) => FOREIGN_PATH.test(path));
  const notOwn = new Map<string, 'given' | 'foreign'>();
  for (const path of handedIn.keys())
    if (given.has(path)) notOwn.set(path, 'given');
    else if (languageOf(path) ? !own.has(path) : hasLibraries && FOREIGN_PATH.test(path))
      notOwn.set(path, 'foreign');
  // What is to be marked comes first, and the small before the large, so that bulk cannot take its room.
  const rank = (path: string): number =>
    notOwn.has(path) ? 3 : own.has(path) || READABLE.test(path) ? 0 : PICTURE.test(path) ? 1 : 2;
  const ranked = [...handedIn].sort(([a, one], [b, other]) => rank(a) - rank(b) || one.length - other.length);
  const reader = new Reader(notOwn, parses);
  const files: WorkFile[] = [];
  for (const [path, bytes] of ranked.slice(0, MOST_FILES)) {
    const id = `f${files.length + 1}`;
    files.push({ path, id, bytes: bytes.length, ...(await reader.read(path, id, bytes)) });
  }
  files.sort((a, b) => a.path.localeCompare(b.path, 'es'));
  return { files, copies: reader.copies, unlisted: ranked.slice(MOST_FILES).map(([path]) => path) };
}
