import { setTimeout as sleep } from 'node:timers/promises';
import { frame } from '../../../../protocol/framing.js';
import { ignoreAvoided } from '../../../../protocol/journal.js';
import { JUNK } from '../../../../protocol/ruleta/client/client.js';
import { Setback } from '../../../../protocol/ruleta/client/setback.js';
import { defineTexts } from '../../../../text/messages.js';
import { fail } from '../../../engine/case.js';
import { type Bench, checksAt, type RuletaCase, type RuletaScene } from '../bench.js';
import { type Chatter, DeafClient, stopInMidMessage } from '../load/bad-clients.js';
import { mustLockOneTable, refusalOutOfTurn } from '../load/lock-checks.js';
import { mustGiveNameToOne, mustSeatApart } from '../load/race-checks.js';
import { atSomeTable } from '../scenes/turns.js';
import { place, type State, stateTexts } from '../states.js';

const check = checksAt('races');

const NAME_RACES = 4;
const NAME_RACERS = 6;
const RACING_TABLES = 3;
const UNREAD_WATCHES = 3;
const SHORTEST_JUNK = 'X';

const texts = defineTexts('ruleta.concurrency', {
  idle: {
    en: 'Others are served while one client is idle {state}',
    es: 'Se atiende a los demás mientras un cliente calla {state}',
  },
  half: {
    en: 'Others are served while one client stops in mid-message {state}',
    es: 'Se atiende a los demás mientras un cliente deja un mensaje a medias {state}',
  },
  heldUp: {
    en: 'Meanwhile another client was not served.',
    es: 'Mientras tanto no se atendió a otro cliente.',
  },
  playedTwice: {
    en: 'The first of two moves missed, and the second was accepted all the same.',
    es: 'La primera de dos jugadas falló, y aun así se aceptó la segunda.',
  },
});

/** Someone else connects, logs in and starts a game. */
export async function mustServeAnother(bench: Bench): Promise<void> {
  try {
    const client = await bench.member();
    if (bench.remote.can('solo.consonant')) await (await bench.soloGame(client)).play('n');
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

/** A command that this server answers, and whether two of it in one write get two answers. */
export const chatter: RuletaScene<Chatter> = async (bench) => {
  const { framing } = bench.remote.dialect;
  if (framing.send === 'none') return { text: SHORTEST_JUNK, joined: false, answerBytes: 0 };
  const client = await bench.guest();
  const junk = await client.ask(JUNK, { kind: 'unknown' }).catch(ignoreAvoided);
  const single = !junk || junk.missing === 'silent' ? await client.probe() : junk;
  const text = single === junk ? SHORTEST_JUNK : single.sent;
  const received = single.events.filter(({ direction }) => direction === 'received');
  const answerBytes = received.reduce((sum, { bytes }) => sum + bytes.length, 0);
  if (single.missing) return { text, joined: false, answerBytes };

  const one = frame(client.encode(single.sent), framing);
  const twice = ({ lines }: typeof single.reply): boolean =>
    lines.filter((line) => line.skeleton === single.skeleton).length === 2;
  const { reply } = await client.askRaw(
    single.sent,
    { kind: 'joined', until: twice, patienceMs: bench.remote.pace.briefMs },
    Buffer.concat([one, one]),
  );
  return { text, joined: twice(reply), answerBytes };
};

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
      const sendTheRest = stopInMidMessage(client, client.spell('user', account));
      await mustServeAnother(bench).finally(sendTheRest);
    },
  ),
  ...(['solo', 'on-turn'] as const).map((state) =>
    check(
      `concurrency.independent/half-a-message-when-${state}`,
      texts.half({ state: stateTexts[state]() }),
      async (bench) => {
        const { client, table } = await place(bench, state);
        table?.turns.loseTrack();
        const sendTheRest = stopInMidMessage(
          client,
          client.spell('consonant', { letter: client.cased('t') }),
        );
        await mustServeAnother(bench).finally(sendTheRest);
      },
    ),
  ),

  check(
    'concurrency.turn-lock/all-at-once',
    {
      en: 'When all the players move in the same instant, some order of their moves explains every answer',
      es: 'Si todos juegan en el mismo instante, algún orden de sus jugadas explica todas las respuestas',
    },
    mustLockOneTable,
  ),
  checksAt('sharing')(
    'concurrency.turn-lock/twice-in-a-row',
    {
      en: 'A player who misses cannot get a second move in by sending it at once',
      es: 'Quien falla no puede colar una segunda jugada enviándola de inmediato',
    },
    async (bench) => {
      const refusal = await refusalOutOfTurn(bench);
      const { joined } = await bench.recall(chatter);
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
      for (let race = 0; race < NAME_RACES; race++)
        await mustGiveNameToOne(bench, Math.min(NAME_RACERS, bench.figures.ceiling));
    },
  ),
  checksAt('sharing')(
    'concurrency.matchmaking/all-at-once',
    {
      en: 'Players who ask for a table in the same instant end in full, separate tables',
      es: 'Quienes piden mesa en el mismo instante acaban en mesas completas y separadas',
    },
    (bench) => mustSeatApart(bench, bench.figures.ceiling, RACING_TABLES),
  ),
];

export const unreadCase: RuletaCase = checksAt('rough')(
  'concurrency.independent/never-reads',
  {
    en: 'Others are served while one client sends and never reads',
    es: 'Se atiende a los demás mientras un cliente envía y nunca lee',
  },
  async (bench) => {
    const noise = await bench.recall(chatter);
    const deaf = new DeafClient(await bench.guest(), noise);
    try {
      await deaf.flood(await bench.guest());
      for (let watch = 0; watch < UNREAD_WATCHES; watch++) {
        deaf.nag();
        await sleep(bench.remote.pace.quietMs);
        await mustServeAnother(bench);
      }
    } finally {
      deaf.stop();
    }
  },
);
