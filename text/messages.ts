import { formatList, formatNumber, isSingular, type Language } from './locale.js';

export { LANGUAGES, type Language } from './locale.js';

/**
 * One sentence in every language. `{name}` stands for a parameter, and `{{name}}` for those braces themselves.
 * `{count|# case|# cases}` is the singular or the plural, as `count` asks, with the number in place of `#`.
 */
export type Text = Readonly<Record<Language, string>>;
export type Catalogue = Readonly<Record<string, Text>>;

export type Param = string | number | Message;
export type Params = Readonly<Record<string, Param>>;

/** What is said, apart from the language that it is said in. */
export interface Message {
  readonly key: string;
  readonly params?: Params;
}

const written: Record<string, Text> = Object.create(null);
/** The same sentences, as they are said. */
const defined: Record<string, Text> = Object.create(null);
let reword = (sentence: string): string => sentence;

function reworded({ en, es }: Text): Text {
  return { en: reword(en), es: reword(es) };
}

/** From now on every sentence is said as `change` makes it. Parameters, and so other people's words, stay as they are. */
export function rewordTexts(change: (sentence: string) => string): void {
  reword = change;
  for (const [key, text] of Object.entries(written)) defined[key] = reworded(text);
}

export function defineText(key: string, text: Text): Message {
  if (key in defined) throw new Error(`The text ${key} is defined twice`);
  written[key] = text;
  defined[key] = reworded(text);
  return { key };
}

type BlanksIn<Template> = Template extends `${string}{${infer Inside}}${infer Rest}`
  ? Inside | BlanksIn<Rest>
  : never;
type Plain<Blank> = Exclude<Blank, `${string}${'{' | ' ' | '.' | '|'}${string}`>;
type Counted<Blank> = Blank extends `${infer Name}|${string}|${string}` ? Name : never;

/** Says a text, given every parameter that it names in any language. What chooses a plural is a number. */
type Builder<Blank extends string> = [Plain<Blank> | Counted<Blank>] extends [never]
  ? () => Message
  : (params: Readonly<Record<Plain<Blank>, Param> & Record<Counted<Blank>, number>>) => Message;

/** Declares a module's sentences next to the code that says them. */
export function defineTexts<const Texts extends Catalogue>(
  scope: string,
  texts: Texts,
): { readonly [Name in keyof Texts]: Builder<BlanksIn<Texts[Name][Language]>> } {
  const builders = Object.entries(texts).map(([name, text]) => {
    const { key } = defineText(`${scope}.${name}`, text);
    return [name, (params?: Params): Message => (params ? { key, params } : { key })];
  });
  return Object.fromEntries(builders);
}

export function definedTexts(): Catalogue {
  return defined;
}

const texts = defineTexts('text', { more: { en: '{count} more', es: '{count} más' } });

/** Lists and decimals are messages too, so a record stores them like any other. `Intl` words them. */
const WORDED_BY_INTL = new Map<string, (values: readonly string[], language: Language) => string>([
  ['text.allOf', (items, language) => formatList(items, language, 'conjunction')],
  ['text.anyOf', (items, language) => formatList(items, language, 'disjunction')],
  ['text.decimal', ([value], language) => formatNumber(Number(value), language)],
]);

function listed(key: string, items: Iterable<Param>, most: number): Message {
  const all = [...items];
  const shown = all.length > most ? [...all.slice(0, most), texts.more({ count: all.length - most })] : all;
  return { key, params: Object.fromEntries(shown.entries()) };
}

/** "a, b and c". What comes after the first `most` is only counted. */
export function allOf(items: Iterable<Param>, most = Number.POSITIVE_INFINITY): Message {
  return listed('text.allOf', items, most);
}

/** "a, b or c". */
export function anyOf(items: Iterable<Param>, most = Number.POSITIVE_INFINITY): Message {
  return listed('text.anyOf', items, most);
}

/** A quantity, with the language's decimal mark. A bare number, such as a port or a setting, is written as it is typed. */
export function decimal(value: number): Message {
  return { key: 'text.decimal', params: { value } };
}

const BLANK = /\{(\{\w+\})\}|\{(\w+)(?:\|([^{}|]*)\|([^{}|]*))?\}/g;

/** Parameters may hold a server's text: the caller escapes the result for its medium. */
export function say(message: Message, language: Language, catalogue: Catalogue = defined): string {
  const { key, params = {} } = message;
  const said = (value: Param): string =>
    typeof value === 'object' ? say(value, language, catalogue) : String(value);
  const word = WORDED_BY_INTL.get(key);
  if (word) return word(Object.values(params).map(said), language);

  const template = Object.hasOwn(catalogue, key) ? catalogue[key]?.[language] : undefined;
  return (template ?? key).replace(BLANK, (blank, ...groups: (string | undefined)[]) => {
    const [braces, name = '', one, many = ''] = groups;
    if (braces) return braces;
    const value = params[name];
    if (value === undefined) return blank;
    if (one === undefined) return said(value);
    const count = Number(said(value));
    return (isSingular(count, language) ? one : many).replaceAll('#', formatNumber(count, language));
  });
}

/** A failure that the user can mend. It is shown as its message alone, with no stack. */
export class UserError extends Error {
  constructor(readonly detail: Message) {
    super(say(detail, 'en'));
  }
}
