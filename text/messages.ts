export const LANGUAGES = ['en', 'es'] as const;
export type Language = (typeof LANGUAGES)[number];

/** One sentence in every language. `{name}` stands for a parameter, and `{{name}}` for those braces themselves. */
export type Text = Readonly<Record<Language, string>>;
export type Catalogue = Readonly<Record<string, Text>>;

export type Param = string | number | Message;
export type Params = Readonly<Record<string, Param>>;

/** What is said, apart from the language that it is said in. */
export interface Message {
  readonly key: string;
  readonly params?: Params;
}

const defined: Record<string, Text> = Object.create(null);

export function defineText(key: string, text: Text): Message {
  if (key in defined) throw new Error(`The text ${key} is defined twice`);
  defined[key] = text;
  return { key };
}

type NamesIn<Template> = Template extends `${string}{${infer Inside}}${infer Rest}`
  ? Exclude<Inside, `${string}${'{' | ' ' | '.'}${string}`> | NamesIn<Rest>
  : never;

/** Says a text, given every parameter that it names in any language. */
type Builder<Names extends string> = [Names] extends [never]
  ? () => Message
  : (params: Readonly<Record<Names, Param>>) => Message;

/** Declares a module's sentences next to the code that says them. */
export function defineTexts<const Texts extends Catalogue>(
  scope: string,
  texts: Texts,
): { readonly [Name in keyof Texts]: Builder<NamesIn<Texts[Name][Language]>> } {
  const builders = Object.entries(texts).map(([name, text]) => {
    const { key } = defineText(`${scope}.${name}`, text);
    return [name, (params?: Params): Message => (params ? { key, params } : { key })];
  });
  return Object.fromEntries(builders);
}

export function definedTexts(): Catalogue {
  return defined;
}

/** Parameters may hold a server's text: the caller escapes the result for its medium. */
export function say(message: Message, language: Language, catalogue: Catalogue = defined): string {
  const template = Object.hasOwn(catalogue, message.key) ? catalogue[message.key]?.[language] : undefined;
  return (template ?? message.key).replace(/\{(\{\w+\}|\w+)\}/g, (placeholder, name: string) => {
    if (name.startsWith('{')) return name;
    const value = message.params?.[name];
    if (value === undefined) return placeholder;
    return typeof value === 'object' ? say(value, language, catalogue) : String(value);
  });
}

/** A failure that the user can mend. It is shown as its message alone, with no stack. */
export class UserError extends Error {
  constructor(readonly detail: Message) {
    super(say(detail, 'en'));
  }
}
