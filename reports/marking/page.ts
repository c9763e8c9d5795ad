// One page holds the whole class's marks, since a browser may give each local file a storage of its own.
import { readFileSync } from 'node:fs';
import { type ComponentChild, h } from 'preact';
import { decimal, defineTexts, type Language, type Message } from '../../text/messages.js';
import { plainText } from '../../text/visible.js';
import { columnTexts } from '../class/csv.js';
import { pathTo } from '../class/links.js';
import { statusBadge } from '../class/log-page.js';
import { CLASS_FILES, type Part, type StudentGrade, SUBMISSION_FILES } from '../class/model.js';
import { ClassTranslator } from '../class/translator.js';
import { el, renderPage } from '../html/elements.js';
import { shellWord } from '../rerun.js';
import { tallyOf } from '../teacher-facts.js';
import type { Sheet, Words } from './browser/sheet.js';
import { type Evidence, type Finding, REVIEW_FOLDER, WORK_PAGE } from './model.js';
import { MARKING_STYLES } from './styles.js';

/** Each comes after those that it imports. */
const SCRIPTS = ['sheet', 'drafts', 'fields', 'saving', 'main'];

const texts = defineTexts('marking.page', {
  title: { en: 'Marking by hand', es: 'Corrección a mano' },
  back: { en: '← Class', es: '← Clase' },
  previous: { en: 'Previous student', es: 'Entrega anterior' },
  next: { en: 'Next student', es: 'Entrega siguiente' },
  save: { en: 'Save {file}', es: 'Guardar {file}' },
  copy: { en: 'Download a copy', es: 'Descargar una copia' },
  bench: { en: 'Bench: {points} of {outOf}', es: 'Banco: {points} de {outOf}' },
  onlyEvidence: {
    en: 'What a search of the files found. It is evidence, not a grade.',
    es: 'Lo que se ha encontrado en los archivos. Son indicios, no una nota.',
  },
  noFiles: {
    en: 'The class folder does not hold this submission’s files.',
    es: 'La carpeta de la clase no contiene los archivos de esta entrega.',
  },
  others: { en: 'Also in the statement', es: 'También en el enunciado' },
  adjust: { en: 'Replace the bench’s points', es: 'Sustituir los puntos del banco' },
  comment: { en: 'Comment for the student', es: 'Comentario para el alumno' },
  keys: {
    en: 'Enter: next field, then next student. Ctrl+S: save.',
    es: 'Intro: siguiente campo y siguiente entrega. Ctrl+S: guardar.',
  },
  beforeLate: { en: '(before the penalty for late work)', es: '(antes de la penalización por retraso)' },
  work: { en: 'Files', es: 'Archivos' },
  report: { en: 'Report', es: 'Informe' },
  client: { en: 'Client', es: 'Cliente' },
  log: { en: 'Build log', es: 'Compilación' },
  noScript: { en: 'This page needs JavaScript.', es: 'Esta página necesita JavaScript.' },
});

/** What the script says. It puts its own figures and names for `%1` and `%2`. */
const scriptTexts = defineTexts('marking.script', {
  progress: { en: '%1 of %2 marked', es: 'Corregidas: %1 de %2' },
  unsaved: { en: 'Not saved yet: %1', es: 'Sin guardar: %1' },
  choose: {
    en: 'Choose {file}, so that nothing in it is lost.',
    es: 'Elige {file}, para que no se pierda nada de lo que contiene.',
  },
  saved: {
    en: 'Saved. To update the grades, run: {command}',
    es: 'Guardado. Para actualizar las notas, ejecuta: {command}',
  },
  downloaded: {
    en: 'Downloaded. Put it in place of {file}, and run: {command}',
    es: 'Descargado. Ponlo en lugar de {file} y ejecuta: {command}',
  },
  copied: {
    en: 'The copy has your marks, and what {file} held when this page was written.',
    es: 'La copia tiene tus puntos y lo que contenía {file} cuando se escribió esta página.',
  },
  total: { en: 'Total: %1 out of %2', es: 'Total: %1 sobre %2' },
  otherFile: {
    en: 'Not saved: you chose %1. Save again, and choose {file}.',
    es: 'No se ha guardado: has elegido %1. Vuelve a guardar y elige {file}.',
  },
  changed: {
    en: 'Not saved: that is not {file}, or it has changed. Reload this page, which keeps what you typed, after running: {command}',
    es: 'No se ha guardado: ese archivo no es {file}, o ha cambiado. Recarga esta página, que conserva lo que has escrito, tras ejecutar: {command}',
  },
  otherDate: {
    en: 'That file has another date than {file} had. Is it this class’s?',
    es: 'Ese archivo no tiene la fecha que tenía {file}. ¿Es el de esta clase?',
  },
  stale: {
    en: 'Not saved: there is a newer page for this class. Reload this one, if need be after running: {command}',
    es: 'No se ha guardado: hay una página más reciente de esta clase. Recarga esta, si hace falta tras ejecutar: {command}',
  },
  failed: {
    en: 'Not saved: %1 If the file is open in another program, close it and save again.',
    es: 'No se ha guardado: %1 Si el archivo está abierto en otro programa, ciérralo y vuelve a guardar.',
  },
  invalid: {
    en: 'Not saved: give a number from 0 to %1 here.',
    es: 'No se ha guardado: pon aquí un número de 0 a %1.',
  },
  undecided: {
    en: 'Not saved: first choose which value stands here.',
    es: 'No se ha guardado: elige antes qué valor vale aquí.',
  },
  disputed: {
    en: 'You had typed “%1”, and {name} has changed since.',
    es: 'Habías escrito «%1», y {name} ha cambiado después.',
  },
  reweighed: { en: 'You had typed %1, out of %2.', es: 'Habías escrito %1, sobre %2.' },
  use: { en: 'Use it', es: 'Usarlo' },
  discard: { en: 'Discard it', es: 'Descartarlo' },
  noStorage: {
    en: 'This browser keeps nothing for this page. Save before you close it.',
    es: 'Este navegador no conserva nada de esta página. Guarda antes de cerrarla.',
  },
});

export interface MarkedStudent {
  readonly grade: StudentGrade;
  /** Undefined where the folder does not hold their files. */
  readonly evidence: readonly Evidence[] | undefined;
  /** Theirs in the sheet. */
  readonly row: number;
}

export interface Marking {
  readonly title: string;
  /** The class folder and the marks file, as the teacher named them. */
  readonly folder: string;
  readonly file: string;
  readonly parts: readonly Part[];
  readonly students: readonly MarkedStudent[];
  readonly sheet: Sheet;
  /** For each of the sheet's columns: the id of a part, `comment`, or anything else. */
  readonly meanings: readonly (string | undefined)[];
}

/** A browser loads no module from a local file, so the modules become one. */
function script(): string {
  const modules = SCRIPTS.map((name) =>
    readFileSync(new URL(`./browser/${name}.js`, import.meta.url), 'utf8'),
  );
  return modules
    .join('')
    .replace(/^import .*\n/gm, '')
    .replaceAll('\r', '');
}

class Panel {
  constructor(
    private readonly student: MarkedStudent,
    private readonly marking: Marking,
    private readonly translator: ClassTranslator,
  ) {}

  private say(message: Message): string {
    return this.translator.say(message, this.student.grade.texts);
  }

  private frameLink(file: string, label: string, title?: string): ComponentChild {
    return h('a', { href: pathTo(this.student.grade.student, file), target: 'viewer', title }, label);
  }

  private cell(meaning: string): Record<string, string | number> {
    return {
      name: meaning,
      autocomplete: 'off',
      'data-row': this.student.row,
      'data-column': this.marking.meanings.indexOf(meaning),
    };
  }

  private points(part: Part): ComponentChild {
    const { judged, scores, owed } = this.student.grade;
    const bench =
      judged?.criteria.find(({ id }) => id === part.id) ??
      scores.find((each) => each.part.id === part.id && !each.given);
    const input = h('input', {
      ...this.cell(part.id),
      inputmode: 'decimal',
      'data-out-of': part.outOf,
      'data-bench': bench?.points ?? undefined,
      required: part.byHand || owed.includes(part.id),
      placeholder:
        !part.byHand && typeof bench?.points === 'number' ? this.translator.number(bench.points) : undefined,
    });
    const outOf = el('span', `/ ${this.translator.number(part.outOf)}`);
    return el('.field', el('label', el('span', this.translator.title(part)), input, outOf));
  }

  private finding({ text, isAbsent, places }: Finding): ComponentChild {
    const links = places.map(({ anchor, label, quote }) => [
      ' ',
      this.frameLink(`${REVIEW_FOLDER}/${WORK_PAGE}#${anchor}`, label, quote || undefined),
    ]);
    return el(isAbsent ? 'li.absent' : 'li', text, links);
  }

  private lines(belongs: (part: string | undefined) => boolean): ComponentChild[] {
    return (this.student.evidence ?? [])
      .filter(({ part }) => belongs(part))
      .map(({ title, findings }) => [
        el('h3', title),
        el(
          'ul.findings',
          findings.map((finding) => this.finding(finding)),
        ),
      ]);
  }

  private tabs(): ComponentChild {
    const { outcome, client } = this.student.grade;
    const tabs = [
      this.student.evidence && ([`${REVIEW_FOLDER}/${WORK_PAGE}`, texts.work()] as const),
      outcome.status !== 'pending' && ([SUBMISSION_FILES.report, texts.report()] as const),
      client?.hasRecord && ([SUBMISSION_FILES.clientReport, texts.client()] as const),
      outcome.steps.length > 0 && ([SUBMISSION_FILES.log, texts.log()] as const),
    ];
    return h(
      'nav',
      { class: 'tabs', hidden: true },
      tabs.map((tab) => tab && this.frameLink(tab[0], this.say(tab[1]))),
    );
  }

  render(): ComponentChild {
    const { grade, evidence } = this.student;
    const { student, judged, outcome, client, scores } = grade;
    const byHand = this.marking.parts.filter((part) => part.byHand);
    const others = this.lines((part) => !byHand.some(({ id }) => id === part));
    const bench = judged && texts.bench({ points: tallyOf(judged), outOf: decimal(judged.outOf) });
    const notes = [outcome.reason, ...outcome.notes].flatMap((note) => (note ? this.say(note) : []));
    const changes = this.translator.rulings(grade);
    const open =
      byHand.length === 0 ||
      scores.some(({ part, given }) => !part.byHand && (given || grade.owed.includes(part.id)));
    const isLate = grade.changes.some(
      ({ kind, before, after }) => kind === 'late' && after.points < before.points,
    );
    const comment = { placeholder: this.say(texts.comment()), 'aria-label': this.say(columnTexts.comment()) };
    return h(
      'article',
      { hidden: true, 'data-student': student.id },
      el(
        '.rubric',
        el('h1', plainText(student.name || student.id)),
        el('p', statusBadge(grade, this.translator), ' ', bench && el('span.number', this.say(bench))),
        [...notes, ...changes].map((note) => el('p.notice', note)),
        el('p.soft', this.say(evidence ? texts.onlyEvidence() : texts.noFiles())),
        byHand.map((part) =>
          el(
            '.part',
            this.points(part),
            this.lines((id) => id === part.id),
          ),
        ),
        others.length > 0 && [el('h2', this.say(texts.others())), others],
        client && [el('h3', this.say(texts.client())), this.say(client.summary)],
        h(
          'details',
          { open },
          el('summary', this.say(texts.adjust())),
          this.marking.parts.filter((part) => !part.byHand).map((part) => this.points(part)),
        ),
      ),
      el(
        'footer',
        el('.field', h('textarea', { ...this.cell('comment'), ...comment, rows: 2 })),
        el('p', el('output'), isLate && [' ', this.say(texts.beforeLate())]),
        el('p.soft', this.say(texts.keys())),
      ),
      this.tabs(),
    );
  }
}

export function renderMarkingPage(marking: Marking, language: Language): string {
  const translator = new ClassTranslator(language);
  const { sheet, students, file } = marking;
  const blanks = { file, name: sheet.name, command: `ruleta-bench report ${shellWord(marking.folder)}` };
  const sentences: Record<keyof Words, (params: typeof blanks) => Message> = scriptTexts;
  const words = Object.fromEntries(
    Object.entries(sentences).map(([name, text]) => [name, translator.say(text(blanks))]),
  );
  const button = (id: string, label: Message, sign?: string): ComponentChild => {
    const said = translator.say(label);
    return h('button', { id, type: 'button', title: sign && said, 'aria-label': sign && said }, sign ?? said);
  };
  const options = students.map(({ grade: { student } }) =>
    el('option', plainText(student.name || student.id)),
  );
  return renderPage(
    {
      title: `${translator.say(texts.title())}: ${plainText(marking.title)}`,
      language,
      styles: MARKING_STYLES,
      allows: "frame-src 'self' file:",
      script: script(),
    },
    h(
      'header',
      { 'data-sheet': JSON.stringify(sheet), 'data-words': JSON.stringify(words) },
      h('a', { id: 'back', href: `./${CLASS_FILES.page}` }, translator.say(texts.back())),
      button('previous', texts.previous(), '‹'),
      h('select', { autocomplete: 'off', 'aria-label': translator.say(columnTexts.submission()) }, options),
      button('next', texts.next(), '›'),
      h('span', { id: 'progress', class: 'soft' }),
      h('span', { id: 'unsaved', class: 'badge warn', hidden: true }),
      button('copy', texts.copy()),
      button('save', texts.save({ file: sheet.name })),
      h('input', { id: 'chooser', type: 'file', hidden: true }),
    ),
    h(
      'div',
      { id: 'notices' },
      el('noscript', el('p.notice', translator.say(texts.noScript()))),
      h('p', { id: 'told', class: 'notice', role: 'status', hidden: true }),
    ),
    students.map((student) => new Panel(student, marking, translator).render()),
    h('div', { id: 'viewer' }),
  );
}
