import { WRONG_PHRASE } from '../../../../protocol/ruleta/client/client.js';
import { orSetback, Setback } from '../../../../protocol/ruleta/client/setback.js';
import { defineTexts, NotApplicable, type Text } from '../../../kit/engine.js';
import { carriesStrings, decode, frame, isJavaUtf } from '../../../kit/wire.js';
import { checksAt, type RuletaCase } from '../bench.js';
import { gentle } from '../shared/full-server.js';
import { place, type State, stateTexts } from '../states.js';

const check = checksAt('rough');

const CROWD = 20;
/** Of several at once, some are reset before they are accepted. A short backlog makes each round take a second. */
const VANISHING = { rounds: 40, atOnce: 6, forMs: 300 };

const texts = defineTexts('ruleta.server.survives', {
  closed: {
    en: 'The server outlives a connection that closes {state}',
    es: 'El servidor sobrevive a una conexión que se cierra {state}',
  },
  reset: {
    en: 'The server outlives a connection that is reset {state}',
    es: 'El servidor sobrevive a una conexión cortada de golpe {state}',
  },
  stalls: {
    en: 'When a player’s connection dropped, the others could not go on.',
    es: 'Al caerse la conexión de un jugador, los demás no pudieron continuar.',
  },
});

function inputCase(id: string, expected: Text, inputs: readonly (string | Buffer)[]): RuletaCase {
  return checksAt('rough', { isolation: 'none' })(`server.survives/${id}`, expected, async (bench) => {
    for (const state of [
      'guest',
      bench.playsSolo ? 'solo' : bench.remote.can('enter') ? 'lobby' : 'guest',
    ] as const) {
      let { client } = await place(bench, state);
      const keyword =
        state === 'guest' || bench.remote.hasNoGame
          ? client.spell('user', { user: '' })
          : client.spell('consonant', { letter: '' });
      const bodies = inputs.map((input) => (typeof input === 'string' ? client.encode(input) : input));
      for (const message of bodies.flatMap((body) => [body, Buffer.concat([client.encode(keyword), body])])) {
        if (!client.open) ({ client } = await place(bench, state));
        const framed = frame(message, bench.remote.dialect.framing);
        const canBeSent = !carriesStrings(bench.remote.dialect.framing) || isJavaUtf(message);
        if (framed.length > 0 && canBeSent)
          await client.askRaw(decode(message), { kind: id, optional: true, until: () => true }, framed);
      }
      // The session may be out of step, so it is not asked to finish its game.
      await client.leave();
    }
  });
}

function ignoreSetback(error: unknown): void {
  if (!(error instanceof Setback)) throw error;
}

function dropCase(how: 'closed' | 'reset', state: State): RuletaCase {
  return (state === 'waiting' ? check : checksAt('rough', { isolation: 'none' }))(
    `server.survives/${how}-when-${state}`,
    texts[how]({ state: stateTexts[state]() }),
    async (bench) => {
      const { client, table } = await place(bench, state);
      if (how === 'reset') client.reset();
      else await client.hangUp();
      // Writing to the socket that is gone is what kills a server, so make it write.
      if (state === 'waiting' && bench.remote.can('table')) await bench.seating.seat().catch(ignoreSetback);
      if (!table) return;
      table.unseat(client);
      await Promise.all(table.seats.map((seat) => seat.hear({ kind: 'dropped', optional: true })));
      try {
        for (let moves = 0; moves < 2; moves++) await table.play(table.consonant('miss'));
      } catch (error) {
        ignoreSetback(error);
        if (error instanceof Setback && bench.figures.tableSize > 2)
          bench.warn(texts.stalls(), ...error.answers);
      }
    },
  );
}

export const serverSurvives: readonly RuletaCase[] = [
  inputCase(
    'blank-messages',
    {
      en: 'The server outlives empty and blank messages',
      es: 'El servidor sobrevive a mensajes vacíos o en blanco',
    },
    ['', '   '],
  ),
  inputCase(
    'format-strings',
    {
      en: 'The server outlives %s, quotes and brackets',
      es: 'El servidor sobrevive a %s, comillas y corchetes',
    },
    ['%s%s%s%s%s%s%n', `'"\\[(*;`],
  ),
  inputCase(
    'non-text',
    {
      en: 'The server outlives emoji, control characters and bytes that are not UTF-8',
      es: 'El servidor sobrevive a emojis, caracteres de control y bytes que no son UTF-8',
    },
    ['ñ😀', Buffer.from([0xff, 0xfe, 0x01, 0x1b, 0xc3])],
  ),
  inputCase(
    'huge-message',
    {
      en: 'The server outlives a message of 20,000 characters',
      es: 'El servidor sobrevive a un mensaje de 20 000 caracteres',
    },
    ['x'.repeat(20_000)],
  ),
  check(
    'server.survives/everyone-quits',
    {
      en: 'The server outlives a table that all its players leave',
      es: 'El servidor sobrevive a una mesa de la que se van todos',
    },
    async (bench) => {
      await bench.remote.unpark();
      const table = await bench.seating.table();
      for (const seat of table.seats) await seat.leave();
    },
  ),
  check(
    'server.survives/nobody-has-points',
    {
      en: 'The server outlives a wrong phrase at a table where nobody has scored',
      es: 'El servidor sobrevive a una frase errónea en una mesa donde nadie ha puntuado',
    },
    async (bench) => {
      bench.requires('table.solve');
      await (await bench.seating.table('fresh')).finish(WRONG_PHRASE);
    },
  ),
  ...(['guest', 'lobby', 'solo', 'on-turn', 'waiting'] as const).map((state) => dropCase('closed', state)),
  ...(['guest', 'solo', 'off-turn'] as const).map((state) => dropCase('reset', state)),
  check(
    'server.survives/gone-before-the-answer',
    {
      en: 'The server outlives clients that send a command and close at once',
      es: 'El servidor sobrevive a clientes que envían un comando y cierran de inmediato',
    },
    async (bench) => {
      for (let round = 0; round < 3; round++) {
        const client = await bench.member();
        const text = client.spell(bench.playsSolo ? 'solo' : 'user');
        client.write(text, 'vanishing', frame(client.encode(text), bench.remote.dialect.framing));
        client.reset();
      }
    },
  ),
  check(
    'server.survives/many-close-at-once',
    {
      en: 'The server outlives many connections that close in the same instant',
      es: 'El servidor sobrevive a muchas conexiones que se cierran en el mismo instante',
    },
    async (bench) => {
      bench.requires('company');
      const count = Math.min(CROWD, Math.floor(bench.figures.ceiling / 2));
      if (bench.remote.can('table')) await bench.seating.table().catch(ignoreSetback);
      // A server with a lower ceiling of its own has as many closed as it takes.
      while (bench.clients.length < count && !((await orSetback(bench.guest())) instanceof Setback));
      await Promise.all(bench.clients.map((client) => client.hangUp()));
    },
  ),
  check(
    'server.survives/reset-while-full',
    {
      en: 'The server outlives clients that are gone before it can turn them away',
      es: 'El servidor sobrevive a clientes que se van antes de que pueda rechazarlos',
    },
    async (bench) => {
      bench.requires('company');
      const { rejection } = await bench.recall(gentle);
      if (rejection?.how !== 'turned-away') throw new NotApplicable();
      while (
        bench.clients.length <= bench.figures.ceiling &&
        !((await orSetback(bench.guest())) instanceof Setback)
      );
      const vanish = (): Promise<unknown> => orSetback(bench.stranger().then((client) => client.reset()));
      const deadline = performance.now() + VANISHING.forMs;
      for (let round = 0; round < VANISHING.rounds && performance.now() < deadline; round++) {
        const ends = await Promise.all(Array.from({ length: VANISHING.atOnce }, vanish));
        // It takes no more connections, and one more would only wait as long.
        if (ends.some((end) => end instanceof Setback && end.timedOut)) return;
      }
      // Once this one is turned away, so have they all been, and none is let in as the others leave.
      await orSetback(bench.guest());
    },
  ),
];
