import type { Account } from '../../../../protocol/ruleta/client/dialect.js';
import { aside, defineTexts, fail, NotApplicable } from '../../../kit/engine.js';
import { isRefusal, mustRefuse } from '../assertions.js';
import { type Bench, checksAt, type RuletaCase } from '../bench.js';
import { findings } from '../findings.js';
import { registration, rightPassword } from '../shared/samples.js';

const check = checksAt('login');

const texts = defineTexts('ruleta.register.duplicate', {
  firstPasswordLost: { en: 'The first password no longer works.', es: 'La primera clave ya no vale.' },
  secondPasswordWorks: { en: 'The second password works.', es: 'La segunda clave vale.' },
});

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

export const registerDuplicate: readonly RuletaCase[] = [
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
      const again = await client.register(account);
      // SALIR may delete an account, and only a login shows whether it does.
      if (again.taken && !bench.remote.can('password')) aside(findings.needs({ cause: 'login.password' }));
      mustRefuse(bench, again, first);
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
      const answer = await (await bench.guest()).tryPassword(first);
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
