// What a player keeps, beside the options file. The page gives names, and never a path.
import { hash, randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readdir, rm } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { OPTIONS_FILES } from '../../../protocol/pong/figures.js';
import type { Run, Wall } from '../../../protocol/pong/rules.js';
import { saveFile } from '../../../settings/own-files.js';
import { readBytes, readTextFile } from '../../../settings/text-file.js';
import { defineTexts, type Message, UserError } from '../../../text/messages.js';
import { type ImageName, MOST_IMAGE_BYTES, type Preferences } from '../page/messages.js';
import { formatLevel, parseLevel } from './level-file.js';
import { formatSave } from './save-file.js';

const FOLDER = 'pong-data';
const ENDINGS = { saves: '.json', levels: '.txt' };
type Kind = keyof typeof ENDINGS;
const MOST_LEVEL_BYTES = 8192;
export const LONGEST_LEVEL_NAME = 40;
/** Windows keeps some names for devices. */
const LEVEL_NAME = /^(?!(?:con|prn|aux|nul|com\d|lpt\d)$)[\p{L}\d][\p{L}\d _-]*$/iu;
/** How each kind of image starts. The page finds out whether the rest is sound. */
const SIGNATURES = { png: /^\x89PNG/, jpeg: /^\xff\xd8\xff/, gif: /^GIF8/, webp: /^RIFF.{4}WEBP/s };
const IMAGE_KEYS = { ball: 'pelota_imagen', paddle: 'pad_imagen', court: 'campo_imagen' };

const texts = defineTexts('pong.shelf', {
  badName: {
    en: 'A level’s name has 1 to {most} letters, digits, spaces or dashes, and is not a device’s, such as CON.',
    es: 'El nombre de un nivel tiene de 1 a {most} letras, cifras, espacios o guiones, y no es el de un dispositivo, como CON.',
  },
  gone: { en: '"{name}" is not in {folder}.', es: '"{name}" no está en {folder}.' },
  undeleted: { en: 'Cannot delete {path}.', es: 'No se puede borrar {path}.' },
  notImage: {
    en: '{name} is not a PNG, JPEG, GIF or WebP image.',
    es: '{name} no es una imagen PNG, JPEG, GIF ni WebP.',
  },
});

export interface Options {
  readonly path: string | undefined;
  /** By their keys in the file. */
  readonly values: Readonly<Record<string, string | number>>;
  readonly preferences: Preferences;
  readonly images: Readonly<Record<ImageName, string | undefined>>;
  readonly scoresAddress: string | undefined;
  readonly warnings: readonly Message[];
}

export type SaveOptions = (path: string, changes: Readonly<Record<string, string>>) => Promise<Options>;

function typeOf(image: Buffer, name: string): string {
  const [type] =
    Object.entries(SIGNATURES).find(([, start]) => start.test(image.toString('latin1', 0, 12))) ?? [];
  if (!type) throw new UserError(texts.notImage({ name }));
  return type;
}

export class PlayerFiles {
  readonly optionsPath: string;
  private readonly home: string;

  constructor(
    public options: Options,
    private readonly writeOptions: SaveOptions,
  ) {
    this.optionsPath = options.path ?? OPTIONS_FILES[0] ?? '';
    this.home = dirname(this.optionsPath);
  }

  folder(kind: Kind): string {
    return join(this.home, FOLDER, kind);
  }

  /** Links are left out: one could lead anywhere. */
  async names(kind: Kind): Promise<string[]> {
    const entries = await readdir(this.folder(kind), { withFileTypes: true }).catch(() => []);
    const files = entries.filter((entry) => entry.isFile() && entry.name.endsWith(ENDINGS[kind]));
    return files.map(({ name }) => name.slice(0, -ENDINGS[kind].length)).sort(new Intl.Collator().compare);
  }

  /** Only of a name that `names` gives. */
  async find(kind: Kind, name: string): Promise<string> {
    if (!(await this.names(kind)).includes(name))
      throw new UserError(texts.gone({ name, folder: this.folder(kind) }));
    return this.pathOf(kind, name);
  }

  /** Each is a new file, so that no save can cost an earlier one. */
  saveGame(run: Run): Promise<void> {
    const now = new Date();
    // Swedish writes the local time in the order that sorts.
    const time = now.toLocaleString('sv').replace(' ', '_').replaceAll(':', '.');
    const mark = String(now.getMilliseconds()).padStart(3, '0') + randomBytes(2).toString('hex');
    return saveFile(this.pathOf('saves', `${time}_${mark}`), formatSave(run));
  }

  async deleteGame(name: string): Promise<void> {
    const path = await this.find('saves', name);
    await rm(path).catch(() => Promise.reject(new UserError(texts.undeleted({ path }))));
  }

  async readLevel(name: string): Promise<Wall> {
    const path = await this.find('levels', name);
    return parseLevel(await readTextFile(path, MOST_LEVEL_BYTES), path);
  }

  /** Gives no path if there is such a level already, and it may not be replaced. */
  async saveLevel(typed: string, wall: Wall, replace: boolean): Promise<string | undefined> {
    const name = typed.normalize().trim();
    if (name.length > LONGEST_LEVEL_NAME || !LEVEL_NAME.test(name))
      throw new UserError(texts.badName({ most: LONGEST_LEVEL_NAME }));
    const path = this.pathOf('levels', name);
    if (existsSync(path) && !replace) return undefined;
    await saveFile(path, formatLevel(wall));
    return path;
  }

  async readImage(of: ImageName): Promise<{ name: string; url: string } | undefined> {
    const name = this.options.images[of];
    if (name === undefined) return undefined;
    const image = await readBytes(resolve(this.home, name), MOST_IMAGE_BYTES);
    return { name, url: `data:image/${typeOf(image, name)};base64,${image.toString('base64')}` };
  }

  /** An image is named by its content, so it replaces none. Null takes one out of use. */
  async saveOptions(
    typed: Readonly<Record<string, string>>,
    images: Partial<Record<ImageName, { name: string; base64: string } | null>>,
  ): Promise<void> {
    const changes = { ...typed };
    for (const of of Object.keys(IMAGE_KEYS) as ImageName[]) {
      const [key, given] = [IMAGE_KEYS[of], images[of]];
      delete changes[key];
      if (given === null) changes[key] = '';
      if (!given) continue;
      const image = Buffer.from(given.base64, 'base64');
      const path = `${FOLDER}/images/${of}-${hash('sha256', image).slice(0, 10)}.${typeOf(image, given.name)}`;
      await saveFile(join(this.home, path), image);
      changes[key] = path;
    }
    if (Object.keys(changes).length > 0) this.options = await this.writeOptions(this.optionsPath, changes);
  }

  pathOf(kind: Kind, name: string): string {
    return join(this.folder(kind), name + ENDINGS[kind]);
  }
}
