import type { Answer } from '../../../../protocol/ruleta/client/answer.js';
import { WRONG_PHRASE } from '../../../../protocol/ruleta/client/client.js';
import { soloScore } from '../../../../protocol/ruleta/model/points.js';
import { countsIn } from '../../../../protocol/ruleta/numbers.js';
import { blocked, defineTexts, fail, NotApplicable } from '../../../kit/engine.js';
import { type Bench, checksAt, type RuletaCase } from '../bench.js';
import { earn } from '../shared/points.js';
import {
  Career,
  career,
  constantsOf,
  type Entry,
  firstWinAfter,
  scoring,
  shows,
  totalOf,
} from '../shared/solo-scores.js';

const check = checksAt('repeated');

const ENDINGS = ['win', 'loss'] as const;

const texts = defineTexts('ruleta.solo.stats', {
  uncounted: {
    en: 'A win that earned no points was not counted as a win.',
    es: 'Una partida ganada sin puntos no se contó como acierto.',
  },
  expected: {
    en: '{ending}, the answer shows {what} since registration',
    es: '{ending}, la respuesta muestra {what} desde el registro',
  },
  win: { en: 'After a win', es: 'Al ganar' },
  loss: { en: 'After a loss', es: 'Al perder' },
  wins: { en: 'the phrases solved', es: 'las frases acertadas' },
  losses: { en: 'the phrases failed', es: 'las frases falladas' },
  total: { en: 'the total score', es: 'la puntuación total' },
  notShown: {
    en: 'The answer does not show {what}, which should be {value}.',
    es: 'La respuesta no muestra {what}, que debería ser {value}.',
  },
  other: { en: 'It shows {shown} for {what}, not {value}.', es: 'Muestra {shown} en {what}, no {value}.' },
  noTotal: { en: 'The answer shows no total score.', es: 'La respuesta no muestra la puntuación total.' },
});

type EndingKind = (typeof ENDINGS)[number];

function mustShow(entry: Entry, what: 'wins' | 'losses', value: number = entry[what]): void {
  if (shows(entry, what, value)) return;
  const shown = countsIn(entry.answer.reply).find(({ label }) => label === what)?.value;
  const facts = { what: texts[what](), value };
  fail(shown === undefined ? texts.notShown(facts) : texts.other({ ...facts, shown }), entry.answer);
}

/** A fault in losing may put the figures out, but does not explain a win that shows none. */
function restsOnLosing(
  bench: Bench,
  entries: readonly Entry[],
  ending: EndingKind,
  isOfLosses = false,
): void {
  const showsAny = entries.some(({ answer }) =>
    countsIn(answer.reply).some(({ label }) => label !== 'other'),
  );
  if (ending === 'win' && !showsAny) return;
  bench.restsOn('solo.solve-wrong/lost');
  // A game that stays open may go uncounted, which leaves the wins and their points as they were.
  if (ending === 'loss' || isOfLosses) bench.restsOn('solo.solve-wrong/ends-the-game');
}

function tallyCase(ending: EndingKind, what: 'wins' | 'losses'): RuletaCase {
  const expected = texts.expected({ ending: texts[ending](), what: texts[what]() });
  return check(`solo.stats/${what}-after-a-${ending}`, expected, async (bench) => {
    const entries = await bench.watch(career);
    restsOnLosing(bench, entries, ending, what === 'losses');
    for (const entry of entries) if (entry.won === (ending === 'win')) mustShow(entry, what);
  });
}

/** Every win of the career is worth the same, so the total is judged without trusting the bands. */
function totalCase(ending: EndingKind): RuletaCase {
  const expected = texts.expected({ ending: texts[ending](), what: texts.total() });
  return check(`solo.stats/total-after-a-${ending}`, expected, async (bench) => {
    const entries = await bench.watch(career);
    const constants = constantsOf(entries);
    const totals = entries.filter((entry) => entry.wins === 1).map((entry) => totalOf(entry, constants));
    const unit = totals.find((total) => total);
    // Its wins take no letters, and RESOLVER may count as an attempt.
    if (!unit && [0, 1].some((attempts) => soloScore(attempts, bench.figures) === 0))
      throw new NotApplicable();
    for (const entry of entries.filter(({ won, wins }) => won === (ending === 'win') && wins > 0)) {
      const total = totalOf(entry, constants);
      const value = (unit ?? 0) * entry.wins;
      if (total && total === value) continue;
      // Whatever the lost games have added, a second win adds more.
      const standsStill = entry.won && !!total && total === unit;
      if (!standsStill) restsOnLosing(bench, entries, ending);
      if (!total || !unit) fail(texts.noTotal(), entry.answer);
      if (!standsStill) bench.restsOn('solo.score/loss-gives-none');
      bench.restsOn('solo.replay/attempts-start-again');
      fail(texts.notShown({ what: texts.total(), value }), entry.answer);
    }
  });
}

/** A loss is quickest, unless this server shows its statistics only after a win. */
async function nextTally(bench: Bench, player: Career): Promise<Entry> {
  bench.restsOn('solo.stats/losses-after-a-loss', 'solo.stats/losses-after-a-win');
  const [first] = await bench.recall(career);
  return first && shows(first, 'losses', first.losses) ? player.lose() : player.win();
}

function mustShowLosses(bench: Bench, entry: Entry, ...allowed: number[]): number {
  bench.restsOn('solo.solve-wrong/ends-the-game');
  const shown = allowed.find((extra) => shows(entry, 'losses', entry.losses + extra));
  return shown ?? fail(texts.notShown({ what: texts.losses(), value: entry.losses }), entry.answer);
}

async function withLosses(bench: Bench, count: number): Promise<Career> {
  bench.restsOn('solo.solve-wrong/lost');
  await bench.recall(career);
  const player = await Career.begin(bench);
  while (player.entries.length < count) await player.lose();
  return player;
}

export const soloStats: readonly RuletaCase[] = [
  checksAt('alone')(
    'solo.stats/first-game',
    {
      en: 'An account’s first lost game is shown as one loss',
      es: 'La primera partida perdida de una cuenta se muestra como un fallo',
    },
    async (bench) => {
      bench.restsOn('solo.solve-wrong/lost', 'solo.solve-wrong/ends-the-game');
      mustShow(await (await Career.begin(bench)).lose(), 'losses');
    },
  ),
  ...ENDINGS.flatMap((ending) => [tallyCase(ending, 'wins'), tallyCase(ending, 'losses'), totalCase(ending)]),
  check(
    'solo.stats/across-connections',
    {
      en: 'The statistics go on from one connection to the next',
      es: 'La estadística continúa de una conexión a la siguiente',
    },
    async (bench) => {
      const player = await withLosses(bench, 2);
      const first = await player.win();
      await player.reconnect();
      const second = await player.win();
      if (shows(first, 'wins', first.wins)) mustShow(second, 'wins');
      bench.restsOn('solo.solve-wrong/ends-the-game');
      if (shows(first, 'losses', first.losses)) mustShow(second, 'losses');
      const constants = constantsOf(await bench.recall(career));
      const [before, after = 0] = [totalOf(first, constants), totalOf(second, constants)];
      if (before && after <= before)
        fail(texts.notShown({ what: texts.total(), value: 2 * before }), first.answer, second.answer);
      if (!before && !shows(first, 'wins', 1))
        blocked(['solo.stats/wins-after-a-win'], texts.noTotal(), first.answer);
    },
  ),
  check(
    'solo.stats/of-each-user',
    { en: 'Each user has statistics of their own', es: 'Cada usuario tiene su propia estadística' },
    async (bench) => {
      const first = await withLosses(bench, 3);
      const second = await withLosses(bench, 1);
      await first.lose();
      mustShowLosses(bench, await nextTally(bench, second), 0);
    },
  ),
  checksAt('odd')(
    'solo.stats/after-a-refused-registration',
    {
      en: 'Asking to register a name that is taken leaves its statistics alone',
      es: 'Pedir el registro de un nombre ya usado no altera su estadística',
    },
    async (bench) => {
      bench.restsOn('solo.stats/losses-after-a-loss', 'register.duplicate');
      const player = await withLosses(bench, 2);
      await (await bench.guest()).register(player.account);
      mustShowLosses(bench, await player.lose(), 0);
    },
  ),
  check(
    'solo.stats/after-an-abandoned-game',
    {
      en: 'A game left with SALIR counts as one loss, or not at all',
      es: 'Una partida abandonada con SALIR cuenta como una derrota, o no cuenta',
    },
    async (bench) => {
      bench.restsOn('solo.stats/across-connections');
      const player = await withLosses(bench, 2);
      await player.deal();
      await player.reconnect();
      const entry = await nextTally(bench, player);
      bench.reading(
        'abandoned-game',
        mustShowLosses(bench, entry, 0, 1) ? 'loss' : 'not-counted',
        entry.answer,
      );
    },
  ),
  check(
    'solo.stats/after-a-group-game',
    {
      en: 'A lost group game counts as one loss, or not at all',
      es: 'Una partida en grupo perdida cuenta como una derrota, o no cuenta',
    },
    async (bench) => {
      bench.requires('table.solve');
      bench.restsOn('solo.replay/after-a-group-game', 'group.solve-wrong/ends-the-game');
      const player = await withLosses(bench, 2);
      const others = await bench.seating.members(bench.remote.habits.tableSize - 1);
      const table = await bench.seating.seat([player.client, ...others]);
      // Some servers die of a wrong phrase while nobody else has points, which another case tries.
      await earn(table, 1, table.seats.at(-1));
      await table.passTurnTo(player.client);
      await table.solve(player.client, WRONG_PHRASE);
      player.client.endGame();
      const entry = await nextTally(bench, player);
      bench.reading(
        'group-statistics',
        mustShowLosses(bench, entry, 0, 1) ? 'counted' : 'not-counted',
        entry.answer,
      );
    },
  ),
  check(
    'solo.stats/win-worth-nothing',
    {
      en: 'A win past the last band still counts as a win',
      es: 'Una partida ganada sin puntos cuenta igualmente como acierto',
    },
    async (bench) => {
      const { offset } = await bench.recall(scoring);
      const winsIn = (answer: Answer): number[] =>
        countsIn(answer.reply).flatMap(({ label, value }) => (label === 'wins' ? [value] : []));
      const usual = winsIn((await bench.recall(firstWinAfter(1))).answer);
      const { answer } = await bench.watch(
        firstWinAfter((bench.figures.scoreBands.at(-1)?.upTo ?? 0) + 1 - offset),
      );
      if (usual.join() === '1' && winsIn(answer).join() === '0') fail(texts.uncounted(), answer);
    },
  ),
];
