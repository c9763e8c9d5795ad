import { type ComponentChild, h } from 'preact';
import { decimal, defineTexts, type Language, type Message } from '../../text/messages.js';
import { plainText } from '../../text/visible.js';
import { badge, el, figuresTable, renderPage, section } from '../html/elements.js';
import { columnTexts } from './csv.js';
import { commonFailures, gradesIn, medianOf, spreadOf } from './figures.js';
import { linkTo, markingPathTo, studentLink } from './links.js';
import { statusBadge } from './log-page.js';
import { MATRIX_STYLES, matrixOf } from './matrix.js';
import {
  CLASS_FILES,
  type ClassReport,
  outOfIn,
  type PartScore,
  type StudentGrade,
  SUBMISSION_FILES,
  sumOf,
} from './model.js';
import { ClassTranslator } from './translator.js';

export const classTexts = defineTexts('class.page', {
  counts: {
    en: 'Submissions: {count}. With a grade: {graded}. Left blank: {blank}.',
    es: 'Entregas: {count}. Con nota: {graded}. En blanco: {blank}.',
  },
  blank: { en: 'Left blank, for you to look at', es: 'En blanco, para que las revises' },
  remarks: { en: 'Worth knowing', es: 'Conviene saber' },
  alike: { en: 'And {count} more like it.', es: 'Y {count} más por el estilo.' },
  spread: { en: 'Spread of grades', es: 'Distribución de las notas' },
  centre: {
    en: 'Lowest {lowest}, median {median}, mean {mean}, highest {highest}.',
    es: 'Mínima {lowest}, mediana {median}, media {mean}, máxima {highest}.',
  },
  common: { en: 'Clauses that nearly everyone failed', es: 'Cláusulas que casi todos han fallado' },
  commonWhy: {
    en: 'Three in four or more of those judged on it. The statement or the lessons may be the cause; a policy can loosen a clause or leave it out.',
    es: 'Tres de cada cuatro o más, entre las entregas juzgadas en ella. La causa puede estar en el enunciado o en las clases; una política puede relajar una cláusula o excluirla.',
  },
  noneCommon: { en: 'There are none.', es: 'No hay ninguna.' },
  must: { en: 'The server must', es: 'El servidor debe' },
  failedBy: { en: 'Failed', es: 'Fallan' },
  share: { en: '{failed} of {judged}', es: '{failed} de {judged}' },
  grades: { en: 'Grades', es: 'Notas' },
  given: {
    en: '* Set by you, in place of the bench’s points.',
    es: '* Fijado por ti, en lugar de los puntos del banco.',
  },
  matrix: { en: 'Students against clauses', es: 'Alumnado por cláusulas' },
  clients: { en: 'Clients', es: 'Clientes' },
  noPoints: {
    en: 'For your checks by hand. They move no points unless the policy weights the criterion client.',
    es: 'Para tu revisión a mano. No cambian la nota, salvo que la política dé peso al criterio client.',
  },
  marking: { en: 'Mark by hand', es: 'Corregir a mano' },
  similarity: { en: 'Submissions that are alike', es: 'Entregas que se parecen' },
  mark: { en: 'mark', es: 'corregir' },
  changes: { en: 'Appeals and late work', es: 'Reclamaciones y retrasos' },
  verdict: { en: 'appeal', es: 'reclamación' },
  late: { en: 'late', es: 'retraso' },
  log: { en: 'log', es: 'registro' },
});
const texts = classTexts;

const STYLES = `${MATRIX_STYLES}
main { max-width: 74rem; }
.pages { display: flex; flex-wrap: wrap; gap: .5rem; }
.pages a { padding: .4rem 1rem; border: 1px solid; border-radius: .4rem; font-weight: 600; text-decoration: none; background: var(--paper); }
.people { list-style: none; padding: 0; margin: 0; }
.people li + li { margin-top: .5rem; }
.spread { display: flex; gap: .25rem; align-items: end; text-align: center; font-size: .8rem; }
.spread > div { flex: 1; min-width: 0; }
.spread i { display: block; background: var(--link); border-radius: .2rem .2rem 0 0; }
.spread .soft { display: block; border-top: 1px solid var(--line); font-size: .72rem; min-height: 2.2rem; }
#grades :is(th, td) { padding-inline: .4rem; }
#grades thead .number { white-space: normal; }
#grades tbody th { min-width: 9rem; }
`;
const TALLEST_BAR_REM = 7;

function blankList({ studentGrades }: ClassReport, translator: ClassTranslator): ComponentChild[] {
  return studentGrades
    .filter(({ total }) => typeof total !== 'number')
    .map((studentGrade) => el('li', studentLink(studentGrade), ': ', translator.whyBlank(studentGrade)));
}

/** Notes of one kind share a line, which opens. */
function remarkList({ studentGrades, remarks }: ClassReport, translator: ClassTranslator): ComponentChild[] {
  const kinds = new Map<string, ComponentChild[]>();
  for (const studentGrade of studentGrades)
    for (const note of studentGrade.outcome.notes) {
      const line = [studentLink(studentGrade), ': ', translator.say(note, studentGrade.texts)];
      kinds.set(note.key, [...(kinds.get(note.key) ?? []), line]);
    }
  const notes = [...kinds.values()].map(([first, ...rest]) => {
    if (rest.length === 0) return first;
    const more = el('strong', translator.say(texts.alike({ count: rest.length })));
    return el(
      'details',
      el('summary', first, ' ', more),
      el(
        'ul',
        rest.map((line) => el('li', line)),
      ),
    );
  });
  return [...remarks.map((remark) => translator.say(remark)), ...notes].map((line) => el('li', line));
}

/** The teacher's own points are not here: the table of grades marks them. */
function changeList({ studentGrades }: ClassReport, translator: ClassTranslator): ComponentChild[] {
  return studentGrades.flatMap((studentGrade) =>
    translator.rulings(studentGrade).map((line) => el('li', studentLink(studentGrade), ': ', line)),
  );
}

function spreadChart(grades: readonly number[], outOf: number, translator: ClassTranslator): ComponentChild {
  const counts = spreadOf(grades, outOf);
  const edge = (band: number): string => translator.number((band * outOf) / counts.length);
  const bars = counts.map((count, band) => {
    const height = ((TALLEST_BAR_REM * count) / Math.max(...counts)).toFixed(2);
    return el(
      'div',
      count > 0 && count,
      h('i', { style: `height:${height}rem` }),
      el('span.soft', `${edge(band)}–${edge(band + 1)}`),
    );
  });
  const centre = texts.centre({
    lowest: decimal(grades[0] ?? 0),
    median: decimal(medianOf(grades)),
    mean: decimal(sumOf(grades) / grades.length),
    highest: decimal(grades.at(-1) ?? 0),
  });
  return el('.card', el('.spread', bars), el('p', translator.say(centre)));
}

function commonTable(report: ClassReport, translator: ClassTranslator): ComponentChild {
  const rows = commonFailures(report).map(({ clause, failed, judged }) => [
    [translator.title(clause), ' ', el('code.soft', plainText(clause.id))],
    translator.say(texts.share({ failed, judged })),
  ]);
  if (rows.length === 0) return el('p', translator.say(texts.noneCommon()));
  const head = [texts.must(), texts.failedBy()].map((title) => translator.say(title));
  return [el('p.soft', translator.say(texts.commonWhy())), el('.card', figuresTable(head, rows))];
}

function isAdjusted({ given, part }: PartScore): boolean {
  return given && !part.byHand;
}

function gradeRow(studentGrade: StudentGrade, translator: ClassTranslator): ComponentChild[] {
  const { student, scores, total, outcome, changes } = studentGrade;
  const kinds = (['verdict', 'late'] as const).filter((kind) =>
    changes.some((change) => change.kind === kind),
  );
  const unjudged = sumOf(scores.map((score) => score.unjudged));
  return [
    [studentLink(studentGrade), kinds.map((kind) => [' ', badge('warn', translator.say(texts[kind]()))])],
    typeof total === 'number' ? el('strong', translator.number(total)) : '—',
    ...scores.map((score) =>
      score.points === null ? '' : translator.number(score.points) + (isAdjusted(score) ? '*' : ''),
    ),
    unjudged > 0 ? translator.number(unjudged) : '',
    statusBadge(studentGrade, translator),
    h('a', { href: markingPathTo(student) }, translator.say(texts.mark())),
    outcome.steps.length > 0 && linkTo(studentGrade, SUBMISSION_FILES.log, translator.say(texts.log())),
  ];
}

function gradeTable({ parts, studentGrades }: ClassReport, translator: ClassTranslator): ComponentChild {
  const head = [
    translator.say(columnTexts.name()),
    `${translator.say(columnTexts.grade())} (${outOfIn(parts)})`,
    ...parts.map((part) => `${translator.title(part)} (${translator.number(part.outOf)})`),
    translator.say(columnTexts.unjudged()),
    translator.say(columnTexts.status()),
    '',
    '',
  ];
  return el(
    '.card',
    figuresTable(
      head,
      studentGrades.map((studentGrade) => gradeRow(studentGrade, translator)),
    ),
    studentGrades.some(({ scores }) => scores.some(isAdjusted)) &&
      el('p.soft', translator.say(texts.given())),
  );
}

function clientList({ studentGrades, parts }: ClassReport, translator: ClassTranslator): ComponentChild {
  const items = studentGrades.flatMap((studentGrade) => {
    const { client, student, texts: recorded } = studentGrade;
    if (!client) return [];
    const file = client.hasRecord ? SUBMISSION_FILES.clientReport : SUBMISSION_FILES.log;
    const link = linkTo(studentGrade, file, plainText(student.name || student.id));
    return [el('li', link, ': ', translator.say(client.summary, recorded))];
  });
  const note = !parts.some(({ isOfClient }) => isOfClient) && el('p.soft', translator.say(texts.noPoints()));
  return (
    items.length > 0 &&
    section('clients', translator.say(texts.clients()), [note, el('.card', el('ul.people', items))])
  );
}

export function countsOf(report: ClassReport): Message {
  const [count, graded] = [report.studentGrades.length, gradesIn(report).length];
  return texts.counts({ count, graded, blank: count - graded });
}

/** The teacher's page: what needs a look first, then the class as a whole, then each student. */
export function renderClassPage(report: ClassReport, language: Language, hasSimilarity = false): string {
  const translator = new ClassTranslator(language);
  const title = plainText(report.title);
  const grades = gradesIn(report);
  const anyJudged = report.studentGrades.some(({ judged }) => judged);
  const list = (id: 'blank' | 'remarks' | 'changes', items: ComponentChild[]): ComponentChild =>
    items.length > 0 && section(id, translator.say(texts[id]()), el('.card', el('ul.people', items)));
  return renderPage(
    { title, language, styles: STYLES },
    el('h1', title),
    el('p', translator.say(countsOf(report))),
    el('p.notice', translator.coverage(report)),
    el(
      'p.pages.screen-only',
      h('a', { href: `./${CLASS_FILES.marking}` }, translator.say(texts.marking())),
      hasSimilarity &&
        h('a', { href: `./${CLASS_FILES.similarityPage}` }, translator.say(texts.similarity())),
    ),
    list('blank', blankList(report, translator)),
    list('remarks', remarkList(report, translator)),
    anyJudged && section('matrix', translator.say(texts.matrix()), matrixOf(report, translator)),
    grades.length > 0 &&
      section(
        'spread',
        translator.say(texts.spread()),
        spreadChart(grades, outOfIn(report.parts), translator),
      ),
    anyJudged && section('common', translator.say(texts.common()), commonTable(report, translator)),
    section('grades', translator.say(texts.grades()), gradeTable(report, translator)),
    list('changes', changeList(report, translator)),
    clientList(report, translator),
  );
}
