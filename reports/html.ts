import type { Language } from '../protocol/text.js';
import { plainText } from '../protocol/visible.js';
import { badge, el, renderPage, scoreBar } from './html/page.js';
import type { RunRecord } from './record.js';
import { Voice } from './voice.js';

export interface HtmlOptions {
  /** Whose work it is. It becomes the page's title. */
  readonly student?: string;
}

export function renderHtml(record: RunRecord, language: Language, { student }: HtmlOptions = {}): string {
  const voice = new Voice(record, language);
  const title = plainText(student ?? record.target);
  const cases = record.cases.map(({ id, verdict, message }) =>
    el('li', badge(verdict, verdict), ' ', el('code', plainText(id)), ' ', voice.recorded(message)),
  );
  return renderPage(
    { title, language },
    el('h1', title),
    el('.card', el('p', voice.grade()), scoreBar(record.grade)),
    el('ul', cases),
  );
}
