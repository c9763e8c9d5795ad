import type { Wall } from '../../../protocol/pong/rules.js';
import { type Ask, element, field, report, show, ticked } from './screens.js';

const DRAFT = 'editor-draft';
const USUAL_SPEED = 3;

/** The level editor. Its draft outlives a reload, which a change of language or of options brings. */
export class Editor {
  wall: Wall;
  private readonly cells = [...element('grid').children] as HTMLElement[];
  private readonly columns = Number(element('grid').dataset.columns);
  private readonly blank = '.'.repeat(this.cells.length);
  private readonly past: Wall[] = [];
  private future: Wall[] = [];
  /** While a mouse button is down. All of a stroke is undone at once. */
  private stroke: { brick: string; at: number; from: Wall } | undefined;
  /** The level that was last opened or saved, which Save replaces without asking. */
  private ownName: string | undefined;

  constructor(private readonly ask: Ask) {
    this.wall = JSON.parse(sessionStorage.getItem(DRAFT) ?? 'null') ?? {
      speed: USUAL_SPEED,
      bricks: this.blank,
    };
    this.draw();
    for (const [at, cell] of this.cells.entries()) {
      cell.onmousedown = ({ button }) => {
        this.stroke = { brick: button === 0 ? ticked('brush') : '.', at, from: this.wall };
        this.drag(at);
      };
      cell.onmouseenter = () => this.drag(at);
      // With no count of clicks, it came from a key.
      cell.onclick = ({ detail }) => detail === 0 && this.change(this.painted([at], ticked('brush')));
      cell.onkeydown = (event) => this.walk(at, event);
    }
    addEventListener('mouseup', () => {
      this.stroke = undefined;
    });
    element('grid').oncontextmenu = (event) => event.preventDefault();
    element('undo').onclick = () => this.undo();
    element('redo').onclick = () => this.redo();
    element('clear').onclick = () => this.change({ ...this.wall, bricks: this.blank });
    field('speed').oninput = () => element('speed-value').replaceChildren(field('speed').value);
    field('speed').onchange = () => this.change({ ...this.wall, speed: field('speed').valueAsNumber });
    element('editor').onsubmit = () => void this.save(field('level-name').value === this.ownName);
  }

  undo(): void {
    this.travel(this.past, this.future);
  }

  redo(): void {
    this.travel(this.future, this.past);
  }

  /** Opening can be undone, so it costs no draft. */
  async open(name: string): Promise<void> {
    const answer = await this.ask({ ask: 'openLevel', name });
    if (!answer.wall) return report('open', answer);
    this.change(answer.wall);
    this.ownName = field('level-name').value = name;
    show('editor');
  }

  private async save(replace: boolean): Promise<void> {
    const name = field('level-name').value;
    const answer = await this.ask({ ask: 'saveLevel', name, wall: this.wall, replace });
    if (answer.doubt && confirm(answer.doubt)) return this.save(true);
    if (answer.said) this.ownName = name;
    report('editor', answer);
  }

  private travel(from: Wall[], to: Wall[]): void {
    const wall = from.pop();
    if (!wall) return;
    to.push(this.wall);
    this.wall = wall;
    // The draft may now be one from before a level was opened.
    this.ownName = undefined;
    this.draw();
  }

  private painted(places: readonly number[], brick: string): Wall {
    return {
      ...this.wall,
      bricks: this.wall.bricks.replace(/./g, (old, at) => (places.includes(at) ? brick : old)),
    };
  }

  /** Paints the line from the last cell, since a quick mouse skips some. */
  private drag(to: number): void {
    const { stroke, columns } = this;
    if (!stroke) return;
    const between = (a: number, b: number, step: number): number =>
      Math.round(a + ((b - a) * step) / columns);
    const line = Array.from({ length: columns + 1 }, (_, step) => {
      const row = between(Math.floor(stroke.at / columns), Math.floor(to / columns), step);
      return row * columns + between(stroke.at % columns, to % columns, step);
    });
    stroke.at = to;
    this.change(this.painted(line, stroke.brick), this.wall === stroke.from);
  }

  private walk(at: number, event: KeyboardEvent): void {
    const steps: Record<string, number> = {
      ArrowLeft: -1,
      ArrowRight: 1,
      ArrowUp: -this.columns,
      ArrowDown: this.columns,
    };
    const step = steps[event.key];
    if (step === undefined) return;
    event.preventDefault();
    event.stopPropagation();
    this.cells[at + step]?.focus();
  }

  private change(wall: Wall, isNewStep = true): void {
    if (wall.bricks === this.wall.bricks && wall.speed === this.wall.speed) return;
    if (isNewStep) this.past.push(this.wall);
    this.future = [];
    this.wall = wall;
    this.draw();
  }

  private draw(): void {
    for (const [at, cell] of this.cells.entries()) cell.dataset.brick = this.wall.bricks[at];
    field('speed').value = element('speed-value').textContent = String(this.wall.speed);
    field('undo').disabled = this.past.length === 0;
    field('redo').disabled = this.future.length === 0;
    sessionStorage.setItem(DRAFT, JSON.stringify(this.wall));
    report('editor', {});
  }
}
