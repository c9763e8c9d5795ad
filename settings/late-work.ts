// Times are those of the teacher's clock in Moodle, as its worksheet gives them: with no zone, and to the minute.
import { z } from 'zod';
import { defineTexts } from '../text/messages.js';
import { clipped } from '../text/visible.js';
import type { LateRule } from './policy.js';
import { complain } from './settings-file.js';

const TYPED_TIME = /^(\d{4})-(\d\d?)-(\d\d?)(?:[ T]+(\d\d?):(\d\d)(?::[0-5]\d)?)?$/;
const WITH_ZONE = /:\d\d\s*(?:Z|[+-]\d\d(?::?\d\d)?|UTC|GMT|[A-Z]{2,3}T|\w+\/\w+)$/;
const AMOUNT = /^(\d+(?:[.,]\d+)?)\s*(%?)$/;
const MOST_PERCENT = 100;

const texts = defineTexts('lateWork', {
  notATime: {
    en: '"{value}" is not a date. Write it as 2027-01-15 23:59, or as 2027-01-15 for the end of that day.',
    es: '"{value}" no es una fecha. Escríbela como 2027-01-15 23:59, o como 2027-01-15 para el final de ese día.',
  },
  zoned: {
    en: 'Leave out the time zone, and write the time as Moodle shows it to you: the worksheet’s dates are in that zone, and do not name it.',
    es: 'Quita la zona horaria y escribe la hora como te la muestra Moodle: las fechas de la hoja están en esa zona, y no la indican.',
  },
  notAnAmount: {
    en: '"{value}" must be points, such as 5, or a share of the grade, such as 10%.',
    es: '"{value}" debe ser un número de puntos, como 5, o una parte de la nota, como 10%.',
  },
});

/** `2027-01-15 23:59`, or undefined if there is no such time. */
export function clockTime(
  year: number,
  month: number,
  day: number,
  hour: number,
  minute: number,
): string | undefined {
  const date = new Date(Date.UTC(year, month - 1, day, hour, minute));
  const exists =
    date.getUTCFullYear() === year &&
    date.getUTCMonth() === month - 1 &&
    date.getUTCDate() === day &&
    minute < 60;
  return exists ? date.toISOString().slice(0, 16).replace('T', ' ') : undefined;
}

/** A day alone stands for its last minute. */
export function typedTime(text: string): string | undefined {
  const [, year, month, day, hour = 23, minute = 59] = TYPED_TIME.exec(text.trim()) ?? [];
  return clockTime(Number(year), Number(month), Number(day), Number(hour), Number(minute));
}

/** By the clock, so that a day is a day also when summer time begins or ends. */
export function minutesBetween(earlier: string, later: string): number {
  const at = (time: string): number => Date.parse(`${time.replace(' ', 'T')}Z`);
  return (at(later) - at(earlier)) / 60_000;
}

export const CLOCK_TIME = z.string().transform((value, context) => {
  const time = typedTime(value);
  if (!time)
    complain(context, WITH_ZONE.test(value) ? texts.zoned() : texts.notATime({ value: clipped(value) }));
  return time ?? z.NEVER;
});

const COST = z.union([z.number(), z.string()]).transform((value, context) => {
  const [, digits = '', sign] = AMOUNT.exec(String(value).trim()) ?? [];
  const amount = Number.parseFloat(digits.replace(',', '.'));
  if (!(amount <= (sign ? MOST_PERCENT : Number.MAX_SAFE_INTEGER)))
    complain(context, texts.notAnAmount({ value: clipped(String(value)) }));
  return { amount, isPercent: sign === '%' };
});

export const LATE_RULE: z.ZodType<LateRule> = z.strictObject({
  deadline: CLOCK_TIME,
  penalty: COST,
  per: z.enum(['day', 'hour', 'once']).default('day'),
  most: COST.exactOptional(),
});
