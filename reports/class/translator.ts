import { formatNumber } from '../../text/locale.js';
import {
  type Catalogue,
  decimal,
  definedTexts,
  defineTexts,
  type Language,
  type Message,
  say,
} from '../../text/messages.js';
import { clipped, plainText } from '../../text/visible.js';
import { tellChange } from '../teacher-facts.js';
import { type ClassReport, outOfIn, type Part, type Status, type StudentGrade, sumOf } from './model.js';

const LONGEST_SENTENCE = 600;

export const statusTexts: Record<Status, () => Message> = defineTexts('class.status', {
  graded: { en: 'Judged', es: 'Evaluada' },
  'timed-out': { en: 'Ran out of time', es: 'Tiempo agotado' },
  'over-limit': { en: 'Passed a limit', es: 'Superó un límite' },
  'did-not-start': { en: 'Did not start', es: 'No arrancó' },
  'did-not-build': { en: 'Did not build', es: 'No compiló' },
  'no-server': { en: 'No server found', es: 'Sin servidor' },
  'several-servers': { en: 'Several servers', es: 'Varios servidores' },
  refused: { en: 'Refused', es: 'Rechazada' },
  unreachable: { en: 'Unreachable', es: 'Sin conexión' },
  error: { en: 'Bench error', es: 'Error del banco' },
  pending: { en: 'Not run yet', es: 'Pendiente' },
});

const texts = defineTexts('class.speech', {
  automatic: {
    en: 'Grades cover only the {outOf} points that the bench judges. In Moodle they count out of {fullMark}: the rest are yours to give by hand.',
    es: 'Las notas cubren solo los {outOf} puntos que evalúa el banco. En Moodle cuentan sobre {fullMark}: el resto los das tú a mano.',
  },
  allJudged: { en: 'Grades are out of {outOf}.', es: 'Las notas son sobre {outOf}.' },
  whole: {
    en: 'Grades are out of {outOf}: {judged} points that the bench judges and {byHand} given by hand.',
    es: 'Las notas son sobre {outOf}: {judged} puntos que evalúa el banco y {byHand} dados a mano.',
  },
  score: { en: '{title}: {points}/{outOf}', es: '{title}: {points}/{outOf}' },
  adjusted: { en: '{score} (set by the teacher)', es: '{score} (fijado por el docente)' },
  total: { en: '{points} out of {outOf}.', es: '{points} sobre {outOf}.' },
  onlyTests: {
    en: 'The automatic tests are worth {judged}; the {byHand} points that the teacher gives by hand are not added yet.',
    es: 'Las pruebas automáticas valen {judged}; aún no se han sumado los {byHand} puntos que el docente da a mano.',
  },
  unjudged: {
    en: 'Points that could not be judged, and are not counted: {points}.',
    es: 'Puntos que no se han podido juzgar y no se cuentan: {points}.',
  },
});

/** Puts a class into one language. Whatever it returns is a single line that cannot drive a terminal. */
export class ClassTranslator {
  readonly #merged = new WeakMap<Catalogue, Catalogue>();

  constructor(readonly language: Language) {}

  /** `recorded` has the sentences that came with the message. */
  say(message: Message, recorded?: Catalogue): string {
    if (recorded && !this.#merged.has(recorded))
      this.#merged.set(recorded, { ...definedTexts(), ...recorded });
    const sentence = say(message, this.language, recorded && this.#merged.get(recorded));
    return plainText(clipped(sentence, LONGEST_SENTENCE));
  }

  number(value: number): string {
    return formatNumber(value, this.language);
  }

  title({ title }: Pick<Part, 'title'>): string {
    return plainText(title[this.language]);
  }

  coverage({ parts, fullMark }: ClassReport): string {
    const [outOf, byHand] = [outOfIn(parts), outOfIn(parts.filter((part) => part.byHand))];
    if (byHand > 0) return this.say(texts.whole({ outOf, byHand, judged: sumOf([outOf, -byHand]) }));
    return this.say(outOf < fullMark ? texts.automatic({ outOf, fullMark }) : texts.allJudged({ outOf }));
  }

  /** Why a grade is blank. Empty if it is not. */
  whyBlank({ total, texts: recorded }: StudentGrade): string {
    return typeof total === 'number' ? '' : this.say(total, recorded);
  }

  /** Each appeal, and what a deadline did. The teacher's points show in the scores. */
  rulings({ changes, scores }: StudentGrade, outOf = outOfIn(scores.map(({ part }) => part))): string[] {
    return changes
      .filter(({ kind }) => kind !== 'points')
      .map((change) => tellChange(change, outOf, this.language).line);
  }

  /** What a student is told of a grade. Nothing in it comes from the submission. */
  breakdown(studentGrade: StudentGrade, total: number, fullMark: number): string {
    const { scores, comment } = studentGrade;
    const judged = outOfIn(scores.map(({ part }) => part));
    const unjudged = sumOf(scores.map((score) => score.unjudged));
    const lines = scores.map(({ part, points, given }) => {
      const score = texts.score({
        title: this.title(part),
        points: decimal(points ?? 0),
        outOf: decimal(part.outOf),
      });
      return this.say(given && !part.byHand ? texts.adjusted({ score }) : score);
    });
    return [
      this.say(texts.total({ points: decimal(total), outOf: fullMark })),
      judged < fullMark ? this.say(texts.onlyTests({ judged, byHand: sumOf([fullMark, -judged]) })) : '',
      `${lines.join(' · ')}.`,
      unjudged > 0 ? this.say(texts.unjudged({ points: decimal(unjudged) })) : '',
      ...this.rulings(studentGrade, fullMark),
      comment,
    ]
      .filter(Boolean)
      .join(' ');
  }
}
