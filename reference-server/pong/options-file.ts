import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { OPTIONS_FILES } from '../../protocol/pong/figures.js';
import { saveFile } from '../../settings/own-files.js';
import { readTextFile } from '../../settings/text-file.js';
import { allOf, defineTexts, type Message, UserError } from '../../text/messages.js';
import { nearest } from '../../text/nearest.js';
import { clipped } from '../../text/visible.js';
import type { Pair, Rules } from './engine.js';
import {
  browserName,
  CONSTRAINTS,
  inWords,
  type Key,
  NONE,
  OPTIONS,
  type Values,
  WINDOW_KEYS,
} from './option-keys.js';

const MAX_BYTES = 64 * 1024;
const MOST_WARNINGS = 20;
const LONGEST_QUOTE = 40;
const KEYS = Object.keys(OPTIONS) as Key[];

const texts = defineTexts('pong.config', {
  at: { en: '{path}, line {line}: {problem}', es: '{path}, línea {line}: {problem}' },
  unknown: {
    en: '"{name}" is not an option. The options are: {names}.',
    es: '"{name}" no es una opción. Las opciones son: {names}.',
  },
  misspelt: {
    en: '"{name}" is not an option. Did you mean {meant}?',
    es: '"{name}" no es una opción. ¿Querías decir {meant}?',
  },
  window: {
    en: '{name} does nothing here: the game fills the browser’s window.',
    es: '{name} no hace nada aquí: el juego ocupa la ventana del navegador.',
  },
  bad: {
    en: '{name} takes {takes}, not "{value}". It stays at {kept}.',
    es: '{name} admite {takes}, no "{value}". Se queda en {kept}.',
  },
  repeated: {
    en: '{name} is set again on line {later}, which is the one that counts.',
    es: '{name} se repite en la línea {later}, que es la que cuenta.',
  },
  unplayable: {
    en: 'with {name} {value}, {otherwise}. It stays at {kept}.',
    es: 'con {name} {value}, {otherwise}. Se queda en {kept}.',
  },
  refused: { en: 'Nothing was saved: {why}.', es: 'No se ha guardado nada: {why}.' },
  takes: { en: '{name} takes {takes}', es: '{name} admite {takes}' },
  full: { en: '{path} would be too big', es: '{path} sería demasiado grande' },
  more: {
    en: '{path}: and {count|# more warning|# more warnings}.',
    es: '{path}: y {count|# aviso|# avisos} más.',
  },
});

export interface Options {
  /** The file that they came from, if any. */
  readonly path: string | undefined;
  readonly values: Values;
  readonly rules: Rules;
  readonly preferences: {
    readonly ballColour: string;
    readonly paddleColour: string;
    readonly keys: Pair<{ readonly up: string; readonly down: string }>;
    readonly sound: boolean;
    readonly volume: number;
  };
  /** Paths, from the file's folder. */
  readonly images: Readonly<Record<'ball' | 'paddle' | 'court', string | undefined>>;
  readonly scoresAddress: string | undefined;
  readonly warnings: readonly Message[];
}

type Entries = Map<Key, { readonly line: number; readonly value: Values[Key] }>;
type Warn = (line: number, problem: Message) => void;

/** A `#` starts a comment, unless it starts a colour. */
function split(line: string): { name: string; text: string } {
  const [, name = '', rest = ''] = /^([^\s=:#]*)[\s=:]*(.*)$/s.exec(line) ?? [];
  const [text = ''] = rest.split(/(?!^#[\da-f]{6}\b)#/i);
  return { name: name || line, text: text.trim().replace(/^(["'])(.*)\1$/, '$2') };
}

function entriesIn(content: string, warn: Warn): Entries {
  const entries: Entries = new Map();
  for (const [index, written] of content.normalize().split('\n').entries()) {
    const line = index + 1;
    if (/^\s*(?:#|$)/.test(written)) continue;
    const { name, text } = split(written.trim());
    const key = KEYS.find((known) => known === name.toLowerCase());
    if (!key) {
      const meant = nearest(name, KEYS);
      if (WINDOW_KEYS.includes(name.toLowerCase())) warn(line, texts.window({ name }));
      else if (meant) warn(line, texts.misspelt({ name: clipped(name, LONGEST_QUOTE), meant }));
      else warn(line, texts.unknown({ name: clipped(name, LONGEST_QUOTE), names: allOf(KEYS) }));
      continue;
    }
    const { read, takes, usual } = OPTIONS[key];
    const value = read(text.toLowerCase(), text);
    const earlier = entries.get(key);
    if (value === undefined) {
      warn(
        line,
        texts.bad({ name: key, takes, value: clipped(text, LONGEST_QUOTE), kept: earlier?.value ?? usual }),
      );
      continue;
    }
    if (earlier && earlier.value !== value) warn(earlier.line, texts.repeated({ name: key, later: line }));
    entries.set(key, { line, value });
  }
  return entries;
}

function valuesOf(entries: Entries, without?: Key): Values {
  const chosen = (key: Key): Values[Key] =>
    (key === without ? undefined : entries.get(key)?.value) ?? OPTIONS[key].usual;
  return Object.fromEntries(KEYS.map((key) => [key, chosen(key)])) as Values;
}

/** Values that are good alone may not fit together. The last line whose default would mend that is given up. */
function playable(entries: Entries, warn: Warn): Values {
  const values = valuesOf(entries);
  const broken = CONSTRAINTS.find(({ holds }) => !holds(values));
  const suspects = [...entries]
    .filter(([key]) => broken?.keys.includes(key))
    .sort(([, a], [, b]) => b.line - a.line);
  const culprit = suspects.find(([key]) => broken?.holds(valuesOf(entries, key))) ?? suspects[0];
  if (!broken || !culprit) return values;
  const [name, { line, value }] = culprit;
  warn(line, texts.unplayable({ name, value, otherwise: broken.otherwise, kept: OPTIONS[name].usual }));
  entries.delete(name);
  return playable(entries, warn);
}

export function parseOptions(content: string, path?: string): Options {
  const problems: { line: number; problem: Message }[] = [];
  const warn: Warn = (line, problem) => void problems.push({ line, problem });
  const values = playable(entriesIn(content, warn), warn);
  const file = { path: path ?? '' };
  const warnings = problems
    .sort((a, b) => a.line - b.line)
    .map((problem) => texts.at({ ...file, ...problem }));
  const unsaid = warnings.splice(MOST_WARNINGS).length;
  const given = (value: string): string | undefined => (value === NONE ? undefined : value);
  return {
    path,
    values,
    rules: {
      width: values.pantalla_ancho,
      height: values.pantalla_alto,
      paddleHeight: values.pad_alto,
      paddleWidth: values.pad_ancho,
      ballSize: values.pelota_alto,
      ballSpeed: values.pelota_vel,
      paddleSpeed: values.pad_vel,
    },
    preferences: {
      ballColour: `#${values.pelota_color}`,
      paddleColour: `#${values.pad_color}`,
      keys: [
        { up: browserName(values.tecla_j1_arriba), down: browserName(values.tecla_j1_abajo) },
        { up: browserName(values.tecla_j2_arriba), down: browserName(values.tecla_j2_abajo) },
      ],
      sound: values.sonido === 'on',
      volume: values.volumen,
    },
    images: {
      ball: given(values.pelota_imagen),
      paddle: given(values.pad_imagen),
      court: given(values.campo_imagen),
    },
    scoresAddress: given(values.puntuaciones),
    warnings: unsaid > 0 ? [...warnings, texts.more({ ...file, count: unsaid })] : warnings,
  };
}

/** Reads the file given, or else the one in `folder`. With neither, the defaults stand. */
export async function loadOptions(given: string | undefined, folder = '.'): Promise<Options> {
  const path = given ?? OPTIONS_FILES.map((name) => join(folder, name)).find((name) => existsSync(name));
  return parseOptions(path === undefined ? '' : await readTextFile(path, MAX_BYTES), path);
}

/** Each line of that key gets the value, and keeps its spacing and its comment. */
function withValue(lines: readonly string[], key: Key, value: Values[Key]): string[] {
  const isIts = (line: string): boolean => split(line.trim()).name.toLowerCase() === key;
  if (!lines.some(isIts)) return [...lines, `${key} ${value}`];
  const rewrite = (_: string, name: string, gap: string, comment = ''): string =>
    `${name}${gap || ' '}${value}${comment.replace(/^#/, ' #')}`;
  const parts = /^(\s*\w+)([\s=:]*)(?:#[\da-f]{6}\b)?[^#]*?(\s*#.*)?$/is;
  return lines.map((line) => (isIts(line) ? line.replace(parts, rewrite) : line));
}

/** Changes these keys in the file as it is now, and no other line. */
export async function saveOptions(path: string, changes: Readonly<Record<string, string>>): Promise<Options> {
  const refusal = (why: Message): UserError => new UserError(texts.refused({ why }));
  const content = existsSync(path) ? await readTextFile(path, MAX_BYTES) : '';
  const values: Record<Key, Values[Key]> = { ...parseOptions(content).values };
  let lines = content === '' ? [] : content.replace(/\n$/, '').split('\n');
  for (const name of KEYS) {
    const written = changes[name]?.trim();
    if (written === undefined) continue;
    const value = OPTIONS[name].read(written.toLowerCase(), written);
    if (value === undefined) throw refusal(texts.takes({ name, takes: OPTIONS[name].takes }));
    values[name] = value;
    lines = withValue(lines, name, inWords(value));
  }
  const broken = CONSTRAINTS.find(({ holds }) => !holds(values as Values));
  if (broken) throw refusal(broken.otherwise);

  const lineEnd = content !== '' && (await readFile(path)).includes('\r') ? '\r\n' : '\n';
  const saved = lines.map((line) => line + lineEnd).join('');
  if (Buffer.byteLength(saved) > MAX_BYTES) throw refusal(texts.full({ path }));
  await saveFile(path, saved);
  return parseOptions(lines.join('\n'), path);
}
