import type { Answer } from '../../../../protocol/ruleta/client/answer.js';
import { type Client, WRONG_PHRASE } from '../../../../protocol/ruleta/client/client.js';
import { type Account, keywordOf, STATEMENT_COMMANDS } from '../../../../protocol/ruleta/client/dialect.js';
import { defineTexts, type Text } from '../../../../text/messages.js';
import { aside, blocked, fail } from '../../../engine/case.js';
import { isRefusal, mustAccept, mustRefuse } from '../assertions.js';
import { type Bench, checksAt, type RuletaCase } from '../bench.js';
import { findings } from '../findings.js';
import {
  arrival,
  cased,
  naming,
  passwordFirst,
  playAsGuest,
  rightPassword,
  wrongPassword,
} from '../scenes/samples.js';
import { place, stateTexts } from '../states.js';

const check = checksAt('login');
const checkOdd = checksAt('odd');

const texts = defineTexts('ruleta.login', {
  required: { en: '{command} is refused {state}', es: '{command} se rechaza {state}' },
  lockedOut: {
    en: 'After one wrong password, the right one did not work on this connection.',
    es: 'Tras una clave errónea, la correcta no funcionó en esta conexión.',
  },
});

function mustRefusePassword(bench: Bench, answer: Answer, control: Answer): void {
  if (answer.missing !== 'closed') mustRefuse(bench, answer, control);
}

function nameCase(id: string, expected: Text, change: (user: string) => string): RuletaCase {
  return check(`login.user/${id}`, expected, async (bench) => {
    const { known } = await bench.recall(naming);
    const { client, account } = await bench.registered();
    mustRefuse(bench, await client.introduce({ ...account, user: change(account.user) }), known);
  });
}

function passwordCase(
  id: string,
  expected: Text,
  change: (password: string, bench: Bench) => string | Promise<string>,
): RuletaCase {
  return check(`login.password/${id}`, expected, async (bench) => {
    const control = await bench.recall(rightPassword);
    const { client, account } = await shortPassword(bench);
    const answer = await client.logIn({ ...account, password: await change(account.password, bench) });
    mustRefusePassword(bench, answer, control);
  });
}

/** A server may keep only 8 characters of a password, so one that is tried with a character more has 7. */
async function shortPassword(bench: Bench): Promise<{ client: Client; account: Account }> {
  if (bench.remote.dialect.commands.register === null) return bench.registered();
  const { user, password } = bench.remote.accounts.invent();
  return bench.registered({ user, password: password.slice(1) });
}

type Play = 'solo' | 'group' | 'consonant' | 'vowel' | 'solve';
const PLAYS: readonly Play[] = ['solo', 'group', 'consonant', 'vowel', 'solve'];

export async function mustNotPlay(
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
  const command = keywordOf(STATEMENT_COMMANDS[play]);
  const expected = texts.required({ command, state: stateTexts[state]() });
  return checkOdd(`login.required/${command.toLowerCase()}-when-${state}`, expected, async (bench) => {
    const { client } = await place(bench, state);
    await mustNotPlay(bench, client, play);
  });
}

export const loginCases: readonly RuletaCase[] = [
  check(
    'login.user/known',
    { en: 'A registered name is accepted', es: 'Un nombre registrado se acepta' },
    async (bench) => {
      const { known } = await bench.watch(naming);
      if (!known.taken) bench.restsOn('register.new');
      mustAccept(known);
    },
  ),
  check(
    'login.user/unknown',
    { en: 'A name that was never registered is refused', es: 'Un nombre que nunca se registró se rechaza' },
    async (bench) => {
      const { known, unknown } = await bench.watch(naming);
      mustRefuse(bench, unknown, known);
    },
  ),
  nameCase(
    'cut-short',
    {
      en: 'The beginning of a registered name is refused',
      es: 'El principio de un nombre registrado se rechaza',
    },
    (user) => user.slice(0, -2),
  ),
  nameCase(
    'with-a-letter-more',
    {
      en: 'A registered name with a letter more is refused',
      es: 'Un nombre registrado con una letra de más se rechaza',
    },
    (user) => `${user}y`,
  ),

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
      const { answer, control } = await bench.watch(wrongPassword);
      mustRefuse(bench, answer, control);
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
      const wrong = await client.logIn({ ...account, password: bench.remote.accounts.invent().password });
      if (wrong.taken) blocked(['login.password/wrong'], findings.notRefused(), wrong);
      const again = client.open ? await client.password(account) : undefined;
      if (again?.taken) return bench.reading('after-wrong-password', 'password-again', again);
      const closed = !client.open;
      const answer = await (closed ? await bench.guest() : client).logIn(account);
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

  checkOdd(
    'login.order/password-first',
    { en: 'PASSWORD as the first command is refused', es: 'PASSWORD como primer comando se rechaza' },
    async (bench) => {
      const { answer, control } = await bench.watch(passwordFirst);
      mustRefuse(bench, answer, control);
    },
  ),
  checkOdd(
    'login.order/after-unknown-user',
    {
      en: 'PASSWORD after a refused USUARIO is refused',
      es: 'PASSWORD tras un USUARIO rechazado se rechaza',
    },
    async (bench) => {
      const control = await bench.recall(rightPassword);
      const { client, account } = await bench.returning();
      const nobody = { ...account, user: bench.remote.accounts.invent().user };
      const named = await client.introduce(nobody);
      if (named.taken && bench.remote.dialect.commands.user !== null)
        aside(findings.needs({ cause: 'login.user/unknown' }));
      if (named.closed) return;
      bench.restsOn('login.password/wrong');
      mustRefusePassword(bench, await client.password(nobody), control);
    },
  ),
  checkOdd(
    'login.order/user-on-another-connection',
    {
      en: 'PASSWORD is refused when USUARIO came on another connection',
      es: 'PASSWORD se rechaza si USUARIO llegó por otra conexión',
    },
    async (bench) => {
      const control = await bench.recall(rightPassword);
      const other = await bench.guest();
      const { account } = await place(bench, 'named');
      const answer = account && (await other.password(account));
      if (answer?.missing === 'silent') bench.restsOn('concurrency.independent/idle-when-named');
      if (answer) mustRefusePassword(bench, answer, control);
    },
  ),

  ...(['guest', 'named'] as const).flatMap((state) => PLAYS.map((play) => requiredCase(state, play))),
  checkOdd(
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
  checkOdd(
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
];
