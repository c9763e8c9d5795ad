import { stripVTControlCharacters } from 'node:util';
import type { ComponentChild } from 'preact';
import { defineTexts, type Language } from '../../text/messages.js';
import { plainText } from '../../text/visible.js';
import { badge, el, renderPage, section } from '../html/elements.js';
import { teacherSection } from '../html/teacher.js';
import { finalGrade } from '../teacher-facts.js';
import type { Step, StudentGrade } from './model.js';
import { ClassTranslator, statusTexts } from './translator.js';

const texts = defineTexts('class.log', {
  steps: { en: 'What was run', es: 'Qué se ejecutó' },
  build: { en: 'Build, in {folder}', es: 'Compilación, en {folder}' },
  launch: { en: 'Launch, in {folder}', es: 'Arranque, en {folder}' },
  judge: { en: 'Judge', es: 'Evaluación' },
  top: { en: 'the top folder', es: 'la carpeta principal' },
  crashed: {
    en: '{count|Crashed|Crashed # times}',
    es: '{count|Se cayó|Se cayó # veces}',
  },
  worked: { en: 'worked', es: 'correcto' },
  failed: { en: 'failed', es: 'falló' },
  notAZero: {
    en: 'This is not a zero: the bench has given no grade, and any grade is the teacher’s.',
    es: 'Esto no es un cero: el banco no ha puesto nota; si la hay, es del profesorado.',
  },
});

export function statusBadge(
  { outcome: { status }, deaths }: StudentGrade,
  translator: ClassTranslator,
): ComponentChild {
  if (status === 'graded' && deaths > 0)
    return badge('fail', translator.say(texts.crashed({ count: deaths })));
  const tone = status === 'graded' ? 'pass' : status === 'pending' || status === 'error' ? 'skipped' : 'fail';
  return badge(tone, translator.say(statusTexts[status]()));
}

/** Keeps lines and indentation, which a compiler's messages need. */
function shown(output: string): string {
  return stripVTControlCharacters(output)
    .split(/\r*\n/)
    .filter((line) => !line.startsWith('Picked up JAVA_TOOL_OPTIONS'))
    .map((line) => line.split('\t').map(plainText).join('\t'))
    .join('\n')
    .trimEnd();
}

function stepCard(
  step: Step,
  { texts: recorded }: StudentGrade,
  translator: ClassTranslator,
): ComponentChild {
  const { kind, folder, command, failure } = step;
  const title = translator.say(texts[kind]({ folder: folder === '.' ? texts.top() : folder }));
  const output = shown(step.output);
  return el(
    '.card',
    el(
      'h3',
      title,
      ' ',
      badge(failure ? 'fail' : 'pass', translator.say(failure ? texts.failed() : texts.worked())),
    ),
    command && el('p', el('code', plainText(command))),
    failure && el('p', translator.say(failure, recorded)),
    output && el('pre', output),
  );
}

/** How a submission was built and started. It is the whole report of one that could not be judged. */
export function renderLogPage(studentGrade: StudentGrade, language: Language): string {
  const translator = new ClassTranslator(language);
  const { status, reason, notes, steps } = studentGrade.outcome;
  const total = finalGrade(studentGrade.teacher);
  const title = plainText(studentGrade.student.name);
  const cards = steps.map((step) => stepCard(step, studentGrade, translator));
  return renderPage(
    { title, language },
    el('h1', title),
    el(
      '.card',
      el(
        'p',
        statusBadge(studentGrade, translator),
        ' ',
        reason && translator.say(reason, studentGrade.texts),
      ),
      notes.map((note) => el('p', translator.say(note, studentGrade.texts))),
      status !== 'graded' && el('p.soft', translator.say(texts.notAZero())),
    ),
    teacherSection(studentGrade.teacher, language, total && translator.say(total)),
    cards.length > 0 && section('steps', translator.say(texts.steps()), cards),
  );
}
