import type { z } from 'zod';
import { readTextFile } from '../settings/text-file.js';
import { DetailedError } from '../text/detailed-error.js';
import { defineTexts, type Message, UserError } from '../text/messages.js';
import { clipped } from '../text/visible.js';
import { RECORD_FORMAT, type RunRecord } from './record.js';
import { RECORD_SCHEMA } from './record-schema.js';

export const MAX_RECORD_BYTES = 128 * 1024 * 1024;
/** A real record is about a third as deep. Much more would overflow the stack of whatever walks it. */
const DEEPEST = 40;
const MOST_PROBLEMS_TOLD = 5;

const texts = defineTexts('recordFile', {
  empty: { en: '{path} is empty.', es: '{path} está vacío.' },
  cut: {
    en: '{path} is damaged or cut short: it is not complete JSON.',
    es: '{path} está dañado o incompleto: no es un JSON válido.',
  },
  notARecord: {
    en: '{path} is not a run record. conformance, fuzz and load write one with --json.',
    es: '{path} no es el registro de una ejecución. conformance, fuzz y load lo escriben con --json.',
  },
  newer: {
    en: '{path} has record format {format}, and this version reads format {known}. Update ruleta-bench.',
    es: '{path} tiene el formato de registro {format} y esta versión lee el {known}. Actualiza ruleta-bench.',
  },
  tooDeep: {
    en: '{path} is damaged: it is nested more than {levels} levels deep.',
    es: '{path} está dañado: tiene más de {levels} niveles de anidamiento.',
  },
  damaged: { en: '{path} is a damaged run record:', es: '{path} es un registro dañado:' },
  missing: { en: '{field} is missing.', es: 'Falta {field}.' },
  tooLarge: { en: '{field} is past its limit of {limit}.', es: '{field} supera su límite de {limit}.' },
  wrong: { en: '{field} has a value that it cannot have.', es: '{field} tiene un valor que no puede tener.' },
  more: { en: '… and {count} more.', es: '… y {count} más.' },
});

function isDeeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => isDeeperThan(levels - 1, inner));
}

function parseJson(source: string, path: string): unknown {
  if (source.trim() === '') throw new UserError(texts.empty({ path }));
  try {
    return JSON.parse(source);
  } catch {
    throw new UserError((/^\s*\{/.test(source) ? texts.cut : texts.notARecord)({ path }));
  }
}

function explain(issue: z.core.$ZodIssue): Message {
  const field = issue.path
    .map((part) => (typeof part === 'number' ? `[${part}]` : `.${clipped(String(part))}`))
    .join('')
    .slice(1);
  if (issue.code === 'too_big') return texts.tooLarge({ field, limit: String(issue.maximum) });
  return (issue.input === undefined ? texts.missing : texts.wrong)({ field });
}

/** `path` only names the source in errors. */
export function parseRecord(source: string, path: string): RunRecord {
  const document = parseJson(source, path);
  const { format, cases, grade } = Object(document) as Record<string, unknown>;
  if (typeof format === 'number' && format > RECORD_FORMAT)
    throw new UserError(texts.newer({ path, format, known: RECORD_FORMAT }));
  if (cases === undefined && grade === undefined) throw new UserError(texts.notARecord({ path }));
  if (isDeeperThan(DEEPEST, document)) throw new UserError(texts.tooDeep({ path, levels: DEEPEST }));

  const { data, error } = RECORD_SCHEMA.safeParse(document, { reportInput: true });
  if (!error) return data;
  const untold = error.issues.length - MOST_PROBLEMS_TOLD;
  throw new DetailedError(texts.damaged({ path }), [
    ...error.issues.slice(0, MOST_PROBLEMS_TOLD).map(explain),
    ...(untold > 0 ? [texts.more({ count: untold })] : []),
  ]);
}

/** Checks the record's shape, not its truth: every string in it is still untrusted text. */
export async function readRecord(path: string): Promise<RunRecord> {
  return parseRecord(await readTextFile(path, MAX_RECORD_BYTES), path);
}
