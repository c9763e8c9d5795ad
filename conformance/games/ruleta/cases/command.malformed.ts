import {
  type CommandName,
  keywordOf,
  STATEMENT_COMMANDS,
} from '../../../../protocol/ruleta/client/dialect.js';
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

type Malformed = readonly [
  id: string,
  name: CommandName,
  state: State,
  cut: (whole: string, keyword: string) => string,
];

const bare = (_: string, keyword: string): string => keyword;

const MALFORMED: readonly Malformed[] = [
  ['usuario', 'user', 'guest', bare],
  ['password', 'password', 'named', bare],
  ['registro', 'register', 'guest', bare],
  ['registro-without-password', 'register', 'guest', (whole) => whole.replace(/(?: [-–]p)? \S+$/, '')],
  ['registro-with-empty-password', 'register', 'guest', (whole) => whole.replace(/ \S+$/, '')],
  ['consonante', 'consonant', 'solo', bare],
  ['vocal', 'vowel', 'solo', bare],
  ['resolver', 'solve', 'solo', bare],
  ['consonante-at-a-table', 'consonant', 'on-turn', bare],
  ['vocal-at-a-table', 'vowel', 'on-turn', bare],
  ['resolver-at-a-table', 'solve', 'on-turn', bare],
];

function malformedCase([id, name, state, cut]: Malformed): RuletaCase {
  const example = STATEMENT_COMMANDS[name] ?? '';
  const expected = texts.malformed({
    text: cut(example, keywordOf(example)).replace('{user}', '…'),
    state: stateTexts[state](),
  });
  return check(`command.malformed/${id}`, expected, async (bench) => {
    if (name === 'register' || name === 'user' || name === 'password') bench.requires(name);
    if (name === 'user') needsTwoStepLogin(bench);
    const control = name === 'register' ? (await bench.recall(registration)).first : undefined;
    const placed = await place(bench, state);
    if (name === 'consonant' || name === 'vowel' || name === 'solve') placed.client.requires(name);
    const whole = placed.client.spell(name, bench.remote.accounts.invent());
    const keyword = keywordOf(bench.remote.dialect.commands[name] ?? example);
    const answer = await placed.client.ask(cut(whole, keyword), { kind: 'malformed' });
    if (!(state === 'named' && answer.missing === 'closed')) mustRefuse(bench, answer, control);
    await mustCarryOn(placed, answer);
  });
}

export const commandMalformed: readonly RuletaCase[] = [...MALFORMED.map(malformedCase)];
