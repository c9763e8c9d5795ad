import type { Table } from '../../../../protocol/ruleta/client/table.js';
import { CONSONANTS } from '../../../../protocol/ruleta/letters.js';
import { consonantPoints } from '../../../../protocol/ruleta/model/points.js';
import { scoresIn, without } from '../../../../protocol/ruleta/numbers.js';
import { allOf, defineTexts, fail, inconclusive } from '../../../kit/engine.js';
import { checksAt, type RuletaCase } from '../bench.js';
import { findings } from '../findings.js';
import {
  mustShowEarned,
  needsFinalScores,
  pointsOf,
  RECKONINGS,
  restsOnReckoning,
} from '../shared/final-scores.js';
import { payRule } from '../shared/group-endings.js';
import { isStatement, lastSighting, shownIn, spreeOf } from '../shared/hidden-points.js';
import { consonantsPaid, earn, earned, endWithout, hitsOf, sightingIn } from '../shared/points.js';
import { atSomeTable } from '../shared/table.js';

const check = checksAt('ordinary');

/** The search for a phrase that starts with a consonant ends sooner on a server with few phrases. */
const TABLES_FOR_AN_INITIAL = { most: 12, perPhrase: 4 };

const texts = defineTexts('ruleta.group.consonant-points', {
  earned: {
    en: '{occurrences|# occurrence|# occurrences} in {hits|# hit|# hits} should make {points} points, but the server shows {shown}.',
    es: '{occurrences|# aparición|# apariciones} en {hits|# acierto|# aciertos} {occurrences|debería|deberían} dar {points} puntos, pero el servidor muestra {shown}.',
  },
});

export const groupConsonantPoints: readonly RuletaCase[] = [
  check(
    'group.consonant-points/each-occurrence',
    {
      en: 'A player’s points are those of a consonant times its occurrences',
      es: 'Los puntos de un jugador son los de la consonante por sus apariciones',
    },
    async (bench) => {
      const ledger = await bench.watch(consonantsPaid);
      const hits = hitsOf(ledger.table, ledger.player);
      const points = earned(ledger.table, ledger.player, 'per-occurrence', bench.figures);
      const sighting = lastSighting(ledger, hits.at(-1));
      const eachShown = hits.every((move) =>
        sightingIn(move).scores.includes(consonantPoints(move.occurrences, bench.figures)),
      );
      if (sighting?.scores.includes(points) || (eachShown && !sighting?.final)) return;
      if (sighting) {
        const occurrences = points / bench.figures.consonantPoints;
        fail(
          texts.earned({ occurrences, hits: hits.length, points, shown: shownIn(sighting) }),
          ...hits.map((move) => move.answer),
          ...sighting.answers,
        );
      }
      const { theories, evidence, counts } = await spreeOf(bench, 'hit');
      if (theories.every(({ pay }) => pay === 'per-hit')) fail(findings.vowelsBought(counts), ...evidence);
      if (!theories.some(isStatement) && theories.every(({ cost }) => cost === 'free'))
        inconclusive(findings.pointsNotShown(), ...evidence);
    },
  ),
  checksAt('odd')(
    'group.consonant-points/repeated',
    {
      en: 'A repeated consonant is answered, and the game goes on',
      es: 'Una consonante repetida recibe respuesta, y la partida sigue',
    },
    async (bench) => {
      bench.requiresQuickTable();
      const rule = await bench.recall(payRule);
      await atSomeTable(
        bench,
        async (table) => {
          const player = await earn(table, 1);
          const points = earned(table, player, rule, bench.figures);
          await table.passTurnTo(player);
          const again = await table.repeat(player, hitsOf(table, player)[0]?.letter ?? '');
          if (again.answer.missing) fail(findings[again.answer.missing](), again.answer);
          await table.play(table.consonant('miss'));
          const final = sightingIn(await endWithout(table, player));
          const now = earned(table, player, rule, bench.figures);
          const running = sightingIn(again).scores;
          const twice =
            final.scores.length > 0
              ? final.scores.includes(now + points) && !final.scores.includes(now)
              : running.includes(2 * points);
          bench.reading(
            'repeated-letter',
            twice ? 'points-twice' : again.answer.played ? 'accepted' : 'refused',
            again.answer,
            ...final.answers,
          );
          return true;
        },
        { accounts: 'fresh' },
      );
    },
  ),
  check(
    'group.consonant-points/every-seat',
    { en: 'Every seat earns its points alike', es: 'Todos los sitios de la mesa ganan sus puntos por igual' },
    async (bench) => {
      await needsFinalScores(bench);
      restsOnReckoning(bench);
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
              findings.otherScore({
                player: player.userName ?? player.name,
                points,
                shown: allOf(shown),
              }),
              ending,
            );
          mustShowEarned(bench, table, ending, player);
        }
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
];
