import { aside, NotApplicable } from '../../../kit/engine.js';
import { mustRefuse } from '../assertions.js';
import { checksAt, type RuletaCase } from '../bench.js';
import { findings } from '../findings.js';
import { mustRefusePassword } from '../shared/access.js';
import { rightPassword } from '../shared/samples.js';
import { needsTwoStepLogin, place } from '../states.js';

const check = checksAt('odd');

export const loginOrder: readonly RuletaCase[] = [
  check(
    'login.order/password-first',
    { en: 'PASSWORD as the first command is refused', es: 'PASSWORD como primer comando se rechaza' },
    async (bench) => {
      needsTwoStepLogin(bench);
      const control = await bench.recall(rightPassword);
      const { client, account } = await bench.returning();
      mustRefuse(bench, await client.password(account), control);
    },
  ),
  check(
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
  check(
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
];
