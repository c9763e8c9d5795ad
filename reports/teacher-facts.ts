// What every format tells of a teacher's own choices: criteria by hand, late work, and changes to a grade.
import type { Cost, HandCriterion, LateRule, Policy } from '../settings/policy.js';
import { decimal, defineTexts, type Language, type Message, say, type Text } from '../text/messages.js';
import { plainText } from '../text/visible.js';
import { clientTexts } from './class/client.js';
import type { RunRecord, Tally, TeacherChange, TeacherPart } from './record.js';

/** What these need of a `Translator`, which itself needs them. */
interface Translator {
  readonly record: RunRecord;
  readonly language: Language;
  own(message: Message): string;
  recorded(message: Message): string;
}

export const teacherTexts = defineTexts('report.teacher', {
  title: { en: 'Changes by the teacher', es: 'Cambios del docente' },
  change: { en: 'Change', es: 'Cambio' },
  before: { en: 'Before, out of {outOf}', es: 'Antes, sobre {outOf}' },
  after: { en: 'After, out of {outOf}', es: 'Después, sobre {outOf}' },
  reason: { en: 'Reason: {why}', es: 'Motivo: {why}' },
  comment: { en: 'The teacher’s comment: {comment}', es: 'Comentario del docente: {comment}' },
  moved: { en: 'Grade out of {outOf}: {before} → {after}.', es: 'Nota sobre {outOf}: {before} → {after}.' },
  unmoved: {
    en: 'The grade stays at {after} out of {outOf}.',
    es: 'La nota se mantiene en {after} sobre {outOf}.',
  },
  range: { en: '{points}–{top}', es: '{points}–{top}' },
  total: {
    en: 'Grade: {points} out of {outOf}, with the teacher’s changes',
    es: 'Nota: {points} sobre {outOf}, con los cambios del docente',
  },
  noTotal: {
    en: 'These figures are not a final grade: the teacher gives that.',
    es: 'Estas cifras no son la nota final: esa la pone el docente.',
  },
  tests: {
    en: 'The tests, with any appeals, give {points} out of {outOf}.',
    es: 'Las pruebas, con las reclamaciones que haya, dan {points} sobre {outOf}.',
  },
  own: { en: '{en}', es: '{es}' },
  worth: { en: '{title} ({points|# point|# points})', es: '{title} ({points|# punto|# puntos})' },
  points: { en: '{amount|# point|# points}', es: '{amount|# punto|# puntos}' },
  percent: { en: '{amount}% of the grade', es: 'un {amount} % de la nota' },
  once: { en: 'Late work loses {cost}{most}.', es: 'El retraso resta {cost}{most}.' },
  day: {
    en: 'Late work loses {cost} for each day begun{most}.',
    es: 'El retraso resta {cost} por cada día empezado{most}.',
  },
  hour: {
    en: 'Late work loses {cost} for each hour begun{most}.',
    es: 'El retraso resta {cost} por cada hora empezada{most}.',
  },
  most: { en: ', and at most {cost}', es: ', y como mucho {cost}' },
});
const texts = teacherTexts;

export function ownWords({ en, es }: Text): Message {
  return texts.own({ en, es });
}

export function handLines(criteria: readonly HandCriterion[]): Message[] {
  return criteria.map(({ title, weight }) => texts.worth({ title: ownWords(title), points: weight }));
}

/** What is left to the teacher. A policy's own criteria take the place of the game's. */
export function byHandOf(translator: Translator): string[] {
  const { record } = translator;
  const { byHand: own }: Pick<Policy, 'byHand'> = record.judged ? {} : record.policy;
  const ofClient = clientTexts.byHand({ summary: '' }).key;
  return [
    ...handLines(own ?? []).map((line) => translator.own(line)),
    ...record.byHand.filter(({ key }) => !own || key === ofClient).map((line) => translator.recorded(line)),
  ];
}

export function lateRuleOf({ penalty, per, most }: LateRule): Message {
  const said = ({ amount, isPercent }: Cost): Message =>
    isPercent ? texts.percent({ amount: decimal(amount) }) : texts.points({ amount });
  return texts[per]({ cost: said(penalty), most: most ? texts.most({ cost: said(most) }) : '' });
}

export function tallyOf({ points, unjudged }: Tally): Message {
  return unjudged > 0
    ? texts.range({ points: decimal(points), top: decimal(points + unjudged) })
    : decimal(points);
}

export interface ToldChange {
  readonly what: string;
  /** Empty where none is needed. */
  readonly reason: string;
  readonly before: string;
  readonly after: string;
  /** All of that, as sentences. */
  readonly line: string;
}

export function tellChange(
  { what, why, before, after }: TeacherChange,
  outOf: number,
  language: Language,
): ToldChange {
  const said = (message: Message): string => plainText(say(message, language));
  const told = {
    what: plainText(what[language]),
    reason: why && said(texts.reason({ why: /[.!?…]$/.test(why) ? why : `${why}.` })),
    before: said(tallyOf(before)),
    after: said(tallyOf(after)),
  };
  const move = texts[told.before === told.after ? 'unmoved' : 'moved']({ ...told, outOf: decimal(outOf) });
  return { ...told, line: [told.what, told.reason, said(move)].filter(Boolean).join(' ') };
}

/** Where the teacher has changed the grade, and it stands. */
export function finalGrade(teacher: TeacherPart | undefined): Message | undefined {
  if (!teacher || teacher.total === null || teacher.changes.length === 0) return undefined;
  return texts.total({ points: decimal(teacher.total), outOf: decimal(teacher.outOf) });
}

/** What follows the changes. */
export function teacherNotes({ comment, total, changes }: TeacherPart, language: Language): string[] {
  const notes = [
    comment && texts.comment({ comment }),
    total === null && changes.length > 0 && texts.noTotal(),
  ];
  return notes.flatMap((note) => (note ? [plainText(say(note, language))] : []));
}

/** For the formats that have no tables. */
export function teacherLines({ record: { teacher }, language }: Translator): string[] {
  if (!teacher) return [];
  return [
    ...teacher.changes.map((change) => tellChange(change, teacher.outOf, language).line),
    ...teacherNotes(teacher, language),
  ];
}
