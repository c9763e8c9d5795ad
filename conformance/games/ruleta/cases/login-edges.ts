import { NotApplicable } from '../../../engine/case.js';
import { mustAnswer, mustRefuse } from '../assertions.js';
import { checksAt, type RuletaCase } from '../bench.js';
import { rightPassword } from '../scenes/samples.js';
import { needsTwoStepLogin } from '../states.js';
import { mustNotPlay } from './login.js';

// Ways in that the usual login does not try.

const check = checksAt('odd');

export const loginEdgeCases: readonly RuletaCase[] = [
  check(
    'login.order/straight-after-registering',
    {
      en: 'PASSWORD straight after REGISTRO, with no USUARIO, is refused',
      es: 'PASSWORD justo después de REGISTRO, sin USUARIO, se rechaza',
    },
    async (bench) => {
      needsTwoStepLogin(bench);

      if (bench.remote.dialect.registerLogsIn) throw new NotApplicable();
      const control = await bench.recall(rightPassword);
      const client = await bench.guest();
      const answer = await client.password(await bench.register(client));
      if (answer.missing !== 'closed') mustRefuse(bench, answer, control);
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
  check(
    'connection.greeting/during-a-game',
    {
      en: 'A connection is greeted while a group game is on',
      es: 'Una conexión recibe el saludo durante una partida en grupo',
    },
    async (bench) => {
      await bench.seating.table();
      const newcomer = await bench.stranger();
      const greeting = await newcomer.hear({ kind: 'greeting' });
      // One that is not served either is a fault of concurrency, which has cases of its own.
      if (greeting.missing && !(await newcomer.probe()).missing) mustAnswer(greeting);
    },
  ),
];
