import {
  type Document,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  visit,
  type YAMLError,
} from 'yaml';
import { defineTexts, type Message } from '../text/messages.js';

const MAX_ALIASES = 100;

const texts = defineTexts('yaml', {
  tab: {
    en: 'YAML does not allow tabs for indentation: use spaces.',
    es: 'YAML no admite tabuladores en la sangría: usa espacios.',
  },
  duplicate: {
    en: '"{key}" is given twice: keep one, and move the contents of the other into it.',
    es: '"{key}" aparece dos veces: deja una sola y pasa a ella el contenido de la otra.',
  },
  alias: {
    en: 'A value that starts with * must go in quotes: "*{name}".',
    es: 'Un valor que empieza por * debe ir entre comillas: "*{name}".',
  },
  tooManyAliases: {
    en: 'The aliases (*name) expand more than {max} times: write the values out.',
    es: 'Los alias (*nombre) se expanden más de {max} veces: escribe los valores.',
  },
  manyDocuments: {
    en: 'A second document starts here: remove the --- line.',
    es: 'Aquí empieza un segundo documento: quita la línea ---.',
  },
  escape: {
    en: 'Between double quotes a backslash starts an escape: use single quotes.',
    es: 'Entre comillas dobles la barra invertida inicia un escape: usa comillas simples.',
  },
  syntax: {
    en: 'This is not valid YAML ({reason}). Check the indentation and the space after each colon, and put text with symbols in quotes.',
    es: 'Esto no es YAML válido ({reason}). Revisa la sangría y el espacio tras los dos puntos, y pon entre comillas los textos con símbolos.',
  },
});

export type Path = readonly PropertyKey[];

export interface Mistake {
  readonly line: number;
  readonly message: Message;
}

export interface YamlSource {
  /** Meaningless while there are mistakes. */
  readonly data: unknown;
  readonly mistakes: readonly Mistake[];
  /** The line of a key or item, or of the nearest thing around it that the file does have. */
  lineOf(path: Path): number;
}

function explainSyntax(error: YAMLError, text: string): Message {
  switch (error.code) {
    case 'TAB_AS_INDENT':
      return texts.tab();
    case 'DUPLICATE_KEY':
      return texts.duplicate({ key: /^[^:\n]{0,60}/.exec(text.slice(error.pos[0]))?.[0] ?? '' });
    case 'MULTIPLE_DOCS':
      return texts.manyDocuments();
    case 'BAD_DQ_ESCAPE':
      return texts.escape();
    default:
      return texts.syntax({ reason: error.message.slice(0, 100) });
  }
}

function offsetOf(document: Document, path: Path): number {
  let node: unknown = document.contents;
  let offset = document.contents?.range?.[0] ?? 0;
  for (const step of path) {
    const pair = isMap(node)
      ? node.items.find(({ key }) => isScalar(key) && String(key.value) === String(step))
      : null;
    const item = isSeq(node) ? node.items[Number(step)] : null;
    const marker = pair?.key ?? item;
    if (!isNode(marker)) break;
    offset = marker.range?.[0] ?? offset;
    node = pair?.value ?? item;
  }
  return offset;
}

/** An unquoted glob such as `*.turn` reads as an alias of nothing. */
function aliasMistakes(document: Document, lineAt: (offset: number) => number): Mistake[] {
  const anchors = new Set<string>();
  const mistakes: Mistake[] = [];
  let aliases = 0;
  visit(document, {
    Value: (_, node) => void (node.anchor && anchors.add(node.anchor)),
    Alias: (_, { source, range }) => {
      const line = lineAt(range?.[0] ?? 0);
      if (!anchors.has(source)) mistakes.push({ line, message: texts.alias({ name: source }) });
      else if (++aliases === MAX_ALIASES + 1) mistakes.push(tooManyAliases(line));
    },
  });
  return mistakes;
}

function tooManyAliases(line: number): Mistake {
  return { line, message: texts.tooManyAliases({ max: MAX_ALIASES }) };
}

/** One slip can upset the parser several times on its line. A tab is the likeliest reason. */
function onePerLine(errors: readonly YAMLError[], lineAt: (offset: number) => number): YAMLError[] {
  const byLine = new Map<number, YAMLError>();
  for (const error of errors) {
    const line = lineAt(error.pos[0]);
    if (!byLine.has(line) || error.code === 'TAB_AS_INDENT') byLine.set(line, error);
  }
  return [...byLine.values()];
}

/** Text pasted from a web page has no-break spaces in its indentation and after its keys. */
function withPlainSpaces(text: string): string {
  return text.replace(/^[ \u00a0-]*(?:[\w.-]+:[ \u00a0]*)?/gm, (lead) => lead.replaceAll('\u00a0', ' '));
}

export function parseYaml(written: string): YamlSource {
  const text = withPlainSpaces(written);
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false, logLevel: 'error' });
  const lineAt = (offset: number): number => Math.max(1, lineCounter.linePos(offset).line);
  const lineOf = (path: Path): number => lineAt(offsetOf(document, path));

  // An unknown tag is only a warning to the parser, which then drops it: `!help` would read as empty.
  const complaints = [
    ...document.errors,
    ...document.warnings.filter(({ code }) => code === 'TAG_RESOLVE_FAILED'),
  ];
  const syntax = onePerLine(complaints, lineAt).map((error) => {
    return { line: lineAt(error.pos[0]), message: explainSyntax(error, text) };
  });
  const mistakes = syntax.length > 0 ? syntax : aliasMistakes(document, lineAt);
  if (mistakes.length > 0) return { data: undefined, mistakes, lineOf };
  try {
    return { data: document.toJS({ maxAliasCount: MAX_ALIASES }), mistakes, lineOf };
  } catch (error) {
    if (!(error instanceof ReferenceError)) throw error;
    return { data: undefined, mistakes: [tooManyAliases(1)], lineOf };
  }
}
