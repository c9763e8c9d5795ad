import { type ComponentChild, h } from 'preact';
import { defineTexts } from '../../text/messages.js';
import { clipped, plainText } from '../../text/visible.js';
import { el } from '../html/elements.js';
import type { Verdict } from '../record.js';
import { markingPathTo, studentLink } from './links.js';
import type { ClassReport, ClauseHeading, StudentGrade } from './model.js';
import type { ClassTranslator } from './translator.js';

const texts = defineTexts('class.matrix', {
  click: { en: 'Click a cell to see its evidence.', es: 'Pulsa una casilla para ver su evidencia.' },
  pass: { en: 'passed', es: 'correcta' },
  warn: { en: 'passed with a warning', es: 'correcta con aviso' },
  fail: { en: 'failed', es: 'fallida' },
  blocked: { en: 'blocked by another failure', es: 'bloqueada por otro fallo' },
  inconclusive: { en: 'partly or wholly unjudged', es: 'sin juzgar, toda o en parte' },
});

const LONGEST_HEADING = 40;
const SIGNS = { pass: '·', warn: '!', fail: '✕', blocked: '–', inconclusive: '?' } as const;
type Shown = keyof typeof SIGNS;

export const MATRIX_STYLES = `
.matrix { width: auto; font-size: .72rem; border-collapse: separate; border-spacing: 1px; }
.matrix th, .matrix td { padding: 0; border: 0; }
.matrix td { min-width: .92rem; height: 1.25rem; text-align: center; }
.matrix td a { display: block; line-height: 1.25rem; color: inherit; text-decoration: none; }
.matrix td a:hover { outline: 2px solid var(--ink); }
.matrix tbody th { position: sticky; left: 0; background: var(--paper); padding-right: .5rem; font-size: .8rem;
  max-width: 11rem; overflow: hidden; white-space: nowrap; text-overflow: ellipsis; }
.matrix thead th { font-size: .7rem; line-height: 1.1; vertical-align: bottom; }
.matrix thead span { writing-mode: vertical-rl; rotate: 180deg; white-space: nowrap; font-weight: 400; margin: .3rem 0; }
.matrix [colspan] { border-bottom: 2px solid var(--line); padding-bottom: .2rem; }
.matrix td, .sign { color: var(--tone); background: var(--tint); font-weight: 700; }
.matrix td.fail, .sign.fail { color: var(--paper); background: var(--fail); }
.sign { display: inline-block; width: 1.2rem; text-align: center; margin-right: .3rem; }
.legend > span { white-space: nowrap; margin-right: 1rem; display: inline-block; }
@media print { .matrix { zoom: .72; } }
`;

function shownAs(verdict: Verdict): Shown {
  return verdict === 'skipped' || verdict === 'error' ? 'inconclusive' : verdict;
}

function fullTitle(clause: ClauseHeading, translator: ClassTranslator): string {
  return `${translator.title(clause)} (${plainText(clause.id)})`;
}

function cell(
  studentGrade: StudentGrade,
  clause: ClauseHeading,
  translator: ClassTranslator,
): ComponentChild {
  const verdict = studentGrade.clauses.get(clause.id);
  if (!verdict) return el('td');
  const shown = shownAs(verdict);
  const title = `${fullTitle(clause, translator)}: ${translator.say(texts[shown]())}`;
  return el(
    `td.${shown}`,
    h('a', { href: markingPathTo(studentGrade.student, clause.id), title }, SIGNS[shown]),
  );
}

export function matrixOf(
  { parts, clauses, studentGrades }: ClassReport,
  translator: ClassTranslator,
): ComponentChild {
  const groups = parts
    .map((part) => ({ part, own: clauses.filter(({ criterion }) => criterion === part.id) }))
    .filter(({ own }) => own.length > 0);
  const columns = groups.flatMap(({ own }) => own);
  const head = el(
    'thead',
    el(
      'tr',
      el('th'),
      groups.map(({ part, own }) => h('th', { colspan: own.length }, translator.title(part))),
    ),
    el(
      'tr',
      el('th'),
      columns.map((clause) =>
        h(
          'th',
          { title: fullTitle(clause, translator) },
          el('span', clipped(translator.title(clause), LONGEST_HEADING)),
        ),
      ),
    ),
  );
  const rows = studentGrades
    .filter(({ judged }) => judged)
    .map((studentGrade) =>
      el(
        'tr',
        el('th', studentLink(studentGrade)),
        columns.map((clause) => cell(studentGrade, clause, translator)),
      ),
    );
  const legend = (Object.keys(SIGNS) as Shown[]).map((shown) =>
    el('span', el(`span.sign.${shown}`, SIGNS[shown]), translator.say(texts[shown]())),
  );
  return el(
    '.card',
    el('p.legend.soft', legend, el('span.screen-only', translator.say(texts.click()))),
    el('.scroll', el('table.matrix', head, el('tbody', rows))),
  );
}
