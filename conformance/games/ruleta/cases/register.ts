import type { Account } from '../../../../protocol/ruleta/client/dialect.js';
import { Setback } from '../../../../protocol/ruleta/client/setback.js';
import { defineTexts } from '../../../../text/messages.js';
import { fail, NotApplicable } from '../../../engine/case.js';
import { isRefusal, mustAccept, mustRefuse } from '../assertions.js';
import { type Bench, checksAt, type RuletaCase } from '../bench.js';
import { registration, rightPassword } from '../scenes/samples.js';

const check = checksAt('login');

const texts = defineTexts('ruleta.register', {
  cannotLogIn: {
    en: 'The account was registered, but cannot log in.',
    es: 'La cuenta se registró, pero no se puede entrar con ella.',
  },
  firstPasswordLost: { en: 'The first password no longer works.', es: 'La primera clave ya no vale.' },
  secondPasswordWorks: { en: 'The second password works.', es: 'La segunda clave vale.' },
});

async function mustLogIn(bench: Bench, account: Account): Promise<void> {
  const client = await bench.guest();
  const answer = await client.logIn(account);
  if (!answer.taken) fail(texts.cannotLogIn(), answer);
}

/** Registers one name twice, with two passwords, and leaves nobody logged in. */
async function registerTwice(bench: Bench): Promise<{ first: Account; second: Account }> {
  bench.restsOn('register.new/logs-in-later');
  const { client, account: first } = await bench.registered();
  const second = { ...first, password: bench.remote.accounts.invent().password };
  await client.register(second);
  await (bench.remote.habits.accountsLast === 'until-quit' ? client.hangUp() : client.leave());
  if (bench.remote.habits.accountsLast === 'once-another-has-come')
    await bench.dismiss(await bench.member('fresh'));
  return { first, second };
}

export const registerCases: readonly RuletaCase[] = [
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
      if (!answer.taken) fail(texts.cannotLogIn(), ...registrar.history.slice(1, 2), answer);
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
      await mustLogIn(bench, account);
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
  check(
    'register.duplicate/other-password',
    { en: 'A name that is taken is refused', es: 'Un nombre ya usado se rechaza' },
    async (bench) => {
      const { first, second } = await bench.watch(registration);
      bench.requires('store');
      mustRefuse(bench, second, first);
    },
  ),
  check(
    'register.duplicate/after-its-owner-left',
    {
      en: 'A name is refused after its owner has left, even with the same password',
      es: 'Un nombre se rechaza aunque su dueño se haya ido y la clave sea la misma',
    },
    async (bench) => {
      bench.requires('store');
      bench.restsOn('register.new/logs-in-later');
      const { first } = await bench.recall(registration);
      const { client, account } = await bench.registered();
      mustRefuse(bench, await client.register(account), first);
    },
  ),
  check(
    'register.duplicate/keeps-first-password',
    {
      en: 'The first password still works after a second registration',
      es: 'La primera clave sigue valiendo tras un segundo registro',
    },
    async (bench) => {
      bench.restsOn('login.password/right');
      const { first } = await registerTwice(bench);
      const answer = await (await bench.guest()).logIn(first);
      if (!answer.taken) fail(texts.firstPasswordLost(), answer);
    },
  ),
  check(
    'register.duplicate/second-password-fails',
    {
      en: 'The password of a second registration does not work',
      es: 'La clave de un segundo registro no vale',
    },
    async (bench) => {
      bench.restsOn('login.password/wrong');
      const control = await bench.recall(rightPassword);
      const { second } = await registerTwice(bench);
      const answer = await (await bench.guest()).logIn(second);
      if (!answer.missing && !isRefusal(bench, answer, control)) fail(texts.secondPasswordWorks(), answer);
      if (answer.missing === 'silent') throw new NotApplicable();
    },
  ),
];
