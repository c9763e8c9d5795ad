import { z } from 'zod';
import { anyOf, type Message } from '../text/messages.js';
import { clipped } from '../text/visible.js';
import { texts, withSuggestion } from './texts.js';
import type { Path } from './yaml-source.js';

type Issue = z.core.$ZodIssue;

interface ExplainedIssue {
  readonly path: Path;
  readonly message: Message;
}

const KEY_SEPARATOR = '\0';

const TYPE_NAMES: Readonly<Record<string, () => Message>> = {
  string: texts.string,
  number: texts.number,
  int: texts.int,
  boolean: texts.boolean,
  array: texts.array,
  tuple: texts.array,
  object: texts.object,
  record: texts.object,
};

function keysOf(schema: unknown): string[] {
  if (schema instanceof z.ZodObject) return Object.keys(schema.shape);
  const keyType = schema instanceof z.ZodRecord ? schema.keyType : undefined;
  return keyType instanceof z.ZodEnum ? keyType.options.map(String) : [];
}

/** Only an error map sees the schema that refused a key, so it passes the valid keys on as the message. */
export const PARSE_CONTEXT: z.core.ParseContext<Issue> = {
  reportInput: true,
  error: (issue) =>
    issue.code === 'unrecognized_keys' ? KEY_SEPARATOR + keysOf(issue.inst).join(KEY_SEPARATOR) : undefined,
};

function nameOf(path: Path): Message | string {
  if (path.length === 0) return texts.wholeFile();
  const steps = path.map((step) =>
    typeof step === 'number' ? `[${step + 1}]` : `.${clipped(String(step))}`,
  );
  return steps.join('').slice(1);
}

function describe(value: unknown): Message | string {
  if (value === null) return texts.empty();
  if (typeof value === 'object') return Array.isArray(value) ? texts.array() : texts.object();
  return typeof value === 'string' ? `"${clipped(value)}"` : String(value);
}

function typeAdvice(expected: readonly string[], value: unknown): Message | undefined {
  if (expected.includes('string') && value !== null) return texts.quoteIt();
  if (typeof value !== 'string') return undefined;
  if (expected.includes('number') && /^[\d.]+$/.test(value)) return texts.unquoteIt();
  if (expected.includes('number') && /^\d+,\d+$/.test(value)) return texts.decimalPoint();
  return expected.includes('object') && /^[\w.-]+:\S/.test(value) ? texts.spaceAfterColon() : undefined;
}

function wrongType(path: Path, types: readonly string[], value: unknown): Message {
  const expected = anyOf(types.map((type) => TYPE_NAMES[type]?.() ?? type));
  const mistake = texts.wrongType({ where: nameOf(path), expected, found: describe(value) });
  const advice = typeAdvice(types, value);
  return advice ? texts.advised({ mistake, advice }) : mistake;
}

function outOfRange(path: Path, issue: z.core.$ZodIssueTooBig | z.core.$ZodIssueTooSmall): Message {
  const where = nameOf(path);
  const expected =
    issue.code === 'too_big'
      ? (issue.inclusive === false ? texts.under : texts.atMost)({ bound: String(issue.maximum) })
      : (issue.inclusive === false ? texts.over : texts.atLeast)({ bound: String(issue.minimum) });
  if (typeof issue.input !== 'number') return texts.wrongLength({ where, expected });
  return texts.wrongType({ where, expected, found: issue.input });
}

function explainValue(issue: Issue, path: Path): Message {
  const where = nameOf(path);
  if (issue.code === 'custom' && issue.params?.message)
    return texts.at({ where, mistake: issue.params.message });
  if (issue.code === 'too_big' || issue.code === 'too_small') return outOfRange(path, issue);
  if (issue.code !== 'custom' && issue.input === undefined) return texts.missing({ where });
  if (issue.code === 'invalid_type') return wrongType(path, [issue.expected], issue.input);
  if (issue.code !== 'invalid_value') return texts.invalid({ where, reason: issue.message });
  const typed = typeof issue.input === 'object' ? '' : String(issue.input);
  return withSuggestion(
    texts.notAChoice({ where, found: describe(issue.input) }),
    typed,
    issue.values.map(String),
  );
}

function unknownKey(parent: Path, key: string, valid: readonly string[]): ExplainedIssue {
  const message = withSuggestion(texts.unknownKey({ key: clipped(key) }), key, valid);
  const placed = parent.length > 0 ? texts.at({ where: nameOf(parent), mistake: message }) : message;
  return { path: [...parent, key], message: placed };
}

/** Explains the alternative that came closest, or lists the types where none even has the right one. */
function explainUnion(issue: z.core.$ZodIssueInvalidUnion, path: Path): ExplainedIssue[] {
  const typesWanted = (issues: readonly Issue[]): string[] =>
    issues.flatMap((inner) =>
      inner.code === 'invalid_type' && inner.path.length === 0 ? [inner.expected] : [],
    );
  const alternatives: readonly Issue[][] = issue.errors;
  const [closest] = alternatives
    .filter((issues) => typesWanted(issues).length === 0)
    .sort((a, b) => a.length - b.length);
  if (closest) return closest.flatMap((inner) => explainIssue(inner, path));
  const types = alternatives.flatMap(typesWanted);
  const hasType = types.length > 0 && issue.input !== undefined;
  return [{ path, message: hasType ? wrongType(path, types, issue.input) : explainValue(issue, path) }];
}

/** The issue must come from a parse with `PARSE_CONTEXT`. */
export function explainIssue(issue: Issue, parent: Path = []): ExplainedIssue[] {
  const path = [...parent, ...issue.path];
  switch (issue.code) {
    case 'unrecognized_keys': {
      const valid = issue.message.split(KEY_SEPARATOR).slice(1).filter(Boolean);
      return issue.keys.map((key) => unknownKey(path, key, valid));
    }
    case 'invalid_key': {
      const valid = issue.issues.flatMap((inner) =>
        inner.code === 'invalid_value' ? inner.values.map(String) : [],
      );
      return [unknownKey(path.slice(0, -1), String(path.at(-1)), valid)];
    }
    case 'invalid_union':
      return explainUnion(issue, path);
    default:
      return [{ path, message: explainValue(issue, path) }];
  }
}
