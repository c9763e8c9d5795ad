import type { Answer } from '../../../../protocol/ruleta/client/answer.js';
import { JUNK } from '../../../../protocol/ruleta/client/client.js';
import {
  type CommandName,
  keywordOf,
  STATEMENT_COMMANDS,
} from '../../../../protocol/ruleta/client/dialect.js';
import { defineTexts } from '../../../../text/messages.js';
import { fail } from '../../../engine/case.js';
import { mustRefuse } from '../assertions.js';
import { type Bench, checksAt, type RuletaCase } from '../bench.js';
import { findings } from '../findings.js';
import { registration } from '../scenes/samples.js';
import { needsTwoStepLogin, type Placed, place, STATES, type State, stateTexts } from '../states.js';
import { mustHavePrefix } from './reply.js';

const check = checksAt('junk');

const texts = defineTexts('ruleta.command', {
  unknown: {
    en: 'An unknown command is refused {state}, and the client is still served',
    es: 'Un comando desconocido se rechaza {state}, y se sigue atendiendo al cliente',
  },
  lookalike: { en: '“{text}” is refused: it is not a command', es: '«{text}» se rechaza: no es un comando' },
  malformed: {
    en: '“{text}” is refused {state}: it lacks an argument',
    es: '«{text}» se rechaza {state}: le falta un argumento',
  },
  outOfPlace: {
    en: '{command} {state} is answered, with a prefix',
    es: '{command} {state} recibe respuesta, con prefijo',
  },
});

export async function mustCarryOn(placed: Placed, after: Answer): Promise<void> {
  const { works, answers } = await placed.carryOn();
  if (!works) fail(after.closed ? findings.closed() : findings.notServedAfter(), after, ...answers);
}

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

const LOGIN: readonly CommandName[] = ['register', 'user', 'password'];
const IN_A_GAME: readonly CommandName[] = [...LOGIN, 'solo', 'group'];

/** The commands of which the statement says nothing in each state. Other clauses have the rest. */
const OUT_OF_PLACE: Readonly<Record<State, readonly CommandName[]>> = {
  guest: [],
  named: ['register', 'user'],
  lobby: LOGIN,
  solo: IN_A_GAME,
  waiting: [...LOGIN, 'solo'],
  'on-turn': IN_A_GAME,
  'off-turn': IN_A_GAME,
};

async function sendOutOfPlace(bench: Bench, { client, account }: Placed, name: CommandName): Promise<Answer> {
  if (name === 'solo' || name === 'group') bench.requires(name === 'solo' ? 'solo' : 'queue');
  if (name === 'group') await bench.seating.holdQueue();
  const blanks = name === 'register' ? bench.remote.accounts.invent() : { ...account };
  const text = name === 'group' ? bench.seating.request(client) : client.spell(name, blanks);
  const answer = await client.ask(text, { kind: 'out-of-place' });
  if (name === 'group' && answer.taken && answer.headline?.cues.has('waiting'))
    bench.seating.noteWaiting(client);
  // Whatever it did to the session, the account is not fit to lend again.
  if (answer.taken)
    client.account = bench.remote.dialect.commands.register === null ? client.account : undefined;
  return answer;
}

function outOfPlaceCase(state: State, name: CommandName): RuletaCase {
  const command = keywordOf(STATEMENT_COMMANDS[name] ?? '');
  const expected = texts.outOfPlace({ command, state: stateTexts[state]() });
  return checksAt('leaving')(
    `reply.prefix/${command.toLowerCase()}-when-${state}`,
    expected,
    async (bench) => {
      if (state !== 'named' && state !== 'lobby' && state !== 'solo') bench.requiresQuickTable();
      const answer = await sendOutOfPlace(bench, await place(bench, state), name);
      if (answer.missing) bench.warn(findings[answer.missing](), answer);
      else mustHavePrefix(bench, answer);
    },
  );
}

export const commandCases: readonly RuletaCase[] = [
  ...STATES.map(unknownCase),
  lookalikeCase('name-with-a-letter-more', 'user', 'guest', (keyword) => `${keyword}S`),
  lookalikeCase('name-cut-short', 'solo', 'lobby', (keyword) => keyword.slice(0, -4)),
  lookalikeCase('name-with-a-letter-before', 'user', 'guest', (keyword) => `X${keyword}`),
  lookalikeCase('game-with-letters-more', 'solo', 'lobby', (keyword) => `${keyword}ES`),
  lookalikeCase('quit-with-a-letter-more', 'quit', 'lobby', (keyword) => `${keyword}X`),
  ...MALFORMED.map(malformedCase),
];

export const outOfPlaceCases: readonly RuletaCase[] = STATES.flatMap((state) =>
  OUT_OF_PLACE[state].map((name) => outOfPlaceCase(state, name)),
);
