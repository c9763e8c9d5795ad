import { TERMINATORS } from '../../../../protocol/framing.js';
import type { Answer } from '../../../../protocol/ruleta/client/answer.js';
import { defineTexts } from '../../../../text/messages.js';
import { aside, fail, failConclusively, inconclusive } from '../../../engine/case.js';
import { isRefusal, mustAnswer } from '../assertions.js';
import { type Bench, checksAt, type RuletaCase, type RuletaScene } from '../bench.js';
import { findings } from '../findings.js';
import { junkInLobby, loss } from '../scenes/samples.js';
import { Dealer, fullGames, noWin, withKnownPhrase } from '../scenes/solo.js';

const check = checksAt('strange');

/** Where the second read begins, for the buffers that servers usually have. */
const BUFFER_ENDS: readonly number[] = [
  100, 128, 249, 250, 255, 256, 349, 350, 500, 511, 512, 800, 1023, 1024,
];

const MOST_ACCENTED = 8;

const texts = defineTexts('ruleta.message', {
  refused: {
    en: 'A message of {length} characters was refused.',
    es: 'Se rechazó un mensaje de {length} caracteres.',
  },
  split: {
    en: 'One message of {length} characters got more than one answer.',
    es: 'Un solo mensaje de {length} caracteres recibió más de una respuesta.',
  },
  cut: {
    en: 'The end of a message of {length} characters was dropped: a wrong phrase won.',
    es: 'Se perdió el final de un mensaje de {length} caracteres: ganó una frase errónea.',
  },
  tailRan: {
    en: 'What came after character {length} of a message was run as a command.',
    es: 'Lo que venía tras el carácter {length} de un mensaje se ejecutó como comando.',
  },
  overflow: {
    en: 'After a message of {excess} over the limit, each command still gets its own answer',
    es: 'Tras un mensaje que pasa del límite en {excess}, cada comando sigue recibiendo su propia respuesta',
  },
});

function answerCount(answers: readonly Answer[]): number {
  const lines = answers.flatMap((answer) => answer.reply.lines);
  return lines.some((line) => line.prefix) ? lines.filter((line) => line.prefix).length : lines.length;
}

/** Without a terminator, only a pause keeps the next command from joining the tail of this one. */
function pausing(bench: Bench): { linger: boolean } {
  return { linger: bench.careful || bench.remote.dialect.framing.send === 'none' };
}

function padTo(text: string, length: number, filler = 'x'): string {
  return text + filler.repeat(Math.max(0, length - [...text].length));
}

interface Sentinel {
  readonly text: string;
  readonly lines: number;
  readonly skeleton: string;
}

/** A short command that a guest gets an answer to, and how many lines that takes: the yardstick for a long one. */
async function sentinelFor(bench: Bench): Promise<Sentinel> {
  const unknown = await bench.recall(unknownName);
  const answer = unknown.missing
    ? await (await bench.guest()).register((await bench.returning()).account)
    : unknown;
  if (answer.missing) inconclusive(findings.silent(), unknown, answer);
  return { text: answer.sent, lines: answerCount([answer]), skeleton: answer.skeleton };
}

const unknownName: RuletaScene<Answer> = async (bench) =>
  (await bench.guest()).introduce(bench.remote.accounts.invent());

/** Sends junk as a guest, then the sentinel. The answers before the sentinel's belong to the junk. */
async function sendThenSentinel(
  bench: Bench,
  text: string,
): Promise<{ answers: Answer[]; surplus: number; inStep: boolean }> {
  const junk = (await bench.recall(junkInLobby)).answer;
  const sentinel = await bench.recall(sentinelFor);
  const client = await bench.guest();
  const first = await client.ask(text, { kind: 'long', ...pausing(bench) });
  const answers = [first, client.catchUp()];
  if (!client.open) return { answers, surplus: 0, inStep: true };
  const isSentinel = (answer: Answer): boolean =>
    answer.reply.lines.some((line) => line.skeleton === sentinel.skeleton);
  answers.push(await client.ask(sentinel.text, { kind: 'user' }));
  if (!answers.slice(2).some(isSentinel))
    answers.push(await client.hear({ kind: 'long-rest', linger: true }));
  const usual = Math.max(1, answerCount([junk]));
  const inStep = answers.slice(2).some(isSentinel) || !client.open;
  await bench.dismiss(client);
  return { answers, surplus: answerCount(answers) - sentinel.lines - usual, inStep };
}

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
  const refusals = (answers: Answer[]): number =>
    answers
      .flatMap(({ reply }) => reply.lines)
      .filter((line) => line.prefix?.says === 'err' || (!line.prefix && line.cues.has('refused'))).length;
  const restarted = !replays || !!next[1]?.opening || next[1]?.stance === 'accepted';
  const started = restarted ? next : next.slice(0, 1);
  const isRefused = refusals([answer, ...started]) > refusals([usual]);

  const split = isRefused || (!restarted && !answer.closed);
  return split ? { answers: [answer, ...next], fault: 'split' } : { answers: [answer] };
}

function terminatorLength(bench: Bench): number {
  // A C buffer also needs room for its NUL, so one byte may spill even where there is no terminator.
  return Math.max(1, TERMINATORS[bench.remote.dialect.framing.send].length);
}

function overflowCase(excess: number): RuletaCase {
  return check(`message.overflow/${excess}-too-many`, texts.overflow({ excess }), async (bench) => {
    const length = bench.figures.messageLimit + excess;
    const { answers, surplus, inStep } = await sendThenSentinel(bench, padTo('', length, 'X'));
    if (surplus > 0) fail(texts.split({ length }), ...answers);
    if (!inStep) fail(findings.notServedAfter(), ...answers);
  });
}

export const messageCases: readonly RuletaCase[] = [
  check(
    'message.limit/just-under',
    {
      en: 'A RESOLVER just under the limit gets its one answer',
      es: 'Un RESOLVER algo más corto que el límite recibe su única respuesta',
    },
    async (bench) => {
      const length = bench.figures.messageLimit - 1 - terminatorLength(bench);
      const { answers, fault } = await solveAtLength(bench, length);
      if (fault) fail(texts[fault]({ length }), ...answers);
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
      fail(texts[fault]({ length }), ...answers);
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
      if (inBytes.fault) fail(texts[inBytes.fault]({ length: Math.floor(length / 2) }), ...inBytes.answers);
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
      if (surplus > 0) fail(texts.split({ length }), ...answers);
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

  ...[1, 60, 900, 5000].map(overflowCase),
  check(
    'message.overflow/resolver',
    {
      en: 'A RESOLVER past the limit is answered, or its connection closed',
      es: 'Un RESOLVER que supera el límite recibe respuesta, o se cierra su conexión',
    },
    async (bench) => {
      const usual = await bench.recall(loss);
      const { client } = await bench.soloGame();
      const room = bench.figures.messageLimit + 1 - client.spell('solve', { phrase: '' }).length;
      const answer = await client.solve('x'.repeat(room), { kind: 'overlong-solve', until: () => true });
      if (answer.closed) return bench.reading('long-message', 'closes', answer);
      if (answer.missing) return bench.warn(findings.silent(), answer);
      const carriedOut =
        answer.reply.lines.some((line) => line.skeleton === usual.skeleton) ||
        !isRefusal(bench, answer, usual);
      if (carriedOut) client.endGame();
      bench.reading('long-message', carriedOut ? 'carried-out' : 'refused', answer);
    },
  ),
  check(
    'message.overflow/tail-is-a-command',
    {
      en: 'A command placed past the limit of a long message is not run',
      es: 'Un comando colocado más allá del límite de un mensaje largo no se ejecuta',
    },
    async (bench) => {
      const { messageLimit } = bench.figures;
      const { skeleton } = await bench.recall(sentinelFor);
      const ends = [-1, 0, 1, 2]
        .map((step) => messageLimit + step)
        .concat(BUFFER_ENDS.filter((end) => end > messageLimit + 2));
      const { client, account } = await bench.returning();
      const command = bench.remote.dialect.commands.user === null ? 'password' : 'user';
      const tail = client.spell(command, account);
      const control = await client.ask(tail, { kind: command });
      if (control.skeleton === skeleton || !control.taken)
        inconclusive(findings.needs({ cause: 'login.user' }), control);
      await bench.dismiss(client);
      for (const length of ends) {
        const { answers, inStep } = await sendThenSentinel(bench, padTo('', length, 'X') + tail);
        const ran = answers.some(({ reply }) =>
          reply.lines.some((line) => line.skeleton === control.skeleton),
        );
        if (ran) fail(texts.tailRan({ length }), ...answers);
        if (!inStep && answers.every(({ missing }) => missing)) fail(findings.notServedAfter(), ...answers);
      }
    },
  ),
];
