// All that one student handed in, a file at a time. The page has no script, and may load only the copies beside it.
import { posix } from 'node:path';
import { type ComponentChild, h } from 'preact';
import { defineTexts, type Language, say } from '../../text/messages.js';
import { clipped, plainText } from '../../text/visible.js';
import { CODE_STYLES, highlightedLines } from '../html/code.js';
import { el, renderPage } from '../html/elements.js';
import { markdownOf } from './markdown.js';
import { isOwn, lineAnchor, nameOf, type WorkFile } from './model.js';
import { WORK_STYLES } from './styles.js';

const MOST_LEFT_OUT = 5;
const DEEPEST = 8;

const texts = defineTexts('marking.work', {
  files: { en: 'Files', es: 'Archivos' },
  size: { en: '{size} kB', es: '{size} kB' },
  open: { en: 'Open the document', es: 'Abrir el documento' },
  onlyText: { en: 'Its text, without layout or pictures:', es: 'Su texto, sin formato ni imágenes:' },
  given: { en: 'given out', es: 'repartido' },
  foreign: { en: 'library or copy', es: 'biblioteca o copia' },
  leftOut: { en: 'Not shown: {names}', es: 'No se muestran: {names}' },
});

export interface Work {
  readonly student: string;
  readonly files: readonly WorkFile[];
  /** The paths that the page does not list. */
  readonly leftOut: readonly string[];
}

function picture({ copy, text = '', path }: WorkFile): ComponentChild {
  if (copy) return h('img', { src: `./${copy}`, alt: plainText(nameOf(path)) });
  // As a background, an SVG runs nothing and cannot be opened as a page.
  const address = `data:image/svg+xml;base64,${Buffer.from(text).toString('base64')}`;
  return h('div', { class: 'drawing', role: 'img', style: `background-image:url(${address})` });
}

function resolverFor(from: WorkFile, files: readonly WorkFile[]) {
  return (address: string, label: ComponentChild, isImage: boolean): ComponentChild => {
    const path = posix.join(posix.dirname(from.path), address.replaceAll('%20', ' ').replaceAll('\\', '/'));
    const file = files.find((each) => each.path === path);
    if (!file) return undefined;
    if (isImage && file.kind === 'image' && file.copy) return picture(file);
    return h('a', { href: `#${file.id}` }, label, isImage && ` (${plainText(nameOf(path))})`);
  };
}

function contentOf(file: WorkFile, files: readonly WorkFile[], language: Language): ComponentChild {
  const { kind, text, tree, copy } = file;
  if (kind === 'image') return picture(file);
  if (file.isMarkdown) return markdownOf(file, resolverFor(file, files));
  const lines =
    text !== undefined &&
    highlightedLines(text.trimEnd(), tree).map((line, at) =>
      h('div', { id: lineAnchor(file, at + 1) }, line),
    );
  const link =
    copy &&
    h(
      'a',
      { href: `./${copy}`, target: '_blank', rel: 'noreferrer', class: 'open' },
      say(texts.open(), language),
    );
  return [
    link && el('p', link, lines && el('span.soft', say(texts.onlyText(), language))),
    lines && el('.lines', lines),
  ];
}

/** A folder that holds only another shares its line. */
function treeOf(files: readonly WorkFile[], language: Language, prefix = '', depth = 0): ComponentChild {
  const folders = new Map<string, WorkFile[]>();
  const here: WorkFile[] = [];
  for (const file of files) {
    const end = depth < DEEPEST ? file.path.indexOf('/', prefix.length) + 1 : 0;
    const folder = file.path.slice(0, end);
    if (end === 0) here.push(file);
    else folders.set(folder, [...(folders.get(folder) ?? []), file]);
  }
  const label = (some: readonly WorkFile[]): ComponentChild => {
    const kind = (['given', 'foreign'] as const).find((each) => some.every((file) => file.kind === each));
    return kind && el('small', ` (${say(texts[kind](), language)})`);
  };
  const branches = [...folders.values()].map((inside) => {
    let shared = inside[0]?.path.replace(/[^/]*$/, '') ?? '';
    while (!inside.every(({ path }) => path.startsWith(shared))) shared = shared.replace(/[^/]*\/$/, '');
    const open = inside.some((file) => file.kind !== 'other' && isOwn(file));
    const name = el('summary', plainText(shared.slice(prefix.length)), label(inside));
    return el('li', h('details', { open }, name, treeOf(inside, language, shared, depth + 1)));
  });
  const leaves = here.map((file) =>
    el(
      'li',
      h(
        'a',
        { href: `#${file.id}`, class: file.kind },
        plainText(file.path.slice(prefix.length)),
        label([file]),
      ),
    ),
  );
  return el('ul', branches, leaves);
}

export function renderWorkPage({ student, files, leftOut }: Work, language: Language): string {
  const [largest] = files.filter(({ kind }) => kind === 'code').sort((a, b) => b.bytes - a.bytes);
  const first = largest ?? files.find(({ kind }) => kind === 'document') ?? files.find(isOwn) ?? files[0];
  const sections = files.map((file) =>
    h(
      'section',
      { id: file.id, class: file === first ? `${file.kind} first` : file.kind },
      el(
        'h1',
        plainText(file.path),
        ' ',
        el('span.soft', say(texts.size({ size: Math.ceil(file.bytes / 1000) }), language)),
      ),
      file.note && el('p.notice', say(file.note, language)),
      contentOf(file, files, language),
    ),
  );
  const names = leftOut.slice(0, MOST_LEFT_OUT).map((path) => plainText(clipped(posix.basename(path))));
  if (leftOut.length > names.length) names.push(`+${leftOut.length - names.length}`);
  const current = files.map(({ id }) => `#${id}:is(:target, :has(:target)) ~ nav [href="#${id}"]`);
  const styles = `${WORK_STYLES}${CODE_STYLES}${current.join()} { background: var(--open-tint); font-weight: 700; }`;
  return renderPage(
    { title: plainText(student), language, styles, allows: "img-src 'self' file: data:" },
    sections,
    h(
      'nav',
      { 'aria-label': say(texts.files(), language) },
      el('strong', plainText(student)),
      treeOf(files, language),
      names.length > 0 && el('p.soft', say(texts.leftOut({ names: names.join(', ') }), language)),
    ),
  );
}
