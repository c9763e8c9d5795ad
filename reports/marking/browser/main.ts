import { keep, recall, unkept } from './drafts.js';
import { Field } from './fields.js';
import { canSaveAtOnce, isStale, save, saveCopy } from './saving.js';
import { one, tell, worded } from './sheet.js';

const list = one<HTMLSelectElement>('select');
const viewer = one('#viewer');
const students = [...document.querySelectorAll('article')].map((panel, at) => {
  const id = panel.dataset.student ?? '';
  const boxes = [...panel.querySelectorAll<HTMLInputElement | HTMLTextAreaElement>('input, textarea')];
  const fields = boxes.map((box) => new Field(box, id, () => count([at])));
  return { id, panel, fields, tabs: one('.tabs', panel), name: one('h1', panel).textContent };
});
const allFields = students.flatMap(({ fields }) => fields);
const [marked, unsaved] = [new Set<number>(), new Set<number>()];
let current = 0;
let saving = Promise.resolve();

function sumOf(values: readonly number[]): string {
  const sum = values.reduce((total, value) => total + value, 0);
  return sum.toLocaleString(document.documentElement.lang, { maximumFractionDigits: 2 });
}

/** A student is marked once each criterion that the bench cannot give has its points. */
function count(changed: Iterable<number> = students.keys()): void {
  for (const at of changed) {
    const { fields = [], name, panel } = students[at] ?? {};
    const [points, outOf] = [
      fields.map((field) => field.points),
      fields.map((field) => Number(field.outOf ?? 0)),
    ];
    one('output', panel).textContent = worded('total', sumOf(points), sumOf(outOf));
    const owed = fields.filter(({ box }) => box.required);
    const isMarked = owed.length > 0 && owed.every(({ value }) => value !== '');
    const hasProblem = fields.some(({ problem }) => problem);
    marked[isMarked && !hasProblem ? 'add' : 'delete'](at);
    unsaved[fields.some(({ isUnsaved }) => isUnsaved) ? 'add' : 'delete'](at);
    Object.assign(list.options[at] ?? {}, {
      text: `${hasProblem ? '! ' : isMarked ? '✓ ' : ''}${at + 1}. ${name}`,
    });
  }
  one('#progress').textContent = worded('progress', marked.size, students.length);
  Object.assign(one('#unsaved'), {
    textContent: worded('unsaved', unsaved.size),
    hidden: unsaved.size === 0,
  });
  if (unsaved.size > 0 && one('#told').matches('.done')) tell('');
}

function markTab(address: string): void {
  for (const tab of viewer.querySelectorAll('a'))
    tab.setAttribute('aria-current', String(address.startsWith(tab.href)));
}

/** `anchor` is a place in their report. */
function open(at: number, anchor?: string | null): void {
  const student = students[at];
  if (!student) return;
  current = at;
  for (const { panel } of students) panel.hidden = panel !== student.panel;
  const tab = student.tabs.querySelector<HTMLAnchorElement>(anchor ? '[href$="/report.html"]' : 'a');
  const src = tab ? tab.href + (anchor ? `#${anchor}` : '') : 'about:blank';
  // A new frame has no history, so Back cannot put one student's files beside another's marks.
  const frame = Object.assign(document.createElement('iframe'), { name: 'viewer', title: student.name, src });
  viewer.replaceChildren(Object.assign(student.tabs, { hidden: false }), frame);
  markTab(src);
  list.selectedIndex = at;
  one<HTMLButtonElement>('#previous').disabled = at === 0;
  one<HTMLButtonElement>('#next').disabled = at === students.length - 1;
  keep(student.id, 'student');
}

function saveIfSound(write: (fields: readonly Field[]) => Promise<void> | void): void {
  const wrong = allFields.find(({ problem }) => problem);
  if (isStale()) tell(worded('stale'));
  else if (!wrong) saving = saving.then(() => write(allFields)).then(() => count());
  else {
    turnTo(students.findIndex(({ fields }) => fields.includes(wrong)));
    wrong.box.closest('details')?.setAttribute('open', '');
    wrong.box.focus();
    tell(wrong.problem ?? '');
  }
}

function turnTo(at: number): void {
  if (at === current || !students[at]) return;
  open(at);
  history.replaceState(null, '', `#${new URLSearchParams({ student: students[at].id })}`);
}

function moveOn(at: number): void {
  turnTo(at);
  if (students[at]) students[at].fields[0]?.box.focus({ preventScroll: true });
  else one('#save').focus();
  if (canSaveAtOnce() && unsaved.size > 0 && !allFields.some(({ problem }) => problem)) saveIfSound(save);
}

function followAddress(): void {
  const asked = new URLSearchParams(location.hash.slice(1));
  const id = asked.get('student') ?? recall('student');
  open(
    Math.max(
      students.findIndex((student) => student.id === id),
      0,
    ),
    asked.get('at'),
  );
  one<HTMLAnchorElement>('#back').hash = asked.has('at') ? 'matrix' : '';
  if (!asked.has('at')) students[current]?.fields[0]?.box.focus({ preventScroll: true });
}

function enter(from: EventTarget | null): void {
  const fields = students[current]?.fields.filter(({ box }) => !box.closest('details:not([open])')) ?? [];
  const at = fields.findIndex(({ box }) => box === from);
  const [problem, next] = [fields[at]?.problem, fields[at + 1]?.box];
  if (problem) tell(problem);
  else if (!next) moveOn(current + 1);
  else {
    next.focus();
    next.closest('.part')?.scrollIntoView();
  }
}

one('#previous').onclick = () => moveOn(current - 1);
one('#next').onclick = () => moveOn(current + 1);
one('#save').onclick = () => saveIfSound(save);
one('#copy').onclick = () => saveIfSound(saveCopy);
list.onchange = () => turnTo(list.selectedIndex);
addEventListener('hashchange', followAddress);
addEventListener('click', ({ target, detail }) => {
  if (!(target instanceof HTMLAnchorElement) || target.target !== 'viewer') return;
  markTab(target.href);
  // After a look at the evidence by mouse, the points can be typed at once.
  if (detail > 0) target.closest('.part')?.querySelector('input')?.focus({ preventScroll: true });
});
addEventListener('focusin', ({ target }) => target instanceof HTMLInputElement && target.select());
addEventListener('input', () => unkept.size === 0 && tell(''));
addEventListener('keydown', (event) => {
  const { key, target, ctrlKey, metaKey, isComposing } = event;
  if (key === 's' && (ctrlKey || metaKey)) saveIfSound(save);
  else if (key === 'Enter' && !isComposing && (target as Element).matches('input, textarea')) enter(target);
  else return;
  event.preventDefault();
});
addEventListener('storage', () => {
  for (const field of allFields) field.show();
  count();
});
addEventListener('beforeunload', (event) => unkept.size > 0 && unsaved.size > 0 && event.preventDefault());
count();
followAddress();
