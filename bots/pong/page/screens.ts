export type ScreenName = 'menu' | 'computer' | 'host' | 'join' | 'notice' | 'game' | 'lost';

export function element<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  const found = document.querySelector<Kind>(`#${id}`);
  if (!found) throw new Error(`The page has no #${id}`);
  return found;
}

function sections(): HTMLElement[] {
  return [...document.querySelectorAll<HTMLElement>('main > section')];
}

export function currentScreen(): ScreenName {
  return sections().find((section) => !section.hidden)?.id as ScreenName;
}

function controls(): HTMLElement[] {
  const all = element(currentScreen()).querySelectorAll<HTMLElement>('button, input, a');
  return [...all].filter((control) => !control.hidden);
}

/** Shows one screen and hides the rest. */
export function show(name: ScreenName): void {
  for (const section of sections()) section.hidden = section.id !== name;
  for (const problem of document.querySelectorAll('.problem')) problem.textContent = '';
  const first = controls().find((control) => 'first' in control.dataset) ?? controls()[0];
  (name === 'game' ? element('game') : first)?.focus();
}

export function moveFocus(step: 1 | -1): void {
  const all = controls();
  const at = all.indexOf(document.activeElement as HTMLElement);
  all.at((Math.max(at, -1) + step) % all.length)?.focus();
}

export function showNotice(title: string, lines: readonly string[], canRepeat: boolean): void {
  element('notice-title').textContent = title;
  const paragraphs = lines.map((textContent) => Object.assign(document.createElement('p'), { textContent }));
  element('notice-lines').replaceChildren(...paragraphs);
  element('again').hidden = !canRepeat;
  show('notice');
}

export function showProblem(form: ScreenName, problem: string): void {
  show(form);
  element(`${form}-problem`).textContent = problem;
}
