import type { Answer } from '../../../../protocol/ruleta/client/answer.js';
import { WRONG_PHRASE } from '../../../../protocol/ruleta/client/client.js';
import { keywordOf, STATEMENT_COMMANDS } from '../../../../protocol/ruleta/client/dialect.js';
import type { SoloGame } from '../../../../protocol/ruleta/client/solo-game.js';
import { defineTexts } from '../../../../text/messages.js';
import { fail } from '../../../engine/case.js';
import { mustAnswer, mustRefuse } from '../assertions.js';
import { type Bench, checksAt, type RuletaCase } from '../bench.js';
import { findings } from '../findings.js';
import { cased, soloStep } from '../scenes/samples.js';
import { place, stateTexts } from '../states.js';

const check = checksAt('odd');

const texts = defineTexts('ruleta.move', {
  invalid: {
    en: '“{text}” is refused, and the game goes on unchanged',
    es: '«{text}» se rechaza, y la partida sigue igual',
  },
  noGame: { en: '{command} is refused {state}', es: '{command} se rechaza {state}' },
  revealed: {
    en: 'It was refused, but “{letter}” was revealed all the same.',
    es: 'Se rechazó, pero aun así se descubrió «{letter}».',
  },
  changed: { en: 'Asking for a letter again changed the panel.', es: 'Repetir una letra cambió el panel.' },
});

type LetterCommand = 'consonant' | 'vowel';

const INVALID: readonly (readonly [id: string, LetterCommand, argument: string])[] = [
  ['vowel-as-consonant', 'consonant', 'a'],
  ['another-vowel-as-consonant', 'consonant', 'e'],
  ['last-vowel-as-consonant', 'consonant', 'u'],
  ['consonant-as-vowel', 'vowel', 'n'],
  ['digit-as-consonant', 'consonant', '7'],
  ['digit-as-vowel', 'vowel', '7'],
  ['mark-as-consonant', 'consonant', '?'],
  ['two-consonants', 'consonant', 'nr'],
];

/** An ordinary letter, and another after it where a miss gets no answer. */
async function carryOn(game: SoloGame): Promise<Answer> {
  const answer = await game.play('t');
  return answer.missing === 'silent' && game.remote.habits.silentOnMiss ? game.play('r') : answer;
}

function invalidCase([id, command, argument]: (typeof INVALID)[number]): RuletaCase {
  const expected = texts.invalid({ text: `${keywordOf(STATEMENT_COMMANDS[command])} ${argument}` });
  return checksAt(/^[a-z]$/.test(argument) ? 'odd' : 'junk')(
    `solo.invalid-letter/${id}`,
    expected,
    async (bench) => {
      const control = await soloStep(bench, 'consonant', 'miss');
      const game = await bench.soloGame();
      const answer = await game.client.move(command, cased(bench, argument), 'invalid-letter');
      // The statement does not say what a second letter makes of the first.
      if (argument.length > 1 && answer.played) return bench.warn(findings.notRefused(), answer);
      mustRefuse(bench, answer, control.answer.played ? control.answer : undefined);
      const next = await carryOn(game);
      if (!next.played) bench.restsOn('solo.miss/consonant');
      if (!next.played) fail(findings.notServedAfter(), answer, next);
      bench.restsOn('solo.hit/nothing-else');
      if (next.gains.includes(argument)) fail(texts.revealed({ letter: argument }), answer, next);
    },
  );
}

function noGameCase(state: 'lobby' | 'waiting', command: LetterCommand | 'solve'): RuletaCase {
  const keyword = keywordOf(STATEMENT_COMMANDS[command]);
  const expected = texts.noGame({ command: keyword, state: stateTexts[state]() });
  // A move in the queue finds half a game, and kills servers that outlive everything gentler.
  return checksAt(state === 'waiting' ? 'sharing' : 'odd')(
    `solo.no-game/${keyword.toLowerCase()}-when-${state}`,
    expected,
    async (bench) => {
      const { client } = await place(bench, state);
      const answer =
        command === 'solve'
          ? await client.solve(WRONG_PHRASE, { until: () => true })
          : await client.move(command, cased(bench, command === 'vowel' ? 'a' : 'n'));
      // Telling a waiting player that the table is not full yet turns the move down.
      if (!(state === 'waiting' && answer.headline?.cues.has('waiting') && !answer.played))
        mustRefuse(bench, answer);
    },
  );
}

async function mustBeAnsweredInGame(bench: Bench, letter: string, oddity: string): Promise<Answer> {
  const game = await bench.soloGame();
  const answer = await game.client.move('consonant', letter, oddity);
  if (bench.remote.habits.silentOnMiss) bench.restsOn('solo.miss/consonant');
  mustAnswer(answer);
  const next = await carryOn(game);
  if (!next.played) bench.restsOn('solo.miss/consonant');
  if (!next.played) fail(findings.notServedAfter(), answer, next);
  return answer;
}

export const soloMoveCases: readonly RuletaCase[] = [
  ...INVALID.map(invalidCase),
  checksAt('strange')(
    'solo.invalid-letter/other-case',
    {
      en: 'A letter in the other case is played or refused, and the game goes on',
      es: 'Una letra con otras mayúsculas se juega o se rechaza, y la partida sigue',
    },
    async (bench) => {
      const answer = await mustBeAnsweredInGame(
        bench,
        bench.remote.dialect.letterCase === 'upper' ? 'n' : 'N',
        'recased-letter',
      );
      if (answer.letterOutcome !== 'miss')
        bench.reading('letter-case', answer.played ? 'either' : 'one', answer);
    },
  ),
  checksAt('strange')(
    'solo.invalid-letter/enye',
    {
      en: 'ñ is played or refused, and the game goes on',
      es: 'La ñ se juega o se rechaza, y la partida sigue',
    },
    async (bench) => {
      await mustBeAnsweredInGame(bench, cased(bench, 'ñ'), 'accented-letter');
    },
  ),
  check(
    'solo.hit/repeated-letter',
    {
      en: 'A letter asked for twice changes nothing the second time',
      es: 'Una letra pedida dos veces no cambia nada la segunda vez',
    },
    async (bench) => {
      const game = await bench.soloGame();
      for (const letter of 'nrsldc') if (game.panel.holes === game.opening.holes) await game.play(letter);
      const again = await game.play(game.steps.at(-1)?.letter ?? 'n');
      mustAnswer(again);
      if (again.before && again.panel && !again.panel.sameAs(again.before)) fail(texts.changed(), again);
      bench.reading('repeated-letter', again.played ? 'accepted' : 'refused', again);
    },
  ),
  ...(['lobby', 'waiting'] as const).flatMap((state) =>
    (['consonant', 'vowel', 'solve'] as const).map((command) => noGameCase(state, command)),
  ),
];
