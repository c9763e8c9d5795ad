import { setTimeout as sleep } from 'node:timers/promises';
import { Setback } from '../../../bots/ruleta/setback.js';
import { contend, permutations } from '../../../load/ruleta/contention.js';
import { raceForName, raceForTables } from '../../../load/ruleta/races.js';
import { frame } from '../../../protocol/framing.js';
import { defineTexts } from '../../../protocol/text.js';
import { blocked, fail, failConclusively } from '../../case.js';
import { isRefusal } from '../assertions.js';
import { type Bench, checksAt, type RuletaCase, type RuletaScene } from '../bench.js';
import { findings } from '../findings.js';
import { JUNK, registration } from '../scenes/samples.js';
import { atSomeTable, seatTable, walk } from '../scenes/turns.js';
import { place, type State, stateTexts } from '../states.js';

const check = checksAt('races');

const NAME_RACES = 4;
const NAME_RACERS = 6;
const RACING_TABLES = 3;
/** Answers to these fill the socket buffers of a loopback connection, which hold a few megabytes. */
const UNREAD_COMMANDS = 250_000;
const UNREAD_WATCHES = 4;

const texts = defineTexts('ruleta.concurrency', {
  idle: {
    en: 'Others are served while one client is idle {state}',
    es: 'Se atiende a los demás mientras un cliente calla {state}',
  },
  heldUp: {
    en: 'Meanwhile another client was not served.',
    es: 'Mientras tanto no se atendió a otro cliente.',
  },
  'holder-refused': {
    en: 'The move of the player on turn was not accepted.',
    es: 'No se aceptó la jugada de quien tenía el turno.',
  },
  'never-on-turn': {
    en: 'A move was accepted from a player who was never on turn, in any order of these moves.',
    es: 'Se aceptó la jugada de alguien que no tuvo el turno en ningún orden posible de estas jugadas.',
  },
  'refused-but-revealed': { en: 'A refused letter was revealed.', es: 'Se descubrió una letra rechazada.' },
  playedTwice: {
    en: 'The first of two moves missed, and the second was accepted all the same.',
    es: 'La primera de dos jugadas falló, y aun así se aceptó la segunda.',
  },
  owners: {
    en: '{count} clients were given the same name.',
    es: 'Se dio el mismo nombre a {count} clientes.',
  },
  unseated: {
    en: '{count} of {players} players got no table.',
    es: '{count} de {players} jugadores se quedaron sin mesa.',
  },
  seating: {
    en: 'The players were seated in tables of {sizes}.',
    es: 'Los jugadores quedaron en mesas de {sizes}.',
  },
});

/** Someone else connects, logs in and starts a game. */
async function mustServeAnother(bench: Bench): Promise<void> {
  try {
    const client = await bench.member();
    if (bench.playsSolo) await (await bench.soloGame(client)).play('n');
    await bench.dismiss(client);
  } catch (error) {
    if (!(error instanceof Setback) || error.step === 'account') throw error;
    if (!error.answers.some((answer) => answer.missing === 'silent') && !error.cause) throw error;
    fail(texts.heldUp(), ...error.answers);
  }
}

function idleCase(state: State): RuletaCase {
  return check(
    `concurrency.independent/idle-when-${state}`,
    texts.idle({ state: stateTexts[state]() }),
    async (bench) => {
      await place(bench, state);
      await mustServeAnother(bench);
    },
  );
}

/** Whether two commands in one write get two answers. A server may take only one at a time. */
const takesJoined: RuletaScene<boolean> = async (bench) => {
  const { framing } = bench.remote.dialect;
  if (framing.send === 'none') return false;
  const client = await bench.guest();
  const single = await client.ask(JUNK, { kind: 'unknown' });
  if (single.missing) return false;
  const one = frame(client.encode(JUNK), framing);
  const twice = ({ lines }: typeof single.reply): boolean =>
    lines.filter((line) => line.skeleton === single.skeleton).length === 2;
  const { reply } = await client.askRaw(
    JUNK,
    { kind: 'joined', until: twice, patienceMs: bench.remote.pace.briefMs },
    Buffer.concat([one, one]),
  );
  return twice(reply);
};

async function refusalOutOfTurn(bench: Bench): Promise<string> {
  const { intrusion } = await bench.recall(walk);
  if (bench.remote.habits.outOfTurn !== 'refused')
    blocked(['group.turn'], findings.needs({ cause: 'group.turn' }));
  bench.needs(
    'group.turn/from-the-next-player',
    'group.turn/from-the-previous-player',
    'group.pass-turn/round-the-table',
    'group.pass-turn/consonant',
  );
  return intrusion.answer.skeleton;
}

export const concurrencyCases: readonly RuletaCase[] = [
  ...(['guest', 'named', 'solo', 'waiting', 'on-turn'] as const).map(idleCase),
  check(
    'concurrency.independent/half-a-message',
    {
      en: 'Others are served while one client stops in mid-message',
      es: 'Se atiende a los demás mientras un cliente deja un mensaje a medias',
    },
    async (bench) => {
      const { client, account } = await bench.returning();
      const text = client.spell('user', account);
      const whole = frame(client.encode(text), bench.remote.dialect.framing);
      const cut = bench.remote.dialect.framing.send === 'none' ? whole.length : text.length - 2;
      client.write(text, 'half', whole.subarray(0, cut));
      try {
        await mustServeAnother(bench);
      } finally {
        if (cut < whole.length)
          await client.askRaw(text, { kind: 'half', optional: true }, whole.subarray(cut));
      }
    },
  ),

  check(
    'concurrency.turn-lock/all-at-once',
    {
      en: 'When all the players move in the same instant, some order of their moves explains every answer',
      es: 'Si todos juegan en el mismo instante, algún orden de sus jugadas explica todas las respuestas',
    },
    async (bench) => {
      const refusal = await refusalOutOfTurn(bench);
      const orders = permutations([...Array(Math.min(3, bench.remote.habits.tableSize)).keys()]);
      await atSomeTable(bench, async (table) => {
        await table.playUntil('miss');
        while (!table.turns.sure) await table.play(table.consonant('hit'));
        for (let order = orders.at(-1); order; order = orders.at(-1)) {
          const players = order.flatMap((at) => table.turns.candidates[at] ?? []);
          const { bids, violation } = await contend(
            table,
            players,
            refusal,
            orders.length % 3 === 0 ? 'hit' : 'miss',
          );
          const answers = bids.map((bid) => bid.answer);
          if (violation)
            (answers.some((answer) => answer.missing) ? fail : failConclusively)(
              texts[violation](),
              ...answers,
            );
          orders.pop();
        }
        const last = await table.attempt(table.turns.holder, table.consonant('hit'));
        return last.kind ?? fail(texts['holder-refused'](), last.answer);
      });
    },
  ),
  check(
    'concurrency.turn-lock/twice-in-a-row',
    {
      en: 'A player who misses cannot get a second move in by sending it at once',
      es: 'Quien falla no puede colar una segunda jugada enviándola de inmediato',
    },
    async (bench) => {
      const refusal = await refusalOutOfTurn(bench);
      const joined = await bench.recall(takesJoined);
      await atSomeTable(bench, async (table) => {
        while (!table.turns.sure) await table.play(table.consonant('hit'));
        const { holder } = table.turns;
        const letter = table.consonant('miss');
        table.tried.add(letter);
        const [first, second] = [letter, table.consonant('hit')].map((each) =>
          holder.spell('consonant', { letter: holder.cased(each) }),
        );
        const [one, two] = [first, second].map((text) =>
          frame(holder.encode(text ?? ''), bench.remote.dialect.framing),
        );
        if (!first || !second || !one || !two) return undefined;
        // Where two commands may not share a write, the second follows the first byte of the answer.
        holder.write(first, 'race', joined ? Buffer.concat([one, two]) : one);
        if (!joined && (await holder.connection.changed(performance.now() + bench.remote.pace.timeoutMs)))
          holder.connection.write(two);
        const refuses = ({ lines }: { lines: readonly { skeleton: string }[] }): boolean =>
          lines.some((line) => line.skeleton === refusal);
        const answer = await holder.hear(
          { kind: 'twice', until: refuses, linger: true, patienceMs: bench.remote.pace.briefMs },
          first,
        );
        table.turns.loseTrack();
        table.panel = holder.panel ?? table.panel;
        if (table.occurrences(letter) > 0) return undefined;
        return refuses(answer.reply) || fail(texts.playedTwice(), answer);
      });
    },
  ),

  check(
    'concurrency.register-race/one-name',
    {
      en: 'Of several clients that register one name at once, exactly one gets it',
      es: 'De varios clientes que registran a la vez un nombre, solo uno lo consigue',
    },
    async (bench) => {
      bench.needs('register.duplicate/other-password');
      const { first: control } = await bench.recall(registration);
      for (let race = 0; race < NAME_RACES; race++) {
        const answers = await raceForName(bench, Math.min(NAME_RACERS, bench.figures.ceiling));
        const owners = answers.filter((answer) => !answer.missing && !isRefusal(bench, answer, control));
        if (owners.length > 1) failConclusively(texts.owners({ count: owners.length }), ...owners);
        if (owners.length === 0) fail(texts.owners({ count: 0 }), ...answers);
      }
    },
  ),
  checksAt('sharing')(
    'concurrency.matchmaking/all-at-once',
    {
      en: 'Players who ask for a table in the same instant end in full, separate tables',
      es: 'Quienes piden mesa en el mismo instante acaban en mesas completas y separadas',
    },
    async (bench) => {
      await (await seatTable(bench)).finish();
      bench.needs('group.start', 'group.wait/nothing-starts', 'concurrency.isolation/two-tables');
      if (bench.remote.dialect.commands.join !== null)
        blocked(['command.spelling'], findings.needs({ cause: 'command.spelling' }));
      const { tableSize, outOfTurn } = bench.remote.habits;
      const count = Math.min(RACING_TABLES, Math.floor(bench.figures.ceiling / tableSize));
      const { heard, unseated, tables } = await raceForTables(bench, count);
      const evidence = [...heard.values()].flat();
      if (unseated.length > 0)
        fail(
          texts.unseated({ count: unseated.length, players: heard.size }),
          ...unseated.flatMap((player) => heard.get(player) ?? []),
        );
      if (
        bench.hasFailed('group.broadcast') ||
        bench.hasFailed('concurrency.isolation') ||
        outOfTurn === 'ignored'
      )
        return;
      const sound =
        tables.length === count &&
        tables.every((table) => table.length === tableSize) &&
        new Set(tables.flat()).size === heard.size;
      if (!sound) fail(texts.seating({ sizes: tables.map((table) => table.length).join(', ') }), ...evidence);
    },
  ),
];

export const unreadCase: RuletaCase = checksAt('rough')(
  'concurrency.independent/never-reads',
  {
    en: 'Others are served while one client sends and never reads',
    es: 'Se atiende a los demás mientras un cliente envía y nunca lee',
  },
  async (bench) => {
    const joined = await bench.recall(takesJoined);
    const deaf = await bench.guest();
    const one = frame(deaf.encode('X'), bench.remote.dialect.framing);
    deaf.connection.stopReading();
    if (joined) deaf.connection.flood(one, Math.ceil(UNREAD_COMMANDS / Math.max(1, one.length / 4)));
    try {
      for (let watch = 0; watch < UNREAD_WATCHES; watch++) {
        if (!joined) deaf.write('X', 'unknown', one);
        await sleep(bench.remote.pace.quietMs);
        await mustServeAnother(bench);
      }
    } finally {
      if (joined) deaf.reset();
    }
  },
);
