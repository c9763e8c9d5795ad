import type { Student } from '../../reports/class/model.js';
import { statusTexts } from '../../reports/class/translator.js';
import { Translator } from '../../reports/translator.js';
import { allOf, defineTexts } from '../../text/messages.js';
import { plainText } from '../../text/visible.js';
import type { Judged } from './judge-submission.js';
import type { TeacherConsole } from './teacher-console.js';

const SILENCE_MS = 30_000;
/** Those that began first, which are the ones that hold the class up. */
const MOST_NAMED = 3;

const texts = defineTexts('grade.progress', {
  running: { en: 'Still running: {names}', es: 'Siguen en marcha: {names}' },
  kept: {
    en: 'Kept from an earlier run: {count}. To run one again, delete its folder among the results.',
    es: 'Se conservan de una ejecución anterior: {count}. Para repetir una, borra su carpeta de los resultados.',
  },
});

/** A line for each submission as it ends, and a sign of life when none has for a while. */
export class ClassProgress {
  readonly #running = new Set<string>();
  readonly #timer = setInterval(
    () => this.teacher.print(texts.running({ names: allOf(this.#running, MOST_NAMED) })),
    SILENCE_MS,
  ).unref();
  #done = 0;
  #kept = 0;

  constructor(
    private readonly total: number,
    private readonly teacher: TeacherConsole,
  ) {}

  readonly onStart = ({ id }: Student): void => void this.#running.add(id);

  readonly onEnd = ({ id }: Student, examined?: Judged): void => {
    this.#running.delete(id);
    this.#done++;
    if (!examined) return void this.#kept++;
    const { outcome, record } = examined;
    const result =
      record && outcome.status === 'graded'
        ? new Translator(record, this.teacher.language).grade()
        : this.teacher.tell(statusTexts[outcome.status]());
    const count = `${this.#done}/${this.total}`.padStart(2 * String(this.total).length + 1);
    this.teacher.write(`${count}  ${plainText(id)} · ${result}\n`);
    this.#timer.refresh();
  };

  end(): void {
    clearInterval(this.#timer);
    if (this.#kept > 0) this.teacher.print(texts.kept({ count: this.#kept }));
  }
}
