import { keep, recall } from './drafts.js';
import { sheet, worded } from './sheet.js';

/** What the teacher typed in one cell. */
interface Draft {
  readonly value: string;
  /** The values that the teacher had seen or saved there. It replaces no other. */
  readonly over: readonly string[];
  readonly outOf: string | undefined;
  /** When it was typed, or else saved. */
  readonly at: number;
  readonly savedBy?: Saving;
}

/** A download may never reach the class folder. */
export type Saving = 'writing' | 'download';

/** One cell of the sheet, and the box in which it is typed. */
export class Field {
  readonly row: number;
  readonly column: number;
  readonly outOf: string | undefined;
  private readonly inFile: string;

  constructor(
    readonly box: HTMLInputElement | HTMLTextAreaElement,
    private readonly student: string,
    private readonly changed: () => void,
  ) {
    const { row, column, outOf } = box.dataset;
    [this.row, this.column, this.outOf] = [Number(row), Number(column), outOf];
    this.inFile = this.tidy(sheet.rows[this.row]?.[this.column]?.trim().replace(/^'(?=[-+=@])/, '') ?? '');
    const { draft } = this;
    // The bench has read the file since, and so the file rules.
    if (draft && draft.at < sheet.readAt && (draft.value === this.inFile || draft.savedBy === 'writing'))
      this.draft = undefined;
    box.addEventListener('input', () => this.type(box.value));
    this.show();
  }

  private get draft(): Draft | undefined {
    return recall(this.student, this.box.name);
  }

  private set draft(draft: Draft | undefined) {
    keep(draft, this.student, this.box.name);
  }

  private tidy(typed: string): string {
    const text = typed.replace(/\s+/g, ' ').trim();
    return this.outOf === undefined ? text : text.replace(/[.,]/, sheet.delimiter === ';' ? ',' : '.');
  }

  /** A draft that was typed over another value, or out of other points. */
  private get disputed(): Draft | undefined {
    const { draft } = this;
    return draft && (!draft.over.includes(this.inFile) || draft.outOf !== this.outOf) ? draft : undefined;
  }

  get value(): string {
    return this.tidy(this.disputed ? this.inFile : (this.draft?.value ?? this.inFile));
  }

  /** Those typed, or else the bench's. */
  get points(): number {
    if (this.outOf === undefined || this.problem) return 0;
    return Number(this.value.replace(',', '.') || (this.box.dataset.bench ?? 0));
  }

  /** Undefined where the file's own cell stands. A spreadsheet would run a comment that starts like a formula. */
  get cell(): string | undefined {
    return this.value === this.inFile ? undefined : this.value.replace(/^(?=[-+=@])/, "'");
  }

  get isUnsaved(): boolean {
    const { draft } = this;
    if (!draft || (draft.savedBy && draft.at >= sheet.readAt)) return false;
    return [draft.value, ...draft.over].some((value) => value !== this.inFile);
  }

  /** Why it cannot be saved. */
  get problem(): string | undefined {
    if (this.disputed) return worded('undecided');
    const points = this.value.replace(',', '.');
    const fits = /^(?:\d+\.?\d*|\.\d+)?$/.test(points) && Number(points) <= Number(this.outOf);
    return this.outOf === undefined || fits ? undefined : worded('invalid', this.outOf);
  }

  private type(typed: string): void {
    const earlier = this.disputed ? undefined : this.draft;
    const over = new Set([
      this.inFile,
      ...(earlier?.over ?? []),
      ...(earlier?.savedBy ? [earlier.value] : []),
    ]);
    this.draft = { value: this.tidy(typed), over: [...over], outOf: this.outOf, at: Date.now() };
    this.show();
    this.changed();
  }

  /** `value` is what was saved, since the teacher may have typed on meanwhile. */
  noteSaved(value: string, savedBy: Saving): void {
    const { draft } = this;
    if (!draft) return;
    const isCurrent = this.value === value;
    this.draft = isCurrent
      ? { ...draft, savedBy, at: Date.now() }
      : { ...draft, over: [...draft.over, value] };
  }

  show(): void {
    const { box, disputed } = this;
    if (this.tidy(box.value) !== this.value) box.value = this.value;
    box.setAttribute('aria-invalid', String(this.problem !== undefined));
    box.closest('.field')?.querySelector('.notice')?.remove();
    if (!disputed) return;
    const notice = Object.assign(document.createElement('p'), { className: 'notice' });
    const choice = (name: 'use' | 'discard', value: string): HTMLElement =>
      Object.assign(document.createElement('button'), {
        textContent: worded(name),
        onclick: () => this.type(value),
      });
    const why = worded(
      disputed.outOf === this.outOf ? 'disputed' : 'reweighed',
      disputed.value,
      disputed.outOf,
    );
    notice.append(why, ' ', choice('use', disputed.value), ' ', choice('discard', this.inFile));
    box.closest('.field')?.append(notice);
  }
}
