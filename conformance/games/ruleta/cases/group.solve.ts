import { Setback } from '../../../../protocol/ruleta/client/setback.js';
import { scoresIn } from '../../../../protocol/ruleta/numbers.js';
import { allOf, defineTexts, fail } from '../../../kit/engine.js';
import { mustAnswer } from '../assertions.js';
import { checksAt, type RuletaCase } from '../bench.js';
import { findings } from '../findings.js';
import { someoneSolves, winnersOf } from '../shared/group-endings.js';
import { mustEndForAll, mustName, mustTellEveryone, solveChanged } from '../shared/group-verdicts.js';
import { buy, earn } from '../shared/points.js';
import { vowelForNothing } from '../shared/samples.js';
import { atSomeTable } from '../shared/table.js';

const check = checksAt('ordinary');

const texts = defineTexts('ruleta.group.solve', {
  caseLost: {
    en: 'At a table, the right phrase in capitals is answered as a wrong one is.',
    es: 'En la mesa, la frase correcta en mayúsculas se responde igual que una errónea.',
  },
  notTaken: {
    en: 'The right phrase was not taken as right.',
    es: 'La frase correcta no se dio por acertada.',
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

export const groupSolve: readonly RuletaCase[] = [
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
  check(
    'group.solve/ends-the-game',
    {
      en: 'After the right phrase, nobody’s letter is played',
      es: 'Tras la frase correcta no se juega la letra de nadie',
    },
    async (bench) => {
      bench.restsOn('group.solve/right-phrase');
      await mustEndForAll(bench, await bench.watch(someoneSolves('leader')));
    },
  ),
  check(
    'group.solve/all-told',
    {
      en: 'Every player is told that the phrase was solved',
      es: 'Se avisa a todos de que se ha resuelto la frase',
    },
    async (bench) => {
      bench.restsOn('group.solve/right-phrase');
      mustTellEveryone(await bench.watch(someoneSolves('leader')));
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
        bench.warn(findings.noScores({ scores: allOf(points.values()) }), exchange.answer);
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
  checksAt('odd')(
    'group.solve/capitals',
    {
      en: 'At a table, the phrase is best taken in capitals too',
      es: 'En la mesa conviene aceptar la frase también en mayúsculas',
    },
    async (bench) => {
      const capitals = (phrase: string): string => phrase.replace(/[a-z]/g, (letter) => letter.toUpperCase());
      const { answer, like } = await solveChanged(bench, capitals);
      // The statement asks for this only in the individual game.
      if (like === 'wrong') bench.warn(texts.caseLost(), answer);
    },
  ),
];
