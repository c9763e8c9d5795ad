import type { z } from 'zod';
import { DetailedError } from '../text/detailed-error.js';
import { defineTexts, type Message } from '../text/messages.js';
import { SETTINGS_FORMAT } from './format.js';
import { explainIssue, PARSE_CONTEXT } from './schema-errors.js';
import { readTextFile } from './text-file.js';
import { type Mistake, parseYaml, type YamlSource } from './yaml-source.js';

export const MAX_SETTINGS_BYTES = 64 * 1024;
const MOST_MISTAKES_SHOWN = 50;

const texts = defineTexts('settingsFile', {
  unusable: { en: '{file} cannot be used:', es: 'No se puede usar {file}:' },
  located: { en: '{file}:{line}: {mistake}', es: '{file}:{line}: {mistake}' },
  more: { en: '… and {count} more.', es: '… y {count} más.' },
  noFormat: {
    en: 'The line "format: {format}" is missing: put it at the top.',
    es: 'Falta la línea "format: {format}": ponla al principio.',
  },
  badFormat: {
    en: 'This line must read "format: {format}".',
    es: 'Esta línea debe decir "format: {format}".',
  },
  newerFormat: {
    en: 'The file has format {found} and this version reads format {format}: update ruleta-bench.',
    es: 'El archivo tiene el formato {found} y esta versión lee el {format}: actualiza ruleta-bench.',
  },
});

function refusal(file: string, mistakes: readonly Mistake[]): DetailedError {
  const lines = mistakes
    .toSorted((a, b) => a.line - b.line)
    .slice(0, MOST_MISTAKES_SHOWN)
    .map(({ line, message }) => texts.located({ file, line, mistake: message }));
  const count = mistakes.length - lines.length;
  return new DetailedError(texts.unusable({ file }), count > 0 ? [...lines, texts.more({ count })] : lines);
}

export function isMapping(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Reports a mistake from within a schema. `path` leads from that schema's value to the wrong one. */
export function complain(context: z.RefinementCtx, message: Message, path: PropertyKey[] = []): void {
  context.addIssue({ code: 'custom', path, params: { message } });
}

function formatMistakes(found: unknown, source: YamlSource): Mistake[] {
  if (found === SETTINGS_FORMAT) return [];
  const explain = found === undefined ? texts.noFormat : texts.badFormat;
  return [{ line: source.lineOf(['format']), message: explain({ format: SETTINGS_FORMAT }) }];
}

/** The schema may declare `format` or leave it out. */
async function parseSettings<Settings>(
  schema: z.ZodType<Settings>,
  data: unknown,
): Promise<z.ZodSafeParseResult<Settings>> {
  if (!isMapping(data)) return schema.safeParseAsync(data, PARSE_CONTEXT);
  const { format: _, ...rest } = data;
  const bare = await schema.safeParseAsync(rest, PARSE_CONTEXT);
  const wantsFormat = bare.error?.issues.some(({ path }) => path[0] === 'format');
  return wantsFormat ? schema.safeParseAsync({ ...rest, format: SETTINGS_FORMAT }, PARSE_CONTEXT) : bare;
}

/**
 * Reads a YAML file that people write, or throws a `UserError` that lists every mistake with its line.
 * A custom issue is explained by the `Message` in its `params.message`. Where one key's rules depend on another's
 * value, `schema` is made from what the file holds.
 */
export async function readSettingsFile<Settings>(
  path: string,
  schema: z.ZodType<Settings> | ((given: unknown) => z.ZodType<Settings>),
): Promise<Settings> {
  const source = parseYaml(await readTextFile(path, MAX_SETTINGS_BYTES));
  if (source.mistakes.length > 0) throw refusal(path, source.mistakes);

  const data = source.data ?? {};
  const found = isMapping(data) ? data.format : SETTINGS_FORMAT;
  if (typeof found === 'number' && Number.isInteger(found) && found > SETTINGS_FORMAT) {
    const message = texts.newerFormat({ found, format: SETTINGS_FORMAT });
    throw refusal(path, [{ line: source.lineOf(['format']), message }]);
  }

  const result = await parseSettings(typeof schema === 'function' ? schema(data) : schema, data);
  const issues = (result.error?.issues ?? []).flatMap((issue) => explainIssue(issue));
  const mistakes = [
    ...formatMistakes(found, source),
    ...issues.map((issue) => ({ line: source.lineOf(issue.path), message: issue.message })),
  ];
  if (!result.success || mistakes.length > 0) throw refusal(path, mistakes);
  return result.data;
}
