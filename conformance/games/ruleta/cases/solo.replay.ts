import { WRONG_PHRASE } from '../../../../protocol/ruleta/client/client.js';
import { orSetback, Setback } from '../../../../protocol/ruleta/client/setback.js';
import type { SoloGame } from '../../../../protocol/ruleta/client/solo-game.js';
import { fold } from '../../../../protocol/ruleta/letters.js';
import { aside, defineTexts, fail } from '../../../kit/engine.js';
import { type Bench, checksAt, type RuletaCase } from '../bench.js';
import { findings } from '../findings.js';
import { mustNotRepeat, playBriefly } from '../shared/newcomer.js';
import { earn } from '../shared/points.js';
import { winAfter, withKnownPhrase } from '../shared/solo.js';
import { pointsShown, quickWinPoints, scoresOf } from '../shared/solo-scores.js';
import { atSomeTable } from '../shared/table.js';

const check = checksAt('repeated');

const texts = defineTexts('ruleta.solo.replay', {
  noGame: {
    en: 'After a group game had ended, no individual game started.',
    es: 'Terminada una partida en grupo, no empezó la individual.',
  },
  noSecondGame: {
    en: 'No second game started on this connection.',
    es: 'No empezó una segunda partida en esta conexión.',
  },
  leftOver: {
    en: 'The new game shows letters that were not asked for in it.',
    es: 'La partida nueva muestra letras que no se han pedido en ella.',
  },
  usedLetter: {
    en: 'A letter is refused because it was used in the game before.',
    es: 'Se rechaza una letra porque se usó en la partida anterior.',
  },
  corrupt: {
    en: 'The panel of the new game does not keep its shape.',
    es: 'El panel de la partida nueva no conserva su forma.',
  },
  carriedOver: {
    en: 'A win with no letters gave fewer points than usual: the attempts of the game before were counted.',
    es: 'Ganar sin pedir letras dio menos puntos de lo normal: se contaron los intentos de la partida anterior.',
  },
});

async function replay(bench: Bench, first: SoloGame): Promise<SoloGame> {
  return bench.soloGame(first.client).catch((error: unknown) => {
    if (!(error instanceof Setback)) throw error;
    bench.restsOn('solo.solve/ends-the-game', 'solo.solve-wrong/ends-the-game');
    return fail(texts.noSecondGame(), ...(first.ending ? [first.ending.answer] : []), ...error.answers);
  });
}

export const soloReplay: readonly RuletaCase[] = [
  check(
    'solo.replay/after-a-loss',
    { en: 'A new game starts after a loss', es: 'Tras perder empieza una partida nueva' },
    async (bench) => {
      const first = await bench.soloGame();
      await first.giveUp();
      await replay(bench, first);
    },
  ),
  check(
    'solo.replay/nothing-left-over',
    {
      en: 'The next game has none of the letters of the one before',
      es: 'La partida siguiente no arrastra letras de la anterior',
    },
    async (bench) => {
      bench.restsOn('solo.hit/nothing-else', 'solo.start/letters-hidden');
      let previous = await bench.soloGame();
      for (const letters of ['nrs', 'lrd', 'snc']) {
        for (const letter of 'nrsld')
          if (!previous.over && !previous.tried.has(letter)) await previous.play(letter);
        if (!previous.over) await previous.giveUp();
        const game = await orSetback(bench.soloGame(previous.client));
        // A panel of another length is no game that has stayed open.
        if (game instanceof Setback || game.opening.cells.length === previous.opening.cells.length)
          bench.restsOn('solo.solve-wrong/ends-the-game', 'solo.replay/after-a-loss');
        if (game instanceof Setback) fail(texts.leftOver(), ...game.answers);
        if (/[a-z]/i.test(game.opening.text)) fail(texts.leftOver(), game.start);
        for (const letter of letters) {
          const answer = await game.play(letter);
          if (answer.letterOutcome === 'refused') bench.restsOn('solo.miss/consonant');
          if (answer.letterOutcome === 'refused') fail(texts.usedLetter(), game.start, answer);
          if (answer.gains.some((cell) => !game.tried.has(fold(cell))))
            fail(texts.leftOver(), game.start, answer);
          if (!answer.panel) bench.restsOn('solo.hit/consonant', 'solo.miss/consonant');
          if (answer.letterOutcome === 'hit' && !answer.panel) fail(texts.corrupt(), game.start, answer);
        }
        previous = game;
      }
    },
  ),
  check(
    'solo.replay/one-answer',
    {
      en: 'In a second game, each command still gets one answer',
      es: 'En una segunda partida, cada comando sigue recibiendo una sola respuesta',
    },
    async (bench) => {
      bench.requires('solo');
      bench.restsOn('solo.replay/after-a-loss');
      const client = await bench.member('fresh');
      const first = await playBriefly(bench, client);
      mustNotRepeat(await playBriefly(bench, client), first);
    },
  ),
  check(
    'solo.replay/after-a-win',
    { en: 'A new game starts after a win', es: 'Tras ganar empieza una partida nueva' },
    async (bench) => {
      await replay(bench, (await winAfter(bench, {})).game);
    },
  ),
  check(
    'solo.replay/attempts-start-again',
    {
      en: 'The attempts of one game do not count in the next',
      es: 'Los intentos de una partida no cuentan en la siguiente',
    },
    async (bench) => {
      bench.restsOn('solo.replay/after-a-loss');
      const { usual, constants } = await quickWinPoints(bench);
      const client = await bench.member('fresh');
      const first = await bench.soloGame(client);
      for (const letter of 'wkxzjfyhqv') await first.play(letter);
      await first.giveUp();
      const win = await withKnownPhrase(bench, { player: client }, async (prepared) =>
        (await prepared.game.solve(prepared.phrase)).won
          ? { prepared, ...(await scoresOf(bench, prepared)) }
          : undefined,
      );
      if (!win || win.prepared.game.client !== client) aside(findings.needs({ cause: 'solo.replay' }));
      if (Math.max(0, ...pointsShown(win, constants)) < usual) fail(texts.carriedOver(), win.answer);
    },
  ),
  check(
    'solo.replay/after-a-group-game',
    {
      en: 'An individual game starts after a group game',
      es: 'Tras una partida en grupo empieza una individual',
    },
    async (bench) => {
      bench.requires('solo');
      bench.restsOn('group.solve/ends-the-game', 'group.solve-wrong/ends-the-game');
      await atSomeTable(bench, async (table) => {
        await earn(table, 1);
        await table.play(table.consonant('miss'));
        const { answer } = await table.solve(table.turns.holder, table.recall()?.phrase ?? WRONG_PHRASE);
        if (!table.over || !table.seats.every(({ open }) => open)) return true;
        const [player] = table.seats;
        player.endGame();
        const game = await orSetback(bench.soloGame(player));
        return game instanceof Setback ? fail(texts.noGame(), answer, ...game.answers) : true;
      });
    },
  ),
];
