// What the page is given. This folder runs in the teacher's browser.

/** The marks file as the bench last read it. Only the bench reads CSV, so the page trusts no other version. */
export interface Sheet {
  /** Keeps one class's drafts from another's. */
  readonly classId: string;
  readonly name: string;
  /** The SHA-256 of its bytes. */
  readonly digest: string;
  readonly modifiedAt: number;
  readonly readAt: number;
  readonly delimiter: string;
  /** The lines above the headings. */
  readonly preamble: readonly string[];
  /** The headings, and then each row with all its cells as they are written. */
  readonly rows: readonly (readonly string[])[];
}

export type Words = Record<
  | 'progress'
  | 'unsaved'
  | 'choose'
  | 'saved'
  | 'downloaded'
  | 'copied'
  | 'total'
  | 'otherFile'
  | 'changed'
  | 'otherDate'
  | 'stale'
  | 'failed'
  | 'invalid'
  | 'undecided'
  | 'disputed'
  | 'reweighed'
  | 'use'
  | 'discard'
  | 'noStorage',
  string
>;

export function one<Kind extends HTMLElement>(selector: string, within: ParentNode = document): Kind {
  return within.querySelector(selector) as Kind;
}

export const sheet: Sheet = JSON.parse(one('header').dataset.sheet ?? '');
const words: Words = JSON.parse(one('header').dataset.words ?? '');

export function worded(name: keyof Words, ...values: unknown[]): string {
  if (values.length === 0) return words[name];
  return words[name].replace(/%([12])/g, (_, place) => String(values[place - 1]));
}

export function tell(sentence: string, isDone = false): void {
  Object.assign(one('#told'), { textContent: sentence, hidden: !sentence }).classList.toggle('done', isDone);
}
