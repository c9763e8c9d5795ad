import { createHash } from 'node:crypto';
import { type ComponentChild, type ComponentChildren, h } from 'preact';
import { renderToString } from 'preact-render-to-string';
import type { Language } from '../../text/messages.js';
import type { Score, Verdict } from '../record.js';
import { BASE_STYLES } from './styles.js';

/** A second line of defence: the page may run nothing and fetch nothing. */
const CONTENT_POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";

interface PageOptions {
  readonly title: string;
  readonly language: Language;
  /** Added to the base styles as it is, so it must hold no text from outside. */
  readonly styles?: string;
  /** A directive that lets it load something. */
  readonly allows?: string;
  /** The one module that may run. It too must hold no text from outside. */
  readonly script?: string;
}

/** A whole document. Unless its options say so, it needs no other file and no script. */
export function renderPage(
  { title, language, styles = '', allows, script }: PageOptions,
  ...body: ComponentChildren[]
): string {
  const runs = script && `script-src 'sha256-${createHash('sha256').update(script).digest('base64')}'`;
  const head = h(
    'head',
    null,
    h('meta', { charset: 'utf-8' }),
    h('meta', {
      'http-equiv': 'Content-Security-Policy',
      content: [CONTENT_POLICY, allows, runs].filter(Boolean).join('; '),
    }),
    h('meta', { name: 'viewport', content: 'width=device-width, initial-scale=1' }),
    h('title', null, title),
    h('style', { dangerouslySetInnerHTML: { __html: BASE_STYLES + styles } }),
    script && h('script', { type: 'module', dangerouslySetInnerHTML: { __html: script } }),
  );
  const page = h('html', { lang: language }, head, h('body', null, h('main', null, body)));
  return `<!doctype html>\n${renderToString(page)}\n`;
}

/** An element with nothing but a class: `el('p.soft', …)`, or `el('.card', …)` for a `div`. */
export function el(selector: string, ...children: ComponentChildren[]): ComponentChild {
  const dot = selector.indexOf('.');
  if (dot < 0) return h(selector || 'div', null, ...children);
  return h(
    selector.slice(0, dot) || 'div',
    { class: selector.slice(dot + 1).replaceAll('.', ' ') },
    ...children,
  );
}

export function section(id: string, title: string, ...body: ComponentChildren[]): ComponentChild {
  return h('section', { id }, el('h2', title), body);
}

export function badge(verdict: Verdict, label: string): ComponentChild {
  return el(`span.badge.${verdict}`, label);
}

/** Earned, unjudged and lost, from left to right. The figures must stand beside it. */
export function scoreBar({ points, unjudged, outOf }: Score): ComponentChild {
  if (outOf === 0) return null;
  const part = (name: string, value: number): ComponentChild =>
    value > 0 && h('span', { class: name, style: `width:${((100 * value) / outOf).toFixed(2)}%` });
  return h(
    'span',
    { class: 'bar', 'aria-hidden': 'true' },
    part('earned', points),
    part('unjudged', unjudged),
  );
}

/** The first column names the row, and the others hold figures. It scrolls where it does not fit. */
export function figuresTable(
  head: readonly ComponentChildren[],
  rows: readonly (readonly ComponentChildren[])[],
): ComponentChild {
  const row = (figure: string, [name, ...figures]: readonly ComponentChildren[]): ComponentChild =>
    el(
      'tr',
      el('th', name),
      figures.map((cell) => el(`${figure}.number`, cell)),
    );
  const body = rows.map((cells) => row('td', cells));
  return el('.scroll', el('table', el('thead', row('th', head)), el('tbody', body)));
}
