import { JUNK, keywordOf, SPELT, type Spelt, stated } from '../../../../protocol/ruleta/client/dialect.js';
import type { Figures } from '../../../../protocol/ruleta/figures.js';
import { defineTexts, NotApplicable } from '../../../kit/engine.js';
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

type Lookalike = readonly [id: string, name: Spelt, state: State, change: (keyword: string) => string];

/** A command's name with something missing or added, which a comparison of the first letters would take. */
const LOOKALIKES: readonly Lookalike[] = [
  ['name-with-a-letter-more', 'user', 'guest', (keyword) => `${keyword}S`],
  [
    'name-cut-short',
    'solo',
    'lobby',
    (keyword) => keyword.slice(0, -Math.min(4, keyword.length >> 1)).trimEnd(),
  ],
  ['name-with-a-letter-before', 'user', 'guest', (keyword) => `X${keyword}`],
  ['game-with-letters-more', 'solo', 'lobby', (keyword) => `${keyword}ES`],
  ['move-with-a-letter-more', 'consonant', 'solo', (keyword) => `${keyword}X`],
  ['quit-with-a-letter-more', 'quit', 'lobby', (keyword) => `${keyword}X`],
];

function lookalikeCase([id, name, state, change]: Lookalike, figures: Figures): RuletaCase {
  const expected = texts.lookalike({ text: change(keywordOf(stated(figures, name))) });
  return check(`command.unknown/${id}`, expected, async (bench) => {
    const { commands } = bench.remote.dialect;
    const keyword = keywordOf(commands[name] ?? stated(figures, name));
    const changed = change(keyword);
    // Among an edition's names, one may be another's lookalike.
    const isCommand = (other: Spelt): boolean =>
      keywordOf(stated(figures, other)).toUpperCase() === changed.toUpperCase();
    if (changed === '' || SPELT.some(isCommand)) throw new NotApplicable();
    if (name === 'solo' || name === 'user') bench.requires(name);
    // A used name may be refused for reasons of its own.
    const { client, account } = await (state === 'guest' ? bench.registered() : place(bench, state));
    const text = client.spell(name, { ...account, letter: 'n' }).replace(keyword, () => changed);
    mustRefuse(bench, await client.ask(text, { kind: 'unknown' }));
  });
}

export function commandUnknown(figures: Figures): RuletaCase[] {
  return [...STATES.map(unknownCase), ...LOOKALIKES.map((lookalike) => lookalikeCase(lookalike, figures))];
}
