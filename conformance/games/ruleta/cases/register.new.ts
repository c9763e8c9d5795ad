import type { Answer } from '../../../../protocol/ruleta/client/answer.js';
import { Setback } from '../../../../protocol/ruleta/client/setback.js';
import { defineTexts, fail } from '../../../kit/engine.js';
import { mustAccept } from '../assertions.js';
import { type Bench, checksAt, type RuletaCase } from '../bench.js';

const check = checksAt('login');

const texts = defineTexts('ruleta.register.new', {
  cannotLogIn: {
    en: 'The account was registered, but cannot log in.',
    es: 'La cuenta se registró, pero no se puede entrar con ella.',
  },
});

/** A name that is refused otherwise than an unknown one is stored. Why it cannot log in is for another clause. */
async function failAsLost(bench: Bench, refusal: Answer, ...before: Answer[]): Promise<never> {
  const unknown = await (await bench.guest()).introduce(bench.remote.accounts.invent());
  if (!refusal.missing && !unknown.missing && !unknown.taken && unknown.skeleton !== refusal.skeleton)
    throw new Setback('user', [refusal]);
  return fail(texts.cannotLogIn(), ...before, refusal);
}

export const registerNew: readonly RuletaCase[] = [
  check(
    'register.new/accepted',
    { en: 'A new name is registered', es: 'Un nombre nuevo se registra' },
    async (bench) => {
      mustAccept(await (await bench.guest()).register(bench.remote.accounts.invent()));
    },
  ),
  check(
    'register.new/logs-in-later',
    {
      en: 'A new account can log in on a later connection',
      es: 'Con una cuenta nueva se puede entrar desde otra conexión',
    },
    async (bench) => {
      bench.requires('register');
      const registrar = await bench.guest();
      const account = await bench.register(registrar);
      const deletes = bench.remote.habits.accountsLast === 'until-quit';
      await (deletes ? registrar.hangUp() : registrar.leave());
      // A user who cannot come straight back is charged to SALIR.
      if (bench.remote.habits.accountsLast === 'once-another-has-come')
        await bench.dismiss(await bench.member('fresh'));
      const client = await bench.guest();
      // Where no password works, the name alone shows that the account is there.
      const answer = await (bench.remote.can('password') ? client.logIn(account) : client.introduce(account));
      if (client.phase === 'named' && !answer.taken) throw new Setback('password', [answer]);
      if (!answer.taken) await failAsLost(bench, answer, ...registrar.history.slice(1, 2));
    },
  ),
  check(
    'register.new/keeps-earlier-accounts',
    {
      en: 'An account still works after another is registered',
      es: 'Una cuenta sigue valiendo después de registrar otra',
    },
    async (bench) => {
      bench.restsOn('register.new/logs-in-later', 'login.password/right');
      bench.requires('register');
      const { account } = await bench.registered();
      await bench.registered();
      const client = await bench.guest();
      const answer = await client.logIn(account);
      if (answer.taken) return;
      if (client.phase === 'guest') await failAsLost(bench, answer);
      fail(texts.cannotLogIn(), answer);
    },
  ),
  check(
    'register.new/name-inside-another',
    {
      en: 'A name that is the beginning of a registered one is free',
      es: 'Un nombre que es el principio de otro ya registrado está libre',
    },
    async (bench) => {
      bench.requires('register');
      const { user, password } = bench.remote.accounts.invent();
      const { client } = await bench.registered({ user: `${user}x`, password });
      mustAccept(await client.register({ user, password }));
    },
  ),
  checksAt('odd')(
    'register.new/then-play',
    {
      en: 'After registering, a client can play, at once or by logging in',
      es: 'Tras registrarse se puede jugar, directamente o identificándose',
    },
    async (bench) => {
      bench.requires('register');
      const client = await bench.guest();
      const account = await bench.register(client);
      const { registerLogsIn } = bench.remote.dialect;
      if (registerLogsIn !== undefined)
        bench.reading('registering', registerLogsIn ? 'logs-in' : 'stays-out');
      if (registerLogsIn || bench.remote.habits.entry !== 'login') return;
      const answer = await client.logIn(account);
      if (!answer.taken) fail(texts.cannotLogIn(), answer);
    },
  ),
];
