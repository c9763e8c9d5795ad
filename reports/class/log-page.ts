import { stripVTControlCharacters } from 'node:util';
import type { ComponentChild } from 'preact';
import { defineTexts, type Language } from '../../text/messages.js';
import { plainText } from '../../text/visible.js';
import { badge, el, renderPage, section } from '../html/page.js';
import type { Standing, Status, Step } from './model.js';
import { Speech, statusTexts } from './speech.js';

const texts = defineTexts('class.log', {
  steps: { en: 'What was run', es: 'Qué se ejecutó' },
  build: { en: 'Build, in {folder}', es: 'Compilación, en {folder}' },
  launch: { en: 'Launch, in {folder}', es: 'Arranque, en {folder}' },
  judge: { en: 'Judge', es: 'Evaluación' },
  top: { en: 'the top folder', es: 'la carpeta principal' },
  worked: { en: 'worked', es: 'correcto' },
  failed: { en: 'failed', es: 'falló' },
  notAZero: {
    en: 'This is not a zero: the bench has given no grade, and any grade is the teacher’s.',
    es: 'Esto no es un cero: el banco no ha puesto nota; si la hay, es del profesorado.',
  },
});

export function statusBadge(status: Status, speech: Speech): ComponentChild {
  const tone = status === 'graded' ? 'pass' : status === 'pending' || status === 'error' ? 'skipped' : 'fail';
  return badge(tone, speech.say(statusTexts[status]()));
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

function stepCard(step: Step, { texts: recorded }: Standing, speech: Speech): ComponentChild {
  const { kind, folder, command, failure } = step;
  const title = speech.say(texts[kind]({ folder: folder === '.' ? texts.top() : folder }));
  const output = shown(step.output);
  return el(
    '.card',
    el(
      'h3',
      title,
      ' ',
      badge(failure ? 'fail' : 'pass', speech.say(failure ? texts.failed() : texts.worked())),
    ),
    command && el('p', el('code', plainText(command))),
    failure && el('p', speech.say(failure, recorded)),
    output && el('pre', output),
  );
}

/** How a submission was built and started. It is the whole report of one that could not be judged. */
export function renderLogPage(standing: Standing, language: Language): string {
  const speech = new Speech(language);
  const { status, reason, notes, steps } = standing.outcome;
  const title = plainText(standing.student.name);
  const cards = steps.map((step) => stepCard(step, standing, speech));
  return renderPage(
    { title, language },
    el('h1', title),
    el(
      '.card',
      el('p', statusBadge(status, speech), ' ', reason && speech.say(reason, standing.texts)),
      notes.map((note) => el('p', speech.say(note, standing.texts))),
      status !== 'graded' && el('p.soft', speech.say(texts.notAZero())),
    ),
    cards.length > 0 && section('steps', speech.say(texts.steps()), cards),
  );
}
