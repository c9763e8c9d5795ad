import { type ComponentChild, h } from 'preact';
import { formatNumber } from '../../text/locale.js';
import { allOf, decimal, defineTexts, type Language, type Message } from '../../text/messages.js';
import { clipped, plainText } from '../../text/visible.js';
import { CLASS_FILES } from '../class/model.js';
import { ClassTranslator } from '../class/translator.js';
import { el, figuresTable, renderPage, section } from '../html/elements.js';
import { ALIKE, type Author, countOf, type Pair, pageOfPair, type Similarity } from './model.js';

const MOST_NAMED = 100;
const MOST_PATHS = 5;
const STYLES = 'thead th.number { white-space: normal; }';

const texts = defineTexts('similarity.list', {
  title: { en: 'Similarity: {title}', es: 'Parecido: {title}' },
  back: { en: '← The class', es: '← La clase' },
  compared: {
    en: 'The code of {count|# submission|# submissions} was compared.',
    es: 'Se ha comparado el código de {count|# entrega|# entregas}.',
  },
  withEarlier: {
    en: 'The code of {count|# submission|# submissions} was compared, and that of {earlier|# past one|# past ones}.',
    es: 'Se ha comparado el código de {count|# entrega|# entregas}, y el de {earlier|# anterior|# anteriores}.',
  },
  meaning: {
    en: 'Similarity is the part of one submission’s code that the other has too, from 0 to 1, whatever the names, comments, strings and order. It changes no grade and no student sees it. It does not say who copied, or whether both took it from elsewhere: read the code.',
    es: 'El parecido es la parte del código de una entrega que también tiene la otra, de 0 a 1, sin mirar nombres, comentarios, cadenas ni orden. No cambia ninguna nota ni lo ve el alumnado. No dice quién copió, ni si ambas lo sacaron de otro sitio: lee el código.',
  },
  starter: {
    en: 'The code that you gave out does not count, nor does what most of the class has.',
    es: 'No cuenta el código que repartiste, ni el que tiene la mayoría de la clase.',
  },
  noStarter: {
    en: 'What most of the class has does not count. If you gave out code or examples, name them with --starter.',
    es: 'No cuenta lo que tiene la mayoría de la clase. Si repartiste código o ejemplos, indícalos con --starter.',
  },
  alike: { en: 'Alike in their code', es: 'Parecidas en su código' },
  none: { en: 'No pair reaches {least}.', es: 'Ninguna pareja llega a {least}.' },
  more: {
    en: '{count|# more pair is|# more pairs are} in {file}.',
    es: 'Hay {count|# pareja|# parejas} más en {file}.',
  },
  wired: { en: 'Alike only on the wire', es: 'Parecidas solo en la red' },
  wiredWhy: {
    en: 'Their servers say several things that hardly any other says. Their code differs, or is not at hand.',
    es: 'Sus servidores dicen varias cosas que casi ningún otro dice. Su código es distinto, o no se tiene.',
  },
  next: { en: 'The next highest', es: 'Las siguientes' },
  nextWhy: {
    en: 'These are below {least}. Unrelated work gets this far through idioms and shared examples.',
    es: 'Están por debajo de {least}. Hasta aquí llegan trabajos independientes, por giros y ejemplos comunes.',
  },
  pair: { en: 'Pair', es: 'Pareja' },
  similarity: { en: 'Similarity', es: 'Parecido' },
  wording: { en: 'Rare wording', es: 'Frases raras' },
  fault: { en: 'Rare faults', es: 'Fallos raros' },
  mostlyCommon: { en: 'Almost no code of their own', es: 'Casi sin código propio' },
  mostlyCommonWhy: {
    en: 'Nine tenths of their code is in most submissions, so no pair shows it. If you gave it out, name it with --starter. If not, most of the class has one solution.',
    es: 'Nueve décimas de su código están en la mayoría de las entregas, así que no sale en ninguna pareja. Si lo repartiste tú, indícalo con --starter. Si no, la mayoría de la clase tiene la misma solución.',
  },
  notCompared: { en: 'Not compared', es: 'Sin comparar' },
  noCode: {
    en: '{name}: no readable code in Java, C, C++, Python or JavaScript.',
    es: '{name}: no hay código legible en Java, C, C++, Python ni JavaScript.',
  },
  tooLarge: { en: '{name}: too large: {paths}.', es: '{name}: demasiado grande: {paths}.' },
  others: { en: '… and {count} more.', es: '… y {count} más.' },
});

export function namesOf({ authors }: Pair): string {
  return authors.map(({ name }) => plainText(clipped(name, 100))).join(' · ');
}

/** `shown` are the pairs that have a page. */
export function renderSimilarityPage(
  className: string,
  similarity: Similarity,
  shown: readonly Pair[],
  language: Language,
): string {
  const translator = new ClassTranslator(language);
  const say = (message: Message): string => translator.say(message);
  const { pairs, wired, compared, hasStarter, mostlyCommon, withoutCode, unread } = similarity;
  const hasCode = (author: Author): boolean => !withoutCode.includes(author);
  const table = (some: readonly Pair[]): ComponentChild => {
    const rows = some
      .filter((pair) => shown.includes(pair))
      .map((pair) => [
        h('a', { href: `./${pageOfPair(shown.indexOf(pair))}` }, namesOf(pair)),
        pair.authors.every(hasCode) ? el('strong', formatNumber(pair.similarity, language, 2)) : '—',
        countOf(pair.traits, 'wording') || '',
        countOf(pair.traits, 'fault') || '',
      ]);
    const head = [texts.pair(), texts.similarity(), texts.wording(), texts.fault()].map(say);
    const count = some.length - rows.length;
    return el(
      '.card',
      figuresTable(head, rows),
      count > 0 && el('p.soft', say(texts.more({ count, file: CLASS_FILES.similarity }))),
    );
  };
  const list = (items: readonly string[]): ComponentChild => {
    const count = items.length - MOST_NAMED;
    const lines = [...items.slice(0, MOST_NAMED), ...(count > 0 ? [say(texts.others({ count }))] : [])];
    return el(
      '.card',
      el(
        'ul',
        lines.map((line) => el('li', line)),
      ),
    );
  };

  const title = say(texts.title({ title: className }));
  const least = decimal(ALIKE);
  const earlier = compared.filter(({ isEarlier }) => isEarlier).length;
  const alike = pairs.filter((pair) => pair.similarity >= ALIKE);
  const next = shown.filter((pair) => pair.similarity < ALIKE && !wired.includes(pair));
  const gaps = [
    ...unread.map(({ author: { name }, paths }) => texts.tooLarge({ name, paths: allOf(paths, MOST_PATHS) })),
    ...withoutCode.map(({ name }) => texts.noCode({ name })),
  ];
  return renderPage(
    { title, language, styles: STYLES },
    el('p.screen-only', h('a', { href: `./${CLASS_FILES.page}` }, say(texts.back()))),
    el('h1', title),
    el(
      'p',
      say((earlier > 0 ? texts.withEarlier : texts.compared)({ count: compared.length - earlier, earlier })),
      ' ',
      say((hasStarter ? texts.starter : texts.noStarter)()),
    ),
    el('p.notice', say(texts.meaning())),
    section(
      'alike',
      say(texts.alike()),
      alike.length > 0 ? table(alike) : el('p', say(texts.none({ least }))),
    ),
    wired.length > 0 &&
      section('wired', say(texts.wired()), el('p.soft', say(texts.wiredWhy())), table(wired)),
    mostlyCommon.length > 0 &&
      section(
        'common',
        say(texts.mostlyCommon()),
        el('p.soft', say(texts.mostlyCommonWhy())),
        list(mostlyCommon.map(({ name }) => plainText(name))),
      ),
    next.length > 0 &&
      section('next', say(texts.next()), el('p.soft', say(texts.nextWhy({ least }))), table(next)),
    gaps.length > 0 && section('gaps', say(texts.notCompared()), list(gaps.map(say))),
  );
}
