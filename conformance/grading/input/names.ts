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

/** The same for `Ana Gil Paz`, `Gil Paz, Ana` and `GilPaz_Ana_PSP_UD3_P2`. */
export function personKey(name: string): string {
  const spaced = name
    .normalize('NFC')
    .replace(ASSIGNMENT_CODE, '')
    .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ');
  return folded(spaced).split(' ').sort().join(' ');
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

/** The only candidate that `matches`, if there is exactly one. */
export function theOnly<Item>(items: readonly Item[], matches: (item: Item) => boolean): Item | undefined {
  const found = items.filter(matches);
  return found.length === 1 ? found[0] : undefined;
}
