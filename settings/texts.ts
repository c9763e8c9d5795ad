import { anyOf, defineTexts, type Message } from '../text/messages.js';
import { nearest } from '../text/nearest.js';

const MOST_LISTED = 12;

export const texts = defineTexts('settings', {
  wholeFile: { en: 'The file', es: 'El archivo' },
  at: { en: '{where}: {mistake}', es: '{where}: {mistake}' },
  advised: { en: '{mistake} {advice}', es: '{mistake} {advice}' },
  didYouMean: { en: 'Did you mean "{name}"?', es: '¿Querías decir "{name}"?' },
  valid: { en: 'Valid here: {names}.', es: 'Aquí se admite: {names}.' },
  unknownKey: { en: 'Unknown key "{key}".', es: 'Clave desconocida "{key}".' },
  missing: { en: '{where} is missing.', es: 'Falta {where}.' },
  notAChoice: { en: '{where} cannot be {found}.', es: '{where} no puede ser {found}.' },
  wrongType: {
    en: '{where} must be {expected}, not {found}.',
    es: '{where} debe ser {expected}, no {found}.',
  },
  string: { en: 'a text', es: 'un texto' },
  number: { en: 'a number', es: 'un número' },
  int: { en: 'a whole number', es: 'un número entero' },
  boolean: { en: 'true or false', es: 'true o false' },
  array: { en: 'a list ([a, b])', es: 'una lista ([a, b])' },
  object: { en: 'a set of "key: value" lines', es: 'un conjunto de líneas "clave: valor"' },
  empty: { en: 'empty', es: 'un valor vacío' },
  quoteIt: { en: 'Put it in quotes.', es: 'Ponlo entre comillas.' },
  unquoteIt: { en: 'Write it without quotes.', es: 'Escríbelo sin comillas.' },
  decimalPoint: { en: 'Write decimals with a point.', es: 'Escribe los decimales con punto.' },
  spaceAfterColon: { en: 'Put a space after the colon.', es: 'Pon un espacio tras los dos puntos.' },
  atLeast: { en: 'at least {bound}', es: 'como mínimo {bound}' },
  atMost: { en: 'at most {bound}', es: 'como máximo {bound}' },
  over: { en: 'over {bound}', es: 'mayor que {bound}' },
  under: { en: 'under {bound}', es: 'menor que {bound}' },
  wrongLength: {
    en: 'The length of {where} must be {expected}.',
    es: 'La longitud de {where} debe ser {expected}.',
  },
  invalid: { en: '{where} is not valid: {reason}', es: '{where} no es válido: {reason}' },
});

/** Adds the valid name that was probably meant, or else the valid names. */
export function withSuggestion(mistake: Message, typed: string, valid: readonly string[]): Message {
  if (valid.length === 0) return mistake;
  const name = nearest(typed, valid);
  const names = anyOf(valid, MOST_LISTED);
  return texts.advised({ mistake, advice: name ? texts.didYouMean({ name }) : texts.valid({ names }) });
}
