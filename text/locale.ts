// What each language does with numbers, plurals and lists.
export const LANGUAGES = ['en', 'es'] as const;
export type Language = (typeof LANGUAGES)[number];

const LOCALES: Readonly<Record<Language, string>> = { en: 'en-GB', es: 'es-ES' };
const MOST_DECIMALS = 2;

/** One is slow to make, and a report writes thousands of numbers. */
const numberFormats = new Map<string, Intl.NumberFormat>();

/** To the hundredth, which is all that a grade shows. */
export function rounded(value: number): number {
  return Number(value.toFixed(MOST_DECIMALS));
}

/** With exactly `decimals`, or else with up to two. Thousands are not grouped, as a spreadsheet would misread them. */
export function formatNumber(value: number, language: Language, decimals?: number): string {
  const key = `${language} ${decimals}`;
  const format =
    numberFormats.get(key) ??
    new Intl.NumberFormat(LOCALES[language], {
      useGrouping: false,
      signDisplay: 'negative',
      minimumFractionDigits: decimals ?? 0,
      maximumFractionDigits: decimals ?? MOST_DECIMALS,
    });
  numberFormats.set(key, format);
  return format.format(decimals === undefined ? rounded(value) : value);
}

export function isSingular(count: number, language: Language): boolean {
  return new Intl.PluralRules(LOCALES[language]).select(rounded(count)) === 'one';
}

export function formatList(items: readonly string[], language: Language, type: Intl.ListFormatType): string {
  return new Intl.ListFormat(LOCALES[language], { type }).format(items);
}
