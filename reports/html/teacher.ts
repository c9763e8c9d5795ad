import type { ComponentChild } from 'preact';
import { decimal, type Language, say } from '../../text/messages.js';
import type { TeacherPart } from '../record.js';
import { teacherNotes, teacherTexts, tellChange } from '../teacher-facts.js';
import { el, figuresTable, section } from './elements.js';

/** `headline` is for a page that has none of its own. */
export function teacherSection(
  teacher: TeacherPart | undefined,
  language: Language,
  headline?: string,
): ComponentChild {
  if (!teacher) return null;
  const scale = { outOf: decimal(teacher.outOf) };
  const head = [teacherTexts.change(), teacherTexts.before(scale), teacherTexts.after(scale)].map((title) =>
    say(title, language),
  );
  const rows = teacher.changes.map((change) => {
    const { what, reason, before, after } = tellChange(change, teacher.outOf, language);
    return [[what, reason && el('div.soft', reason)], before, after];
  });
  const notes = teacherNotes(teacher, language).map((note) => el('p', note));
  const card = el(
    '.card',
    headline && el('p', el('strong', headline)),
    rows.length > 0 && figuresTable(head, rows),
    notes,
  );
  return section('teacher', say(teacherTexts.title(), language), card);
}
