import { fill, keywordOf, type Spelt, stated } from '../../../../protocol/ruleta/client/dialect.js';
import type { Figures } from '../../../../protocol/ruleta/figures.js';
import { defineTexts } from '../../../kit/engine.js';
import { mustRefuse } from '../assertions.js';
import { checksAt, type RuletaCase } from '../bench.js';
import { mustCarryOn } from '../shared/access.js';
import { registration } from '../shared/samples.js';
import { needsTwoStepLogin, place, type State, stateTexts } from '../states.js';

const check = checksAt('junk');

const texts = defineTexts('ruleta.command.malformed', {
  malformed: {
    en: '“{text}” is refused {state}: it lacks an argument',
    es: '«{text}» se rechaza {state}: le falta un argumento',
  },
});

type Malformed = readonly [id: string, name: Spelt, state: State, cut: (template: string) => string];

/** Up to its last argument, whose flag or mark stays. */
const withEmptyEnd = (template: string): string => template.slice(0, template.lastIndexOf('{')).trimEnd();
/** Up to the end of its first argument. */
const withoutEnd = (template: string): string => template.slice(0, template.indexOf('}') + 1);

const MALFORMED: readonly Malformed[] = [
  ['usuario', 'user', 'guest', keywordOf],
  ['password', 'password', 'named', keywordOf],
  ['registro', 'register', 'guest', keywordOf],
  ['registro-without-password', 'register', 'guest', withoutEnd],
  ['registro-with-empty-password', 'register', 'guest', withEmptyEnd],
  ['consonante', 'consonant', 'solo', keywordOf],
  ['vocal', 'vowel', 'solo', keywordOf],
  ['resolver', 'solve', 'solo', keywordOf],
  ['consonante-at-a-table', 'consonant', 'on-turn', keywordOf],
  ['vocal-at-a-table', 'vowel', 'on-turn', keywordOf],
  ['resolver-at-a-table', 'solve', 'on-turn', keywordOf],
];

function malformedCase([id, name, state, cut]: Malformed, figures: Figures): RuletaCase {
  const example = stated(figures, name);
  const expected = texts.malformed({
    text: fill(cut(example), { user: '…', password: '…' }),
    state: stateTexts[state](),
  });
  return check(`command.malformed/${id}`, expected, async (bench) => {
    if (name === 'register' || name === 'user' || name === 'password') bench.requires(name);
    if (name === 'user') needsTwoStepLogin(bench);
    const control = name === 'register' ? (await bench.recall(registration)).first : undefined;
    const placed = await place(bench, state);
    if (name === 'consonant' || name === 'vowel' || name === 'solve') placed.client.requires(name);
    const text = fill(cut(bench.remote.dialect.commands[name] ?? example), bench.remote.accounts.invent());
    const answer = await placed.client.ask(text, { kind: 'malformed' });
    if (!(state === 'named' && answer.missing === 'closed')) mustRefuse(bench, answer, control);
    await mustCarryOn(placed, answer);
  });
}

export function commandMalformed(figures: Figures): RuletaCase[] {
  return MALFORMED.map((malformed) => malformedCase(malformed, figures));
}
