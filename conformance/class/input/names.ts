const LONGEST_ID = 60;
const WINDOWS_DEVICE = /^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)/i;
/** What follows the name in `Apellido1Apellido2_Nombre_PSP_UD3_P2`. */
const ASSIGNMENT_CODE = /(?:_[A-Z]{1,5})?(?:_[A-Za-z]*\d+)+$/;

/** Lower case, with no accents, and single spaces for all else that is not a letter or a digit. */
export function folded(text: string): string {
  const bare = text.normalize('NFKD').replace(/\p{M}/gu, '');
  return bare
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();
}

function wordsOf(name: string): string[] {
  const spaced = name
    .normalize('NFC')
    .replace(ASSIGNMENT_CODE, '')
    .replace(/['’]/g, '')
    .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ');
  return folded(spaced).split(' ').filter(Boolean);
}

/**
 * How surely two names are one person's, from 0. `GilPaz_Ana_PSP_UD3_P2` is nearer to `Ana Gil Paz`,
 * with only the first name moved, than to `Ana Paz Gil`.
 */
export function likeness(one: string, other: string): number {
  const [ours, theirs] = [wordsOf(one), wordsOf(other)];
  if (ours.length === 0 || ours.toSorted().join() !== theirs.toSorted().join()) return 0;
  if (one.normalize('NFC') === other.normalize('NFC')) return 4;
  if (ours.join() === theirs.join()) return 3;
  return `,${ours},${ours},`.includes(`,${theirs},`) ? 2 : 1;
}

/** One of the names has every word of the other. */
export function namesAgree(one: string, other: string): boolean {
  const [shorter = [], longer = []] = [wordsOf(one), wordsOf(other)].sort((a, b) => a.length - b.length);
  return shorter.length > 0 && shorter.every((word) => longer.includes(word));
}

/** A name that is one harmless folder on every system. */
export function folderName(name: string): string {
  const characters = [...name.normalize('NFC').replace(/[\p{C}\\/:*?"<>|]/gu, '_')];
  const safe = characters
    .slice(0, LONGEST_ID)
    .join('')
    .replace(/^[.~\s-]+|[.\s]+$/g, '');
  return safe === '' || WINDOWS_DEVICE.test(safe) ? `_${safe}` : safe;
}

/** Hands out folder names that differ even where the disk ignores case. */
export function folderNamer(reserved: readonly string[]): (name: string, suffix?: string) => string {
  const taken = new Set(reserved.map((name) => name.toLowerCase()));
  return (name, suffix = '') => {
    const wanted = folderName(name) + suffix;
    let id = wanted;
    for (let copy = 2; taken.has(id.toLowerCase()); copy++) id = `${wanted} (${copy})`;
    taken.add(id.toLowerCase());
    return id;
  };
}

/** Those with the highest score, if it is above 0. */
export function bestOf<Item>(items: readonly Item[], scoreOf: (item: Item) => number): Item[] {
  const scores = items.map(scoreOf);
  const best = Math.max(0, ...scores);
  return items.filter((_, at) => best > 0 && scores[at] === best);
}

/** The best candidate, unless another is as good. */
export function theOnly<Item>(
  items: readonly Item[],
  scoreOf: (item: Item) => number | boolean,
): Item | undefined {
  const found = bestOf(items, (item) => Number(scoreOf(item)));
  return found.length === 1 ? found[0] : undefined;
}
