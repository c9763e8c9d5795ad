import { matchesGlob } from '../../text/glob.js';
import { defineTexts, UserError } from '../../text/messages.js';
import { nearest } from '../../text/nearest.js';
import { clauseOf } from './case.js';
import { deathCaseId } from './deaths.js';

const texts = defineTexts('selection', {
  nothing: {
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
  const idle = globs?.find((glob) => !ids.some((id) => matches(glob, id)));
  if (idle !== undefined) {
    throw new UserError(
      texts.nothing({ glob: idle, nearest: nearest(idle, [...ids.map(clauseOf), ...ids]) ?? '' }),
    );
  }
  return (id) => globs?.some((glob) => matches(glob, id)) ?? true;
}
