import type { Text } from '../../../kit/engine.js';
import { mustAccept, mustRefuse } from '../assertions.js';
import { checksAt, type RuletaCase } from '../bench.js';
import { naming } from '../shared/samples.js';

const check = checksAt('login');

function nameCase(id: string, expected: Text, change: (user: string) => string): RuletaCase {
  return check(`login.user/${id}`, expected, async (bench) => {
    const { known } = await bench.recall(naming);
    const { client, account } = await bench.registered();
    mustRefuse(bench, await client.introduce({ ...account, user: change(account.user) }), known);
  });
}

export const loginUser: readonly RuletaCase[] = [
  check(
    'login.user/known',
    { en: 'A registered name is accepted', es: 'Un nombre registrado se acepta' },
    async (bench) => {
      bench.restsOn('register.new');
      const { client, account } = await bench.registered();
      mustAccept(await client.introduce(account));
    },
  ),
  check(
    'login.user/unknown',
    { en: 'A name that was never registered is refused', es: 'Un nombre que nunca se registró se rechaza' },
    async (bench) => {
      const { known } = await bench.recall(naming);
      const client = await bench.guest();
      mustRefuse(bench, await client.introduce(bench.remote.accounts.invent()), known);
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
];
