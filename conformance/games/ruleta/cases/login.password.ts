import type { Answer } from '../../../../protocol/ruleta/client/answer.js';
import type { Client } from '../../../../protocol/ruleta/client/client.js';
import type { Account } from '../../../../protocol/ruleta/client/dialect.js';
import { blocked, defineTexts, fail, type Text } from '../../../kit/engine.js';
import { mustAccept, mustRefuse } from '../assertions.js';
import { type Bench, checksAt, type RuletaCase } from '../bench.js';
import { findings } from '../findings.js';
import { mustRefusePassword } from '../shared/access.js';
import { rightPassword } from '../shared/samples.js';
import { place } from '../states.js';

const check = checksAt('login');

const texts = defineTexts('ruleta.login.password', {
  lockedOut: {
    en: 'After one wrong password, the right one did not work on this connection.',
    es: 'Tras una clave errónea, la correcta no funcionó en esta conexión.',
  },
});

/** A server may keep only 8 characters of a password, so one that is tried with a character more has 7. */
async function shortPassword(bench: Bench): Promise<{ client: Client; account: Account }> {
  if (bench.remote.dialect.commands.register === null) return bench.registered();
  const { user, password } = bench.remote.accounts.invent();
  return bench.registered({ user, password: password.slice(1) });
}

/** Played anew, since some servers treat a wrong password otherwise once a right one has come. */
async function controlLogin(bench: Bench): Promise<Answer> {
  return rightPassword(bench).finally(() => bench.leave());
}

function passwordCase(
  id: string,
  expected: Text,
  change: (password: string, bench: Bench) => string | Promise<string>,
): RuletaCase {
  return check(`login.password/${id}`, expected, async (bench) => {
    const control = await controlLogin(bench);
    const { client, account } = await shortPassword(bench);
    const answer = await client.tryPassword({ ...account, password: await change(account.password, bench) });
    mustRefusePassword(bench, answer, control);
  });
}

export const loginPassword: readonly RuletaCase[] = [
  check(
    'login.password/right',
    { en: 'The right password is accepted', es: 'La clave correcta se acepta' },
    async (bench) => {
      mustAccept(await bench.watch(rightPassword));
    },
  ),
  check(
    'login.password/wrong',
    { en: 'A wrong password is refused', es: 'Una clave errónea se rechaza' },
    async (bench) => {
      const control = await controlLogin(bench);
      const { client, account } = await bench.registered();
      const { password } = bench.remote.accounts.invent();
      mustRefuse(bench, await client.tryPassword({ ...account, password }), control);
    },
  ),
  passwordCase(
    'cut-short',
    { en: 'The beginning of the password is refused', es: 'El principio de la clave se rechaza' },
    (password) => password.slice(0, -1),
  ),
  passwordCase(
    'with-a-letter-more',
    { en: 'The password with a letter more is refused', es: 'La clave con una letra de más se rechaza' },
    (password) => `${password}y`,
  ),
  passwordCase(
    'in-capitals',
    { en: 'The password in another letter case is refused', es: 'La clave con otras mayúsculas se rechaza' },
    (password) =>
      password === password.toUpperCase() ? `${password.toLowerCase()}y` : password.toUpperCase(),
  ),
  passwordCase(
    'of-another-user',
    { en: 'Another user’s password is refused', es: 'La clave de otro usuario se rechaza' },
    async (own, bench) => {
      const { password } = (await bench.registered()).account;
      return password === own ? bench.remote.accounts.invent().password : password;
    },
  ),
  check(
    'login.password/right-after-wrong',
    {
      en: 'After a wrong password, the user can still log in',
      es: 'Tras una clave errónea, el usuario aún puede entrar',
    },
    async (bench) => {
      bench.restsOn('login.password/right');
      const { client, account } = await bench.registered();
      const wrong = await client.tryPassword({
        ...account,
        password: bench.remote.accounts.invent().password,
      });
      if (wrong.taken) blocked(['login.password/wrong'], findings.notRefused(), wrong);
      const again = client.open ? await client.password(account) : undefined;
      if (again?.taken) return bench.reading('after-wrong-password', 'password-again', again);
      const closed = !client.open;
      const answer = await (closed ? (await bench.guest()).tryPassword(account) : client.logIn(account));
      if (!answer.taken) fail(texts.lockedOut(), wrong, answer);
      bench.reading('after-wrong-password', closed ? 'closes' : 'user-again', wrong);
    },
  ),
  checksAt('ordinary')(
    'login.password/already-logged-in-elsewhere',
    {
      en: 'A second login of one user is answered, and the first session goes on',
      es: 'Un segundo acceso del mismo usuario recibe respuesta, y la primera sesión continúa',
    },
    async (bench) => {
      bench.restsOnOwnAccounts();
      const first = await place(bench, 'lobby');
      const answer = first.account && (await (await bench.guest()).logIn(first.account));
      if (!answer || answer.missing === 'silent')
        return bench.warn(findings.silent(), ...(answer ? [answer] : []));
      bench.reading('second-login', answer.taken ? 'allowed' : 'refused', answer);
      const { works, answers } = await first.carryOn();
      if (!works) bench.warn(findings.notServedAfter(), answer, ...answers);
    },
  ),
];
