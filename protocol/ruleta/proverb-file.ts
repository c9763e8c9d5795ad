import { readTextFile } from '../../settings/text-file.js';
import { defineTexts, type Message, UserError } from '../../text/messages.js';

const MAX_FILE_BYTES = 1024 * 1024;

const texts = defineTexts('proverbFile', {
  empty: {
    en: '{path} has no proverbs. Write one on each line.',
    es: '{path} no tiene refranes. Escribe uno en cada línea.',
  },
  badLine: { en: '{path}, line {line}: {fault}', es: '{path}, línea {line}: {fault}' },
  tooLong: {
    en: 'the proverb has {length} characters, and only {room} fit in a RESOLVER message.',
    es: 'el refrán tiene {length} caracteres, y en un mensaje RESOLVER solo caben {room}.',
  },
  noLetters: { en: '"{proverb}" has no letters to guess.', es: '"{proverb}" no tiene letras que adivinar.' },
  damaged: {
    en: '"{proverb}" has damaged characters. Type them again and save the file as UTF-8.',
    es: '"{proverb}" tiene caracteres dañados. Vuelve a escribirlos y guarda el archivo en UTF-8.',
  },
  foreignLetter: {
    en: 'no CONSONANTE or VOCAL can reveal "{letter}" in "{proverb}". Retype it, or save the file as UTF-8.',
    es: 'ni CONSONANTE ni VOCAL pueden descubrir "{letter}" en "{proverb}". Corrígelo o guarda el archivo en UTF-8.',
  },
});

/** Controls, the replacement character, and UTF-8 that was once read as Windows-1252 (`Ã±`, `Â¿`). */
const DAMAGED = /[\p{Cc}\ufffd]|[ÃÂ][\u00a1-\u00bf]|â€/u;
const FOREIGN_LETTER = /(?![a-zA-Zªº])\p{L}/u;

/** A spreadsheet adds empty cells, and quotes a cell that holds a comma. */
function withoutCellMarks(line: string): string {
  const cell = line.replace(/(?<![;, ])[;, ]+$/, '');
  const quoted = /^"((?:[^"]|"")*)"$/.exec(cell)?.[1];
  return quoted === undefined ? cell : quoted.replaceAll('""', '"').trim();
}

function tidy(line: string): string {
  const visible = line.replace(/\p{Cf}/gu, '').normalize('NFC');
  return withoutCellMarks(visible.replace(/\s+/g, ' ').trim());
}

function faultOf(proverb: string, room: number): Message | undefined {
  const length = [...proverb].length;
  if (length > room) return texts.tooLong({ length, room });
  if (DAMAGED.test(proverb)) return texts.damaged({ proverb });
  const unaccented = proverb.normalize('NFD');
  const letter = FOREIGN_LETTER.exec(unaccented)?.[0];
  if (letter) return texts.foreignLetter({ letter, proverb });
  return /[a-z]/i.test(unaccented) ? undefined : texts.noLetters({ proverb });
}

/** One proverb a line. Blank lines, lines that start with `#`, and repeats are left out. Each must fit in the `solve` command. */
export async function readProverbs(
  path: string,
  messageLimit: number,
  solve = 'RESOLVER {phrase}',
): Promise<string[]> {
  const lines = (await readTextFile(path, MAX_FILE_BYTES)).split('\n');
  const proverbs = new Set<string>();
  for (const [index, proverb] of lines.map(tidy).entries()) {
    if (proverb === '' || proverb.startsWith('#')) continue;
    const fault = faultOf(proverb, messageLimit - [...solve.replace('{phrase}', '')].length);
    if (fault) throw new UserError(texts.badLine({ path, line: index + 1, fault }));
    proverbs.add(proverb);
  }
  if (proverbs.size === 0) throw new UserError(texts.empty({ path }));
  return [...proverbs];
}
