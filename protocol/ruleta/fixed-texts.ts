import type { Figures, TextId } from './figures.js';
import { fold } from './letters.js';

export const STATEMENT_TEXTS: Readonly<Record<TextId, string>> = {
  greeting: 'Usuario conectado',
  'known-user': 'Usuario correcto',
  'unknown-user': 'Usuario incorrecto',
  'right-password': 'Usuario validado',
  'wrong-password': 'Error en la validación',
  'consonant-hit': 'Existe la consonante',
  'consonant-miss': 'No existe la consonante',
  'vowel-hit': 'Existe la vocal',
  'vowel-miss': 'No existe la vocal',
  'invalid-letter': 'Mensaje no válido',
  won: 'Enhorabuena',
  lost: 'Le deseamos mejor suerte la próxima vez',
  'group-start': 'Empieza la partida',
  'out-of-turn': 'Debe esperar su turno',
  'unknown-command': 'Mensaje no válido',
};

/** The statement gives a vowel the consonant's text. */
const ALSO_FOR_A_VOWEL: Readonly<Partial<Record<TextId, TextId>>> = {
  'vowel-hit': 'consonant-hit',
  'vowel-miss': 'consonant-miss',
};

const SHORTEST_TELLING_TEXT = 10;
const LONGEST_GARBLING = 4;

export function fixedText({ texts }: Pick<Figures, 'texts'>, id: TextId): string {
  return texts?.[id] ?? STATEMENT_TEXTS[id];
}

/** The text, and any other that this edition lets stand for it. */
export function textsAllowed(figures: Pick<Figures, 'texts'>, id: TextId): string[] {
  const other = figures.texts?.[id] === undefined ? ALSO_FOR_A_VOWEL[id] : undefined;
  return [id, ...(other ? [other] : [])].map((each) => fixedText(figures, each));
}

/** Long enough not to turn up by chance in another sentence. */
export function isTelling(text: string): boolean {
  return text.length >= SHORTEST_TELLING_TEXT;
}

/** Without the marks that open and close a sentence, which are the first thing to be left out. */
export function coreOf(text: string): string {
  return text.replace(/^[¡¿ ]+|[.!?… ]+$/g, '');
}

export function literally(text: string): string {
  return text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');
}

/** A pattern for the text as it may come with no accents, or through a wrong encoding. */
export function garbled(text: string): string {
  const noise = `[?\\u0080-\\u024f\\u02c6\\u02dc\\u2013-\\u2122\\ufffd]{1,${LONGEST_GARBLING}}`;
  return literally(text).replace(/\P{ASCII}/gu, (character) => {
    const plain = fold(character);
    if (/^[a-z]$/.test(plain))
      return isTelling(text) ? '\\S{0,3}' : `(?:${plain}|${plain.toUpperCase()}|${noise})`;
    return `(?:${character}|${noise})${'¡¿'.includes(character) ? '?' : ''}`;
  });
}
