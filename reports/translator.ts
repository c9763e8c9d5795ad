import { formatNumber } from '../text/locale.js';
import { defineTexts, type Language, type Message, say } from '../text/messages.js';
import { clipped, plainText } from '../text/visible.js';
import { coverageOf } from './coverage.js';
import type { RunRecord } from './record.js';
import { finalGrade } from './teacher-facts.js';
import { titles } from './texts.js';

const LONGEST_SENTENCE = 800;

const texts = defineTexts('report.voice', {
  points: { en: '{points|# point|# points}', es: '{points|# punto|# puntos}' },
  grade: { en: 'Grade: {points} out of {outOf}', es: 'Nota: {points} sobre {outOf}' },
  gradeRange: {
    en: 'Grade: {points} to {top} out of {outOf}',
    es: 'Nota: entre {points} y {top} sobre {outOf}',
  },
  noGrade: {
    en: 'No grade: the server at {target} could not be reached.',
    es: 'Sin nota: no se pudo conectar con el servidor en {target}.',
  },
  unstarted: { en: 'No grade: the server did not start.', es: 'Sin nota: el servidor no arrancó.' },
  unread: {
    en: 'No grade: the bench could not read this server.',
    es: 'Sin nota: el banco no ha podido entender a este servidor.',
  },
  unreadClient: {
    en: 'No grade: the bench could not use this client.',
    es: 'Sin nota: el banco no ha podido manejar este cliente.',
  },
  partial: {
    en: 'No grade: this run tried {tried} of the {all} clauses',
    es: 'Sin nota: esta ejecución probó {tried} de las {all} cláusulas',
  },
  fuzz: { en: 'No grade: this is a fuzzing run', es: 'Sin nota: son pruebas al azar (fuzzing)' },
  load: { en: 'No grade: this is a load test', es: 'Sin nota: es una prueba de carga' },
  marked: { en: '{grade} ({marks})', es: '{grade} ({marks})' },
  provisional: { en: 'provisional', es: 'provisional' },
  interrupted: { en: 'interrupted', es: 'interrumpida' },
  reference: { en: "the bench's own throw-away server", es: 'servidor desechable del propio banco' },
});

/** What it takes to word a transcript. */
export type Voice = Pick<Translator, 'own' | 'recorded'>;

/** Puts a record into one language. Whatever it returns is a single line that cannot drive a terminal. */
export class Translator {
  constructor(
    readonly record: RunRecord,
    readonly language: Language,
  ) {}

  /** One of a renderer's own sentences. */
  own(message: Message): string {
    return plainText(say(message, this.language));
  }

  /** Several of them, as a paragraph. */
  prose(messages: readonly Message[]): string {
    return messages.map((message) => this.own(message)).join(' ');
  }

  /** One of the run's sentences, as the record keeps it. */
  recorded(message: Message): string {
    return plainText(this.bounded(message));
  }

  /** Cut at every level: a record's own templates could repeat a parameter, and so grow without end. */
  private bounded({ key, params = {} }: Message): string {
    const said: Record<string, string> = Object.create(null);
    for (const [name, value] of Object.entries(params))
      said[name] = clipped(typeof value === 'object' ? this.bounded(value) : String(value), LONGEST_SENTENCE);
    return clipped(say({ key, params: said }, this.language, this.record.texts), LONGEST_SENTENCE);
  }

  title(): string {
    const { judged, game } = this.record;
    return this.own((judged ? titles.clientReport : titles.report)({ game }));
  }

  number(value: number): string {
    return formatNumber(value, this.language);
  }

  points(value: number): string {
    return this.own(texts.points({ points: value }));
  }

  /** The grade, never without what qualifies it. */
  grade(): string {
    const { grade, stopped, target, launch } = this.record;
    if (stopped === 'unreachable')
      return this.own(launch?.starts === 0 ? texts.unstarted() : texts.noGrade({ target }));
    if (stopped === 'unreadable') return this.own(this.record.judged ? texts.unreadClient() : texts.unread());
    const figures = (grade.unjudged > 0 ? texts.gradeRange : texts.grade)({
      points: this.number(grade.points),
      top: this.number(grade.points + grade.unjudged),
      outOf: this.number(grade.outOf),
    });
    return this.qualified(figures);
  }

  /** The grade, but for a run that was not meant to give one: its points would read as a bad mark. */
  headline(): string {
    const final = finalGrade(this.record.teacher);
    if (final) return this.own(final);
    const { tried, all, isPartial } = coverageOf(this.record);
    if (!isPartial) return this.grade();
    const { fuzz, load } = this.record;
    const aim = (fuzz && texts.fuzz()) ?? (load && texts.load());
    return this.qualified(aim ?? texts.partial({ tried: tried.size, all }), false);
  }

  private qualified(figures: Message, isGrade = true): string {
    const { grade, stopped, subject } = this.record;
    const marks = [
      isGrade && grade.provisional && texts.provisional(),
      stopped === 'interrupted' && texts.interrupted(),
      subject === 'reference' && texts.reference(),
    ].flatMap((mark) => (mark ? [this.own(mark)] : []));
    return this.own(marks.length > 0 ? texts.marked({ grade: figures, marks: marks.join(', ') }) : figures);
  }
}
