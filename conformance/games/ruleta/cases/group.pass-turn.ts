import { defineTexts, fail, inconclusive } from '../../../kit/engine.js';
import { checksAt, type RuletaCase } from '../bench.js';
import { findings } from '../findings.js';
import { vowelBought } from '../shared/points.js';
import { cased } from '../shared/samples.js';
import { atSomeTable, settleTurn, walk } from '../shared/table.js';
import { mustFollow, mustFollowEach, needsVisibleTurn } from '../shared/turn-order.js';

const check = checksAt('prelude');

const texts = defineTexts('ruleta.group.pass-turn', {
  notRound: {
    en: 'The turn does not go round all the players in one order.',
    es: 'El turno no recorre a todos los jugadores en un mismo orden.',
  },
});

export const groupPassTurn: readonly RuletaCase[] = [
  check(
    'group.pass-turn/consonant',
    {
      en: 'After a missed consonant another player is on turn',
      es: 'Tras fallar una consonante juega otro jugador',
    },
    async (bench) => {
      mustFollowEach(bench, await bench.watch(walk), 'consonant-miss');
    },
  ),
  checksAt('ordinary')(
    'group.pass-turn/vowel',
    { en: 'After a missed vowel another player is on turn', es: 'Tras fallar una vocal juega otro jugador' },
    async (bench) => {
      const { purchase, next } = await bench.watch(vowelBought('miss'));
      if (!next) inconclusive(findings.stopped({ setback: findings.refused() }), purchase.answer);
      mustFollow(bench, purchase, next);
    },
  ),
  check(
    'group.pass-turn/round-the-table',
    {
      en: 'The turn goes round all the players in a fixed order',
      es: 'El turno recorre a todos los jugadores en un orden fijo',
    },
    async (bench) => {
      bench.restsOn('group.pass-turn/consonant');
      const { steps, order, table, stall } = await bench.watch(walk);
      if (stall) throw stall;
      const passes = steps.filter(({ move, next }) => move.player !== next.player);
      for (const { next } of passes) needsVisibleTurn(bench, next);
      if (order === 'none')
        fail(texts.notRound(), ...(passes.length > 0 ? passes : steps).map(({ move }) => move.answer));
      bench.reading(
        'turn-order',
        order === 'arrival' && table.moves[0]?.player === table.seats[0] ? 'arrival' : 'other',
      );
    },
  ),
  checksAt('junk')(
    'group.pass-turn/after-a-refused-move',
    {
      en: 'After an invalid letter from the player on turn, someone is still on turn',
      es: 'Tras una letra no válida de quien tiene el turno, alguien sigue teniéndolo',
    },
    async (bench) => {
      await atSomeTable(bench, async (table) => {
        await settleTurn(table);
        const { holder } = table.turns;
        const answer = await holder.move('consonant', cased(bench, '7'), 'invalid-letter');
        table.turns.loseTrack();
        const next = await table.play(table.consonant('miss'));
        if (!answer.played)
          bench.reading(
            'refused-move',
            next.player === holder ? 'keeps-turn' : 'passes-turn',
            answer,
            next.answer,
          );
        return true;
      });
    },
  ),
];
