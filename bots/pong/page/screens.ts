import type { Answer, Question } from './messages.js';

export type ScreenName =
  | 'menu'
  | 'computer'
  | 'host'
  | 'join'
  | 'notice'
  | 'game'
  | 'lost'
  | 'full'
  | 'options'
  | 'saves'
  | 'random'
  | 'scores'
  | 'editor'
  | 'open';
export type Ask = (question: Question) => Promise<Answer>;

/** What a notice may offer, by the ids of its buttons. */
const OFFERS = ['next', 'again', 'send', 'readdress', 'edit'] as const;
export type Offers = Partial<Record<(typeof OFFERS)[number], boolean>>;

export function element<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  const found = document.querySelector<Kind>(`#${id}`);
  if (!found) throw new Error(`The page has no #${id}`);
  return found;
}

export const field = (id: string): HTMLInputElement => element<HTMLInputElement>(id);

export function ticked(group: string): string {
  return document.querySelector<HTMLInputElement>(`[name=${group}]:checked`)?.value ?? '';
}

/** Whatever `text` holds stays text. */
export function create(tag: string, text = '', className = ''): HTMLElement {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

function sections(): HTMLElement[] {
  return [...document.querySelectorAll<HTMLElement>('main > section')];
}

export function currentScreen(): ScreenName {
  return sections().find((section) => !section.hidden)?.id as ScreenName;
}

function controls(): HTMLElement[] {
  const all = element(currentScreen()).querySelectorAll<HTMLElement>(
    ':is(button, input, select):enabled:not([tabindex="-1"])',
  );
  return [...all].filter((control) => control.offsetParent !== null);
}

/** Shows one screen and hides the rest. */
export function show(name: ScreenName): void {
  for (const section of sections()) section.hidden = section.id !== name;
  for (const problem of document.querySelectorAll('.problem')) problem.textContent = '';
  const first = controls().find((control) => 'first' in control.dataset) ?? controls()[0];
  (name === 'game' ? element('game') : first)?.focus();
}

export function moveFocus(step: number): void {
  const all = controls();
  const at = all.indexOf(document.activeElement as HTMLElement);
  all.at((Math.max(at, -1) + step) % all.length)?.focus();
}

export function showNotice(title: string, lines: readonly string[], offers: Offers): void {
  element('notice-title').textContent = title;
  element('notice-lines').replaceChildren(...lines.map((line) => create('p', line)));
  for (const id of OFFERS) element(id).hidden = !offers[id];
  show('notice');
}

/** Says how a step went, on its screen. */
export function report(screen: ScreenName, { problem, said }: Answer): void {
  const line = element(`${screen}-problem`);
  line.textContent = problem ?? said ?? '';
  line.classList.toggle('good', problem === undefined);
  if (line.textContent) line.scrollIntoView({ block: 'nearest' });
}

/** A double click on a choice is one action: its second half would land on whatever came next. */
export function ignoreSecondClicks(): void {
  let isSpent = false;
  const guard = (event: MouseEvent): void => {
    if (event.detail > 1 && isSpent) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (event.type === 'click')
      isSpent = event.target instanceof Element && !!event.target.closest('.choice');
  };
  for (const type of ['mousedown', 'click'] as const) addEventListener(type, guard, true);
}
