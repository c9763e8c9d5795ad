import type { Answer } from '../../../../../protocol/ruleta/client/answer.js';
import { fold } from '../../../../../protocol/ruleta/letters.js';
import { claimOf, endsTheGame } from '../../../../../protocol/ruleta/meaning.js';
import { defineTexts } from '../../../../kit/engine.js';
import { loseTrack } from '../../../../kit/fuzz.js';
import { findings } from '../../findings.js';
import type { RuletaSession } from '../session.js';

const texts = defineTexts('ruleta.fuzz.panel', {
  other: {
    en: 'Asking for “{letter}” revealed “{other}”.',
    es: 'Al pedir «{letter}» se descubrió «{other}».',
  },
  forgets: { en: 'Revealed letters are hidden again.', es: 'Vuelven a ocultarse letras descubiertas.' },
  late: {
    en: 'Asking for “{letter}” again revealed more of it.',
    es: 'Al volver a pedir «{letter}» se descubrieron más.',
  },
  contradicts: {
    en: 'The answer and its panel disagree on whether the letter is there.',
    es: 'La respuesta y su panel se contradicen sobre si la letra está.',
  },
});

/** These may stand for an accented letter that was visible all along. */
const HAS_ACCENTED_FORM = /[aeioun]/;

export function isLetterFor(command: 'consonant' | 'vowel', letter: string): boolean {
  return (command === 'vowel' ? /^[aeiou]$/ : /^[b-df-hj-np-tv-z]$/).test(letter);
}

/** `refused` are the letters that were sent out of turn. */
export function checkPanel(
  session: Pick<RuletaSession, 'expect'>,
  answer: Answer,
  letter: string,
  repeated: boolean,
  refused: ReadonlySet<string> = new Set(),
): void {
  const { before, panel, gains } = answer;
  const clause = answer.letterOutcome === 'hit' ? 'solo.hit' : 'solo.miss';
  if (!before || !panel) {
    if (repeated || endsTheGame(answer.reply)) return;
    session.expect(false, clause, 'no-panel', findings.noPanel(), answer);
    // What this letter revealed would be put down to the next.
    if (clause === 'solo.hit') loseTrack();
    return;
  }
  const other = gains.find((cell) => /\p{L}/u.test(cell) && fold(cell) !== letter) ?? '';
  const stray = refused.has(fold(other)) ? 'group.turn' : 'solo.hit';
  session.expect(!other, stray, 'reveals-another', texts.other({ letter, other }), answer);
  session.expect(before.gainsOver(panel).length === 0, clause, 'forgets', texts.forgets(), answer);
  if (repeated && !other)
    session.expect(gains.length === 0, 'solo.hit', 'late', texts.late({ letter }), answer);
  if (repeated || other) return;

  const unseen = HAS_ACCENTED_FORM.test(letter) || fold(before.text).includes(letter);
  const claim = claimOf(answer.reply);
  const agrees = gains.length > 0 ? claim !== 'miss' : claim !== 'hit' || unseen;
  session.expect(agrees, clause, 'contradiction', texts.contradicts(), answer);
}
