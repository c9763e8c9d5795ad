import type { Answer } from '../../../../protocol/ruleta/client/answer.js';
import { WRONG_PHRASE } from '../../../../protocol/ruleta/client/client.js';
import { aside, defineTexts, fail, failConclusively, NotApplicable } from '../../../kit/engine.js';
import { TERMINATORS } from '../../../kit/wire.js';
import { mustAnswer } from '../assertions.js';
import { type Bench, checksAt, type RuletaCase, type RuletaScene } from '../bench.js';
import { findings } from '../findings.js';
import { padTo, pausing, sendThenSentinel } from '../shared/long-messages.js';
import { loss } from '../shared/samples.js';
import { Dealer, fullGames, noWin, withKnownPhrase } from '../shared/solo.js';
import { atSomeTable } from '../shared/table.js';

const check = checksAt('strange');

const MOST_ACCENTED = 8;

const texts = defineTexts('ruleta.message.limit', {
  refused: {
    en: 'A message of {length} characters was refused.',
    es: 'Se rechazó un mensaje de {length} caracteres.',
  },
  cut: {
    en: 'The end of a message of {length} characters was dropped: a wrong phrase won.',
    es: 'Se perdió el final de un mensaje de {length} caracteres: ganó una frase errónea.',
  },
});

const FAULTS = { refused: texts.refused, split: findings.severalAnswers };

const givesSecondGame: RuletaScene<boolean> = async (bench) => {
  const dealer = new Dealer(bench);
  await dealer.skip(await dealer.deal());
  await dealer.deal();
  return dealer.givesSecondGames;
};

/** A wrong phrase that fills the message to this length, and how it went. */
async function solveAtLength(
  bench: Bench,
  length: number,
  filler = 'x',
): Promise<{ answers: Answer[]; fault?: 'refused' | 'split' }> {
  const usual = await bench.recall(loss);
  if (usual.missing || usual.solveOutcome === 'refused') bench.restsOn('solo.solve-wrong/lost');
  const game = await bench.soloGame();
  const room = length - [...game.client.spell('solve', { phrase: '' })].length;
  const words = padTo('', room, `${filler.repeat(7)} `).slice(0, room - 1);
  const answer = await game.client.solve(`${words}x`, { kind: 'long-solve', ...pausing(bench) });
  if (answer.missing || answer.solveOutcome === 'refused') {
    const alsoLost = answer.reply.lines.some((line) => line.skeleton === usual.skeleton);
    if (!alsoLost) return { answers: [answer], fault: 'refused' };
  }
  game.client.endGame();
  const replays = await bench.recall(givesSecondGame);
  const late = replays ? undefined : await game.client.hear({ kind: 'long-rest', optional: true });
  const next = late ? [late] : [game.client.catchUp(), await game.client.startSolo()];
  const opening = game.start.reply.lines.map(({ skeleton }) => skeleton);
  const refusals = (answers: Answer[]): number =>
    answers
      .flatMap(({ reply }) => reply.lines)
      .filter((line) => !opening.includes(line.skeleton))
      .filter((line) => line.prefix?.says === 'err' || (!line.prefix && line.cues.has('refused'))).length;
  const restarted = !replays || !!next[1]?.opening || next[1]?.stance === 'accepted';
  const started = restarted ? next : next.slice(0, 1);
  const isRefused = refusals([answer, ...started]) > refusals([usual]);

  // A tail spoils one command. The same refusal again has another cause.
  const isSpoilt = async (): Promise<boolean> => {
    const again = await game.client.startSolo();
    return !!again.missing || !!again.opening || again.skeleton !== next[1]?.skeleton;
  };
  const split = isRefused || (!restarted && !answer.closed && (await isSpoilt()));
  return split ? { answers: [answer, ...next], fault: 'split' } : { answers: [answer] };
}

function terminatorLength(bench: Bench): number {
  // A C buffer also needs room for its NUL, so one byte may spill even where there is no terminator.
  return Math.max(1, TERMINATORS[bench.remote.dialect.framing.send].length);
}

export const messageLimit: readonly RuletaCase[] = [
  check(
    'message.limit/just-under',
    {
      en: 'A RESOLVER just under the limit gets its one answer',
      es: 'Un RESOLVER algo más corto que el límite recibe su única respuesta',
    },
    async (bench) => {
      const length = bench.figures.messageLimit - 1 - terminatorLength(bench);
      const { answers, fault } = await solveAtLength(bench, length);
      if (fault) fail(FAULTS[fault]({ length }), ...answers);
    },
  ),
  check(
    'message.limit/at-a-table',
    {
      en: 'With no individual game, a RESOLVER just under the limit ends a group game',
      es: 'Sin partida individual, un RESOLVER algo más corto que el límite termina una partida en grupo',
    },
    async (bench) => {
      if (bench.playsSolo) throw new NotApplicable();
      bench.restsOn('group.solve-wrong/ends-the-game');
      const length = bench.figures.messageLimit - 1 - terminatorLength(bench);
      await atSomeTable(bench, async (table) => {
        const { player } = await table.playUntil('hit');
        await table.passTurnTo(player);
        const room = length - [...player.spell('solve', { phrase: '' })].length;
        const answer = await player.solve(padTo(WRONG_PHRASE, room), { kind: 'long-solve' });
        if (answer.solveOutcome !== 'refused' && !answer.missing) {
          table.end();
          return true;
        }
        const control = await table.solve(player, WRONG_PHRASE, false);
        return table.over
          ? fail(texts.refused({ length }), answer, control.answer)
          : aside(findings.nothingSeen());
      });
    },
  ),
  check(
    'message.limit/exactly',
    {
      en: 'A RESOLVER exactly as long as the limit gets its one answer',
      es: 'Un RESOLVER de la longitud máxima exacta recibe su única respuesta',
    },
    async (bench) => {
      const length = bench.figures.messageLimit;
      const { answers, fault } = await solveAtLength(bench, length);
      if (!fault) return;
      const spills =
        fault === 'split' && !(await solveAtLength(bench, length - terminatorLength(bench))).fault;
      if (spills) return bench.reading('limit-unit', 'with-terminator', ...answers);
      fail(FAULTS[fault]({ length }), ...answers);
    },
  ),
  check(
    'message.limit/with-accents',
    {
      en: 'A RESOLVER with accents is handled whole, up to the limit in bytes at least',
      es: 'Un RESOLVER con tildes se atiende entero, al menos hasta el límite en bytes',
    },
    async (bench) => {
      bench.restsOn('message.limit/just-under');
      const length = bench.figures.messageLimit - 1 - terminatorLength(bench);
      const inBytes = await solveAtLength(bench, Math.floor(length / 2), 'á');
      if (inBytes.fault) fail(FAULTS[inBytes.fault]({ length: Math.floor(length / 2) }), ...inBytes.answers);
      const inCharacters = await solveAtLength(bench, length, 'á');
      bench.reading('limit-unit', inCharacters.fault ? 'bytes' : 'characters', ...inCharacters.answers);
    },
  ),
  check(
    'message.limit/last-characters-count',
    {
      en: 'The right phrase with a word added at the very end of the limit is wrong',
      es: 'La frase correcta con una palabra añadida justo al final del límite es errónea',
    },
    async (bench) => {
      bench.restsOn('solo.solve-wrong/lost', 'solo.solve-wrong/word-added');
      const { messageLimit } = bench.figures;
      let passedOver = 0;
      for (const length of [messageLimit - 1 - terminatorLength(bench), messageLimit]) {
        const ending = await withKnownPhrase(bench, { confirmed: true }, async ({ game, phrase }) => {
          const written = bench.remote.notebook.phraseForms.write(phrase);
          // With an accent, a message that fills the limit in bytes falls short of it in characters.
          if (Buffer.byteLength(written) > written.length && passedOver++ < MOST_ACCENTED) return undefined;
          const spaces =
            length - game.client.encode(game.client.spell('solve', { phrase: written })).length - 1;
          return game.attempt(`${written}${' '.repeat(Math.max(1, spaces))}x`);
        });
        if (!ending) noWin();
        if (!ending.won) continue;
        const control = await withKnownPhrase(bench, { confirmed: true }, ({ game, phrase }) =>
          game.attempt(`${bench.remote.notebook.phraseForms.write(phrase)} x`),
        );
        if (control?.won !== false) aside(findings.needs({ cause: 'solo.solve-wrong' }));
        failConclusively(texts.cut({ length }), ending.answer, control.answer);
      }
    },
  ),
  check(
    'message.limit/unknown-command',
    {
      en: 'An unknown command just under the limit gets one answer',
      es: 'Un comando desconocido algo más corto que el límite recibe una sola respuesta',
    },
    async (bench) => {
      const length = bench.figures.messageLimit - 1 - terminatorLength(bench);
      const { answers, surplus, inStep } = await sendThenSentinel(bench, padTo('', length, 'X'));
      if (surplus > 0) fail(findings.severalAnswers({ length }), ...answers);
      if (!inStep) fail(findings.notServedAfter(), ...answers);
    },
  ),
  checksAt('rough')(
    'message.limit/long-account',
    {
      en: 'A registration with a long name and password is answered',
      es: 'Un registro con nombre y clave largos recibe respuesta',
    },
    async (bench) => {
      bench.requires('register');
      const client = await bench.guest();
      const short = bench.remote.accounts.invent();
      const room = Math.floor((bench.figures.messageLimit - client.spell('register', short).length - 3) / 2);
      const account = { user: short.user + 'x'.repeat(room), password: short.password + 'x'.repeat(room) };
      const answer = await client.ask(client.spell('register', account), { kind: 'long-register' });
      mustAnswer(answer);
      const usable =
        answer.taken &&
        (bench.remote.habits.entry !== 'login' ||
          bench.remote.dialect.registerLogsIn ||
          (await client.logIn(account)).taken);
      client.account = undefined;
      bench.reading('name-length', usable ? 'any' : 'limited', answer);
    },
  ),
  checksAt('alone')(
    'message.limit/own-lines',
    {
      en: 'The server’s own lines stay within the limit',
      es: 'Las líneas del propio servidor respetan el límite',
    },
    async (bench) => {
      const answers = (await bench.watch(fullGames)).flatMap((game) => game.client.history);
      const long = answers.find(({ reply }) =>
        reply.lines.some((line) => [...line.text].length > bench.figures.messageLimit),
      );
      bench.reading('server-lines', long ? 'longer' : 'within', ...(long ? [long] : []));
    },
  ),
];
