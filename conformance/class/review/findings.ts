import { lineAnchor, nameOf, type Place, type WorkFile } from '../../../reports/marking/model.js';
import { defineTexts, type Message } from '../../../text/messages.js';
import { clipped, plainText } from '../../../text/visible.js';

const MOST_PLACES = 3;
const LONGEST_NAME = 28;
const LONGEST_QUOTE = 160;
/** Of one line: a pattern may take a time that grows with its square. */
const LONGEST_SEARCHED = 1500;

const texts = defineTexts('marking.finding', {
  some: { en: '{what}: {count}', es: '{what}: {count}' },
  none: { en: '{what}: none found', es: '{what}: no se ven' },
});

/** A finding, before it is put into a language. */
export interface Found {
  readonly text: Message;
  readonly isAbsent?: boolean;
  readonly places?: readonly Place[];
}

/** A file, or one of its lines. */
export interface Spot {
  readonly file: WorkFile;
  readonly line?: number;
  /** What to call it, in place of its file and line. */
  readonly label?: string;
}

export function shortName(name: string): string {
  return plainText(clipped(name, LONGEST_NAME));
}

function placeOf({ file, line, label }: Spot): Place {
  const name = shortName(nameOf(file.path));
  if (!line) return { anchor: file.id, label: label ?? name, quote: '' };
  const quote = plainText(clipped(file.text?.split('\n')[line - 1]?.trim() ?? '', LONGEST_QUOTE));
  return { anchor: lineAnchor(file, line), label: label ?? `${name}:${line}`, quote };
}

/** The first few. One in the file of the one before needs only its line. */
export function placesOf(spots: readonly Spot[], most = MOST_PLACES): Place[] {
  return spots.slice(0, most).map((spot, at) => {
    const isBeside = spot.line && spots[at - 1]?.file === spot.file;
    return placeOf(isBeside ? { label: `:${spot.line}`, ...spot } : spot);
  });
}

/** The lines that match. `textOf` may hide parts of a file, keeping its lines. */
export function linesMatching(
  files: readonly WorkFile[],
  pattern: RegExp,
  textOf = (file: WorkFile): string => file.text ?? '',
): Spot[] {
  return files.flatMap((file) =>
    textOf(file)
      .split('\n')
      .flatMap((text, at) => (pattern.test(text.slice(0, LONGEST_SEARCHED)) ? [{ file, line: at + 1 }] : [])),
  );
}

/** How many there are, or that there is none. */
export function counted(what: Message, spots: readonly Spot[]): Found {
  if (spots.length === 0) return { text: texts.none({ what }), isAbsent: true };
  return { text: texts.some({ what, count: spots.length }), places: placesOf(spots) };
}

/** For what tells nothing by being absent. */
export function ifAny(what: Message, spots: readonly Spot[]): Found[] {
  return spots.length > 0 ? [counted(what, spots)] : [];
}
