import type { SoloGame } from '../../../../protocol/ruleta/client/solo-game.js';
import type { Figures } from '../../../../protocol/ruleta/figures.js';
import { soloScore } from '../../../../protocol/ruleta/model/points.js';
import { defineTexts, fail, inconclusive, NotApplicable } from '../../../kit/engine.js';
import { type Bench, checksAt, type RuletaCase } from '../bench.js';
import { findings } from '../findings.js';
import { cased } from '../shared/samples.js';
import { startsFromZero, winAfter } from '../shared/solo.js';
import {
  bandEnds,
  career,
  constantsOf,
  type FirstWin,
  firstWinAfter,
  gave,
  MOST_LETTERS,
  pointsShown,
  type Scoring,
  scoresOf,
  scoring,
  tellingEnds,
  totalOf,
} from '../shared/solo-scores.js';

const check = checksAt('repeated');

const texts = defineTexts('ruleta.solo.score', {
  onlyLossPaid: {
    en: 'An account whose only game was lost has {total|# point|# points}.',
    es: 'Una cuenta cuya única partida se perdió tiene {total|# punto|# puntos}.',
  },
  band: {
    en: 'A win at attempt {attempts} gives {points|# point|# points}',
    es: 'Ganar con {attempts|# intento|# intentos} da {points|# punto|# puntos}',
  },
  gave: {
    en: 'It gave {shown} points, not {points}. Letters asked for: {letters}.',
    es: 'Dio {shown} puntos, no {points}. Letras pedidas: {letters}.',
  },
  lossPaid: {
    en: 'The total rose to {total} with a lost game.',
    es: 'La puntuación subió a {total} con una partida perdida.',
  },
});

function gaveInstead(win: FirstWin, letters: number, points: number, { constants }: Scoring): never {
  // The statistics may never get to fail, and this figure is no score all the same.
  if (win.isMixed) inconclusive(findings.needs({ cause: 'solo.stats' }), win.answer);
  fail(texts.gave({ letters, points, shown: Math.max(0, ...pointsShown(win, constants)) }), win.answer);
}

function bandCase(attempts: number, figures: Figures): RuletaCase {
  const points = soloScore(attempts, figures);
  return check(`solo.score/${attempts}-attempts`, texts.band({ attempts, points }), async (bench) => {
    // Asking for this win first lets the bands be played side by side on a slow server.
    if (bench.isInCompany && figures.scoreBands.some((band) => band.upTo === attempts))
      await bench.recall(firstWinAfter(attempts));
    const counting = await bench.recall(scoring);
    const letters = attempts - counting.offset;
    const win = await bench.watch(firstWinAfter(letters));
    // The games that were passed over on the way to this one may have left points or attempts behind.
    if (win.losses > 0 && win.asShown.length === 0) bench.restsOn('solo.score/loss-gives-none');
    if (win.losses > 0) bench.restsOn('solo.replay/attempts-start-again');
    if (!gave(win, points, counting.constants)) gaveInstead(win, letters, points, counting);
    if (tellingEnds(figures).length > 0)
      bench.reading('resolver-attempt', counting.offset ? 'counted' : 'not-counted');
  });
}

/** Wins on the last attempt of an early band, after one more message that may or may not count. */
async function countsAsAttempt(
  bench: Bench,
  send: (game: SoloGame) => Promise<unknown>,
): Promise<[boolean, FirstWin]> {
  const counting = await bench.recall(scoring);
  const attempts = tellingEnds(bench.figures).find((last) => last > counting.offset && last < MOST_LETTERS);
  if (attempts === undefined) throw new NotApplicable();
  bench.restsOn(`solo.score/${attempts}-attempts`, `solo.score/${attempts + 1}-attempts`);
  const letters = attempts - counting.offset;
  const win = await scoresOf(bench, await winAfter(bench, { letters, accounts: 'fresh' }, send));
  const [without, counted] = [attempts, attempts + 1].map((count) =>
    gave(win, soloScore(count, bench.figures), counting.constants),
  );
  if (!without && !counted) gaveInstead(win, letters, soloScore(attempts, bench.figures), counting);
  return [!without, win];
}

export function soloScoreCases(figures: Figures): RuletaCase[] {
  const lasts = bandEnds(figures);
  const attempts = [...new Set([...lasts, 2, ...lasts.map((last) => last + 1)])].filter(
    (count) => count <= MOST_LETTERS,
  );
  return [...attempts.map((count) => bandCase(count, figures)), ...otherCases];
}

const otherCases: readonly RuletaCase[] = [
  check(
    'solo.score/loss-gives-none',
    { en: 'A lost game gives no points', es: 'Una partida perdida no da puntos' },
    async (bench) => {
      bench.restsOn('solo.solve-wrong/lost', 'solo.stats/of-each-user');
      await bench.recall(scoring);
      const entries = await bench.watch(career);
      const constants = constantsOf(entries);
      let before =
        !(await bench.recall(startsFromZero)) && entries[0] ? (totalOf(entries[0], constants) ?? 0) : 0;
      for (const entry of entries) {
        const total = totalOf(entry, constants);
        if (!entry.won && total !== undefined && total > before && total !== entry.losses)
          fail(texts.lossPaid({ total }), entry.answer);
        if (entry.won) before = total ?? Number.POSITIVE_INFINITY;
      }
    },
  ),
  checksAt('junk')(
    'solo.score/after-a-refused-letter',
    {
      en: 'A refused letter counts as one attempt, or as none',
      es: 'Una letra rechazada cuenta como un intento, o como ninguno',
    },
    async (bench) => {
      const [counted, { answer }] = await countsAsAttempt(bench, ({ client }) =>
        client.move('consonant', cased(bench, '7'), 'invalid-letter'),
      );
      bench.reading('refused-attempt', counted ? 'counted' : 'not-counted', answer);
    },
  ),
  checksAt('odd')(
    'solo.score/after-a-repeated-letter',
    {
      en: 'A repeated letter counts as one attempt, or as none',
      es: 'Una letra repetida cuenta como un intento, o como ninguno',
    },
    async (bench) => {
      const [counted, { answer }] = await countsAsAttempt(bench, ({ client, steps }) =>
        client.letter(steps[0]?.letter ?? 'n'),
      );
      bench.reading('repeated-attempt', counted ? 'counted' : 'not-counted', answer);
    },
  ),
  check(
    'solo.score/loss-after-letters',
    {
      en: 'A game lost after several letters gives no points',
      es: 'Una partida perdida tras varias letras no da puntos',
    },
    async (bench) => {
      bench.restsOn('solo.score/loss-gives-none', 'solo.stats/first-game', 'solo.solve-wrong/lost');
      const entries = await bench.recall(career);
      const game = await bench.soloGame(await bench.member('fresh'));
      for (const letter of 'nwrksx') await game.play(letter);
      if (game.over) return;
      const { answer } = await game.giveUp(true);
      const total = totalOf({ won: false, wins: 0, losses: 1, answer }, constantsOf(entries));
      const isABand = bench.figures.scoreBands.some(({ points }) => points === total);
      if (total && isABand) fail(texts.onlyLossPaid({ total }), answer);
    },
  ),
];
