import { JUNK } from '../../../../protocol/ruleta/client/client.js';
import {
  type CommandName,
  keywordOf,
  STATEMENT_COMMANDS,
} from '../../../../protocol/ruleta/client/dialect.js';
import { defineTexts } from '../../../kit/engine.js';
import { mustRefuse } from '../assertions.js';
import { checksAt, type RuletaCase } from '../bench.js';
import { mustCarryOn } from '../shared/access.js';
import { place, STATES, type State, stateTexts } from '../states.js';

const check = checksAt('junk');

const texts = defineTexts('ruleta.command.unknown', {
  unknown: {
    en: 'An unknown command is refused {state}, and the client is still served',
    es: 'Un comando desconocido se rechaza {state}, y se sigue atendiendo al cliente',
  },
  lookalike: { en: '“{text}” is refused: it is not a command', es: '«{text}» se rechaza: no es un comando' },
});

function unknownCase(state: State): RuletaCase {
  return check(`command.unknown/${state}`, texts.unknown({ state: stateTexts[state]() }), async (bench) => {
    const placed = await place(bench, state);
    const answer = await placed.client.ask(JUNK, { kind: 'unknown' });
    if (!(state === 'named' && answer.missing === 'closed')) mustRefuse(bench, answer);
    if (state === 'off-turn')
      bench.reading('junk-out-of-turn', /turno/.test(answer.skeleton) ? 'wait' : 'invalid', answer);
    await mustCarryOn(placed, answer);
  });
}

/** A command's name with something missing or added, which a comparison of the first letters would take. */
function lookalikeCase(
  id: string,
  name: CommandName,
  state: State,
  change: (keyword: string) => string,
): RuletaCase {
  const expected = texts.lookalike({ text: change(keywordOf(STATEMENT_COMMANDS[name] ?? '')) });
  return check(`command.unknown/${id}`, expected, async (bench) => {
    if (name === 'solo' || name === 'user') bench.requires(name);
    const { client, account } = await place(bench, state);
    const keyword = keywordOf(bench.remote.dialect.commands[name] ?? STATEMENT_COMMANDS[name] ?? '');
    const text = client.spell(name, { ...account, letter: 'n' }).replace(keyword, change(keyword));
    mustRefuse(bench, await client.ask(text, { kind: 'unknown' }));
  });
}

export const commandUnknown: readonly RuletaCase[] = [
  ...STATES.map(unknownCase),
  lookalikeCase('name-with-a-letter-more', 'user', 'guest', (keyword) => `${keyword}S`),
  lookalikeCase('name-cut-short', 'solo', 'lobby', (keyword) => keyword.slice(0, -4)),
  lookalikeCase('name-with-a-letter-before', 'user', 'guest', (keyword) => `X${keyword}`),
  lookalikeCase('game-with-letters-more', 'solo', 'lobby', (keyword) => `${keyword}ES`),
  lookalikeCase('quit-with-a-letter-more', 'quit', 'lobby', (keyword) => `${keyword}X`),
];
