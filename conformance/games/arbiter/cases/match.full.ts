import { type ArbiterCase, checksAt } from '../bench.js';

export const matchFull: readonly ArbiterCase[] = [
  checksAt('ordinary', ['no-late-players'])(
    'match.full/no-late-entry',
    {
      en: 'JOIN on a match in progress is refused, and the match goes on',
      es: 'JOIN en una partida en curso se rechaza, y la partida sigue',
    },
    async (bench) => {
      const live = await bench.match();
      await (await bench.member()).saysEach(`JOIN ${live.table.id}`, bench.create());
      await live.move();
    },
  ),
  checksAt('sharing', ['late-players'])(
    'match.full/last-seat-given',
    {
      en: 'A match that has had eight seats takes nobody, even after one leaves',
      es: 'Una partida que ha tenido ocho asientos no admite a nadie, ni aunque uno se vaya',
    },
    async (bench) => {
      const { table, players } = await bench.match({ players: bench.game.ranges.players.most });
      const eva = await bench.member();
      await eva.says(`JOIN ${table.id}`);
      await players[1].says('LEAVE');
      await eva.saysEach(`JOIN ${table.id}`, bench.create());
    },
  ),
];
