import { readdir, realpath, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import type { Student } from '../../../reports/class/model.js';
import { defineTexts, UserError } from '../../../text/messages.js';
import { readAddresses } from './addresses.js';
import { folderNamer } from './names.js';
import { isJunk, listFolder, type Packed, packedFile } from './packed.js';
import { openZip } from './zip.js';

const MOST_ENTRIES = 500_000;
const MOST_SUBMISSIONS = 5000;
/** A folder, with or without a last underscore, or the start of a file's name. The default team has no number. */
const MOODLE_NAME = /^((.*?)(?:_(\d{1,12}))?_assignsubmission_)([a-z]+)(?:_(.*))?$/s;
/** At the top of a ZIP file, these show it to be one student's own. */
const OF_A_PROJECT =
  /^(?:src|makefile|pom\.xml|package\.json|ruleta-bench\.yaml|(?:serv|main)\p{L}*\.(?:java|c|cpp|py|js))$/iu;
const HANDED_IN = /\.(?:zip|rar|7z|tar|tar\.gz|tgz|jar|java|c|cc|cpp|py|[cm]?js)$/i;

const texts = defineTexts('grading.input', {
  none: { en: 'There are no submissions in {path}.', es: 'No hay ninguna entrega en {path}.' },
  tooMany: {
    en: '{path} holds more than {most} submissions.',
    es: '{path} contiene más de {most} entregas.',
  },
  missing: { en: 'There is no file or folder {path}.', es: 'No existe el archivo o la carpeta {path}.' },
});

export type Source = { readonly address: string | null } | { list(most: number): Promise<Packed[]> };

export interface Submission extends Student {
  readonly source: Source;
}

export interface Input {
  readonly submissions: readonly Submission[];
  /** What lay beside the submissions, and is none. */
  readonly ignored: readonly string[];
  close(): void;
}

interface InputOptions {
  readonly defaultPort: number;
  /** The results' folder, which may lie among the submissions. */
  readonly out: string;
  readonly reservedNames: readonly string[];
  /** Those already among the results. Each keeps its folder, which nobody else gets. */
  readonly known?: readonly Student[] | undefined;
}

/** A file or folder at the top of the input. */
interface Item {
  readonly name: string;
  readonly isFolder: boolean;
  /** A folder's content, or the file itself. */
  list(most: number): Promise<Packed[]>;
}

type Found = Omit<Submission, 'id'>;

async function itemsInFolder(folder: string, out: string): Promise<Item[]> {
  const results = await realpath(out).catch(() => undefined);
  const items: Item[] = [];
  for (const name of await readdir(folder)) {
    const location = join(folder, name);
    const info = await stat(location).catch(() => undefined);
    if (!(info?.isFile() || info?.isDirectory()) || (await realpath(location)) === results) continue;
    const isFolder = info.isDirectory();
    items.push({
      name: name.normalize('NFC'),
      isFolder,
      list: async (most) => (isFolder ? listFolder(location, most) : [await packedFile(location, name)]),
    });
  }
  return items;
}

function itemsInZip(entries: readonly Packed[]): Item[] {
  const groups = new Map<string, { isFolder: boolean; content: Packed[] }>();
  for (const entry of entries) {
    const [name = '', ...rest] = entry.path.split('/');
    const isFolder = rest.length > 0;
    const group = groups.get(name) ?? { isFolder, content: [] };
    group.content.push(isFolder ? { ...entry, path: rest.join('/') } : entry);
    groups.set(name, group);
  }
  return [...groups].map(([name, { isFolder, content }]) => ({ name, isFolder, list: async () => content }));
}

function isVisible({ name }: Item): boolean {
  return !isJunk(name) && (MOODLE_NAME.test(name) || !/^[.~]|^$/.test(name));
}

/** Compressing a folder of submissions puts that folder around them. */
async function unwrapped(items: readonly Item[]): Promise<readonly Item[]> {
  const [only, ...others] = items.filter(isVisible);
  if (!only?.isFolder || others.length > 0 || MOODLE_NAME.test(only.name)) return items;
  return itemsInZip(await only.list(MOST_ENTRIES));
}

function fromMoodle(items: readonly Item[]): Found[] {
  const found = new Map<string, Omit<Found, 'source'> & { parts: Item['list'][] }>();
  for (const item of items) {
    const [, stem = '', name = '', participant = null, plugin, file] = MOODLE_NAME.exec(item.name) ?? [];
    const feedbackPrefix = item.isFolder && plugin === 'file' ? `${item.name}/` : `${stem}file_`;
    const student = found.get(participant ?? name) ?? { name, participant, feedbackPrefix, parts: [] };
    const renamed = (entry: Packed): Packed => (item.isFolder || !file ? entry : { ...entry, path: file });
    if (plugin === 'file') {
      student.parts.push(async (most) => (await item.list(most)).map(renamed));
      found.set(participant ?? name, { ...student, feedbackPrefix });
    } else found.set(participant ?? name, student);
  }
  return [...found.values()].map(({ parts, ...student }) => ({
    ...student,
    source: { list: async (most) => (await Promise.all(parts.map((list) => list(most)))).flat() },
  }));
}

function fromItems(all: readonly Item[]): { found: Found[]; ignored: string[] } {
  const items = all.filter(isVisible).toSorted((a, b) => (a.name < b.name ? -1 : 1));
  const moodle = items.filter(({ name }) => MOODLE_NAME.test(name));
  const plain = items.filter(
    (item) => !moodle.includes(item) && (item.isFolder || HANDED_IN.test(item.name)),
  );
  const named = plain.map(({ name, isFolder, list }) => ({
    name: isFolder ? name : name.replace(HANDED_IN, ''),
    participant: null,
    feedbackPrefix: null,
    source: { list },
  }));
  const ignored = items.filter((item) => !moodle.includes(item) && !plain.includes(item));
  return { found: [...fromMoodle(moodle), ...named], ignored: ignored.map(({ name }) => name) };
}

async function find(
  path: string,
  options: InputOptions,
): Promise<{ found: Found[]; ignored: string[]; close?(): void }> {
  const info = await stat(path).catch(() => undefined);
  if (!info) throw new UserError(texts.missing({ path }));
  if (info.isDirectory()) return fromItems(await itemsInFolder(path, options.out));
  if (/\.zip$/i.test(path)) {
    const { entries, close } = await openZip(path, basename(path), MOST_ENTRIES);
    const items = await unwrapped(itemsInZip(entries));
    const whole = {
      name: basename(path),
      isFolder: false,
      list: async () => [await packedFile(path, basename(path))],
    };
    return { ...fromItems(items.some(({ name }) => OF_A_PROJECT.test(name)) ? [whole] : items), close };
  }
  const found = (await readAddresses(path, options.defaultPort)).map(({ name, address }) => ({
    name,
    participant: null,
    feedbackPrefix: null,
    source: { address },
  }));
  return { found, ignored: [] };
}

/** The submissions in Moodle's download, a folder or a list of addresses, in the same order on every machine. */
export async function openInput(path: string, options: InputOptions): Promise<Input> {
  const { found, ignored, close = () => {} } = await find(path, options);
  if (found.length === 0 || found.length > MOST_SUBMISSIONS) {
    close();
    throw new UserError((found.length === 0 ? texts.none : texts.tooMany)({ path, most: MOST_SUBMISSIONS }));
  }
  const known = [...(options.known ?? [])];
  const idOf = folderNamer([...options.reservedNames, ...known.map(({ id }) => id)]);
  const submissions = found.map((each) => {
    const at = known.findIndex(
      ({ name, participant }) => name === each.name && participant === each.participant,
    );
    const [same] = at < 0 ? [] : known.splice(at, 1);
    return {
      ...each,
      id: same?.id ?? idOf(each.name, each.participant === null ? '' : `_${each.participant}`),
    };
  });
  return { submissions, ignored, close };
}
