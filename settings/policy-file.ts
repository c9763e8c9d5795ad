import { z } from 'zod';
import { matchesGlob } from '../text/glob.js';
import { rounded } from '../text/locale.js';
import { defineTexts, type Message } from '../text/messages.js';
import { clipped } from '../text/visible.js';
import type { Policy, Tolerances } from './policy.js';
import { isMapping, readSettingsFile } from './settings-file.js';
import { withSuggestion } from './texts.js';

const BUILT_IN_STRICT = 'strict';
const MAX_WEIGHT = 1000;

const texts = defineTexts('policy', {
  wrongTotal: {
    en: 'The weights add up to {sum} ({terms}) and must add up to {total}.',
    es: 'Los pesos suman {sum} ({terms}) y deben sumar {total}.',
  },
  noSuchClause: { en: '"{glob}" matches no clause.', es: '"{glob}" no coincide con ninguna cláusula.' },
});

type Weights = Readonly<Record<string, number>>;

/** What a game lets its teachers change, and how it stands when they do not. */
interface PolicyDefaults<Figures extends object> {
  readonly figures: Figures;
  /** Checks the figures once the defaults are filled in. */
  readonly figuresSchema: z.ZodType<Figures>;
  readonly tolerances: Tolerances;
  readonly criteria: Weights;
  readonly clauses: readonly string[];
}

function mapValues<From, To>(
  record: Readonly<Record<string, From>>,
  map: (value: From) => To,
): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, map(value)]));
}

/** A mapping laid over its defaults. With all of its lines commented out it reads as null. */
function section<Value>(defaults: object, schema: z.ZodType<Value>): z.ZodType<Value> {
  const filled = (given: unknown): unknown =>
    isMapping(given) ? { ...defaults, ...given } : (given ?? defaults);
  return z.preprocess(filled, schema).prefault({});
}

function uniformSection<Value>(
  defaults: Readonly<Record<string, Value>>,
  value: z.ZodType<Value>,
): z.ZodType<Record<string, Value>> {
  return section(defaults, z.strictObject(mapValues(defaults, () => value)));
}

function complain(context: z.RefinementCtx, message: Message): void {
  context.addIssue({ code: 'custom', params: { message } });
}

function totalOf(weights: Weights): number {
  return rounded(Object.values(weights).reduce((sum, weight) => sum + weight, 0));
}

function weightsSchema({ criteria, clauses }: PolicyDefaults<object>): z.ZodType<Policy['weights']> {
  const total = totalOf(criteria);
  const weight = z.number().min(0).max(MAX_WEIGHT);
  const changedCriteria = uniformSection(criteria, weight)
    .superRefine((weights, context) => {
      const terms = Object.entries(weights)
        .map((entry) => entry.join(' '))
        .join(' + ');
      const sum = totalOf(weights);
      if (sum !== total) complain(context, texts.wrongTotal({ sum, terms, total }));
    })
    .transform((weights) =>
      Object.fromEntries(Object.entries(weights).filter(([id, value]) => value !== criteria[id])),
    );
  const changedClauses = z.strictObject(
    Object.fromEntries(clauses.map((id) => [id, weight.exactOptional()])),
  );
  return section({}, z.strictObject({ criteria: changedCriteria, clauses: section({}, changedClauses) }));
}

function withoutSchema(clauses: readonly string[]): z.ZodType<string[]> {
  const clauseGlob = z.string().superRefine((glob, context) => {
    if (clauses.some((id) => matchesGlob(glob, id))) return;
    const families = clauses.map((id) => id.replace(/\..*/, '.*'));
    const valid = glob.includes('*') ? [...new Set(families)] : clauses;
    complain(context, withSuggestion(texts.noSuchClause({ glob: clipped(glob) }), glob, valid));
  });
  return z
    .array(clauseGlob)
    .nullish()
    .transform((globs) => clauses.filter((id) => globs?.some((glob) => matchesGlob(glob, id))));
}

function policySchema<Figures extends object>(defaults: PolicyDefaults<Figures>): z.ZodType<Policy<Figures>> {
  const tolerance = z.enum(['pass', 'warn', 'fail']);
  const points = mapValues(defaults.tolerances, (readings) => uniformSection(readings, tolerance));
  return z.strictObject({
    format: z.literal(1),
    strict: z.boolean().default(false),
    figures: section(defaults.figures, defaults.figuresSchema),
    openPoints: section({}, z.strictObject(points)),
    weights: weightsSchema(defaults),
    without: withoutSchema(defaults.clauses),
  });
}

/** What `--policy` names: a file, the built-in `strict`, or nothing for the defaults. */
export async function loadPolicy<Figures extends object>(
  fileOrStrict: string | undefined,
  defaults: PolicyDefaults<Figures>,
): Promise<Policy<Figures>> {
  const schema = policySchema(defaults);
  const strict = fileOrStrict === BUILT_IN_STRICT;
  if (fileOrStrict === undefined || strict) return schema.parse({ format: 1, strict });
  return readSettingsFile(fileOrStrict, schema);
}
