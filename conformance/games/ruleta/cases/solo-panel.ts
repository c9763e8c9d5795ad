import type { Answer } from '../../../../protocol/ruleta/client/answer.js';
import { Setback } from '../../../../protocol/ruleta/client/setback.js';
import type { SoloGame, Step } from '../../../../protocol/ruleta/client/solo-game.js';
import { CONSONANTS, fold, isAscii, isVowel, VOWELS } from '../../../../protocol/ruleta/letters.js';
import { claimOf } from '../../../../protocol/ruleta/meaning.js';
import { HOLE } from '../../../../protocol/ruleta/panel.js';
import { defineTexts, type Message, type Text } from '../../../../text/messages.js';
import { fail, failConclusively, inconclusive } from '../../../engine/case.js';
import { mustAnswer } from '../assertions.js';
import { type Bench, checksAt, type RuletaCase } from '../bench.js';
import type { CaseId } from '../clauses.js';
import { findings, setbacks } from '../findings.js';
import { dig } from '../scenes/leftovers.js';
import { soloStep } from '../scenes/samples.js';
import { fullGames, sellsVowels } from '../scenes/solo.js';

const check = checksAt('alone');
const checkStrange = checksAt('strange');

/** Accents, ñ and marks never leave this share of a phrase hidden. */
const SUSPICIOUS_SHARE = 0.3;

const texts = defineTexts('ruleta.panel', {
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
  missCalledHit: {
    en: 'The letter is not in the phrase, but the answer says that it is.',
    es: 'La letra no está en la frase, pero la respuesta dice que sí.',
  },
  panelChanged: { en: 'The panel changed on a miss.', es: 'El panel cambió tras un fallo.' },
  hiddenMark: { en: 'A hole stood for “{mark}”.', es: 'Un hueco ocultaba «{mark}».' },
  punctuation: { en: 'a phrase with a comma or another mark', es: 'una frase con coma u otro signo' },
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

async function gamesWithHits(bench: Bench): Promise<SoloGame[]> {
  const games = await bench.watch(fullGames);
  const steps = games.flatMap((game) => game.steps);
  if (steps.some(({ answer }) => answer.gains.length > 0)) return games;
  throw new Setback(
    'letter',
    steps.slice(0, 6).map((step) => step.answer),
  );
}

function hitCase(command: 'consonant' | 'vowel', expected: Text): RuletaCase {
  return check(`solo.hit/${command}`, expected, async (bench) => {
    const games = await gamesWithHits(bench);
    const steps = games
      .flatMap((game) => game.steps.map((step) => ({ ...step, game })))
      .filter(({ letter }) => isVowel(letter) === (command === 'vowel'));
    const refusal = steps.find(({ answer }) => answer.letterOutcome === 'refused');
    if (command === 'vowel' && refusal && /punt|saldo|point/.test(refusal.answer.skeleton)) {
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

export function mustBeAMiss(bench: Bench, answer: Answer, usual = answer): void {
  mustAnswer(answer);
  if (claimOf(answer.reply) === 'hit' && answer.gains.length === 0) fail(texts.missCalledHit(), answer);
  if (answer.letterOutcome === 'refused' && answer.skeleton !== usual.skeleton)
    fail(findings.refused(), answer);
  if (!answer.panel) fail(findings.noPanel(), answer);
  if (answer.before && (answer.gains.length > 0 || answer.before.gainsOver(answer.panel).length > 0)) {
    bench.restsOn('solo.hit/nothing-else', 'solo.hit/keeps-revealed');
    fail(texts.panelChanged(), answer);
  }
}

function missCase(command: 'consonant' | 'vowel', expected: Text): RuletaCase {
  return checksAt(command === 'vowel' ? 'repeated' : 'alone')(
    `solo.miss/${command}`,
    expected,
    async (bench) => {
      const games = await gamesWithHits(bench);
      const sample = await soloStep(bench, command, 'miss');
      const certain = games
        .filter((game) => game.revealed !== undefined)
        .flatMap((game) =>
          game.steps.filter(
            ({ letter, answer }) =>
              isVowel(letter) === (command === 'vowel') &&
              game.occurrences(letter) === 0 &&
              (command === 'consonant' || answer.played),
          ),
        );
      for (const { answer } of [sample, ...certain]) {
        mustBeAMiss(bench, answer, sample.answer);
      }
    },
  );
}

export const soloPanelCases: readonly RuletaCase[] = [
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
      const allowed = [letter, ...earlier.map((step) => step.letter)];
      const other = answer.gains.find((cell) => /\p{L}/u.test(cell) && !allowed.includes(fold(cell)));
      return other === undefined ? undefined : texts.revealsOther({ letter, other });
    },
  ),
  everyStep(
    'solo.hit/keeps-revealed',
    { en: 'What was revealed stays revealed', es: 'Lo descubierto sigue descubierto' },
    ({ answer }) => {
      const { before, panel, gains } = answer;
      return before && panel && gains.length > 0 && before.gainsOver(panel).length > 0
        ? texts.forgets()
        : undefined;
    },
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
  checkStrange(
    'solo.hit/last-holes',
    {
      en: 'No plain letter stays hidden once it has been asked for, capitals included',
      es: 'Ninguna letra sin tilde sigue oculta tras pedirla, tampoco las mayúsculas',
    },
    async (bench) => {
      await gamesWithHits(bench);
      bench.restsOn('solo.miss/consonant');
      const { leftovers, games } = await bench.watch(dig);
      for (const { game, character, proof } of leftovers) {
        const asked = game.steps.find((step) => step.letter === fold(character) && step.answer.played);
        if (!asked || !/\p{L}/u.test(character)) continue;
        // A lenient RESOLVER takes a plain vowel or n for an accented one, so a win does not show which it was.
        const couldBeAccented = proof === game.ending?.answer && /[aeioun]/i.test(character);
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

  missCase('consonant', {
    en: 'An absent consonant is not announced as a hit, and the panel is shown unchanged',
    es: 'Una consonante ausente no se anuncia como acierto, y el panel se muestra igual',
  }),
  missCase('vowel', {
    en: 'An absent vowel is not announced as a hit, and the panel is shown unchanged',
    es: 'Una vocal ausente no se anuncia como acierto, y el panel se muestra igual',
  }),

  checkStrange(
    'solo.punctuation/visible',
    {
      en: 'Commas and other marks are visible in the opening panel',
      es: 'Las comas y demás signos se ven en el panel inicial',
    },
    async (bench) => {
      const { leftovers, punctuated, games } = await bench.watch(dig);
      for (const { panel, start, steps } of games) {
        if (panel.lateMark)
          failConclusively(
            texts.hiddenMark({ mark: panel.lateMark }),
            start,
            ...steps.slice(-1).map((step) => step.answer),
          );
      }
      const mark = leftovers.find(({ character }) => /\p{P}/u.test(character));
      if (mark) failConclusively(texts.hiddenMark({ mark: mark.character }), mark.game.start, mark.proof);
      if (punctuated) return;

      inconclusive(findings.unlucky({ need: texts.punctuation() }));
    },
  ),
];
