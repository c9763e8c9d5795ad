import { WRONG_PHRASE } from '../../../../protocol/ruleta/client/client.js';
import type { Table } from '../../../../protocol/ruleta/client/table.js';
import { countsIn, scoresIn, without } from '../../../../protocol/ruleta/numbers.js';
import { scoreboardIn } from '../../../../protocol/ruleta/winner.js';
import {
  allOf,
  blocked,
  defineTexts,
  fail,
  inconclusive,
  NotApplicable,
  scenesBy,
  type Text,
} from '../../../kit/engine.js';
import { type Bench, checksAt, type RuletaCase, type RuletaScene } from '../bench.js';
import type { CaseId } from '../clauses.js';
import { findings } from '../findings.js';
import {
  mustShow,
  needsFinalScores,
  needsSoundPoints,
  pointsOf,
  RECKONINGS,
} from '../shared/final-scores.js';
import {
  end,
  type GroupEnding,
  isOutscored,
  payRule,
  pointsAt,
  ranking,
  winnersOf,
} from '../shared/group-endings.js';
import { mustEndForAll, mustName, mustTellEveryone, nameOf, solveChanged } from '../shared/group-verdicts.js';
import { earn, earned, hitsOf } from '../shared/points.js';
import { showsGameGoesOn } from '../shared/samples.js';
import { afterALeave, atSomeTable } from '../shared/table.js';

const check = checksAt('ordinary');

const texts = defineTexts('ruleta.group.solve-wrong', {
  goesOn: {
    en: 'After a player had left, a wrong phrase did not end the game.',
    es: 'Tras irse un jugador, una frase errónea no terminó la partida.',
  },
  notHighest: {
    en: '{named} is named as winner with {less} points, but {winner} has {most}.',
    es: 'Se da por ganador a {named} con {less} puntos, pero {winner} tiene {most}.',
  },
  wrongTaken: {
    en: 'Part of the phrase was taken as right.',
    es: 'Se dio por acertada una parte de la frase.',
  },
  notZeroed: {
    en: 'The player who failed kept their {points} points.',
    es: 'El jugador que falló conservó sus {points} puntos.',
  },
  ranking: {
    en: 'a game in which the players’ scores differ',
    es: 'una partida en la que las puntuaciones sean distintas',
  },
});

function needsThree(bench: Bench): void {
  if (bench.remote.habits.tableSize !== 3) throw new NotApplicable();
}

/** Two players score and the third fails. The one with less sits so many places after the third. */
function twoScore(places: 1 | 2): RuletaScene<void> {
  return async (bench) => {
    needsThree(bench);
    bench.requiresQuickTable();
    const script = async (table: Table): Promise<true | undefined> => {
      const [solver, second, third] = table.seats;
      const [low, high] = places === 1 ? [second, third] : [third, second];
      if (!low || !high) return undefined;
      const pointsOf = (seat: typeof solver): number => earned(table, seat, 'per-occurrence', bench.figures);
      await earn(table, 1, high);
      await table.passTurnTo(low);
      await table.play(table.consonant('single'));
      await earn(table, 1, low);
      while (pointsOf(high) <= pointsOf(low)) await earn(table, hitsOf(table, high).length + 1, high);
      await table.passTurnTo(solver);
      const most = pointsOf(high);
      if (table.over || pointsOf(low) >= most) return undefined;
      const exchange = await table.solve(solver, WRONG_PHRASE);
      const points = new Map(table.seats.map((seat) => [seat, pointsOf(seat)]));
      const ending = { table, exchange, solver, points };
      const winners = winnersOf(ending);
      if (!winners?.length) throw new NotApplicable();
      const [named = high, ...more] = winners;
      if (named === high || more.length > 0) return true;
      if (!isOutscored(named, ending)) needsSoundPoints(bench);
      if (named === solver) bench.restsOn('group.solve-wrong/winner-plays-next');
      const less = named === solver ? 0 : pointsOf(named);
      return fail(
        texts.notHighest({ named: nameOf(named), less, winner: nameOf(high), most }),
        exchange.answer,
      );
    };
    await atSomeTable(bench, script, { accounts: 'fresh' });
  };
}

/**
 * The leader tries a wrong phrase, so that being zeroed changes who wins. The runner-up sits so many
 * places after them.
 */
const leaderErrs = scenesBy<Bench, number, GroupEnding>((places) => async (bench) => {
  const rule = await bench.recall(payRule);
  const script = async (table: Table): Promise<GroupEnding | undefined> => {
    const leader = await earn(table, 3);
    const { seats } = table;
    const runnerUp = seats[(seats.indexOf(leader) + Math.min(places, seats.length - 1)) % seats.length];
    await earn(table, 1, runnerUp);
    await table.passTurnTo(leader);
    const points = pointsAt(bench, table, rule);
    const [first, second, third] = ranking(points);
    const clear = first?.[0] === leader && second && first[1] > second[1] && second[1] > (third?.[1] ?? 0);
    return clear && !table.over ? end(table, leader, WRONG_PHRASE, points) : undefined;
  };
  return atSomeTable(bench, script, { need: texts.ranking(), accounts: 'fresh' });
});

function winnerCase(id: CaseId, expected: Text, places: number): RuletaCase {
  return check(id, expected, async (bench) => {
    bench.restsOn('group.solve-wrong/ends-the-game');
    const ending = await bench.watch(leaderErrs(places));
    mustName(
      bench,
      ending,
      ranking(ending.points)
        .slice(1, 2)
        .map(([seat]) => seat),
    );
  });
}

/** Points that follow no known rule cannot be looked for in the final scores. */
async function needsKnownPoints(bench: Bench): Promise<void> {
  if ((await bench.recall(payRule)) !== 'per-hit') bench.restsOn('group.consonant-points/each-occurrence');
}

/** Any wrong phrase ends a game, even where the turn never reaches a second player. */
const someoneErrs: RuletaScene<GroupEnding> = (bench) => {
  const { keepsTurnAfter, outOfTurn } = bench.remote.habits;
  if (!keepsTurnAfter['consonant-miss'] || outOfTurn === 'played') return bench.watch(leaderErrs(1));
  return atSomeTable(bench, async (table) => end(table, await earn(table, 1), WRONG_PHRASE, new Map()));
};

export const groupSolveWrong: readonly RuletaCase[] = [
  check(
    'group.solve-wrong/ends-the-game',
    {
      en: 'After a wrong phrase, nobody’s letter is played',
      es: 'Tras una frase errónea no se juega la letra de nadie',
    },
    async (bench) => {
      await mustEndForAll(bench, await bench.watch(someoneErrs));
    },
  ),
  check(
    'group.solve-wrong/all-told',
    {
      en: 'Every player is told that the game ended on a wrong phrase',
      es: 'Se avisa a todos de que la partida terminó con una frase errónea',
    },
    async (bench) => {
      mustTellEveryone(await bench.watch(someoneErrs));
    },
  ),
  check(
    'group.solve-wrong/all-scores',
    { en: 'Every player is sent every player’s score', es: 'Todos reciben la puntuación de todos' },
    async (bench) => {
      bench.restsOn('group.solve-wrong/ends-the-game');
      const { exchange, points, solver } = await bench.watch(leaderErrs(1));
      const others = [...points].flatMap(([seat, score]) => (seat === solver ? [] : [score]));
      for (const answer of exchange.heard.values()) {
        const rest = without(
          countsIn(answer.reply).map((count) => count.value),
          others,
        );
        if (rest?.includes(0) || rest?.includes(points.get(solver) ?? 0)) continue;
        // A row for each player is there. Wrong figures in it are the fault of other clauses.
        if (scoreboardIn(answer.reply).length === points.size) continue;
        if (scoresIn(answer.reply).length >= points.size) await needsKnownPoints(bench);
        fail(findings.noScores({ scores: allOf([0, ...others]) }), answer);
      }
    },
  ),
  check(
    'group.solve-wrong/zeroes-the-player',
    { en: 'The player who fails ends with no points', es: 'El jugador que falla termina con cero puntos' },
    async (bench) => {
      bench.restsOn('group.solve-wrong/ends-the-game');
      const ending = await bench.watch(leaderErrs(1));
      const { exchange, points, solver } = ending;
      const had = points.get(solver) ?? 0;
      const { reply } = exchange.answer;
      const listed = scoreboardIn(reply).filter(
        ({ seat }) => seat !== 'listener' && 'user' in seat && seat.user === nameOf(solver).toLowerCase(),
      );
      const zeros = [...points].filter(([seat, score]) => seat === solver || score === 0).map(() => 0);
      if (listed.some((row) => row.points === 0) || (listed.length === 0 && without(scoresIn(reply), zeros)))
        return;
      const winners = winnersOf(ending);
      if (listed.length > 0 || scoresIn(reply).includes(had) || winners?.includes(solver))
        fail(texts.notZeroed({ points: had }), exchange.answer);
      if (!winners?.length)
        blocked(['group.solve-wrong/all-scores'], findings.needs({ cause: 'group.solve-wrong/all-scores' }));
    },
  ),
  winnerCase(
    'group.solve-wrong/winner-plays-next',
    {
      en: 'When the leader fails, the runner-up wins, if they play next',
      es: 'Si falla quien va primero gana el segundo, si le tocaba a continuación',
    },
    1,
  ),
  winnerCase(
    'group.solve-wrong/winner-played-before',
    {
      en: 'When the leader fails, the runner-up wins, wherever they sit',
      es: 'Si falla quien va primero gana el segundo, se siente donde se siente',
    },
    2,
  ),
  check(
    'group.solve-wrong/last-word-missing',
    {
      en: 'At a table, the phrase without its last word is wrong',
      es: 'En la mesa, la frase sin su última palabra es errónea',
    },
    async (bench) => {
      bench.restsOn(
        'solo.solve-wrong/lost',
        'solo.solve-wrong/last-word-missing',
        'group.solve/right-phrase',
        'group.solve-wrong/zeroes-the-player',
      );
      const { answer, like } = await solveChanged(bench, (phrase) => phrase.replace(/\W* \S+$/, ''));
      if (like === 'right') fail(texts.wrongTaken(), answer);
    },
  ),
  checksAt('leaving')(
    'group.solve-wrong/after-a-leave',
    {
      en: 'A wrong phrase ends a game that someone has left',
      es: 'Una frase errónea termina una partida de la que alguien se ha ido',
    },
    async (bench) => {
      bench.restsOn('group.solve-wrong');
      await afterALeave(bench, async (table) => {
        const { player } = await table.playUntil('hit');
        await table.passTurnTo(player);
        const letter = table.consonant('miss');
        const { answer } = await table.solve(player, WRONG_PHRASE);
        if (!table.over) inconclusive(findings.stopped({ setback: findings.refused() }), answer);
        for (const seat of table.seats) {
          const next = await table.attempt(seat, letter);
          if (next.kind && (await showsGameGoesOn(bench, next.answer)))
            fail(texts.goesOn(), answer, next.answer);
        }
      });
    },
  ),
  check(
    'group.solve-wrong/highest-sits-last',
    {
      en: 'Of two players with points, the higher wins, from the last seat',
      es: 'De dos jugadores con puntos gana el que más tiene, desde el último sitio',
    },
    twoScore(1),
  ),
  check(
    'group.solve-wrong/highest-sits-first',
    {
      en: 'Of two players with points, the higher wins, from an earlier seat',
      es: 'De dos jugadores con puntos gana el que más tiene, desde un sitio anterior',
    },
    twoScore(2),
  ),
  check(
    'group.solve-wrong/zeroes-any-seat',
    {
      en: 'The player who fails ends with no points, wherever they sit',
      es: 'El jugador que falla termina con cero puntos, se siente donde se siente',
    },
    async (bench) => {
      await needsFinalScores(bench);
      for (const scene of RECKONINGS) {
        const { table, solver, ending } = await bench.watch(scene);
        const scores = scoresIn(ending.reply);
        const allShown = table.seats.every((seat) => scores.includes(pointsOf(bench, table, seat)));
        if (allShown && scores.length >= table.seats.length) mustShow(ending, solver, 0);
      }
    },
  ),
];
