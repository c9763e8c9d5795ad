import type { WorkFile } from '../../../reports/marking/model.js';
import { allOf, defineTexts } from '../../../text/messages.js';
import { counted, type Found, ifAny, linesMatching, placesOf, type Spot, shortName } from './findings.js';
import type { Routine } from './outline.js';

const BUILDS =
  /(?:^|[\s`$>])(?:javac|gcc|g\+\+|clang\+*|cmake|mvnw?|(?:\.\/)?gradlew?|npm (?:install|ci)|pip3? install)(?:\s|`|$)|(?:^\s*|[`$>]\s?)(?:make|ant)(?:\s|`|$)/;
const RUNS =
  /(?:^|[\s`$>])(?:java\s+(?:-\w|[\w./]*[A-Z])|(?:python3?|py|node)\s+(?:-m|\S+\.(?:py|[cm]?js))|npm (?:start|run)|\.\/(?!gradlew)\w)/;
const BUILD_HEADING =
  /^[\s#*\d.¿-]*(?:\S+\s+){0,4}(?:compila|ejecu[ct]|instala|puesta en marcha|build|running|how to run)\S*(?:\s+\S+){0,4}\s*$/i;
const BUILD_FILE =
  /(?:^|\/)(?:makefile|CMakeLists\.txt|pom\.xml|build\.(?:xml|gradle(?:\.kts)?)|package\.json|[^/]*\.(?:sh|bat))$/i;
const DIAGRAM_FILE = /\.(?:drawio|dia|puml|plantuml|mmd|vsdx?)$/i;
const DIAGRAM = /diagram|flow ?chart|\bflujo\b|```\s*mermaid|@startuml/i;
const REPLY = /[+\-–] ?(?:Ok|Err)\b/i;
/** How far from a mode's command its example is looked for. */
const EXAMPLE_LINES = 8;
/** Any document may hold these words. */
const COMMON_NAME = /^(?:main|run|.{1,3})$/;

const texts = defineTexts('marking.documents', {
  documents: { en: 'Documents', es: 'Documentos' },
  unread: { en: 'Documents that could not be searched', es: 'Documentos que no se han podido examinar' },
  headings: { en: 'Headings on building or running', es: 'Apartados sobre compilar o ejecutar' },
  builds: { en: 'Commands to build it', es: 'Órdenes para compilar' },
  runs: { en: 'Commands to run it', es: 'Órdenes para ejecutar' },
  buildFiles: { en: 'Build files and scripts', es: 'Archivos de compilación y scripts' },
  commands: { en: 'Commands named: {count} of {all}', es: 'Comandos citados: {count} de {all}' },
  missing: { en: 'Not named: {terms}', es: 'No se citan: {terms}' },
  pictures: { en: 'Pictures and diagram files', es: 'Imágenes y archivos de diagramas' },
  illustrated: { en: 'Documents with pictures', es: 'Documentos con imágenes' },
  diagrams: { en: 'Mentions of a diagram or flow', es: 'Menciones de un diagrama o flujo' },
  functions: {
    en: 'Functions of the code that are named: {count} of {all}',
    es: 'Funciones del código que se citan: {count} de {all}',
  },
  examples: { en: '{term} beside a reply', es: '{term} junto a una respuesta' },
  screenshots: { en: 'Examples in pictures are not searched.', es: 'No se buscan ejemplos en las imágenes.' },
  named: { en: 'Handed in as {names}', es: 'Entregado como {names}' },
  misnamed: { en: 'Handed in under another name: {names}', es: 'Entregado con otro nombre: {names}' },
});

/** The whole word, however its parts are joined. */
function wordPattern(word: string): RegExp {
  const escaped = word.replace(/[.*+?^${}()|[\]\\]/g, '\\$&').replace(/[-_ ]/g, '\\\\?[-–_ ]');
  return new RegExp(`(?<![\\p{L}\\d])${escaped}(?![\\p{L}\\d])`, 'u');
}

/** What the student wrote for people to read. */
export class DocumentEvidence {
  private readonly documents: WorkFile[];

  constructor(private readonly files: readonly WorkFile[]) {
    this.documents = files.filter(({ kind }) => kind === 'document');
  }

  private filesThat(fits: (file: WorkFile) => unknown): Spot[] {
    return this.files.filter(fits).map((file) => ({ file }));
  }

  private matching(pattern: RegExp): Spot[] {
    return linesMatching(this.documents, pattern);
  }

  building(): Found[] {
    return [
      counted(
        texts.documents(),
        this.filesThat(({ kind }) => kind === 'document'),
      ),
      ...ifAny(
        texts.unread(),
        this.filesThat(({ kind, text }) => kind === 'document' && text === undefined),
      ),
      ...ifAny(texts.headings(), this.matching(BUILD_HEADING)),
      counted(texts.builds(), this.matching(BUILDS)),
      counted(texts.runs(), this.matching(RUNS)),
      ...ifAny(
        texts.buildFiles(),
        this.filesThat(({ path }) => BUILD_FILE.test(path)),
      ),
    ];
  }

  flow(commands: readonly string[]): Found[] {
    const mentions = commands.map((command) => this.matching(wordPattern(command))[0]);
    const named = mentions.flatMap((spot) => spot ?? []);
    const missing = commands.filter((_, at) => !mentions[at]);
    const isSome = named.length > 0;
    return [
      {
        text: texts.commands({ count: named.length, all: commands.length }),
        places: placesOf(named, 1),
        isAbsent: !isSome,
      },
      ...(isSome && missing.length > 0
        ? [{ text: texts.missing({ terms: allOf(missing) }), isAbsent: true }]
        : []),
      counted(texts.diagrams(), this.matching(DIAGRAM)),
      ...ifAny(
        texts.pictures(),
        this.filesThat(({ kind, path }) => kind === 'image' || DIAGRAM_FILE.test(path)),
      ),
      ...ifAny(
        texts.illustrated(),
        this.filesThat(({ pictures }) => pictures),
      ),
    ];
  }

  /** A name that is also a plain word counts only where it is written as code. */
  functions(routines: readonly Routine[]): Found[] {
    const names = new Set(routines.map(({ name }) => name).filter((name) => !COMMON_NAME.test(name)));
    const named = new Map<string, Spot>();
    for (const file of this.documents)
      for (const [at, text] of (file.text ?? '').split('\n').entries())
        for (const [, name = '', after] of text.matchAll(/([\p{L}\d_$]+)([(`])?/gu))
          if (names.has(name) && !named.has(name) && (after || /.[A-Z_]/.test(name)))
            named.set(name, { file, line: at + 1, label: shortName(name) });
    const text = texts.functions({ count: named.size, all: names.size });
    return [{ text, places: placesOf([...named.values()]), isAbsent: named.size === 0 }];
  }

  examples(modes: readonly string[]): Found[] {
    const replies = new Set(this.matching(REPLY).map(({ file, line }) => `${file.id}:${line}`));
    const isAnswered = ({ file, line = 0 }: Spot): boolean =>
      Array.from({ length: EXAMPLE_LINES }, (_, after) => `${file.id}:${line + after}`).some((key) =>
        replies.has(key),
      );
    const found = modes.map((term) =>
      counted(texts.examples({ term }), this.matching(wordPattern(term)).filter(isAnswered)),
    );
    const mayBeShown =
      found.some(({ isAbsent }) => isAbsent) &&
      this.files.some(({ kind, pictures }) => kind === 'image' || pictures);
    return mayBeShown ? [...found, { text: texts.screenshots() }] : found;
  }
}

/** Surnames, a name, and then the ending that the statement sets. */
export function uploadName(uploaded: readonly string[], [ending = '']: readonly string[]): Found[] {
  const fits = (name: string): boolean =>
    name.toLowerCase().endsWith(ending.toLowerCase()) && /^[^_]+_[^_]+$/.test(name.slice(0, -ending.length));
  const isAbsent = !uploaded.some(fits);
  const names = allOf(uploaded, 3);
  return uploaded.length > 0
    ? [{ text: (isAbsent ? texts.misnamed : texts.named)({ names }), isAbsent }]
    : [];
}
