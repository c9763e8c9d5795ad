import { PUNCTUATED_PROVERBS } from '../base/proverbs.js';
import { fault, inPanel, inSolo } from './fault.js';

/** Replaces methods of the panel in individual games alone, so that the group game stays correct. */
function inSoloPanel(methods) {
  const { Panel } = inPanel(methods);
  return inSolo({
    begin() {
      // Another fault may have changed the panel of both games.
      Object.setPrototypeOf(methods, this.options.Panel.prototype);
      this.panel = new Panel(this.panel.phrase, this.options);
      super.begin();
    },
  });
}

const alsoTaking = (wantedKind, pattern) =>
  inSolo({
    isLetter(kind, text) {
      return super.isLetter(kind, text) || (kind === wantedKind && pattern.test(text));
    },
  });

export const SOLO_PANEL_FAULTS = [
  fault('solo.start/underscores', 'Draws holes as "_", in both games.', inPanel({ hole: () => '_' })),
  fault('solo.start/asterisks', 'Draws holes as "*".', inSoloPanel({ hole: () => '*' })),
  fault(
    'solo.start/no-panel',
    'Starts the game without showing the panel.',
    inSolo({
      begin() {
        this.player.link.send('+Ok. Empieza la partida');
      },
    }),
  ),
  fault(
    'solo.start/spaces-hidden',
    'Draws spaces as holes in the first panel.',
    inSolo({
      begin() {
        this.player.say('soloStart', { panel: this.panel.render().replaceAll(' ', '-') });
      },
    }),
  ),
  fault(
    'solo.start/capitals-shown',
    'Hides lower-case letters only.',
    inSoloPanel({ isGuessable: (character) => /\p{Ll}/u.test(character) }),
  ),

  fault('solo.punctuation/hidden', 'Draws punctuation as holes that nothing reveals.', {
    ...inSoloPanel({ isGuessable: (character) => character !== ' ' }),
    proverbs: PUNCTUATED_PROVERBS,
  }),
  fault('solo.punctuation/shown-late', 'Hides punctuation until the first letter is played.', {
    ...inSoloPanel({
      isGuessable(character) {
        return this.tried.size === 0 ? character !== ' ' : super.isGuessable(character);
      },
    }),
    proverbs: PUNCTUATED_PROVERBS,
  }),

  fault(
    'solo.hit/first-occurrence',
    'Reveals only the first occurrence.',
    inSoloPanel({
      positionsOf(letter) {
        return super.positionsOf(letter).slice(0, 1);
      },
    }),
  ),
  fault(
    'solo.hit/skips-last-position',
    'Never reveals the last character of the phrase.',
    inSoloPanel({
      positionsOf(letter) {
        return super.positionsOf(letter).filter((index) => index < this.characters.length - 1);
      },
    }),
  ),
  fault(
    'solo.hit/skips-capitals',
    'Never reveals a capital letter.',
    inSoloPanel({
      positionsOf(letter) {
        return super.positionsOf(letter).filter((index) => /\p{Ll}/u.test(this.characters[index]));
      },
    }),
  ),
  fault(
    'solo.hit/forgets',
    'Each hit hides what was revealed before.',
    inSoloPanel({
      reveal(letter) {
        if (this.positionsOf(letter).length > 0) this.shown.clear();
        return super.reveal(letter);
      },
    }),
  ),
  fault(
    'solo.hit/reveals-neighbour',
    'Also reveals the character after each occurrence.',
    inSoloPanel({
      positionsOf(letter) {
        return super.positionsOf(letter).flatMap((index) => [index, index + 1]);
      },
    }),
  ),

  fault(
    'solo.miss/announced-as-hit',
    'Says that every letter exists.',
    inSolo({
      answer(kind) {
        super.answer(kind, 1);
      },
    }),
  ),
  fault(
    'solo.miss/six-lives',
    'Ends the game at the sixth miss, as hangman does.',
    inSolo({
      answer(kind, count) {
        super.answer(kind, count);
        this.misses = (this.misses ?? 0) + Number(count === 0);
        if (this.misses === 6) this.finish(false);
      },
    }),
  ),
  fault(
    'solo.miss/no-panel',
    'Shows no panel after a miss.',
    inSolo({
      answer(kind, count) {
        if (count > 0) super.answer(kind, count);
        else this.player.link.send(`+Ok. No existe la ${this.options.voice.noun(kind)}`);
      },
    }),
  ),
  fault(
    'solo.miss/blank-panel',
    'Shows the opening panel after a miss.',
    inSolo({
      answer(kind, count) {
        if (count > 0) super.answer(kind, count);
        else
          this.player.say('miss', {
            kind,
            panel: this.panel.phrase.replace(/\p{L}/gu, this.panel.hole('a')),
          });
      },
    }),
  ),
  fault(
    'solo.miss/silent',
    'Does not answer a miss.',
    inSolo({
      answer(kind, count) {
        if (count > 0) super.answer(kind, count);
      },
    }),
  ),

  fault(
    'solo.invalid-letter/vowel-as-consonant',
    'Takes a vowel as CONSONANTE.',
    alsoTaking('consonant', /^[aeiou]$/i),
  ),
  fault(
    'solo.invalid-letter/consonant-as-vowel',
    'Takes a consonant as VOCAL.',
    alsoTaking('vowel', /^[a-z]$/i),
  ),
  fault(
    'solo.invalid-letter/non-letters',
    'Takes a digit or a sign as CONSONANTE.',
    alsoTaking('consonant', /^\P{L}$/u),
  ),
  fault(
    'solo.invalid-letter/silent',
    'Does not answer an invalid letter.',
    inSolo({
      refuse(objection) {
        if (objection !== 'invalid') super.refuse(objection);
      },
    }),
  ),
  fault(
    'solo.miss/stale-flag',
    'Never clears the flag of a hit before it looks for a vowel.',
    inSolo({
      answer(kind, count) {
        this.wasHit = count > 0 || (kind === 'vowel' && this.wasHit);
        super.answer(kind, this.wasHit ? 1 : 0);
      },
    }),
  ),
];
