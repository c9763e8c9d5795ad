import { keep, recall } from './drafts.js';
import type { Field, Saving } from './fields.js';
import { one, sheet, tell, worded } from './sheet.js';

/** File systems keep times to two seconds at worst. */
const CLOCK_SLACK_MS = 2000;

/** Chrome and Edge have it, and so can write a file in place. */
declare const showOpenFilePicker: (() => Promise<[FileSystemFileHandle]>) | undefined;

let chosen: FileSystemFileHandle | undefined;

// An older page would lack the marks whose drafts this one drops.
keep(Math.max(recall<number>('newest') ?? 0, sheet.readAt), 'newest');

function csvOf(fields: readonly Field[]): Blob {
  const rows = sheet.rows.map((cells) => [...cells]);
  for (const { row, column, cell } of fields) if (cell !== undefined) rows[row]?.splice(column, 1, cell);
  const quoted = (cell: string): string =>
    /["\n,;]/.test(cell) || cell.includes(sheet.delimiter) ? `"${cell.replaceAll('"', '""')}"` : cell;
  const lines = [...sheet.preamble, ...rows.map((cells) => cells.map(quoted).join(sheet.delimiter))];
  return new Blob([`\ufeff${lines.join('\r\n')}\r\n`], { type: 'text/csv' });
}

async function digestOf(content: Blob): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', await content.arrayBuffer()));
  return [...digest].map((byte) => byte.toString(16).padStart(2, '0')).join('');
}

function download(content: Blob, name: string): void {
  Object.assign(document.createElement('a'), { href: URL.createObjectURL(content), download: name }).click();
}

/** The digests of what was saved over this version of the file. */
function savedVersions(): string[] {
  return recall<string[]>('saved', sheet.digest) ?? [];
}

/** Only a file whose every cell this page knows may be replaced. */
async function mayReplace(file: File): Promise<boolean> {
  const digest = await digestOf(file);
  if (savedVersions().includes(digest)) return true;
  if (digest !== sheet.digest) {
    tell(file.name === sheet.name ? worded('changed') : worded('otherFile', file.name));
    return false;
  }
  // The same students' blank sheets, for two assignments, differ only in their dates.
  return Math.abs(file.lastModified - sheet.modifiedAt) <= CLOCK_SLACK_MS || confirm(worded('otherDate'));
}

async function choose(): Promise<{ file: File | undefined; handle?: FileSystemFileHandle }> {
  if (!chosen) tell(worded('choose'));
  if (typeof showOpenFilePicker === 'function') {
    const handle = chosen ?? (await showOpenFilePicker())[0];
    return { file: await handle.getFile(), handle };
  }
  const chooser = Object.assign(one<HTMLInputElement>('#chooser'), { value: '' });
  await new Promise((settle) => Object.assign(chooser, { onchange: settle, oncancel: settle }).click());
  return { file: chooser.files?.[0] };
}

export function isStale(): boolean {
  return (recall<number>('newest') ?? 0) > sheet.readAt;
}

/** True once a save needs no dialog. */
export function canSaveAtOnce(): boolean {
  return chosen !== undefined;
}

export async function save(fields: readonly Field[]): Promise<void> {
  try {
    const { file, handle } = await choose();
    chosen = undefined;
    if (!file || !(await mayReplace(file))) return;
    // A mistake may have been typed while the file was read.
    const problem = fields.find((field) => field.problem)?.problem;
    if (problem) return tell(problem);
    const [content, values] = [csvOf(fields), fields.map(({ value }) => value)];
    keep([...new Set(savedVersions()).add(await digestOf(content))], 'saved', sheet.digest);
    if (handle) await content.stream().pipeTo(await handle.createWritable());
    else download(content, sheet.name);
    chosen = handle;
    const savedBy: Saving = handle ? 'writing' : 'download';
    for (const [at, field] of fields.entries()) field.noteSaved(values[at] ?? '', savedBy);
    tell(worded(handle ? 'saved' : 'downloaded'), true);
  } catch (error) {
    chosen = undefined;
    if ((error as Error).name !== 'AbortError') tell(worded('failed', (error as Error).message));
  }
}

/** Under another name, since the file may have changed. */
export function saveCopy(fields: readonly Field[]): void {
  download(csvOf(fields), sheet.name.replace(/(\.\w+)?$/, '-copy$1'));
  tell(worded('copied'), true);
}
