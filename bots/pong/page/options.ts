import { decode, imageProblem, type Pictures } from './images.js';
import { IMAGE_NAMES, type ImageName, MOST_IMAGE_BYTES, type Question } from './messages.js';
import { type Ask, create, element, field, report } from './screens.js';

const ARROWS: Readonly<Record<string, string>> = {
  ArrowUp: '↑',
  ArrowDown: '↓',
  ArrowLeft: '←',
  ArrowRight: '→',
};
const SAID = 'options-said';

function urlOf(file: File): Promise<string> {
  const reader = new FileReader();
  reader.readAsDataURL(file);
  return new Promise((resolve) => reader.addEventListener('loadend', () => resolve(String(reader.result))));
}

/** The form of options, and the images that are in use. */
export class OptionsScreen {
  readonly pictures: Pictures = {};
  private readonly form = element<HTMLFormElement>('options-form');
  private readonly keys = [...this.form.querySelectorAll<HTMLButtonElement>('.key')];
  private readonly saved = this.values();
  private readonly images: Extract<Question, { ask: 'options' }>['images'] = {};
  private listening: HTMLButtonElement | undefined;

  constructor(private readonly ask: Ask) {
    this.form.onsubmit = () => void this.save();
    for (const key of this.keys) {
      key.onclick = () => this.listen(key);
      key.onblur = () => this.listening && this.listen(undefined);
      key.onkeydown = (event) => this.onKey(event);
    }
    for (const of of IMAGE_NAMES) {
      field(`${of}-file`).onchange = () => void this.choose(of);
      element(`${of}-remove`).onclick = () => {
        this.images[of] = null;
        this.preview(of, undefined);
      };
      void this.load(of);
    }
    report('menu', { said: sessionStorage.getItem(SAID) ?? '' });
    sessionStorage.removeItem(SAID);
  }

  private values(): Map<string, string> {
    const controls = [...this.form.querySelectorAll<HTMLInputElement>('[name]')];
    return new Map(
      controls.map(({ name, type, checked, value }) => [name, type === 'checkbox' ? String(checked) : value]),
    );
  }

  private changes(): Record<string, string> {
    return Object.fromEntries([...this.values()].filter(([name, value]) => value !== this.saved.get(name)));
  }

  get isChanged(): boolean {
    return Object.keys({ ...this.changes(), ...this.images }).length > 0;
  }

  private async save(): Promise<void> {
    const answer = this.isChanged
      ? await this.ask({ ask: 'options', changes: this.changes(), images: this.images })
      : {};
    if (answer.problem) return report('options', answer);
    // The keys and colours are written into every screen.
    sessionStorage.setItem(SAID, answer.said ?? '');
    location.reload();
  }

  private listen(key: HTMLButtonElement | undefined): void {
    this.listening = key;
    for (const each of this.keys) each.ariaPressed = String(each === key);
    report('options', { said: (key && this.form.dataset.press) ?? '' });
  }

  private onKey(event: KeyboardEvent): void {
    const { listening } = this;
    if (!listening || event.key === 'Tab') return;
    event.preventDefault();
    event.stopPropagation();
    const name = ARROWS[event.key] ?? /^[\p{L}\d]$/u.exec(event.key.toLowerCase())?.[0];
    if (name) {
      // A key that had another job gives it this one's.
      for (const key of this.keys) if (key !== listening && key.value === name) key.value = listening.value;
      listening.value = name;
      for (const key of this.keys) key.lastChild?.replaceWith(create('kbd', key.value));
    }
    if (name || event.key === 'Escape') this.listen(undefined);
  }

  private preview(of: ImageName, url: string | undefined, canRemove = url !== undefined): void {
    Object.assign(element(`${of}-image`), url ? { src: url, hidden: false } : { hidden: true });
    element(`${of}-remove`).hidden = !canRemove;
  }

  private async choose(of: ImageName): Promise<void> {
    const [file] = field(`${of}-file`).files ?? [];
    field(`${of}-file`).value = '';
    if (!file) return;
    const { name, size } = file;
    if (size > MOST_IMAGE_BYTES) return report('options', { problem: imageProblem('tooBig', name) });
    const url = await urlOf(file);
    const picture = await decode(of, name, url);
    if (typeof picture === 'string') return report('options', { problem: picture });
    this.images[of] = { name, base64: url.slice(url.indexOf(',') + 1) };
    this.preview(of, url);
    report('options', {});
  }

  private async load(of: ImageName): Promise<void> {
    const { image, problem } = await this.ask({ ask: 'image', of });
    const picture = image ? await decode(of, image.name, image.url) : problem;
    if (typeof picture === 'string') {
      element('warning-list').append(create('li', picture));
      element('warnings').hidden = false;
      this.preview(of, undefined, true);
    } else if (picture) {
      this.pictures[of] = picture;
      this.preview(of, image?.url);
    }
  }
}
