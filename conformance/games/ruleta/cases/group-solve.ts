import type { Client } from '../../../../protocol/ruleta/client/client.js';
import { Setback } from '../../../../protocol/ruleta/client/setback.js';
import { countsIn, scoresIn, without } from '../../../../protocol/ruleta/numbers.js';
import { scoreboardIn } from '../../../../protocol/ruleta/winner.js';
import { defineTexts, type Text } from '../../../../text/messages.js';
import { blocked, fail, inconclusive } from '../../../engine/case.js';
import { mustAnswer } from '../assertions.js';
import { type Bench, checksAt, type RuletaCase, type RuletaScene } from '../bench.js';
import type { CaseId } from '../clauses.js';
import { findings } from '../findings.js';
import {
  type GroupEnding,
  leaderErrs,
  payRule,
  ranking,
  someoneErrs,
  someoneSolves,
  winnersOf,
} from '../scenes/endings.js';
import { buy, earn } from '../scenes/points.js';
import { showsGameGoesOn, vowelForNothing } from '../scenes/samples.js';
import { atSomeTable } from '../scenes/turns.js';

const check = checksAt('ordinary');

const texts = defineTexts('ruleta.ending', {
  notTaken: {
    en: 'The right phrase was not taken as right.',
    es: 'La frase correcta no se dio por acertada.',
  },
  untold: {
    en: 'A player was not told that the game had ended.',
    es: 'A un jugador no se le avisó del final de la partida.',
  },
  goesOn: {
    en: 'A letter was played after it: the game had not ended.',
    es: 'Después se jugó una letra: la partida no había terminado.',
  },
  noScores: {
    en: 'A player was not sent the scores, which are {scores}.',
    es: 'A un jugador no se le enviaron las puntuaciones, que son {scores}.',
  },
  notZeroed: {
    en: 'The player who failed kept their {points} points.',
    es: 'El jugador que falló conservó sus {points} puntos.',
  },
  noWinner: { en: 'No winner is named.', es: 'No se nombra a ningún ganador.' },
  wrongWinner: {
    en: '{named} is named as winner, but it should be {winner}.',
    es: 'Se nombra ganador a {named}, pero debería ser {winner}.',
  },
  unreadable: {
    en: 'A winner is mentioned, but the bench cannot tell which player it is. Naming the account would do.',
    es: 'Se habla de un ganador, pero el banco no sabe qué jugador es. Bastaría con dar el nombre de la cuenta.',
  },
  noRematch: {
    en: 'The same players could not start another game.',
    es: 'Los mismos jugadores no pudieron empezar otra partida.',
  },
  carriedOver: {
    en: 'Points from the game before paid for a vowel in the new one.',
    es: 'Los puntos de la partida anterior pagaron una vocal en la nueva.',
  },
});

const nameOf = (seat: Client): string => seat.userName ?? seat.name;

function endingCases(
  clause: 'group.solve' | 'group.solve-wrong',
  scene: RuletaScene<GroupEnding>,
  told: Text,
  ends: Text,
): RuletaCase[] {
  const watch = async (bench: Bench): Promise<GroupEnding> => {
    if (clause === 'group.solve') bench.restsOn('group.solve/right-phrase');
    const ending = await bench.watch(scene);
    mustAnswer(ending.exchange.answer);

    return ending;
  };
  return [
    check(`${clause}/ends-the-game`, ends, async (bench) => {
      const { exchange, afterwards } = await watch(bench);
      const played = afterwards.find((move) => move.kind);
      if (played && (await showsGameGoesOn(bench, played.answer)))
        fail(texts.goesOn(), exchange.answer, played.answer);
    }),
    check(`${clause}/all-told`, told, async (bench) => {
      const { exchange, table } = await watch(bench);
      const untold = table.seats
        .map((seat) => exchange.heard.get(seat))
        .find((answer) => !answer || answer.missing);
      if (untold || exchange.heard.size < table.seats.length)
        fail(texts.untold(), exchange.answer, ...(untold ? [untold] : []));
    }),
  ];
}

function mustName(bench: Bench, ending: GroupEnding, allowed: readonly Client[]): Client[] {
  const answers = [...ending.exchange.heard.values()];
  const named = winnersOf(ending) ?? fail(texts.noWinner(), ...answers);
  if (named.length === 0) inconclusive(texts.unreadable(), ...answers);
  bench.restsOnOwnAccounts();
  bench.restsOn('group.consonant-points/each-occurrence');
  const wrong = named.find((seat) => !allowed.includes(seat));
  if (wrong)
    fail(
      texts.wrongWinner({ named: nameOf(wrong), winner: allowed.map(nameOf).join(' / ') }),
      ...answers.slice(0, 1),
    );
  return named;
}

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

export const groupSolveCases: readonly RuletaCase[] = [
  check(
    'group.solve/right-phrase',
    {
      en: 'The right phrase from the player on turn is taken',
      es: 'La frase correcta de quien tiene el turno se da por acertada',
    },
    async (bench) => {
      const { taken, exchange } = await bench.watch(someoneSolves('leader'));
      mustAnswer(exchange.answer);
      if (!taken) fail(texts.notTaken(), exchange.answer);
    },
  ),
  ...endingCases(
    'group.solve',
    someoneSolves('leader'),
    {
      en: 'Every player is told that the phrase was solved',
      es: 'Se avisa a todos de que se ha resuelto la frase',
    },
    {
      en: 'After the right phrase, nobody’s letter is played',
      es: 'Tras la frase correcta no se juega la letra de nadie',
    },
  ),
  check(
    'group.solve/result',
    {
      en: 'When a trailing player solves, the winner is that player or the leader, and the scores are shown',
      es: 'Si resuelve quien va por detrás, gana ese jugador o el que más puntos tiene, y se muestran las puntuaciones',
    },
    async (bench) => {
      bench.restsOn('group.solve/right-phrase', 'group.solve/ends-the-game');
      const ending = await bench.watch(someoneSolves('trailer'));
      const { exchange, solver, points } = ending;
      const top = Math.max(...points.values());
      if (!scoresIn(exchange.answer.reply).some((score) => score > 0))
        bench.warn(texts.noScores({ scores: [...points.values()].join(', ') }), exchange.answer);
      if (!winnersOf(ending)?.length) return;
      bench.restsOn('group.vowel-cost', 'group.consonant-points');
      const named = mustName(bench, ending, [
        solver,
        ...ending.table.seats.filter((seat) => points.get(seat) === top),
      ]);
      bench.reading('group-winner', named.includes(solver) ? 'solver' : 'leader', exchange.answer);
    },
  ),
  check(
    'group.solve/rematch',
    {
      en: 'After the end, the same players can start a new game, from zero',
      es: 'Al terminar, los mismos jugadores pueden empezar otra partida, desde cero',
    },
    async (bench) => {
      bench.requiresQuickTable();
      const checksFunds = bench.remote.can('table.vowel') && !(await bench.recall(vowelForNothing)).played;
      await atSomeTable(
        bench,
        async (table) => {
          const earner = await earn(table, 2);
          while (table.turns.holder === earner) await table.play(table.consonant('miss'));
          await table.finish();
          for (const seat of table.seats) seat.endGame();
          const next = await bench.seating.seat(table.seats, true).catch((error: unknown) => {
            if (!(error instanceof Setback)) throw error;
            return void bench.warn(texts.noRematch(), ...error.answers);
          });
          const blind = [...(next?.starts.values() ?? [])].find((start) => !start.opening);
          if (blind && [...table.starts.values()].every((start) => start.opening))
            bench.warn(texts.noRematch(), blind);

          const vowel =
            checksFunds && next?.seats.includes(earner) ? await buy(next, earner, 'a') : undefined;
          if (vowel?.kind) bench.warn(texts.carriedOver(), vowel.answer);
          return true;
        },
        { accounts: 'fresh' },
      );
    },
  ),
];

export const groupSolveWrongCases: readonly RuletaCase[] = [
  ...endingCases(
    'group.solve-wrong',
    someoneErrs,
    {
      en: 'Every player is told that the game ended on a wrong phrase',
      es: 'Se avisa a todos de que la partida terminó con una frase errónea',
    },
    {
      en: 'After a wrong phrase, nobody’s letter is played',
      es: 'Tras una frase errónea no se juega la letra de nadie',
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
        fail(texts.noScores({ scores: [0, ...others].join(', ') }), answer);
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
];
