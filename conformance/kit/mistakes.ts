// A suite is often plain JavaScript, so what its types promise is checked too.
import { withSuggestion } from '../../settings/texts.js';
import { defineTexts, UserError } from '../../text/messages.js';

const texts = defineTexts('kit.mistakes', {
  mustBe: { en: '{what} must be {kind}.', es: '{what} debe ser {kind}.' },
  mustGive: { en: '{what} must give {kind}.', es: '{what} debe dar {kind}.' },
  mustTake: { en: '{what} takes {kind}.', es: '{what} admite {kind}.' },
  unknown: { en: '{what} does not take "{name}".', es: '{what} no admite "{name}".' },
});

export const kinds = defineTexts('kit.kinds', {
  object: { en: 'an object', es: 'un objeto' },
  function: { en: 'a function', es: 'una función' },
  text: { en: 'a text that is not empty', es: 'un texto no vacío' },
  line: { en: 'a text or a regular expression', es: 'un texto o una expresión regular' },
  weight: { en: 'a number from 0 to 1000', es: 'un número de 0 a 1000' },
  short: { en: 'a whole number from 1 to 65535', es: 'un número entero de 1 a 65535' },
  count: { en: 'a whole number from 1 to 25', es: 'un número entero de 1 a 25' },
  string: { en: 'a text', es: 'un texto' },
  list: { en: 'a list', es: 'una lista' },
  texts: { en: 'a list of texts', es: 'una lista de textos' },
  lines: { en: 'texts or regular expressions', es: 'textos o expresiones regulares' },
  pattern: { en: 'a regular expression', es: 'una expresión regular' },
  replies: { en: 'replies', es: 'respuestas' },
  ruling: {
    en: 'undefined, or { clause, outcomes } with at least one outcome',
    es: 'undefined, o { clause, outcomes } con al menos un resultado',
  },
  name: { en: 'made of letters, digits, ".", "_" and "-"', es: 'de letras, dígitos, ".", "_" y "-"' },
  caseId: { en: 'of the form "clause/what-it-tries"', es: 'de la forma "cláusula/lo-que-prueba"' },
  checks: { en: 'a list of what check() returns', es: 'una lista de lo que devuelve check()' },
  exchanges: {
    en: 'a list of lists, each with a line and its replies',
    es: 'una lista de listas, cada una con una línea y sus respuestas',
  },
  steps: {
    en: 'a function that gives a list of pairs, each a line and its reply',
    es: 'una función que dé una lista de pares, cada uno con una línea y su respuesta',
  },
});

export const NAME = /^[\p{L}\d][\p{L}\d._-]*$/u;

export function must(holds: boolean, what: string, kind: keyof typeof kinds): void {
  if (!holds) throw new UserError(texts.mustBe({ what, kind: kinds[kind]() }));
}

export function mustGive(holds: boolean, what: string, kind: keyof typeof kinds): void {
  if (!holds) throw new UserError(texts.mustGive({ what, kind: kinds[kind]() }));
}

export function mustTake(holds: boolean, what: string, kind: keyof typeof kinds): void {
  if (!holds) throw new UserError(texts.mustTake({ what, kind: kinds[kind]() }));
}

export function isLine(line: unknown): boolean {
  return typeof line === 'string' || line instanceof RegExp;
}

export function mustBeOneOf(name: string, what: string, valid: readonly string[]): void {
  if (!valid.includes(name))
    throw new UserError(withSuggestion(texts.unknown({ what, name: String(name) }), String(name), valid));
}

/** With `keys`, it may have no others. */
export function mustBeObject(value: unknown, what: string, keys?: readonly string[]): void {
  must(typeof value === 'object' && value !== null && !Array.isArray(value), what, 'object');
  if (keys) for (const key of Object.keys(value ?? {})) mustBeOneOf(key, what, keys);
}
