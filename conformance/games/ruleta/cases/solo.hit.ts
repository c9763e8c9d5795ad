import { hidesSpaces } from '../../../../protocol/ruleta/client/game.js';
import type { SoloGame, Step } from '../../../../protocol/ruleta/client/solo-game.js';
import { CONSONANTS, fold, isAscii, isVowel, VOWELS } from '../../../../protocol/ruleta/letters.js';
import { claimOf } from '../../../../protocol/ruleta/meaning.js';
import { SPEAKS_OF_FUNDS } from '../../../../protocol/ruleta/numbers.js';
import { HOLE } from '../../../../protocol/ruleta/panel.js';
import { aside, defineTexts, fail, failConclusively, type Message, type Text } from '../../../kit/engine.js';
import { mustAnswer } from '../assertions.js';
import { checksAt, type RuletaCase } from '../bench.js';
import type { CaseId } from '../clauses.js';
import { findings, setbacks } from '../findings.js';
import { dig } from '../shared/last-holes.js';
import { Dealer, forgets, gamesWithHits, lessonsFor, sellsVowels } from '../shared/solo.js';

const check = checksAt('alone');

/** Accents, ñ and marks never leave this share of a phrase hidden. */
const SUSPICIOUS_SHARE = 0.3;

const texts = defineTexts('ruleta.solo.hit', {
  halfHidden: {
    en: 'Of two “{letter}” in a row, one stayed hidden.',
    es: 'De dos «{letter}» seguidas, una siguió oculta.',
  },
  changed: { en: 'Asking for a letter again changed the panel.', es: 'Repetir una letra cambió el panel.' },
  revealsOther: {
    en: 'Asking for “{letter}” revealed “{other}”.',
    es: 'Al pedir «{letter}» se descubrió «{other}».',
  },
  forgets: {
    en: 'Letters that had been revealed are hidden again.',
    es: 'Vuelven a ocultarse letras ya descubiertas.',
  },
  leftHidden: {
    en: 'An occurrence of “{letter}” stayed hidden when it was asked for.',
    es: 'Una aparición de «{letter}» siguió oculta al pedirla.',
  },
  mostlyHidden: {
    en: 'After every letter had been asked for, much of each phrase was still hidden.',
    es: 'Tras pedir todas las letras, buena parte de cada frase seguía oculta.',
  },
  hitCalledMiss: {
    en: 'The letter was revealed, but the answer says that it is not there.',
    es: 'La letra se descubrió, pero la respuesta dice que no está.',
  },
});

/** A check on every letter of the full games. It returns what is wrong with one, if anything. */
function everyStep(
  id: CaseId,
  expected: Text,
  flaw: (step: Step, game: SoloGame) => Message | undefined,
): RuletaCase {
  return check(id, expected, async (bench) => {
    const games = await gamesWithHits(bench);
    for (const game of games) {
      for (const step of game.steps) {
        const message = flaw(step, game);
        if (message) failConclusively(message, step.answer);
      }
    }
  });
}

function hitCase(command: 'consonant' | 'vowel', expected: Text): RuletaCase {
  return check(`solo.hit/${command}`, expected, async (bench) => {
    const games = await gamesWithHits(bench);
    const steps = games
      .flatMap((game) => game.steps.map((step) => ({ ...step, game })))
      .filter(({ letter }) => isVowel(letter) === (command === 'vowel'));
    const refusal = steps.find(({ answer }) => answer.letterOutcome === 'refused');
    if (command === 'vowel' && refusal && SPEAKS_OF_FUNDS.test(refusal.answer.skeleton)) {
      return bench.reading('solo-vowels', 'need-points', refusal.answer);
    }
    if (!steps.some(({ answer }) => answer.gains.length > 0))
      fail(setbacks.letter(), ...steps.slice(0, 3).map((step) => step.answer));
    for (const { letter, answer, game } of steps) {
      if (game.occurrences(letter) > 0 || claimOf(answer.reply) === 'hit') mustAnswer(answer);
      const shownLater = game.panel.revealed.includes(letter);
      if (shownLater && !answer.panel && game.ending?.answer !== answer) fail(findings.noPanel(), answer);
      if (answer.gains.length > 0 && claimOf(answer.reply) === 'miss')
        failConclusively(texts.hitCalledMiss(), answer);
    }
    if (command === 'vowel' && sellsVowels(games)) bench.reading('solo-vowels', 'free');
  });
}

export const soloHit: readonly RuletaCase[] = [
  hitCase('consonant', {
    en: 'A consonant of the phrase is announced and shown in the panel',
    es: 'Una consonante de la frase se anuncia y se muestra en el panel',
  }),
  hitCase('vowel', {
    en: 'A vowel of the phrase is announced and shown in the panel',
    es: 'Una vocal de la frase se anuncia y se muestra en el panel',
  }),
  everyStep(
    'solo.hit/nothing-else',
    { en: 'A letter reveals no other letter', es: 'Una letra no descubre ninguna otra' },
    ({ letter, answer }, game) => {
      const earlier = game.steps
        .slice(
          0,
          game.steps.findIndex((step) => step.answer === answer),
        )
        .filter((step) => !step.answer.panel);
      // After an opening panel that was misdrawn, what should have shown from the start would seem new.
      const isReshaped = game.steps.some(
        ({ answer: { panel } }) => panel && panel.cells.length !== game.opening.cells.length,
      );
      if (isReshaped || hidesSpaces(game.opening) !== game.hidesSpaces) return undefined;
      const allowed = [letter, ...earlier.map((step) => step.letter)];
      const other = answer.gains.find((cell) => /\p{L}/u.test(cell) && !allowed.includes(fold(cell)));
      return other === undefined ? undefined : texts.revealsOther({ letter, other });
    },
  ),
  everyStep(
    'solo.hit/keeps-revealed',
    { en: 'What was revealed stays revealed', es: 'Lo descubierto sigue descubierto' },
    ({ answer }) => (answer.gains.length > 0 && forgets(answer) ? texts.forgets() : undefined),
  ),
  check(
    'solo.hit/every-occurrence',
    { en: 'A letter is revealed wherever it occurs', es: 'Una letra se descubre en todas sus apariciones' },
    async (bench) => {
      const games = await gamesWithHits(bench);
      const spent = games.filter(
        (game) => game.untried([...CONSONANTS, ...VOWELS]).length === 0 && !game.hidesSpaces,
      );
      const hidden = spent.filter((game) => game.panel.holes > SUSPICIOUS_SHARE * game.opening.holes);
      const [first] = hidden;
      if (first && hidden.length >= 2)
        failConclusively(texts.mostlyHidden(), ...first.steps.slice(-1).map((step) => step.answer));
      for (const { panel: last, steps } of games) {
        const late = steps.find(
          ({ letter, answer }) =>
            answer.played &&
            answer.panel?.cells.some((cell, at) => cell === HOLE && last.cells[at] === letter),
        );
        if (late) failConclusively(texts.leftHidden({ letter: late.letter }), late.answer);
      }
    },
  ),
  checksAt('strange')(
    'solo.hit/last-holes',
    {
      en: 'No plain letter stays hidden once it has been asked for, capitals included',
      es: 'Ninguna letra sin tilde sigue oculta tras pedirla, tampoco las mayúsculas',
    },
    async (bench) => {
      await gamesWithHits(bench);
      const { leftovers, games } = await bench.watch(dig);
      for (const { game, character, proof } of leftovers) {
        const asked = game.steps.find((step) => step.letter === fold(character) && step.answer.played);
        if (!asked || !/\p{L}/u.test(character)) continue;
        // A lenient RESOLVER takes a plain vowel or n for an accented one, so a win does not show which it was.
        const couldBeAccented = proof === game.ending?.answer && /[aeioun]/i.test(character);
        if (game.steps.some(({ answer }) => !answer.panel || forgets(answer)))
          bench.restsOn('solo.miss/consonant');
        if (isAscii(character) && !couldBeAccented)
          failConclusively(texts.leftHidden({ letter: character }), asked.answer, proof);
        if (isVowel(character) && !isAscii(character)) bench.reading('accents', 'strict', asked.answer);
      }
      const wide = games.find(
        (game) =>
          game.panel.hasHolePerByte ||
          (game.ending?.won &&
            [...game.ending.phrase].length < [...game.panel.text].length &&
            game.panel.holes > 1),
      );
      if (wide) bench.reading('accents', 'hole-per-byte', wide.start);
      const folded = games
        .flatMap((game) => game.steps)
        .find(({ letter, answer }) => isAscii(letter) && answer.gains.some((cell) => !isAscii(cell)));
      if (folded) bench.reading('accents', 'folded', folded.answer);
    },
  ),
  checksAt('odd')(
    'solo.hit/repeated-letter',
    {
      en: 'A letter asked for twice changes nothing the second time',
      es: 'Una letra pedida dos veces no cambia nada la segunda vez',
    },
    async (bench) => {
      const game = await bench.soloGame();
      const { holes } = game.panel;
      for (const letter of 'nrsldc') if (game.panel.holes === holes) await game.play(letter);
      const again = await game.play(game.steps.at(-1)?.letter ?? 'n');
      mustAnswer(again);
      if (again.before && again.panel && !again.panel.sameAs(again.before)) fail(texts.changed(), again);
      bench.reading('repeated-letter', again.played ? 'accepted' : 'refused', again);
    },
  ),
  checksAt('repeated')(
    'solo.hit/double-letter',
    { en: 'Both letters of “ll” or “rr” are revealed', es: 'Se descubren las dos letras de «ll» o «rr»' },
    async (bench) => {
      bench.restsOn('solo.solve/right-phrase', 'solo.hit/nothing-else', 'solo.hit/every-occurrence');
      const dealer = new Dealer(bench);
      for (let deals = 0; deals < lessonsFor(bench).deals && !dealer.exhausted; deals++) {
        const game = await dealer.deal();
        const phrase = game.recall()?.phrase ?? '';
        const [, letter] = /([lr])\1/.exec(phrase) ?? [];
        if (letter === undefined) {
          await dealer.skip(game);
          continue;
        }
        const answer = await game.play(letter);
        if (game.over || !answer.panel || answer.panel.text.includes(letter + letter)) return;
        const ending = await game.attempt(bench.remote.notebook.phraseForms.write(phrase));
        if (ending.won && answer.gains.includes(letter))
          failConclusively(texts.halfHidden({ letter }), answer, ending.answer);
        return;
      }
      aside(findings.nothingSeen());
    },
  ),
];
