import { type ArbiterCase, checksAt } from '../bench.js';

const alone = checksAt('sharing');

export const tablePlay: readonly ArbiterCase[] = [
  alone(
    'table.play/fills-a-table',
    {
      en: 'PLAY opens a table, fills it, and then opens another',
      es: 'PLAY abre una mesa, la llena y después abre otra',
    },
    async (bench) => {
      const line = `PLAY ${bench.game.name}`;
      const ana = await bench.member();
      await ana.saysEach('PLAY nosuchgame', line);
      while (ana.state === 'waiting') await (await bench.member()).says(line);
      await (await bench.member()).says(line);
    },
  ),
  alone(
    'table.play/not-a-created-table',
    {
      en: 'PLAY passes over a table that CREATE opened, and one that was left',
      es: 'PLAY salta una mesa abierta con CREATE y una que se abandonó',
    },
    async (bench) => {
      const { name } = bench.game;
      await (await bench.member()).says(`CREATE ${name}`);
      await (await bench.member()).saysEach(`PLAY ${name}`, 'LEAVE', `PLAY ${name}`);
    },
  ),
  alone(
    'table.play/oldest-with-the-mark-free',
    {
      en: 'PLAY takes the oldest table where its mark is free',
      es: 'PLAY toma la mesa más antigua donde su símbolo está libre',
    },
    async (bench) => {
      for (const mark of ['A', 'A', 'B', 'B'])
        await (await bench.member()).says(`PLAY ${bench.game.name} ${mark}`);
    },
  ),
];
