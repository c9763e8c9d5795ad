import { type ArbiterCase, checksAt, MANY_SEATS } from '../bench.js';

const first = checksAt('prelude');
const forRps = checksAt('ordinary', ['rps']);

export const moveTurn: readonly ArbiterCase[] = [
  first(
    'move.turn/only-the-invited',
    {
      en: 'A move is taken only from a player whose move is awaited',
      es: 'Solo se acepta la jugada de quien se espera',
    },
    async (bench) => {
      const live = await bench.match();
      for (let moves = 0; moves < 4; moves++) {
        if (live.table.invited.length === 1) await live.offTurn.says(`MOVE ${live.someMove}`);
        await live.move();
      }
    },
  ),
  checksAt('leaving', MANY_SEATS)(
    'move.turn/round-three-players',
    {
      en: 'The turn goes round three players in order of seat',
      es: 'El turno recorre a tres jugadores por orden de asiento',
    },
    async (bench) => {
      const live = await bench.match({ players: 3 });
      await live.passTurn();
      bench.probe();
      for (let turns = 0; turns < 3 && !live.match.isOver; turns++) {
        for (const other of live.players)
          if (other !== live.onTurn) await other.says(`MOVE ${live.someMove}`);
        await live.passTurn();
      }
    },
  ),
  forRps(
    'move.turn/no-second-thoughts',
    { en: 'A held move cannot be changed', es: 'Una jugada retenida no se puede cambiar' },
    async (bench) => {
      const [ana, leo] = (await bench.match()).players;
      await leo.saysEach('MOVE rock', 'MOVE paper');
      await ana.says('MOVE paper');
    },
  ),
];
