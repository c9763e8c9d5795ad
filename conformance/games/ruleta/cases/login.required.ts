import { type Client, WRONG_PHRASE } from '../../../../protocol/ruleta/client/client.js';
import { idOf, keywordText } from '../../../../protocol/ruleta/client/dialect.js';
import { aside, defineTexts, NotApplicable } from '../../../kit/engine.js';
import { isRefusal, mustRefuse } from '../assertions.js';
import { type Bench, checksAt, type RuletaCase } from '../bench.js';
import { findings } from '../findings.js';
import { arrival, cased, playAsGuest } from '../shared/samples.js';
import { place, stateTexts } from '../states.js';

const check = checksAt('odd');

const texts = defineTexts('ruleta.login.required', {
  required: { en: '{command} is refused {state}', es: '{command} se rechaza {state}' },
});

type Play = 'solo' | 'group' | 'consonant' | 'vowel' | 'solve';

const PLAYS: readonly Play[] = ['solo', 'group', 'consonant', 'vowel', 'solve'];

async function mustNotPlay(
  bench: Bench,
  client: Client,
  play: Play = bench.playsSolo ? 'solo' : 'group',
): Promise<void> {
  if (play === 'solo') {
    const { control } = await bench.recall(playAsGuest);
    return mustRefuse(bench, await client.startSolo(), control);
  }
  if (play === 'group') {
    const [control] = (await bench.recall(arrival)).waits;
    const answer = await bench.seating.join(client, true);
    if (answer.missing || isRefusal(bench, answer, control)) bench.seating.forget(client);
    return mustRefuse(bench, answer, control);
  }
  if (play === 'solve') return mustRefuse(bench, await client.solve(WRONG_PHRASE, { until: () => true }));
  mustRefuse(bench, await client.move(play, cased(bench, play === 'vowel' ? 'a' : 'n')));
}

function requiredCase(state: 'guest' | 'named', play: Play): RuletaCase {
  const command = keywordText(play);
  const expected = texts.required({ command, state: stateTexts[state]() });
  return check(`login.required/${idOf(play)}-when-${state}`, expected, async (bench) => {
    const { client } = await place(bench, state);
    await mustNotPlay(bench, client, play);
  });
}

export const loginRequired: readonly RuletaCase[] = [
  ...(['guest', 'named'] as const).flatMap((state) => PLAYS.map((play) => requiredCase(state, play))),
  check(
    'login.required/while-another-is-in',
    {
      en: 'A connection cannot play because another has logged in',
      es: 'Una conexión no puede jugar porque otra se haya identificado',
    },
    async (bench) => {
      const guest = await bench.guest();
      await bench.member();
      await mustNotPlay(bench, guest);
    },
  ),
  checksAt('odd', { isolation: 'server' })(
    'login.required/after-another-left',
    {
      en: 'A new connection does not inherit the login of one that left',
      es: 'Una conexión nueva no hereda la sesión de otra que se fue',
    },
    async (bench) => {
      await bench.dismiss(await bench.member());
      await mustNotPlay(bench, await bench.guest());
    },
  ),
  checksAt('rough')(
    'login.required/after-another-dropped',
    {
      en: 'A new connection does not inherit the login of one that was cut off',
      es: 'Una conexión nueva no hereda la sesión de otra que se cortó',
    },
    async (bench) => {
      // A server that takes the wrong entry off its list shows it only with another there.
      if (bench.remote.can('company')) await bench.member();
      await (await bench.member()).hangUp();
      bench.restsOn('login.required/while-another-is-in');
      await mustNotPlay(bench, await bench.guest());
    },
  ),
  check(
    'login.required/after-wrong-password',
    { en: 'A wrong password does not let the client play', es: 'Una clave errónea no permite jugar' },
    async (bench) => {
      const { client, account } = await bench.registered();
      const answer = await client.logIn({ ...account, password: bench.remote.accounts.invent().password });
      if (answer.taken) aside(findings.needs({ cause: 'login.password/wrong' }));
      // A server that closes after a wrong password may do so a moment after it has answered.
      const closes =
        answer.closed ||
        (await client.hear({ kind: 'closing', patienceMs: bench.remote.pace.quietMs })).closed;
      if (!closes) await mustNotPlay(bench, client);
    },
  ),
  check(
    'login.required/after-a-refused-registration',
    {
      en: 'Asking to register a name that is taken does not let the client play',
      es: 'Pedir el registro de un nombre ocupado no permite jugar',
    },
    async (bench) => {
      bench.requires('register');
      const { client, account } = await bench.registered();
      const answer = await client.register({ ...account, password: bench.remote.accounts.invent().password });
      if (
        answer.stance !== 'refused' ||
        !client.open ||
        bench.remote.habits.accountsLast === 'one-connection'
      )
        throw new NotApplicable();
      await mustNotPlay(bench, client);
    },
  ),
];
