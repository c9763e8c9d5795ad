import { sumOf } from '../../../reports/class/model.js';
import { lateRuleOf } from '../../../reports/teacher-facts.js';
import { minutesBetween } from '../../../settings/late-work.js';
import type { Cost, LateRule } from '../../../settings/policy.js';
import { allOf, decimal, defineTexts, type Message } from '../../../text/messages.js';
import { clipped } from '../../../text/visible.js';
import { moodleTime } from '../input/moodle-date.js';
import type { LateException } from '../override.js';
import type { Participant } from './worksheet.js';

const MINUTES = { day: 24 * 60, hour: 60, minute: 1 } as const;

const texts = defineTexts('grading.late', {
  noDate: {
    en: 'The policy has a deadline, and no worksheet says when this was handed in. Give a fresh one with --worksheet, or set "late" in its override.',
    es: 'La política tiene un plazo, y ninguna hoja dice cuándo se entregó. Indica una reciente con --worksheet, o pon "late" en su archivo de ajustes.',
  },
  unreadable: {
    en: 'The policy has a deadline, and the worksheet’s date "{value}" cannot be read. Give the worksheet as Moodle wrote it, or set "late" in its override.',
    es: 'La política tiene un plazo, y no se entiende la fecha "{value}" de la hoja. Indica la hoja tal como la escribió Moodle, o pon "late" en su archivo de ajustes.',
  },
  late: {
    en: 'Handed in at {time}, {delay} after the deadline of {deadline}. {rule}',
    es: 'Entrega del {time}, {delay} después del plazo del {deadline}. {rule}',
  },
  inTime: {
    en: 'Handed in at {time}, within the deadline of {deadline}.',
    es: 'Entrega del {time}, dentro del plazo del {deadline}.',
  },
  waived: { en: 'The penalty for late work is waived.', es: 'No se aplica la penalización por retraso.' },
  spared: {
    en: 'Handed in at {time}, {delay} after the deadline of {deadline}. The penalty of {cost} points is waived.',
    es: 'Entrega del {time}, {delay} después del plazo del {deadline}. Se perdona la penalización de {cost} puntos.',
  },
  extended: { en: '{deadline} (moved from {usual})', es: '{deadline} (antes, {usual})' },
  day: { en: '{count|# day|# days}', es: '{count|# día|# días}' },
  hour: { en: '{count|# hour|# hours}', es: '{count|# hora|# horas}' },
  minute: { en: '{count|# minute|# minutes}', es: '{count|# minuto|# minutos}' },
});

export interface Lateness {
  /** What is said of it, for a grade of so many points. */
  what(points: number): Message;
  readonly why: string;
  /** What it takes from a grade of so many points. */
  costOf(points: number): number;
}

function delayOf(minutes: number): Message {
  const counts = [
    ['day', Math.floor(minutes / MINUTES.day)],
    ['hour', Math.floor((minutes % MINUTES.day) / MINUTES.hour)],
    ['minute', minutes % MINUTES.hour],
  ] as const;
  return allOf(counts.filter(([, count]) => count > 0).map(([unit, count]) => texts[unit]({ count })));
}

function penaltyOf({ penalty, per, most }: LateRule, minutes: number, points: number): number {
  const worth = ({ amount, isPercent }: Cost): number => (isPercent ? (amount * points) / 100 : amount);
  const times = per === 'once' ? 1 : Math.ceil(minutes / MINUTES[per]);
  return sumOf([Math.min(times * worth(penalty), most ? worth(most) : points, points)]);
}

function latest(times: readonly (string | undefined)[]): string | undefined {
  return times.filter(Boolean).sort().at(-1);
}

/** A team's work is as late as its last change. */
function handedInAt(rows: readonly Participant[]): string | Message {
  const dates = rows.map(({ handedIn }) => handedIn).filter((date) => !/^-?$/.test(date));
  const unreadable = dates.find((date) => !moodleTime(date));
  if (unreadable) return texts.unreadable({ value: clipped(unreadable) });
  return latest(dates.map(moodleTime)) ?? texts.noDate();
}

/** Undefined for work that was in time. A message says why that is not known, and then there can be no grade. */
export function latenessOf(
  rule: LateRule,
  rows: readonly Participant[],
  exception: LateException | undefined,
): Lateness | Message | undefined {
  const why = exception?.why ?? '';
  const time = exception?.handedIn ?? handedInAt(rows);
  const free = (what: Lateness['what']): Lateness => ({ what, why, costOf: () => 0 });
  if (typeof time !== 'string') return exception?.waive ? free(() => texts.waived()) : time;

  const granted = rows.map(({ extension }) => extension).filter(Boolean);
  const due = latest([exception?.deadline ?? rule.deadline, ...granted.map(moodleTime)]) ?? rule.deadline;
  const deadline = due === rule.deadline ? due : texts.extended({ deadline: due, usual: rule.deadline });
  const minutes = minutesBetween(due, time);
  if (minutes <= 0) {
    const isPlain = time <= rule.deadline && !exception?.handedIn;
    return isPlain ? undefined : free(() => texts.inTime({ time, deadline }));
  }
  const facts = { time, deadline, delay: delayOf(minutes) };
  const costOf = (points: number): number => penaltyOf(rule, minutes, points);
  if (exception?.waive) return free((points) => texts.spared({ ...facts, cost: decimal(costOf(points)) }));
  const unreadable = granted.find((date) => !moodleTime(date));
  if (unreadable && !exception?.deadline) return texts.unreadable({ value: clipped(unreadable) });
  return { what: () => texts.late({ ...facts, rule: lateRuleOf(rule) }), why, costOf };
}
