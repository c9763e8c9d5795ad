import type { Answer } from '../../../../protocol/ruleta/client/answer.js';
import { defineTexts, fail, type Stage } from '../../../kit/engine.js';
import { isRefusal } from '../assertions.js';
import { type Bench, checksAt, type RuletaCase } from '../bench.js';
import { mustStartClean } from '../shared/newcomer.js';
import { anyClient, registration } from '../shared/samples.js';
import { type Placed, place, type State, stateTexts } from '../states.js';

const check = checksAt('ordinary', { isolation: 'server' });

const STAGE_OF: Readonly<Record<State, Stage>> = {
  guest: 'login',
  named: 'login',
  lobby: 'alone',
  solo: 'ordinary',
  'on-turn': 'leaving',
  'off-turn': 'leaving',
  waiting: 'queue',
};

const texts = defineTexts('ruleta.quit.anytime', {
  stops: { en: 'SALIR {state} ends the session', es: 'SALIR {state} termina la sesión' },
  stillServed: {
    en: 'After SALIR the connection is still served.',
    es: 'Tras SALIR se sigue atendiendo la conexión.',
  },
  ignored: {
    en: 'SALIR got no answer, and the connection stayed open.',
    es: 'SALIR no recibió respuesta, y la conexión siguió abierta.',
  },
  stillIn: {
    en: 'After SALIR the account exists, but cannot log in again.',
    es: 'Tras SALIR la cuenta existe, pero no se puede volver a entrar con ella.',
  },
});

/** Whether a client who said SALIR, and was not disconnected, can still do what it could before. */
async function stillServed(
  bench: Bench,
  { client, account }: Placed,
  state: State,
): Promise<Answer | undefined> {
  if (state === 'guest' || state === 'named') return undefined;
  // A server that still serves answers at its usual speed, and one that does not never will.
  const patienceMs = bench.remote.pace.briefMs;
  const playing = state === 'solo' || state === 'on-turn';
  const letter = playing
    ? await client.ask(client.spell('consonant', { letter: client.cased('t') }), {
        kind: 'after-quit',
        patienceMs,
      })
    : undefined;
  if (letter?.played) return letter;
  client.panel = undefined;
  const start =
    bench.playsSolo && account && client.open
      ? await client.ask(client.spell('solo'), { kind: 'after-quit', patienceMs })
      : undefined;
  return start?.opening ? start : undefined;
}

async function quitAndWait(client: Placed['client']): Promise<{ answer: Answer; closed: boolean }> {
  const answer = await client.quit();
  if (client.open && answer.taken)
    await client.hear({ kind: 'closing', patienceMs: client.remote.pace.briefMs });
  return { answer, closed: !client.open };
}

const closesInLobby = async (bench: Bench): Promise<boolean> =>
  (await quitAndWait(await anyClient(bench))).closed;

function quitCase(state: State): RuletaCase {
  const expected = texts.stops({ state: stateTexts[state]() });
  return checksAt(STAGE_OF[state])(`quit.anytime/${state}`, expected, async (bench) => {
    const usuallyCloses = await bench.recall(closesInLobby);
    const placed = await place(bench, state);
    const { answer, closed } = await quitAndWait(placed.client);
    let served = closed ? undefined : await stillServed(bench, placed, state);
    // Where it closes other connections on SALIR, any answer shows that it has kept this one.
    if (!served && usuallyCloses && placed.client.open) {
      const probe = await placed.client.probe({ patienceMs: bench.remote.pace.briefMs });
      if (!probe.missing && !probe.closed) served = probe;
    }
    if (closed || !served) placed.table?.unseat(placed.client);
    if (closed) return bench.reading('quit', answer.missing ? 'wordless' : 'goodbye', answer);
    if (served || answer.stance === 'refused') fail(texts.stillServed(), answer, ...(served ? [served] : []));
    if (usuallyCloses && answer.missing) fail(texts.ignored(), answer);
    bench.reading('quit', 'left-open', answer);
  });
}

export const quitAnytime: readonly RuletaCase[] = [
  ...(['lobby', 'guest', 'named', 'solo', 'on-turn', 'off-turn'] as const).map(quitCase),
  checksAt('login', { isolation: 'server' })(
    'quit.anytime/can-come-back',
    { en: 'After SALIR, the user can log in again', es: 'Tras SALIR, el usuario puede volver a entrar' },
    async (bench) => {
      bench.restsOn('register.new/logs-in-later', 'login.password/right');
      bench.restsOnOwnAccounts();
      const client = await bench.member('fresh');
      const { account } = client;
      client.account = undefined;
      await client.leave();
      const returning = await bench.guest();
      const answer = account && (await returning.logIn(account));
      if (!account || !answer || answer.taken) return bench.reading('quit-account', 'kept');
      bench.requires('register');
      const again = await (await bench.guest()).register(account);
      // Where any name can be registered twice, that says nothing of the account.
      const { first, second } = await bench.recall(registration);
      if (again.taken) bench.restsOn('register.duplicate');
      if (!again.taken || !isRefusal(bench, second, first)) fail(texts.stillIn(), answer);
      bench.reading('quit-account', 'deleted', answer, again);
    },
  ),
  check(
    'quit.anytime/next-client-starts-clean',
    {
      en: 'The client after one that left gets one answer to each command, as itself',
      es: 'El cliente que llega tras irse otro recibe una sola respuesta por comando, con su propio nombre',
    },
    (bench) => mustStartClean(bench, (client) => client.leave()),
  ),
  quitCase('waiting'),
];
