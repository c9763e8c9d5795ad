// What outlives the tab. Each entry has a key of its own, so that two tabs never undo each other's work.
import { sheet, tell, worded } from './sheet.js';

/** What the browser refused to keep. */
export const unkept = new Map<string, string | null>();

function keyOf(name: readonly string[]): string {
  return JSON.stringify(['ruleta-bench', sheet.classId, ...name]);
}

export function recall<Value>(...name: string[]): Value | undefined {
  const key = keyOf(name);
  try {
    return JSON.parse((unkept.has(key) ? unkept.get(key) : localStorage.getItem(key)) ?? '');
  } catch {
    return undefined;
  }
}

export function keep(value: unknown, ...name: string[]): void {
  const [key, text] = [keyOf(name), value === undefined ? null : JSON.stringify(value)];
  try {
    if (text === null) localStorage.removeItem(key);
    else localStorage.setItem(key, text);
    unkept.delete(key);
  } catch {
    unkept.set(key, text);
    tell(worded('noStorage'));
  }
}
