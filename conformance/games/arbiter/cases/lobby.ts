import { defineTexts } from '../../../kit/engine.js';
import { type ArbiterCase, type Bench, checksAt, MANY_SEATS } from '../bench.js';
import { freshName, type Player, type Said } from '../referee.js';
import { untilNoticed } from '../shared/noticing.js';

const first = checksAt('prelude');
const check = checksAt('ordinary');
const odd = checksAt('odd');
const leaving = checksAt('leaving');

const texts = defineTexts('arbiter.lobby', {
  nameKept: {
    en: 'The name {name} is still taken, although its connection has closed.',
    es: 'El nombre {name} sigue ocupado, aunque su conexión se ha cerrado.',
  },
});

async function freesName(bench: Bench, goes: (ana: Player) => Promise<Said>): Promise<void> {
  const ana = await bench.member();
  const leo = await bench.guest();
  await goes(ana);
  const refusal = await untilNoticed(
    bench,
    () => leo.says(`NAME ${ana.name}`),
    ({ accepted }) => accepted,
  );
  if (refusal) bench.fail(texts.nameKept({ name: ana.name ?? '' }), refusal);
}

export const lobbyCases: readonly ArbiterCase[] = [
  first(
    'lobby.name/unique',
    { en: 'A name goes to one client only', es: 'Un nombre es de un solo cliente' },
    async (bench) => {
      const ana = await bench.member();
      await (await bench.guest()).saysEach(`NAME ${ana.name}`, `NAME ${ana.name}x`);
      await (await bench.guest()).says(`NAME ${ana.name?.slice(1)}z`);
    },
  ),
  check(
    'lobby.name/every-character',
    {
      en: 'A name may have capitals, digits, _ and -, and 16 characters',
      es: 'Un nombre puede llevar mayúsculas, cifras, _ y -, y 16 caracteres',
    },
    async (bench) => {
      for (const name of [freshName('9_Z-'), freshName().padEnd(16, 'x'), 'q'])
        await (await bench.guest()).says(`NAME ${name}`);
    },
  ),
  odd(
    'lobby.name/malformed',
    {
      en: 'A name of 17 characters, or with other signs, is refused',
      es: 'Un nombre de 17 caracteres, o con otros signos, se rechaza',
    },
    async (bench) => {
      const names = [
        freshName().padEnd(17, 'x'),
        ...['!', '.', '=', '*', '['].map((sign) => `${freshName()}${sign}a`),
        freshName(),
      ];
      await (await bench.guest()).saysEach(...names.map((name) => `NAME ${name}`));
    },
  ),
  check(
    'lobby.name/kept-at-a-table',
    {
      en: 'A name stays taken while its owner plays, and after the match',
      es: 'Un nombre sigue ocupado mientras su dueño juega, y tras la partida',
    },
    async (bench) => {
      const [ana] = (await bench.match()).players;
      const eva = await bench.guest();
      await eva.says(`NAME ${ana.name}`);
      await ana.says('LEAVE');
      await eva.saysEach(`NAME ${ana.name}`, `NAME ${freshName('eva')}`);
    },
  ),
  leaving(
    'lobby.name/free-after-quit',
    { en: 'A name is free again after QUIT', es: 'Un nombre queda libre tras QUIT' },
    (bench) => freesName(bench, (ana) => ana.says('QUIT')),
  ),
  leaving(
    'lobby.name/free-after-close',
    {
      en: 'A name is free again once its connection has closed',
      es: 'Un nombre queda libre al cerrarse su conexión',
    },
    (bench) => freesName(bench, (ana) => ana.hangsUp('close')),
  ),
  first(
    'lobby.games/defaults',
    {
      en: 'GAMES lists the game with the options that a table gets, in every state',
      es: 'GAMES lista el juego con las opciones que recibe una mesa, en cualquier estado',
    },
    async (bench) => {
      await (await bench.guest()).says('GAMES');
      await (await bench.member()).saysEach('GAMES', bench.create(), 'GAMES');
    },
  ),
  first(
    'lobby.list/follows-a-table',
    {
      en: 'LIST shows a table waiting, then playing, and then no more',
      es: 'LIST muestra una mesa en espera, luego en juego, y después ya no',
    },
    async (bench) => {
      const guest = await bench.guest();
      await guest.says('LIST');
      const ana = await bench.host();
      await guest.says('LIST');
      await (await bench.member()).saysEach(`JOIN ${ana.table.id}`, 'LIST', 'LEAVE', 'LIST');
    },
  ),
  check(
    'lobby.list/several-tables',
    {
      en: 'LIST shows every table, each with its own options',
      es: 'LIST muestra todas las mesas, cada una con sus opciones',
    },
    async (bench) => {
      const ana = await bench.host({ clock: 900 });
      await bench.host({ clock: 901 });
      await bench.match();
      await ana.saysEach('LIST', 'LEAVE', 'LIST');
    },
  ),
  checksAt('leaving', MANY_SEATS)(
    'lobby.list/lowest-seat',
    {
      en: 'LIST names the player in the lowest seat, and counts those seated',
      es: 'LIST nombra al jugador del asiento más bajo y cuenta a los sentados',
    },
    async (bench) => {
      const ana = await bench.host({ players: 3 });
      await (await bench.member()).saysEach(`JOIN ${ana.table.id}`, 'LIST');
      await ana.saysEach('LEAVE', 'LIST');
    },
  ),
];
