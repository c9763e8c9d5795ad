// Moodle words a date in the teacher's language: "Friday, 15 January 2027, 11:59 PM", "divendres, 2 d’abril 2027, 9:05".
import { clockTime, typedTime } from '../../../settings/late-work.js';
import { folded } from './names.js';

const WORKSHEET_LANGUAGES = ['en', 'es', 'ca', 'gl', 'pt'];
const FILLERS = /\b(?:de|del|d|do|of|at|as|a(?= las? )|las?|les)\b/g;
/** After any weekday: the day and the month in either order, the year and the time. */
const DATE =
  /^(?:[a-z]+ )*?(?:(\d\d?) ([a-z]+)|([a-z]+) (\d\d?)) (\d{4}) (\d\d?) ?h? ?(\d\d)(?: \d\d)?(?: ?([ap]) ?m| h)?$/;

function wordsOf(text: string): string {
  return folded(text).replace(FILLERS, '').replace(/ +/g, ' ').trim();
}

/** From 1, by its name or the start of it. 0 if it is not exactly one month. */
function monthCalled(word: string): number {
  const formats = WORKSHEET_LANGUAGES.map(
    (language) => new Intl.DateTimeFormat(language, { month: 'long', timeZone: 'UTC' }),
  );
  const months = Array.from({ length: 12 }, (_, at) => at + 1).filter((month) =>
    formats.some((format) => wordsOf(format.format(Date.UTC(2000, month - 1))).startsWith(word)),
  );
  return word.length >= 3 && months.length === 1 ? (months[0] ?? 0) : 0;
}

/** Undefined unless it can mean only one time: 01/02/2027 has two readings, and a time zone is never Moodle's. */
export function moodleTime(text: string): string | undefined {
  const match = DATE.exec(wordsOf(text));
  if (!match) return text.includes(':') ? typedTime(text) : undefined;
  const [, dayFirst, monthSecond, monthFirst, daySecond, year, hour, minute, half] = match;
  if (/:\d\d\s*[+-]/.test(text) || (half && Number(hour) > 12)) return undefined;
  const hours = half ? (Number(hour) % 12) + (half === 'p' ? 12 : 0) : Number(hour);
  const month = monthCalled(monthSecond ?? monthFirst ?? '');
  return clockTime(Number(year), month, Number(dayFirst ?? daySecond), hours, Number(minute));
}
