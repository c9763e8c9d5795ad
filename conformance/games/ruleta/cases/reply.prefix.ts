import type { Answer } from '../../../../protocol/ruleta/client/answer.js';
import { idOf, keywordText, type Spelt } from '../../../../protocol/ruleta/client/dialect.js';
import { defineTexts, fail } from '../../../kit/engine.js';
import { type Bench, checksAt, type RuletaCase } from '../bench.js';
import { findings } from '../findings.js';
import { ANSWER_KINDS, type AnswerKind, sampleOf } from '../shared/answer-kinds.js';
import { mustHavePrefix } from '../shared/prefix.js';
import { anyClient } from '../shared/samples.js';
import { type Placed, place, STATES, type State, stateTexts } from '../states.js';

const check = checksAt('leaving');

const LOGIN: readonly Spelt[] = ['register', 'user', 'password'];

const texts = defineTexts('ruleta.reply.prefix', {
  outOfPlace: {
    en: '{command} {state} is answered, with a prefix',
    es: '{command} {state} recibe respuesta, con prefijo',
  },
  opensWith: {
    en: 'The answer to {what} opens with {prefix}',
    es: 'La respuesta a {what} empieza por {prefix}',
  },
  refusesUnderOk: { en: 'It refuses, but under “{prefix}”.', es: 'Rechaza, pero con «{prefix}».' },
  acceptsUnderErr: { en: 'It accepts, but under “{prefix}”.', es: 'Acepta, pero con «{prefix}».' },
});

const IN_A_GAME: readonly Spelt[] = [...LOGIN, 'solo', 'group'];

/** The commands of which the statement says nothing in each state. Other clauses have the rest. */
const OUT_OF_PLACE: Readonly<Record<State, readonly Spelt[]>> = {
  guest: [],
  named: ['register', 'user'],
  lobby: LOGIN,
  solo: IN_A_GAME,
  waiting: [...LOGIN, 'solo'],
  'on-turn': IN_A_GAME,
  'off-turn': IN_A_GAME,
};

async function sendOutOfPlace(bench: Bench, { client, account }: Placed, name: Spelt): Promise<Answer> {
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

function outOfPlaceCase(state: State, name: Spelt): RuletaCase {
  const command = keywordText(name);
  const expected = texts.outOfPlace({ command, state: stateTexts[state]() });
  return check(`reply.prefix/${idOf(name)}-when-${state}`, expected, async (bench) => {
    if (state !== 'named' && state !== 'lobby' && state !== 'solo') bench.requiresQuickTable();
    const answer = await sendOutOfPlace(bench, await place(bench, state), name);
    if (answer.missing) bench.warn(findings[answer.missing](), answer);
    else mustHavePrefix(bench, answer);
  });
}

/** The prefix must match what the server did, even where it did the wrong thing. */
function prefixCase(kind: AnswerKind): RuletaCase {
  const expected = texts.opensWith({ what: kind.title, prefix: kind.refuses ? '-Err.' : '+Ok.' });
  return checksAt(kind.stage)(`reply.prefix/${kind.id}`, expected, async (bench) => {
    const { answer, refused } = await sampleOf(bench, kind);
    const prefix = mustHavePrefix(bench, answer);
    if (prefix?.says === 'ok' && refused) fail(texts.refusesUnderOk({ prefix: prefix.text }), answer);
    if (prefix?.says !== 'err' || refused) return;
    // The statement does not say which prefix a lost group game takes.
    if (kind.id === 'group-lost') return;
    // A server that turns down what it should take is right to do so under -Err.
    if (kind.id === 'lost') bench.restsOn('solo.solve-wrong/ends-the-game');
    if (answer.headline?.cues.has('refused') && !answer.played) bench.restsOn(kind.clause);
    fail(texts.acceptsUnderErr({ prefix: prefix.text }), answer);
  });
}

export const replyPrefix: readonly RuletaCase[] = [
  checksAt('login')(
    'reply.prefix/goodbye',
    {
      en: 'The answer to SALIR, if there is one, has a prefix',
      es: 'La respuesta a SALIR, si la hay, lleva prefijo',
    },
    async (bench) => {
      const answer = await (await anyClient(bench)).quit();
      if (!answer.missing) mustHavePrefix(bench, answer);
    },
  ),
  ...ANSWER_KINDS.map(prefixCase),
  ...STATES.flatMap((state) => OUT_OF_PLACE[state].map((name) => outOfPlaceCase(state, name))),
];
