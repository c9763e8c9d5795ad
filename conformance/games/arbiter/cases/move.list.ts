import { type ArbiterCase, checksAt } from '../bench.js';
import { playsOut } from '../shared/in-a-row.js';

const forConnect4 = checksAt('ordinary', ['connect4']);
const check = checksAt('ordinary');

export const moveList: readonly ArbiterCase[] = [
  forConnect4(
    'move.list/full-column',
    { en: 'MOVES leaves out a full column', es: 'MOVES omite una columna llena' },
    async (bench) => (await playsOut(bench, [...'000000'], false)).onTurn.says('MOVES'),
  ),
  check(
    'move.list/follows-the-game',
    {
      en: 'MOVES lists the legal moves to the invited, and none to the others',
      es: 'MOVES lista las jugadas legales a los invitados, y ninguna a los demás',
    },
    async (bench) => {
      const live = await bench.match();
      for (let moves = 0; moves < 3; moves++) {
        for (const player of live.players) await player.says('MOVES');
        await live.move();
      }
    },
  ),
];
