import { plainText } from '../text/visible.js';

/** Marks of emphasis, links, HTML, tables and formulas, and what GitHub makes into links by itself. */
const ACTIVE = /[\\`*_~[\]<>&|#$@]|:(?=[^\s\d]|\d+:)|(?<=www)\./gi;
/** What would open a list or a rule at the start of a line. */
const OPENS_A_BLOCK = /^[-+=]|(?<=^\d+)[.)](?!\d)/;
const SAFE_AS_CODE = /^[\w./*-]+$/;

export function text(untrusted: string): string {
  return plainText(untrusted).trim().replace(ACTIVE, '\\$&').replace(OPENS_A_BLOCK, '\\$&');
}

export function code(id: string): string {
  return SAFE_AS_CODE.test(id) ? `\`${id}\`` : text(id);
}

/** The fence is longer than any run of backticks within, so nothing can close it early. */
export function fenced(lines: readonly string[], kind = 'text'): string {
  if (lines.length === 0) return '';
  const body = lines.map(plainText).join('\n');
  const longest = (body.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return [fence + kind, body, fence].join('\n');
}

/** The items are Markdown already. */
export function list(items: readonly string[]): string {
  return items.map((item) => `- ${item}`).join('\n');
}

/** The first column names the row, and the others hold figures. */
export function table(head: readonly string[], rows: readonly (readonly string[])[]): string {
  const line = (cells: readonly string[]): string => `| ${cells.join(' | ')} |`;
  const rule = head.map((_, column) => (column === 0 ? '---' : '--:'));
  return [head.map(text), rule, ...rows.map((cells) => cells.map(text))].map(line).join('\n');
}

export function blocks(parts: readonly (string | false | undefined)[]): string {
  return parts.filter(Boolean).join('\n\n');
}

/** Nothing at all where the body is empty. */
export function section(title: string, body: readonly (string | false | undefined)[]): string {
  return body.some(Boolean) ? blocks([`## ${text(title)}`, ...body]) : '';
}
