import type { Answer } from '../../../../protocol/ruleta/client/answer.js';
import { hasOpening } from '../../../../protocol/ruleta/client/client.js';
import { orSetback, Setback } from '../../../../protocol/ruleta/client/setback.js';
import type { SoloGame } from '../../../../protocol/ruleta/client/solo-game.js';
import type { Table } from '../../../../protocol/ruleta/client/table.js';
import { fold } from '../../../../protocol/ruleta/letters.js';
import { HOLE } from '../../../../protocol/ruleta/panel.js';
import { defineTexts, fail, failConclusively } from '../../../kit/engine.js';
import { mustAccept } from '../assertions.js';
import { type Bench, checksAt, type RuletaCase } from '../bench.js';
import { mustStartClean } from '../shared/newcomer.js';
import { anyClient } from '../shared/samples.js';
import { showsOnly } from '../shared/side-by-side.js';
import { withKnownPhrase } from '../shared/solo.js';
import { pointsShown, quickWinPoints, scoresOf } from '../shared/solo-scores.js';
import { needsTwoStepLogin } from '../states.js';

const check = checksAt('sharing');

const UNLIKELY_LETTERS = 'wkxzjfyhq';
/** Two proverbs that begin alike may share fewer. */
const TELLING_PLACES = 4;
const DEALS_FOR_ANOTHER = 4;

const texts = defineTexts('ruleta.concurrency.isolation', {
  mixed: {
    en: 'One game shows the letters, or the phrase, of the other.',
    es: 'Una partida muestra las letras, o la frase, de la otra.',
  },
  ended: {
    en: 'When one game ended, the other stopped working.',
    es: 'Al terminar una partida, la otra dejó de funcionar.',
  },
  overheard: {
    en: 'A client was sent a panel of a game that it is not in.',
    es: 'Un cliente recibió el panel de una partida en la que no está.',
  },
  password: { en: 'Another client was sent the password.', es: 'Otro cliente recibió la clave.' },
  oneTable: {
    en: 'A second table could not be formed while one was playing.',
    es: 'No se pudo formar una segunda mesa mientras jugaba otra.',
  },
  stalled: {
    en: 'After what another client or table did, the player on turn could not play.',
    es: 'Tras lo que hizo otro cliente u otra mesa, quien tenía el turno no pudo jugar.',
  },
  untold: {
    en: 'Once a client from outside the table had left, a player was no longer told of the moves.',
    es: 'Tras irse un cliente ajeno a la mesa, a un jugador se le dejó de avisar de las jugadas.',
  },
  sharedAttempts: {
    en: 'A win with no letters earned less because another client had asked for some meanwhile.',
    es: 'Una partida ganada sin letras valió menos porque otro cliente había pedido algunas mientras tanto.',
  },
});

function mustShowOnly(answer: Answer, letters: ReadonlySet<string>, ...before: Answer[]): void {
  if (!showsOnly(answer, letters)) fail(texts.mixed(), ...before, answer);
}

/** Their panels have other words, and yet each letter that both asked for stands in the same places. */
function drawOnOnePhrase(one: SoloGame, other: SoloGame): boolean {
  if (one.opening.text === other.opening.text) return false;
  const shownIn = ({ panel }: SoloGame, at: number): string => {
    const letter = fold(panel.text[at] ?? '');
    return one.tried.has(letter) && other.tried.has(letter) ? letter : '';
  };
  const places = [...one.opening.text].flatMap((cell, at) =>
    cell === HOLE && other.opening.text[at] === HOLE && shownIn(one, at) + shownIn(other, at) ? [at] : [],
  );
  return places.length >= TELLING_PLACES && places.every((at) => shownIn(one, at) === shownIn(other, at));
}

async function mustPlayInTurn(
  table: Table,
  hope: 'hit' | 'single' | 'miss',
  ...before: Answer[]
): Promise<Answer> {
  const letter = table.consonant(hope);
  const move = await orSetback(table.play(letter, table.turns.sure ? [table.turns.holder] : undefined));
  if (move instanceof Setback) fail(texts.stalled(), ...before, ...move.answers);
  mustShowOnly(move.answer, table.tried, ...before);
  return move.answer;
}

async function mustNotOverhear(bench: Bench, table: Table, other: Table): Promise<void> {
  const patienceMs = bench.remote.pace.quietMs;
  await Promise.all(
    table.seats.map((seat) => seat.hear({ kind: 'eavesdropping', patienceMs, until: () => true })),
  );
  const strangers = other.seats.map((seat) => seat.userName?.toLowerCase());
  const isNewPanel = (answer: Answer): boolean =>
    table.moves.length > 0 &&
    !answer.sent &&
    hasOpening(answer.reply) &&
    ![...table.starts.values()].includes(answer);
  const overheard = table.seats
    .flatMap((seat) => seat.history.slice(-2))
    .find(
      (answer) =>
        isNewPanel(answer) ||
        answer.reply.lines.some((line) => line.names.some((name) => strangers.includes(name))),
    );
  if (overheard) fail(texts.overheard(), overheard);
}

function needsSoundPanels(bench: Bench): void {
  bench.restsOn('solo.hit/nothing-else', 'solo.hit/consonant', 'solo.hit/keeps-revealed');
}

export const concurrencyIsolation: readonly RuletaCase[] = [
  // A third game would add to a count that all share, or reset it.
  checksAt('sharing', { isolation: 'server' })(
    'concurrency.isolation/attempts',
    {
      en: 'One client’s letters are not counted in another’s game',
      es: 'Las letras de un cliente no cuentan en la partida de otro',
    },
    async (bench) => {
      bench.restsOn('solo.stats/first-game', 'solo.stats/of-each-user', 'solo.replay/attempts-start-again');
      const { usual, constants } = await quickWinPoints(bench);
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
  checksAt('login', { requires: ['company'] })(
    'concurrency.isolation/passwords',
    { en: 'No other client is sent a password', es: 'Ningún otro cliente recibe una clave' },
    async (bench) => {
      const listeners = [await bench.guest(), await anyClient(bench)];
      const { client, account } = await bench.registered();
      // It is sent whether or not it works.
      for (const kind of ['user', 'password'] as const)
        await client.ask(client.spell(kind, account), { kind, optional: true });

      const patienceMs = bench.remote.pace.quietMs;
      await Promise.all(
        listeners.map((listener) => listener.hear({ kind: 'eavesdropping', patienceMs, until: () => true })),
      );
      const others = listeners.filter((listener) => listener.account?.password !== account.password);
      const leak = others
        .flatMap((listener) => listener.history)
        .find(({ events }) => Buffer.concat(events.map(({ bytes }) => bytes)).includes(account.password));
      if (leak) failConclusively(texts.password(), ...client.history.slice(-1), leak);
    },
  ),
  checksAt('login')(
    'concurrency.isolation/two-logins',
    {
      en: 'Two logins whose steps alternate both succeed',
      es: 'Dos accesos cuyos pasos se alternan salen bien los dos',
    },
    async (bench) => {
      needsTwoStepLogin(bench);
      const [first, second] = [await bench.registered(), await bench.registered()];
      for (const { client, account } of [first, second]) {
        const answer = await client.user(account.user);
        if (!answer.taken) throw new Setback('user', [answer]);
      }
      for (const { client, account } of [first, second]) mustAccept(await client.password(account));
    },
  ),
  // A third game would replace a phrase that all share.
  checksAt('sharing', { isolation: 'server' })(
    'concurrency.isolation/two-individual-games',
    {
      en: 'Two individual games at once do not mix',
      es: 'Dos partidas individuales simultáneas no se mezclan',
    },
    async (bench) => {
      needsSoundPanels(bench);
      const first = await bench.soloGame();
      let second = await bench.soloGame();
      for (let deals = 1; deals < DEALS_FOR_ANOTHER && second.opening.text === first.opening.text; deals++) {
        await bench.dismiss(second.client);
        second = await bench.soloGame();
      }
      // A miss may come with no panel, so each is asked for what the other has just been.
      for (const [mine, theirs] of ['nr', 'rs', 'sl', 'ld', 'dc', 'cm', 'mn']) {
        const answer = await first.play(mine ?? '');
        mustShowOnly(answer, first.tried, first.start, second.start);
        const other = await second.play(theirs ?? '');
        mustShowOnly(other, second.tried, second.start, answer);
      }
      if (drawOnOnePhrase(first, second))
        fail(
          texts.mixed(),
          ...[first, second].flatMap((game) => game.steps.slice(-1).map(({ answer }) => answer)),
        );
      const overheard = first.client.history.find(
        (answer) => !answer.sent && (answer.panel || hasOpening(answer.reply)),
      );
      if (overheard) fail(texts.overheard(), overheard);
      if (!bench.remote.can('solo.solve')) return;
      const { answer: ending } = await second.giveUp();
      const after = await first.play('t');
      if (!after.played) fail(texts.ended(), ending, after);
    },
  ),
  check(
    'concurrency.isolation/two-tables',
    {
      en: 'Two tables play at once, each with its own panel and turn',
      es: 'Dos mesas juegan a la vez, cada una con su panel y su turno',
    },
    async (bench) => {
      const first = await bench.seating.table();
      const second = await bench.seating
        .table()
        .catch((error: unknown) =>
          error instanceof Setback && error.step !== 'connect'
            ? fail(texts.oneTable(), ...error.answers)
            : Promise.reject(error),
        );
      await orSetback(second.play(second.consonant('miss')));
      await mustNotOverhear(bench, first, second);
      needsSoundPanels(bench);
      bench.restsOn('group.pass-turn', 'group.broadcast/true-panel');
      // Each table plays letters that the other does not, and only the second one misses.
      for (const hope of ['single', 'miss'] as const) {
        await mustPlayInTurn(second, hope, await mustPlayInTurn(first, 'hit'));
      }
      await mustNotOverhear(bench, first, second);
      if (!bench.remote.can('table.solve')) return;
      await second.finish();
      await mustPlayInTurn(first, 'miss', ...second.seats[0].history.slice(-1));
    },
  ),
  check(
    'concurrency.isolation/bystanders',
    {
      en: 'A table’s moves do not reach clients who are not at it',
      es: 'Las jugadas de una mesa no llegan a clientes que no están en ella',
    },
    async (bench) => {
      const bystanders = [await bench.guest(), await bench.member()];
      const table = await bench.seating.table();
      for (const bystander of bystanders) bystander.panel = table.panel;
      await table.playUntil('hit');
      const patienceMs = bench.remote.pace.quietMs;
      const heard = await Promise.all(
        bystanders.map((client) => client.hear({ kind: 'eavesdropping', patienceMs, until: () => true })),
      );
      const overheard = heard.find((answer) => answer.panel);
      if (overheard) failConclusively(texts.overheard(), overheard);
    },
  ),
  // Servers close the gap in their arrays, and keep the indexes that they had.
  checksAt('rough')(
    'concurrency.isolation/oldest-game-ends',
    {
      en: 'Individual games go on when an earlier one ends and its player leaves',
      es: 'Las partidas individuales siguen cuando termina una anterior y su jugador se va',
    },
    async (bench) => {
      needsSoundPanels(bench);
      bench.restsOn('solo.miss/consonant', 'concurrency.isolation/two-individual-games');
      await bench.remote.unpark();
      const oldest = await bench.soloGame();
      const others = [await bench.soloGame(), await bench.soloGame()];
      if (bench.remote.can('solo.solve')) await oldest.giveUp();
      await bench.dismiss(oldest.client);
      const [ending = oldest.start] = oldest.client.history.slice(-1);
      for (const letter of 'nr') {
        for (const game of others) {
          const answer = await game.play(letter);
          if (!answer.played) fail(texts.ended(), ending, answer);
          mustShowOnly(answer, game.tried, ending);
        }
      }
    },
  ),
  checksAt('rough')(
    'concurrency.isolation/earlier-client-leaves',
    {
      en: 'A table plays on when a client who connected before its players leaves',
      es: 'Una mesa sigue jugando cuando se va un cliente que conectó antes que sus jugadores',
    },
    async (bench) => {
      bench.requires('table.consonant');
      needsSoundPanels(bench);
      bench.restsOn('group.broadcast/true-panel', 'concurrency.isolation/bystanders');
      await bench.remote.unpark();
      const earlier = await bench.member();
      const table = await bench.seating.table();
      const later = await bench.member();
      const before = await table.playUntil('hit');
      await bench.dismiss(earlier);
      later.catchUp();
      later.panel = table.panel;
      const answer = await mustPlayInTurn(table, 'hit', ...earlier.history.slice(-1));
      const patienceMs = bench.remote.pace.quietMs;
      const overheard = await later.hear({ kind: 'eavesdropping', patienceMs, until: () => true });
      if (overheard.panel) fail(texts.overheard(), answer, overheard);
      const after = table.moves.at(-1);
      const unheard = (move = before): Answer | undefined =>
        [...move.heard.values()].find(({ missing }) => missing);
      const untold = after?.kind === before.kind && !unheard() ? unheard(after) : undefined;
      bench.restsOn('group.broadcast');
      if (untold) fail(texts.untold(), ...earlier.history.slice(-1), answer, untold);
    },
  ),
  checksAt('rough')(
    'concurrency.isolation/after-a-dropped-connection',
    {
      en: 'The client after one that was cut off gets one answer to each command, as itself',
      es: 'El cliente que llega tras cortarse otro recibe una sola respuesta por comando, con su propio nombre',
    },
    (bench) => mustStartClean(bench, (client) => client.hangUp()),
  ),
];
