import { type ArbiterCase, checksAt, MANY_SEATS } from '../bench.js';

const check = checksAt('ordinary');

export const chatPeers: readonly ArbiterCase[] = [
  check(
    'chat.peers/ports',
    {
      en: 'PEERS gives each player’s port: 4096, or the one set with CHAT',
      es: 'PEERS da el puerto de cada jugador: 4096, o el fijado con CHAT',
    },
    async (bench) => {
      const [ana, leo] = [await bench.member(), await bench.member()];
      await ana.says('CHAT 1');
      await bench.seat([ana, leo]);
      await ana.says('PEERS');
      await leo.saysEach('CHAT 65535', 'PEERS');
      await ana.says('PEERS');
    },
  ),
  check(
    'chat.peers/this-table-only',
    {
      en: 'PEERS names nobody from elsewhere, and each table has its own group',
      es: 'PEERS no nombra a nadie de fuera, y cada mesa tiene su grupo',
    },
    async (bench) => {
      await (await bench.guest()).says('CHAT 5000');
      await bench.member();
      const eva = await bench.host();
      const { players } = await bench.match();
      for (const player of [eva, ...players]) await player.says('PEERS');
    },
  ),
  checksAt('odd')(
    'chat.peers/bad-port',
    { en: 'A port outside 1 to 65535 is refused', es: 'Un puerto fuera de 1 a 65535 se rechaza' },
    async (bench) =>
      (await bench.host()).saysEach(
        'CHAT 5000',
        'CHAT 0',
        'CHAT 65536',
        'CHAT -1',
        'CHAT here',
        'CHAT 80x',
        'PEERS',
      ),
  ),
  checksAt('leaving', MANY_SEATS)(
    'chat.peers/not-after-leaving',
    { en: 'PEERS no longer names a player who has left', es: 'PEERS deja de nombrar a quien se ha ido' },
    async (bench) => {
      const ana = await bench.host({ players: 3 });
      await (await bench.member()).saysEach(`JOIN ${ana.table.id}`, 'PEERS', 'LEAVE');
      await ana.says('PEERS');
    },
  ),
];
