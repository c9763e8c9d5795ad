import type { Client } from '../../../../protocol/ruleta/client/client.js';
import { Setback } from '../../../../protocol/ruleta/client/setback.js';
import type { Exchange, Move, Table } from '../../../../protocol/ruleta/client/table.js';
import { canBuyVowel } from '../../../../protocol/ruleta/model/points.js';
import { aside, defineTexts, fail, inconclusive, NotApplicable, type Text } from '../../../kit/engine.js';
import { type Bench, checksAt, type RuletaCase } from '../bench.js';
import { findings } from '../findings.js';
import { mustShowEarned, needsFinalScores } from '../shared/final-scores.js';
import { earn, earned, endWithout } from '../shared/points.js';
import { forgets } from '../shared/solo.js';
import { advanceTurn, afterALeave, atSomeTable, TURN_CASES } from '../shared/table.js';

const check = checksAt('leaving');

const texts = defineTexts('ruleta.group.leave', {
  wiped: {
    en: 'After the SALIR, letters that had been revealed are hidden again.',
    es: 'Tras el SALIR vuelven a ocultarse letras ya descubiertas.',
  },
  secondUntold: {
    en: 'The last player was not told of the second SALIR.',
    es: 'No se avisó al último jugador del segundo SALIR.',
  },
  pointsLost: {
    en: 'After the SALIR, a player who had points was refused a vowel.',
    es: 'Tras el SALIR, se negó una vocal a un jugador que tenía puntos.',
  },
  untold: { en: 'A player who stayed was not told.', es: 'No se avisó a un jugador que se quedó.' },
  stalls: {
    en: 'After the SALIR, no remaining player could move.',
    es: 'Tras el SALIR, ninguno de los que quedaban pudo jugar.',
  },
  turnMoved: {
    en: '{holder} had the turn, and lost it because {leaver} left: {player} moved instead.',
    es: '{holder} tenía el turno, y lo perdió porque se fue {leaver}: en su lugar jugó {player}.',
  },
  skips: {
    en: 'After the SALIR, the turn no longer goes round those who stayed.',
    es: 'Tras el SALIR, el turno ya no recorre a los que quedan.',
  },
});

async function playOn(
  table: Table,
  after: Exchange,
  hope: 'hit' | 'miss',
  stalls = texts.stalls(),
): Promise<Move> {
  return table.play(table.consonant(hope)).catch((error: unknown) => {
    const since = table.moves
      .slice(-1)
      .filter(({ answer }) => (answer.events[0]?.at ?? 0) > (after.answer.events[0]?.at ?? 0));
    if (error instanceof Setback)
      fail(stalls, after.answer, ...since.map(({ answer }) => answer), ...error.answers);
    throw error;
  });
}

function nameOf({ userName }: Client): string {
  return userName ?? '?';
}

function needsSurvivors(bench: Bench): void {
  if (bench.remote.habits.tableSize < 3) throw new NotApplicable();
}

/** `place` counts from the player on turn, after the turn has passed so many times. */
function leaveCase(id: string, expected: Text, passes: number, place: number): RuletaCase {
  return check(`group.leave/${id}`, expected, async (bench) => {
    needsSurvivors(bench);
    bench.restsOn('quit.anytime/on-turn', 'quit.anytime/off-turn');
    await atSomeTable(bench, async (table) => {
      await advanceTurn(table, passes);
      const { holder, candidates } = table.turns;
      const leaver = candidates.at(place) ?? holder;
      const handover = table.moves.at(-1);
      const given = [handover?.answer, (handover?.heard ?? table.starts).get(holder)];
      const heardSoFar = holder.history.length;
      const leaving = await table.quit(leaver);
      let move = await playOn(table, leaving, 'miss');
      const turnIsVisible = bench.remote.habits.outOfTurn !== 'played' || move.announced;
      if (leaver !== holder && move.player !== holder && turnIsVisible) {
        bench.restsOn('group.pass-turn');
        const names = { holder: nameOf(holder), leaver: nameOf(leaver), player: nameOf(move.player) };
        const since = holder.history.slice(heardSoFar).filter((answer) => answer !== move.heard.get(holder));
        fail(
          texts.turnMoved(names),
          ...given.filter((answer) => !!answer),
          leaving.answer,
          ...since,
          move.answer,
        );
      }

      const players = new Set<Client>([move.player]);
      for (let misses = 0; misses < table.seats.length; misses += move.kind === 'consonant-miss' ? 1 : 0) {
        move = await playOn(table, leaving, 'miss');
        players.add(move.player);
      }
      const { outOfTurn, turnOrder } = bench.remote.habits;
      if (players.size === table.seats.length || outOfTurn === 'played') return true;
      // As a failure, it would cast doubt on all that follows a SALIR.
      if (turnOrder === 'none') inconclusive(findings.needs({ cause: 'group.pass-turn' }), move.answer);
      bench.restsOn('group.pass-turn');
      return fail(texts.skips(), leaving.answer, move.answer);
    });
  });
}

export const groupLeave: readonly RuletaCase[] = [
  check(
    'group.leave/others-are-told',
    {
      en: 'The players who stay are told of a SALIR',
      es: 'Se avisa de un SALIR a los jugadores que se quedan',
    },
    async (bench) => {
      bench.restsOn('quit.anytime/off-turn');
      await atSomeTable(bench, async (table) => {
        await advanceTurn(table, 1);
        const routine = new Set(
          table.seats
            .flatMap((seat) => seat.history)
            .flatMap(({ reply }) => reply.lines.map((line) => line.skeleton)),
        );
        const { player, answer, heard } = await table.quit(table.turns.bystander ?? table.turns.holder);
        for (const [seat, pushed] of heard) {
          const news = [
            ...pushed.reply.lines.filter((line) => !routine.has(line.skeleton)),
            ...pushed.reply.notices,
          ];
          if (seat !== player && news.length === 0) fail(texts.untold(), answer, pushed);
        }
        return true;
      });
    },
  ),
  leaveCase(
    'holder-leaves',
    {
      en: 'When the player on turn leaves, the others go on',
      es: 'Si se va quien tiene el turno, los demás continúan',
    },
    0,
    0,
  ),
  leaveCase(
    'last-seat-leaves-on-turn',
    {
      en: 'When the last seat leaves on its turn, the others go on',
      es: 'Si se va el último de la mesa con el turno, los demás continúan',
    },
    2,
    0,
  ),
  leaveCase(
    'next-player-leaves',
    {
      en: 'When the next player leaves, the turn stays and later skips them',
      es: 'Si se va el jugador siguiente, el turno no cambia y después lo salta',
    },
    0,
    1,
  ),
  leaveCase(
    'previous-player-leaves',
    {
      en: 'When the previous player leaves, the turn stays where it is',
      es: 'Si se va el jugador anterior, el turno se queda donde está',
    },
    1,
    -1,
  ),
  check(
    'group.leave/panel-is-kept',
    { en: 'A SALIR leaves the panel as it was', es: 'Un SALIR deja el panel como estaba' },
    async (bench) => {
      bench.restsOn('group.broadcast/true-panel');
      await afterALeave(bench, async (table) => {
        const { answer } = await table.play(table.consonant('hit'));
        if (forgets(answer)) fail(texts.wiped(), answer);
      });
    },
  ),
  check(
    'group.leave/second-leaver-is-announced',
    { en: 'The last player is told of the second SALIR', es: 'Se avisa al último jugador del segundo SALIR' },
    async (bench) => {
      bench.restsOn('group.leave/others-are-told');
      await afterALeave(bench, async (table) => {
        const { player } = await table.play(table.consonant('miss'));
        const { answer, heard } = await table.quit(player);
        const pushed = heard.get(table.seats[0]);
        if (pushed?.missing === 'silent' && pushed.reply.notices.length === 0)
          fail(texts.secondUntold(), answer, pushed);
      });
    },
  ),
  check(
    'group.leave/points-are-kept',
    { en: 'A SALIR leaves the others their points', es: 'Un SALIR no quita sus puntos a los demás' },
    async (bench) => {
      bench.restsOn('group.consonant-points/each-occurrence', 'group.vowel-funds/just-enough', ...TURN_CASES);
      await afterALeave(bench, async (table) => {
        const { figures } = bench;
        const player = table.seats.find((seat) =>
          canBuyVowel(earned(table, seat, 'per-occurrence', figures), figures),
        );
        if (!player) aside(findings.nothingSeen());
        await table.passTurnTo(player);
        const { kind, answer } = await table.attempt(player, 'a');
        if (!kind && answer.skeleton !== bench.remote.habits.outOfTurnHeadline)
          fail(texts.pointsLost(), answer);
      });
    },
  ),
  check(
    'group.leave/points-follow-their-player',
    {
      en: 'After the first seat has left, a player keeps their points and adds to them',
      es: 'Tras irse el primer jugador, otro conserva sus puntos y sigue sumando',
    },
    async (bench) => {
      if (bench.remote.habits.tableSize !== 3) throw new NotApplicable();
      bench.restsOn('group.leave/holder-leaves', 'quit.anytime/on-turn', 'group.solve-wrong/after-a-leave');
      await needsFinalScores(bench);
      const script = async (table: Table): Promise<true | undefined> => {
        const [first, , last] = table.seats;
        if (!last) return undefined;
        await earn(table, 1, last);
        const leaving = await table.quit(first);
        await earn(table, 2, last);
        const ending = await endWithout(table, last);
        if (ending) mustShowEarned(bench, table, ending.answer, last, leaving.answer);
        return true;
      };
      await atSomeTable(bench, script, { accounts: 'fresh' });
    },
  ),
];
