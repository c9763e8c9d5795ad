import { z } from 'zod';
import { matchesGlob } from '../text/glob.js';
import { rounded } from '../text/locale.js';
import { defineTexts, type Message } from '../text/messages.js';
import { clipped } from '../text/visible.js';
import { LATE_RULE } from './late-work.js';
import { type HandCriterion, leavesOut, type Policy, type Tolerances } from './policy.js';
import { complain, isMapping, readSettingsFile } from './settings-file.js';
import { texts as settingsTexts, withSuggestion } from './texts.js';

const MAX_WEIGHT = 1000;
const MOST_BY_HAND = 20;
const LONGEST_TITLE = 100;

const texts = defineTexts('policy', {
  wrongTotal: {
    en: 'The weights add up to {sum} ({terms}) and must add up to {total}.',
    es: 'Los pesos suman {sum} ({terms}) y deben sumar {total}.',
  },
  orWhole: {
    en: '{mistake} With the {byHand} points of byHand, {rest} will do too.',
    es: '{mistake} Con los {byHand} puntos de byHand, también valen {rest}.',
  },
  sameCriterion: {
    en: 'Another criterion is already called "{name}".',
    es: 'Ya hay otro criterio llamado "{name}".',
  },
  noSuchClause: { en: '"{glob}" matches no clause.', es: '"{glob}" no coincide con ninguna cláusula.' },
  mayBeOwn: {
    en: '{mistake} If it is from a module of your own, give that with --cases.',
    es: '{mistake} Si es de un módulo tuyo, indícalo con --cases.',
  },
  noSuchCase: { en: '"{glob}" matches no case.', es: '"{glob}" no coincide con ningún caso.' },
});

type Weights = Readonly<Record<string, number>>;

/** How a policy may change the words of a game's statement. */
export interface Edition<Figures> {
  /** The policy's keys for them. What differs from the statement joins the figures, under the same key. */
  readonly keys: Readonly<Record<string, z.ZodType<object | undefined>>>;
  /** Reports what is wrong only beside the other figures. */
  check(figures: Figures, context: z.RefinementCtx): void;
  /** The clauses that mean nothing in this edition, or that its figures put out of reach. */
  lacks(figures: Figures): readonly string[];
  /** Puts this edition's words in one of the bench's sentences. */
  reword(figures: Figures, sentence: string): string;
}

/** What a game lets its teachers change, and how it stands when they do not. */
interface PolicyDefaults<Figures extends object> {
  readonly figures: Figures;
  /** Checks the figures once the defaults are filled in. */
  readonly figuresSchema: z.ZodType<Figures>;
  readonly tolerances: Tolerances;
  readonly criteria: Weights;
  /** The points that the game leaves to the teacher. */
  readonly byHand: number;
  readonly clauses: readonly string[];
  readonly edition?: Edition<Figures> | undefined;
  /** Asked for only where a policy names a case. */
  cases(figures: Figures): Promise<readonly string[]>;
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

function totalOf(weights: Weights | readonly number[]): number {
  return rounded(Object.values(weights).reduce((sum, weight) => sum + weight, 0));
}

/** For a name that the game has not got, which `--cases` may bring. */
function unknownId(mistake: Message, typed: string, valid: readonly string[]): Message {
  return texts.mayBeOwn({ mistake: withSuggestion(mistake, typed, valid) });
}

function weightsOf(ids: readonly string[]): z.ZodType<Record<string, number>> {
  return z.record(z.string(), z.number().min(0).max(MAX_WEIGHT)).superRefine((weights, context) => {
    for (const id of Object.keys(weights).filter((each) => !ids.includes(each)))
      complain(context, unknownId(settingsTexts.unknownKey({ key: clipped(id) }), id, ids), [id]);
  });
}

/** The tests are worth what the game says, or else what the policy's `own` points by hand leave of the whole. */
function weightsSchema(
  { criteria, clauses, byHand }: Pick<PolicyDefaults<object>, 'criteria' | 'clauses' | 'byHand'>,
  own = byHand,
): z.ZodType<Policy['weights']> {
  const total = totalOf(criteria);
  const rest = own < total + byHand ? totalOf([total, byHand, -own]) : total;
  const changedCriteria = section(criteria, weightsOf(Object.keys(criteria)))
    .superRefine((weights, context) => {
      const terms = Object.entries(weights)
        .filter(([id, value]) => value > 0 || criteria[id] !== 0)
        .map((entry) => entry.join(' '))
        .join(' + ');
      const sum = totalOf(weights);
      const mistake = texts.wrongTotal({ sum, terms, total });
      if (sum !== total && sum !== rest)
        complain(context, rest === total ? mistake : texts.orWhole({ mistake, byHand: own, rest }));
    })
    .transform((weights) =>
      Object.fromEntries(Object.entries(weights).filter(([id, value]) => value !== criteria[id])),
    );
  return section({}, z.strictObject({ criteria: changedCriteria, clauses: section({}, weightsOf(clauses)) }));
}

function byHandSchema(taken: readonly string[]): z.ZodType<HandCriterion[]> {
  const words = z.string().trim().min(1).max(LONGEST_TITLE);
  const criterion = z
    .strictObject({
      id: words.optional(),
      title: z.union([
        words.transform((text) => ({ en: text, es: text })),
        z.strictObject({ en: words, es: words }),
      ]),
      weight: z.number().gt(0).max(MAX_WEIGHT),
    })
    .transform(({ id, title, weight }) => ({ id: id ?? `by hand: ${title.en}`, title, weight }));
  return z
    .array(criterion)
    .max(MOST_BY_HAND)
    .superRefine((criteria, context) => {
      const ids = [...taken];
      for (const [at, { id }] of criteria.entries()) {
        if (ids.includes(id))
          complain(context, texts.sameCriterion({ name: id.replace(/^by hand: /, '') }), [at]);
        ids.push(id);
      }
    });
}

const namesCases = (glob: string): boolean => glob.includes('/');

/** A clause's glob is checked here. One of cases has to wait for the figures, which decide what cases there are. */
function withoutSchema(clauses: readonly string[]): z.ZodType<string[]> {
  const glob = z.string().superRefine((glob, context) => {
    if (namesCases(glob) || clauses.some((id) => matchesGlob(glob, id))) return;
    const families = clauses.map((id) => id.replace(/\..*/, '.*'));
    const valid = glob.includes('*') ? [...new Set(families)] : clauses;
    complain(context, unknownId(texts.noSuchClause({ glob: clipped(glob) }), glob, valid));
  });
  return z
    .array(glob)
    .nullish()
    .transform((globs) => globs ?? []);
}

/** The ids that the globs match. A clause that has no case left is left out itself. */
function expanded(globs: readonly string[], clauses: readonly string[], cases: readonly string[]): string[] {
  const single = cases.filter((id) => globs.some((glob) => namesCases(glob) && matchesGlob(glob, id)));
  const isEmptied = (clause: string): boolean => {
    const own = cases.filter((id) => id.startsWith(`${clause}/`));
    return own.length > 0 && own.every((id) => single.includes(id));
  };
  const without = clauses.filter((id) => globs.some((glob) => matchesGlob(glob, id)) || isEmptied(id));
  return [...without, ...single.filter((id) => !leavesOut({ without }, id))];
}

function policySchema<Figures extends object>(
  defaults: PolicyDefaults<Figures>,
  given: unknown,
): z.ZodType<Policy<Figures>> {
  const { edition, clauses } = defaults;
  const handCriteria = byHandSchema(Object.keys(defaults.criteria));
  const own = handCriteria.safeParse(Object(given).byHand).data;
  const tolerance = z.enum(['pass', 'warn', 'fail']);
  const points = mapValues(defaults.tolerances, (readings) => uniformSection(readings, tolerance));
  return z
    .strictObject({
      format: z.literal(1),
      strict: z.boolean().default(false),
      figures: section(defaults.figures, defaults.figuresSchema),
      ...edition?.keys,
      openPoints: section({}, z.strictObject(points)),
      weights: weightsSchema(defaults, own && totalOf(own.map(({ weight }) => weight))),
      without: withoutSchema(clauses),
      byHand: handCriteria.nullish(),
      late: LATE_RULE.nullish(),
    })
    .transform(
      async (
        { format, strict, figures: numbers, openPoints, weights, without, byHand, late, ...words },
        context,
      ) => {
        const changed = Object.entries(words).filter(([, value]) => value !== undefined);
        const figures = { ...numbers, ...Object.fromEntries(changed) };
        edition?.check(figures, context);

        const cases = without.some(namesCases) ? await defaults.cases(figures) : [];
        for (const [at, glob] of without.entries()) {
          if (!namesCases(glob) || cases.some((id) => matchesGlob(glob, id))) continue;
          complain(context, unknownId(texts.noSuchCase({ glob: clipped(glob) }), glob, cases), [
            'without',
            at,
          ]);
        }
        const globs = [...without, ...(edition?.lacks(figures) ?? [])];
        return {
          format,
          strict,
          figures,
          openPoints,
          weights,
          without: expanded(globs, clauses, cases),
          ...(byHand && { byHand }),
          ...(late && { late }),
        };
      },
    );
}

export function loadPolicy<Figures extends object>(
  file: string,
  defaults: PolicyDefaults<Figures>,
): Promise<Policy<Figures>> {
  return readSettingsFile(file, (given) => policySchema(defaults, given));
}
