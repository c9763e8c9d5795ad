import { matchesGlob } from '../../text/glob.js';
import { defineTexts, UserError } from '../../text/messages.js';
import { nearest } from '../../text/nearest.js';
import { clauseOf } from './case.js';
import { deathCaseId } from './deaths.js';

const texts = defineTexts('selection', {
  nothing: {
    en: '--only "{glob}" matches no case; --list shows them all.',
    es: '--only "{glob}" no coincide con ningún caso; --list los muestra todos.',
  },
  near: {
    en: '--only "{glob}" matches no case. The nearest is "{nearest}"; --list shows them all.',
    es: '--only "{glob}" no coincide con ningún caso. El más parecido es "{nearest}"; --list los muestra todos.',
  },
});

/** A glob selects the cases whose id or clause it matches. One that selects none is a mistake. */
export function selectorOf(
  globs: readonly string[] | undefined,
  ids: readonly string[],
): (id: string) => boolean {
  const matches = (glob: string, id: string): boolean =>
    matchesGlob(glob, id) || matchesGlob(glob, clauseOf(id)) || glob === deathCaseId(id);
  const selects = (glob: string): boolean => ids.some((id) => matches(glob, id));
  const glob = globs?.find((each) => !selects(each));
  if (glob !== undefined) {
    const meant =
      [`${glob}.*`].find(selects) ??
      nearest(glob, [...ids.map(clauseOf), ...ids]) ??
      [`${glob}*`, `*${glob}*`].find(selects);
    throw new UserError(meant ? texts.near({ glob, nearest: meant }) : texts.nothing({ glob }));
  }
  return (id) => globs?.some((each) => matches(each, id)) ?? true;
}

/** Selects the cases that a record names, of which a death is run as the case that caused it. */
export function isAmong(recordedIds: readonly string[]): (id: string) => boolean {
  const ids = new Set(recordedIds);
  return (id) => ids.has(id) || ids.has(deathCaseId(id));
}
