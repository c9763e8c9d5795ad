// The screens that list what the local process finds: saved games, levels and scores.
import type { Answer, Item } from './messages.js';
import { type Ask, create, currentScreen, element, field, report, show } from './screens.js';

function list(screen: 'saves' | 'open', answer: Answer, rowOf: (item: Item<string>) => HTMLElement): void {
  if (answer.items) element(`${screen}-list`).replaceChildren(...answer.items.map(rowOf));
  if (currentScreen() !== screen) return;
  show(screen);
  report(screen, answer);
}

function choiceOf({ name, label, hint }: Item<string>, onChosen: (name: string) => void): HTMLElement {
  const button = create('button', label, 'choice');
  if (hint) button.append(create('small', hint));
  button.onclick = () => onChosen(name);
  return button;
}

export async function listLevels(ask: Ask, onChosen: (name: string) => void): Promise<void> {
  list('open', await ask({ ask: 'levels' }), (item) => choiceOf(item, onChosen));
}

export async function listSaves(ask: Ask, onChosen: (name: string) => void): Promise<void> {
  const words = element('saves-list').dataset;
  function rowOf(item: Item<string>): HTMLElement {
    const [row, remove] = [create('div', '', 'save'), create('button', words.delete, 'choice back')];
    remove.onclick = async () => {
      if (confirm(`${words.sure}\n${item.label}`))
        list('saves', await ask({ ask: 'deleteSave', name: item.name }), rowOf);
    };
    row.append(choiceOf(item, onChosen), remove);
    return row;
  }
  list('saves', await ask({ ask: 'saves' }), rowOf);
}

/** Nothing goes to a server until one of the two forms is submitted. */
export function wireScores(ask: Ask): void {
  const chooser = element<HTMLSelectElement>('table');
  let rows: Answer['rows'];
  let isAsking = false;

  function draw(): void {
    const shown = rows?.filter(({ table }) => table === chooser.selectedIndex) ?? [];
    const lines = shown.map(({ cells, isOwn }, at) => {
      const line = create('tr', '', isOwn ? 'own' : '');
      line.append(...[String(at + 1), ...cells].map((cell) => create('td', cell)));
      return line;
    });
    element('rows').replaceChildren(...lines);
    element('tables').hidden = !rows;
    element('nobody').hidden = lines.length > 0;
    document.querySelector('.own')?.scrollIntoView({ block: 'nearest' });
  }

  async function consult(name?: string): Promise<void> {
    if (isAsking) return;
    isAsking = true;
    report('scores', { said: element('reading').dataset.asking ?? '' });
    const answer = await ask({ ask: 'scores', address: field('server').value, name });
    isAsking = false;
    rows = answer.rows;
    chooser.selectedIndex = answer.table ?? chooser.selectedIndex;
    if (answer.said) element('sending').hidden = true;
    draw();
    report('scores', answer);
  }

  chooser.onchange = draw;
  element('reading').onsubmit = () => void consult();
  element('sending').onsubmit = () => void consult(field('player').value);
}
