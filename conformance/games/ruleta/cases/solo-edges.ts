import type { Answer } from '../../../../protocol/ruleta/client/answer.js';
import { WRONG_PHRASE } from '../../../../protocol/ruleta/client/client.js';
import { orSetback, Setback } from '../../../../protocol/ruleta/client/setback.js';
import { CONSONANTS, fold, isAscii, VOWELS } from '../../../../protocol/ruleta/letters.js';
import { countsIn } from '../../../../protocol/ruleta/numbers.js';
import { HOLE } from '../../../../protocol/ruleta/panel.js';
import { defineTexts } from '../../../../text/messages.js';
import { aside, fail, failConclusively } from '../../../engine/case.js';
import { type Bench, checksAt, type RuletaCase } from '../bench.js';
import { findings } from '../findings.js';
import { dig, showsPunctuation } from '../scenes/leftovers.js';
import { earn } from '../scenes/points.js';
import {
  career,
  constantsOf,
  firstWinAfter,
  pointsShown,
  scoresOf,
  scoring,
  totalOf,
} from '../scenes/scores.js';
import { Dealer, noWin, revealAndSolve, withKnownPhrase } from '../scenes/solo.js';
import { atSomeTable } from '../scenes/turns.js';
import { mustBeAMiss } from './solo-panel.js';

// Rules that hold in the usual game, tried where servers forget them.

const check = checksAt('repeated');

const MOST_DEALS = 12;
/** Two phrases can share their word lengths, so one loss with no letters proves nothing. */
const BLIND_TRIES = 3;
const UNLIKELY_LETTERS = 'wkxzjfyhq';

const texts = defineTexts('ruleta.solo-edge', {
  commaLost: {
    en: 'A phrase with a comma was lost both as the panel showed it and without its marks.',
    es: 'Una frase con coma se dio por fallada tanto como la mostraba el panel como sin sus signos.',
  },
  blindLost: {
    en: 'A phrase that the server has taken before was lost when no letter had been played.',
    es: 'Una frase que el servidor ya había aceptado se dio por fallada al no haber pedido letras.',
  },
  hiddenLater: {
    en: 'A phrase whose marks were visible in a first game has holes for them in a later one.',
    es: 'Una frase cuyos signos se veían en una primera partida los tiene ocultos en una posterior.',
  },
  halfHidden: {
    en: 'Of two “{letter}” in a row, one stayed hidden.',
    es: 'De dos «{letter}» seguidas, una siguió oculta.',
  },
  lossPaid: {
    en: 'An account whose only game was lost has {total} points.',
    es: 'Una cuenta cuya única partida se perdió tiene {total} puntos.',
  },
  uncounted: {
    en: 'A win that earned no points was not counted as a win.',
    es: 'Una partida ganada sin puntos no se contó como acierto.',
  },
  noGame: {
    en: 'After a group game had ended, no individual game started.',
    es: 'Terminada una partida en grupo, no empezó la individual.',
  },
  sharedAttempts: {
    en: 'A win with no letters earned less because another client had asked for some meanwhile.',
    es: 'Una partida ganada sin letras valió menos porque otro cliente había pedido algunas mientras tanto.',
  },
});

/** The losing answer, or undefined if this form of a phrase with a comma wins. */
async function lossWithComma(bench: Bench, form: (phrase: string) => string): Promise<Answer | undefined> {
  const dealer = new Dealer(bench);
  for (let deals = 0; deals < MOST_DEALS && !dealer.exhausted; deals++) {
    const game = await dealer.deal();
    if (game.opening.text.includes(',')) await game.reveal();
    if (game.over) break;
    if (game.revealed !== undefined && isAscii(game.revealed)) {
      const { won, answer } = await game.attempt(
        form(bench.remote.notebook.phraseForms.write(game.revealed)),
      );
      return won === false ? answer : undefined;
    }
    await dealer.skip(game);
  }
  return aside(findings.nothingSeen());
}

export const soloEdgeCases: readonly RuletaCase[] = [
  check(
    'solo.solve/with-a-comma',
    {
      en: 'A comma in the phrase does not keep it from being solved',
      es: 'Una coma en la frase no impide resolverla',
    },
    async (bench) => {
      bench.restsOn('solo.solve/right-phrase', 'solo.hit/nothing-else', 'solo.hit/every-occurrence');
      const exact = await lossWithComma(bench, (phrase) => phrase);
      const bare = exact && (await lossWithComma(bench, (phrase) => phrase.replace(/\p{P}/gu, '')));
      if (exact && bare) fail(texts.commaLost(), exact, bare);
    },
  ),
  check(
    'solo.solve/with-no-letters',
    {
      en: 'The phrase can be solved before any letter',
      es: 'La frase se puede resolver antes de pedir letras',
    },
    async (bench) => {
      bench.restsOn('solo.solve/right-phrase', 'solo.hit/nothing-else', 'solo.hit/every-occurrence');
      const losses: Answer[] = [];
      const outcome = await withKnownPhrase(bench, { confirmed: true }, async ({ game, phrase }) => {
        if (!bench.remote.notebook.wonPhrases.has(phrase)) return undefined;
        const { won, answer } = await game.attempt(bench.remote.notebook.phraseForms.write(phrase));
        if (won !== false) return 'won';
        return losses.push(answer) === BLIND_TRIES ? 'lost' : undefined;
      });
      if (!outcome) noWin();
      if (outcome === 'lost') fail(texts.blindLost(), ...losses);
    },
  ),
  check(
    'solo.hit/double-letter',
    { en: 'Both letters of “ll” or “rr” are revealed', es: 'Se descubren las dos letras de «ll» o «rr»' },
    async (bench) => {
      bench.restsOn('solo.solve/right-phrase', 'solo.hit/nothing-else', 'solo.hit/every-occurrence');
      const dealer = new Dealer(bench);
      for (let deals = 0; deals < MOST_DEALS && !dealer.exhausted; deals++) {
        const game = await dealer.deal();
        const phrase = game.recall()?.phrase ?? '';
        const [, letter] = /([lr])\1/.exec(phrase) ?? [];
        if (letter === undefined) {
          await dealer.skip(game);
          continue;
        }
        const answer = await game.play(letter);
        if (game.over || !answer.panel || answer.panel.text.includes(letter + letter)) return;
        const ending = await game.attempt(bench.remote.notebook.phraseForms.write(phrase));
        if (ending.won && answer.gains.includes(letter))
          failConclusively(texts.halfHidden({ letter }), answer, ending.answer);
        return;
      }
      aside(findings.nothingSeen());
    },
  ),
  check(
    'solo.miss/vowel-after-a-hit',
    {
      en: 'An absent vowel is a miss straight after a hit too',
      es: 'Una vocal que no está es un fallo también justo después de un acierto',
    },
    async (bench) => {
      bench.restsOn('solo.miss/vowel');
      const dealer = new Dealer(bench);
      for (let deals = 0; deals < 2 * MOST_DEALS && !dealer.exhausted; deals++) {
        const game = await dealer.deal();
        const phrase = fold(game.recall()?.source === 'remembered' ? (game.recall()?.phrase ?? '') : '');
        const [absent, other = absent] = VOWELS.filter((vowel) => phrase && !phrase.includes(vowel));
        if (absent === undefined || other === undefined) {
          await (phrase || deals >= MOST_DEALS ? dealer.skip(game) : revealAndSolve(game));
          continue;
        }
        for (const [hits, miss] of [
          [VOWELS, absent],
          [CONSONANTS, other],
        ] as const) {
          const hit = await game.play(hits.find((letter) => phrase.includes(letter)) ?? '');
          if (hit.gains.length === 0) aside(findings.nothingSeen());
          const isRepeated = game.tried.has(miss);
          const answer = await game.play(miss);
          if (!isRepeated || answer.played) mustBeAMiss(bench, answer);
        }
        return;
      }
      aside(findings.nothingSeen());
    },
  ),
  checksAt('strange')(
    'solo.punctuation/in-a-later-game',
    {
      en: 'Marks are visible from the start in a client’s later games too',
      es: 'Los signos se ven desde el principio también en las siguientes partidas de un cliente',
    },
    async (bench) => {
      bench.restsOn('solo.start/spaces-kept');
      const marked = (await bench.recall(dig)).games.filter(showsPunctuation);
      const dealer = new Dealer(bench);
      for (let deals = 0; deals < 2 * MOST_DEALS && !dealer.exhausted && marked.length > 0; deals++) {
        const game = await dealer.deal();
        const first = marked.find(
          ({ opening }) => opening.text.replace(/[,;:!?¡¿.]/g, HOLE) === game.opening.text,
        );
        if (first) bench.borrowedLogs.push(first.start.events);
        if (first) failConclusively(texts.hiddenLater(), first.start, game.start);
        if (dealer.losses > 0 && showsPunctuation(game)) return;
        await dealer.skip(game);
      }
      aside(findings.nothingSeen());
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
      if (total && isABand) fail(texts.lossPaid({ total }), answer);
    },
  ),
  check(
    'solo.stats/win-worth-nothing',
    {
      en: 'A win past the last band still counts as a win',
      es: 'Una partida ganada sin puntos cuenta igualmente como acierto',
    },
    async (bench) => {
      bench.restsOn('solo.stats/first-game');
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
  checksAt('sharing')(
    'concurrency.isolation/attempts',
    {
      en: 'One client’s letters are not counted in another’s game',
      es: 'Las letras de un cliente no cuentan en la partida de otro',
    },
    async (bench) => {
      bench.restsOn('solo.stats/first-game', 'solo.stats/of-each-user', 'solo.replay/attempts-start-again');
      const { constants } = await bench.recall(scoring);
      const usual = Math.max(0, ...pointsShown(await bench.recall(firstWinAfter(1)), constants));
      const win = await withKnownPhrase(bench, { accounts: 'fresh', confirmed: true }, async (prepared) => {
        const other = await bench.soloGame();
        for (const letter of UNLIKELY_LETTERS) await other.play(letter);
        const { won } = await prepared.game.solve(prepared.phrase);
        await bench.dismiss(other.client);
        return won ? scoresOf(bench, prepared) : undefined;
      });
      if (win && Math.max(0, ...pointsShown(win, constants)) < usual)
        fail(texts.sharedAttempts(), win.answer);
    },
  ),
];
