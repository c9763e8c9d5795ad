import type { Answer } from '../../../../protocol/ruleta/client/answer.js';
import { type Client, WRONG_PHRASE } from '../../../../protocol/ruleta/client/client.js';
import type { Table } from '../../../../protocol/ruleta/client/table.js';
import { CONSONANTS } from '../../../../protocol/ruleta/letters.js';
import { scoresIn, without } from '../../../../protocol/ruleta/numbers.js';
import { defineTexts } from '../../../../text/messages.js';
import { fail, NotApplicable } from '../../../engine/case.js';
import { type Bench, checksAt, type RuletaCase, type RuletaScene } from '../bench.js';
import { consonantsPaid, earn, earned, endWithout, hitsOf } from '../scenes/points.js';
import { atSomeTable } from '../scenes/turns.js';

// The final scores, for every seat and after events that must not change them.

const check = checksAt('ordinary');

/** The search for a phrase that starts with a consonant ends sooner on a server with few phrases. */
const TABLES_FOR_AN_INITIAL = { most: 12, perPhrase: 4 };

const texts = defineTexts('ruleta.ledger', {
  otherScore: {
    en: '{player} should end with {points} points, but the scores shown are {shown}.',
    es: '{player} debería terminar con {points} puntos, pero las puntuaciones mostradas son {shown}.',
  },
});

/** These cases read the scores in the answer to a wrong phrase, so those must be right at the usual table. */
async function needsFinalScores(bench: Bench): Promise<void> {
  bench.requiresQuickTable();

  bench.restsOn(
    'group.consonant-points',
    'group.solve-wrong/all-scores',
    'solo.hit/every-occurrence',
    'solo.hit/nothing-else',
    'solo.hit/last-holes',
  );
  const { table, player, ending } = await bench.recall(consonantsPaid);
  if (!ending || !scoresIn(ending.answer.reply).includes(pointsOf(bench, table, player)))
    throw new NotApplicable();
}

function pointsOf(bench: Bench, table: Table, player: Client): number {
  return earned(table, player, 'per-occurrence', bench.figures);
}

function mustShow(ending: Answer, player: Client, points: number, ...causes: Answer[]): void {
  const scores = scoresIn(ending.reply);
  if (scores.length < 2 || scores.includes(points)) return;
  const facts = { player: player.userName ?? player.name, points, shown: scores.join(', ') };
  fail(texts.otherScore(facts), ...causes, ending);
}

function mustShowEarned(
  bench: Bench,
  table: Table,
  ending: Answer,
  player: Client,
  ...causes: Answer[]
): void {
  const hits = hitsOf(table, player).map(({ answer }) => answer);
  mustShow(ending, player, pointsOf(bench, table, player), ...hits, ...causes);
}

interface Reckoning {
  readonly table: Table;
  readonly solver: Client;
  readonly ending: Answer;
}

/** Every player scores, and then the one in this seat fails. */
function everyoneScores(seat: number): RuletaScene<Reckoning> {
  return (bench) =>
    atSomeTable(
      bench,
      async (table) => {
        const solver = table.seats.at(seat) ?? table.seats[0];
        for (const player of table.seats) await earn(table, 1, player);
        await table.passTurnTo(solver);
        if (table.over) return undefined;
        return { table, solver, ending: (await table.solve(solver, WRONG_PHRASE)).answer };
      },
      { accounts: 'fresh' },
    );
}

const RECKONINGS = [everyoneScores(-1), everyoneScores(-2)];

export const groupLedgerCases: readonly RuletaCase[] = [
  check(
    'group.consonant-points/every-seat',
    { en: 'Every seat earns its points alike', es: 'Todos los sitios de la mesa ganan sus puntos por igual' },
    async (bench) => {
      await needsFinalScores(bench);
      for (const scene of RECKONINGS) {
        const { table, solver, ending } = await bench.watch(scene);
        const shown = scoresIn(ending.reply);
        const kept = table.seats.filter((seat) => seat !== solver || !shown.includes(0));
        for (const player of table.seats.filter((seat) => seat !== solver)) {
          // Two players may have earned the same, and one figure cannot stand for both.
          const others = kept.filter((seat) => seat !== player).map((seat) => pointsOf(bench, table, seat));
          const left = shown.length >= table.seats.length ? without(shown, others) : undefined;
          const points = pointsOf(bench, table, player);
          if (left?.includes(points) === false && shown.includes(points))
            fail(
              texts.otherScore({ player: player.userName ?? player.name, points, shown: shown.join(', ') }),
              ending,
            );
          mustShowEarned(bench, table, ending, player);
        }
      }
    },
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
  check(
    'group.consonant-points/capital-initial',
    {
      en: 'The first letter of the phrase earns points like any other',
      es: 'La primera letra de la frase da puntos como cualquier otra',
    },
    async (bench) => {
      await needsFinalScores(bench);
      const openings: string[] = [];
      const script = async (table: Table): Promise<true | undefined> => {
        const initial = table.recall()?.phrase.charAt(0).toLowerCase() ?? '';
        if (!table.untried(CONSONANTS).includes(initial)) {
          const { most, perPhrase } = TABLES_FOR_AN_INITIAL;
          openings.push(table.opening.text);
          return openings.length >= Math.min(most, perPhrase * new Set(openings).size) || undefined;
        }
        const { player } = await table.play(initial);
        await earn(table, 2, player);
        const ending = await endWithout(table, player);
        if (ending) mustShowEarned(bench, table, ending.answer, player);
        return true;
      };
      await atSomeTable(bench, script, { accounts: 'fresh' });
    },
  ),
  check(
    'group.turn/refused-vowel-is-free',
    {
      en: 'A vowel refused out of turn costs nothing',
      es: 'Una vocal rechazada fuera de turno no cuesta nada',
    },
    async (bench) => {
      await needsFinalScores(bench);
      const script = async (table: Table): Promise<true> => {
        const player = await earn(table, 2);
        while (table.turns.holder === player || !table.turns.sure) await table.play(table.consonant('miss'));
        const refusal = await table.attempt(player, 'a');
        const ending = refusal.kind ? undefined : await endWithout(table, player);
        if (ending) mustShowEarned(bench, table, ending.answer, player, refusal.answer);
        return true;
      };
      await atSomeTable(bench, script, { accounts: 'fresh' });
    },
  ),
  checksAt('leaving')(
    'group.leave/points-follow-their-player',
    {
      en: 'After the first seat has left, a player keeps their points and adds to them',
      es: 'Tras irse el primer jugador, otro conserva sus puntos y sigue sumando',
    },
    async (bench) => {
      if (bench.remote.habits.tableSize !== 3) throw new NotApplicable();
      bench.restsOn('group.leave/holder-leaves', 'quit.anytime/on-turn');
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
