import { type ComponentChild, h } from 'preact';
import { formatNumber } from '../../text/locale.js';
import { defineTexts, type Language, type Message } from '../../text/messages.js';
import { clipped, plainText } from '../../text/visible.js';
import { CLASS_FILES } from '../class/model.js';
import { ClassTranslator } from '../class/translator.js';
import { CODE_STYLES } from '../html/code.js';
import { el, figuresTable, renderPage, section } from '../html/elements.js';
import { namesOf } from './list-page.js';
import { ALIKE, type Pair, type Passage, type SharedTrait, type Trait } from './model.js';
import { SIDE_BY_SIDE_STYLES, sideBySide } from './side-by-side.js';

const MOST_TRAITS = 12;
const STYLES = `${CODE_STYLES}${SIDE_BY_SIDE_STYLES}main { max-width: 100rem; } #wire { max-width: 64rem; }`;

const texts = defineTexts('similarity.pair', {
  back: { en: '← All the pairs', es: '← Todas las parejas' },
  shares: {
    en: 'Similarity {similarity}. Of the code that counts, {one} shares {ofOne} % and {other} shares {ofOther} %.',
    es: 'Parecido {similarity}. Del código que cuenta, {one} comparte el {ofOne} % y {other} el {ofOther} %.',
  },
  wire: { en: 'On the wire', es: 'En la red' },
  wireWhy: {
    en: 'What both servers did and few others, among those that got as far. It is not part of the similarity.',
    es: 'Lo que hicieron los dos servidores y pocos más, de los que llegaron hasta ahí. No forma parte del parecido.',
  },
  wording: { en: 'Rare wording: {count}', es: 'Frases raras: {count}' },
  fault: { en: 'Rare faults: {count}', es: 'Fallos raros: {count}' },
  both: { en: 'Both', es: 'Los dos' },
  servers: { en: 'Servers', es: 'Servidores' },
  outOf: { en: '{holders} of {among}', es: '{holders} de {among}' },
  more: { en: '… and {count} more.', es: '… y {count} más.' },
  code: { en: 'Matching code', es: 'Código que coincide' },
  codeWhy: {
    en: 'The longest passage comes first. Lines that match are shaded, and have a bold number.',
    es: 'El fragmento más largo va primero. Las líneas que coinciden van sombreadas y con el número en negrita.',
  },
  noCode: { en: 'No code matches.', es: 'No coincide nada de código.' },
  cut: {
    en: 'More code matches than fits this page.',
    es: 'Coincide más código del que cabe en esta página.',
  },
});

/** Closed, so that the code stays in sight, unless the wire is all there is to see. */
function traitTable(
  all: readonly SharedTrait[],
  kind: Trait['kind'],
  open: boolean,
  translator: ClassTranslator,
): ComponentChild {
  const traits = all
    .filter((trait) => trait.kind === kind)
    .sort((a, b) => a.holders / a.among - b.holders / b.among);
  const rows = traits
    .slice(0, MOST_TRAITS)
    .map((trait) => [
      trait.kind === 'wording'
        ? el('code', plainText(trait.words))
        : [el('code', plainText(clipped(trait.id))), ' ', plainText(trait.text[translator.language])],
      translator.say(texts.outOf({ holders: trait.holders, among: trait.among })),
    ]);
  const count = traits.length - rows.length;
  return (
    traits.length > 0 &&
    h(
      'details',
      { class: 'card', open },
      el('summary', translator.say(texts[kind]({ count: traits.length }))),
      figuresTable([translator.say(texts.both()), translator.say(texts.servers())], rows),
      count > 0 && el('p.soft', translator.say(texts.more({ count }))),
    )
  );
}

export function renderPairPage(pair: Pair, passages: readonly Passage[], language: Language): string {
  const translator = new ClassTranslator(language);
  const say = (message: Message): string => translator.say(message);
  const { authors, shares, similarity, traits } = pair;
  const [one = '', other = ''] = authors.map(({ name }) => plainText(clipped(name)));
  const [ofOne = 0, ofOther = 0] = shares.map((share) => Math.round(100 * share));
  const { tables, isCut } = sideBySide(passages, [one, other]);
  const title = namesOf(pair);
  return renderPage(
    { title, language, styles: STYLES },
    el('p.screen-only', h('a', { href: `../${CLASS_FILES.similarityPage}` }, say(texts.back()))),
    el('h1', title),
    tables.length > 0 &&
      el(
        'p',
        say(texts.shares({ similarity: formatNumber(similarity, language, 2), one, other, ofOne, ofOther })),
      ),
    traits.length > 0 &&
      section(
        'wire',
        say(texts.wire()),
        el('p.soft', say(texts.wireWhy())),
        (['wording', 'fault'] as const).map((kind) =>
          traitTable(traits, kind, similarity < ALIKE, translator),
        ),
      ),
    section(
      'code',
      say(texts.code()),
      el('p.soft', say((tables.length > 0 ? texts.codeWhy : texts.noCode)())),
      tables,
      isCut && el('p.notice', say(texts.cut())),
    ),
  );
}
