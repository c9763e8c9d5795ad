import { type ArbiterCase, checksAt } from '../bench.js';
import { underWay } from '../shared/leaving.js';
import { hastyMove } from '../tactics.js';

const leaving = checksAt('leaving');

export const matchLeave: readonly ArbiterCase[] = [
  checksAt('ordinary')(
    'match.leave/on-turn',
    {
      en: 'The player on turn leaves, and the other wins by forfeit',
      es: 'Se va el jugador que tiene el turno y el otro gana por abandono',
    },
    async (bench) => (await underWay(bench)).onTurn.saysEach('LEAVE', bench.create()),
  ),
  leaving(
    'match.leave/off-turn',
    {
      en: 'The other player leaves, and the table is gone',
      es: 'Se va el otro jugador y la mesa desaparece',
    },
    async (bench) => {
      const { onTurn, offTurn, table, someMove } = await underWay(bench);
      await offTurn.says('LEAVE');
      bench.probe();
      await onTurn.saysEach(`MOVE ${someMove}`, `JOIN ${table.id}`, bench.create());
    },
  ),
  leaving(
    'match.leave/quit',
    { en: 'QUIT in a match is leaving it', es: 'QUIT en una partida es abandonarla' },
    async (bench) => (await underWay(bench)).onTurn.says('QUIT'),
  ),
  checksAt('leaving', ['rps'])(
    'match.leave/while-ahead',
    { en: 'A player who leaves while ahead does not win', es: 'Quien se va cuando va ganando no gana' },
    async (bench) => {
      const live = await bench.match();
      await live.play(['paper', 'rock']);
      await live.players[0].says('LEAVE');
    },
  ),
  checksAt('leaving', ['memory'])(
    'match.leave/names-the-leaders',
    {
      en: 'A forfeit names those who stay with the highest score',
      es: 'Un abandono nombra a quienes se quedan con la puntuación más alta',
    },
    async (bench) => {
      for (const leaderLeaves of [false, true]) {
        await bench.startOver();
        const live = await bench.match({ players: 3 });
        while (live.match.leaders.length > 1) await live.move(hastyMove(live.match));
        await (leaderLeaves ? live.onTurn : live.offTurn).says('LEAVE');
      }
    },
  ),
  checksAt('leaving', ['leaving'])(
    'match.leave/the-rest-go-on',
    {
      en: 'The match goes on without a leaver, whose pieces stay, until one is left',
      es: 'La partida sigue sin quien se va, cuyas fichas se quedan, hasta que solo queda uno',
    },
    async (bench) => {
      const live = await bench.match({ players: 4 });
      await live.play(7);
      await live.onTurn.says('LEAVE');
      await live.play(2);
      await live.players[1].says('LEAVE');
      bench.probe();
      await live.play(3);
      await live.onTurn.says('LEAVE');
    },
  ),
];
