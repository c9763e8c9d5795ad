import { defineTexts, type Language, type Message, say } from '../protocol/text.js';
import { plainText } from '../protocol/visible.js';
import type { RunRecord } from './record.js';

const LONGEST_SENTENCE = 800;

const texts = defineTexts('report.voice', {
  point: { en: '1 point', es: '1 punto' },
  points: { en: '{points} points', es: '{points} puntos' },
  grade: { en: 'Grade: {points} out of {outOf}', es: 'Nota: {points} sobre {outOf}' },
  gradeRange: {
    en: 'Grade: {points} to {top} out of {outOf}',
    es: 'Nota: entre {points} y {top} sobre {outOf}',
  },
  noGrade: {
    en: 'No grade: the server at {target} could not be reached.',
    es: 'Sin nota: no se pudo conectar con el servidor en {target}.',
  },
  marked: { en: '{grade} ({marks})', es: '{grade} ({marks})' },
  provisional: { en: 'provisional', es: 'provisional' },
  interrupted: { en: 'interrupted', es: 'interrumpida' },
  reference: { en: "the bench's own throw-away server", es: 'servidor desechable del propio banco' },
});

/** Puts a record into one language. Whatever it returns is a single line that cannot drive a terminal. */
export class Voice {
  constructor(
    readonly record: RunRecord,
    readonly language: Language,
  ) {}

  /** One of a renderer's own sentences. */
  own(message: Message): string {
    return plainText(say(message, this.language));
  }

  /** One of the run's sentences, as the record keeps it. */
  recorded(message: Message): string {
    const sentence = say(message, this.language, this.record.texts);
    return plainText(
      sentence.length > LONGEST_SENTENCE ? `${sentence.slice(0, LONGEST_SENTENCE)}…` : sentence,
    );
  }

  number(value: number): string {
    const digits = String(Number(value.toFixed(2)));
    return this.language === 'es' ? digits.replace('.', ',') : digits;
  }

  points(value: number): string {
    return this.own(value === 1 ? texts.point() : texts.points({ points: this.number(value) }));
  }

  /** The grade, never without what qualifies it. */
  grade(): string {
    const { grade, stopped, subject, target } = this.record;
    if (stopped === 'unreachable') return this.own(texts.noGrade({ target }));
    const figures = (grade.unjudged > 0 ? texts.gradeRange : texts.grade)({
      points: this.number(grade.points),
      top: this.number(grade.points + grade.unjudged),
      outOf: this.number(grade.outOf),
    });
    const marks = [
      grade.provisional && texts.provisional(),
      stopped === 'interrupted' && texts.interrupted(),
      subject === 'reference' && texts.reference(),
    ].flatMap((mark) => (mark ? [this.own(mark)] : []));
    return this.own(marks.length > 0 ? texts.marked({ grade: figures, marks: marks.join(', ') }) : figures);
  }
}
