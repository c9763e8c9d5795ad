import type { Answer } from '../../../../protocol/ruleta/client/answer.js';
import type { Client } from '../../../../protocol/ruleta/client/client.js';
import { Setback } from '../../../../protocol/ruleta/client/setback.js';
import { OutOfLetters } from '../../../../protocol/ruleta/client/table.js';
import { allEnded, defineTexts, fail, inconclusive } from '../../../kit/engine.js';
import { Avoided, stalledMs } from '../../../kit/wire.js';
import { type Bench, checksAt, type RuletaCase } from '../bench.js';
import { Lacking } from '../lacks.js';
import { NonReadingClient, stopInMidMessage } from '../load/bad-clients.js';
import { chatter, mustServeAnother } from '../shared/others-served.js';
import { place, type State, stateTexts } from '../states.js';

const check = checksAt('races');

const UNREAD_WATCHES = 3;
/** A thread of its own may take this long to answer a flood, while the others are served as usual. */
const FILLING_MS = 2000;
/** Far more than a collector's pause or a busy machine adds, and less than the one second that servers sleep. */
const HELD_UP_MS = 600;
const PAUSE_MS = 40;
/** One of each ordinary exchange. */
const ERRANDS: readonly ((bench: Bench) => Promise<unknown>)[] = [
  async (bench) => (await bench.guest()).probe({ optional: true }),
  async (bench) => {
    const { client, account } = await bench.registered();
    await client.logIn({ ...account, password: bench.remote.accounts.invent().password });
  },
  async (bench) => {
    const game = await bench.soloGame(await bench.member('fresh'));
    for (const letter of 'nwa') await game.play(letter);
    await game.solve();
  },
  async (bench) => {
    const table = await bench.seating.table();
    const { player } = await table.playUntil('hit');
    if (bench.remote.can('table.vowel')) await table.attempt(player, 'a');
    await table.playUntil('miss');
    await table.finish();
  },
];

const texts = defineTexts('ruleta.concurrency.independent', {
  idle: {
    en: 'Others are served while one client is idle {state}',
    es: 'Se atiende a los demás mientras un cliente calla {state}',
  },
  half: {
    en: 'Others are served while one client stops in mid-message {state}',
    es: 'Se atiende a los demás mientras un cliente deja un mensaje a medias {state}',
  },
  slowAnswer: {
    en: 'While another client was being answered, this answer took {ms} ms. It usually takes {usual} ms.',
    es: 'Mientras se respondía a otro cliente, esta respuesta tardó {ms} ms. Lo normal son {usual} ms.',
  },
  noWatcher: {
    en: 'It needs a command that a waiting client always gets an answer to, and USUARIO is not one.',
    es: 'Necesita un comando que siempre reciba respuesta, y USUARIO no lo es.',
  },
});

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

async function runErrands(bench: Bench, isEnough: () => boolean): Promise<void> {
  for (const errand of ERRANDS) {
    if (isEnough()) return;
    await errand(bench).catch((error: unknown) => {
      if (![Setback, Lacking, Avoided, OutOfLetters].some((kind) => error instanceof kind)) throw error;
    });
  }
}

async function timed(ask: () => Promise<Answer>): Promise<{ answer: Answer; ms: number }> {
  const [start, stalled] = [performance.now(), stalledMs()];
  const answer = await ask();
  const end = answer.events.find(({ direction }) => direction === 'received')?.at ?? performance.now();
  return { answer, ms: Math.max(0, Math.round(end - start - (stalledMs() - stalled))) };
}

/** A name, unknown or else known, that is answered again and again on one connection. */
async function watcher(bench: Bench): Promise<{ ping: () => Promise<Answer>; usual: number }> {
  const patienceMs = 2 * bench.remote.pace.timeoutMs;
  for (const isKnown of [false, true]) {
    const { accounts } = bench.remote;
    const { client, account }: { client: Client; account: { user: string } } = isKnown
      ? await bench.returning()
      : { client: await bench.guest(), account: accounts.invent() };
    const kind = bench.remote.dialect.commands.user === null ? 'password' : 'user';
    const text = client.spell(kind, { ...accounts.invent(), user: account.user });
    const first = await timed(() => client.ask(text, { kind, optional: true }));
    const second = await timed(() => client.ask(text, { kind, optional: true }));
    if (!first.answer.missing && !second.answer.missing && client.open)
      return { ping: () => client.ask(text, { kind, patienceMs }), usual: Math.min(first.ms, second.ms) };
  }
  return inconclusive(texts.noWatcher());
}

export const concurrencyIndependent: readonly RuletaCase[] = [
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
  checksAt('sharing')(
    'concurrency.independent/while-another-is-answered',
    {
      en: 'No client waits while the server takes its time over another’s command',
      es: 'Ningún cliente espera mientras el servidor se toma su tiempo con el comando de otro',
    },
    async (bench) => {
      const { ping, usual } = await watcher(bench);
      let held: { answer: Answer; ms: number } | undefined;
      let isDone = false;
      const watch = async (): Promise<void> => {
        while (!isDone && !held) {
          const latest = await timed(ping);
          if (latest.answer.closed) return;
          if (latest.ms - usual >= HELD_UP_MS) held = latest;
          await bench.remote.waits.pause(PAUSE_MS);
        }
      };
      const errands = runErrands(bench, () => !!held).finally(() => {
        isDone = true;
      });
      await allEnded([errands, watch()]);
      if (!held) return;
      const { at = 0, client } = held.answer.events[0] ?? {};
      const cause = bench.log.findLast(
        (event) => event.client !== client && event.direction === 'sent' && event.at < at + PAUSE_MS,
      );
      fail(texts.slowAnswer({ ms: held.ms, usual }), { events: cause ? [cause] : [] }, held.answer);
    },
  ),
  checksAt('rough')(
    'concurrency.independent/never-reads',
    {
      en: 'Others are served while one client sends and never reads',
      es: 'Se atiende a los demás mientras un cliente envía y nunca lee',
    },
    async (bench) => {
      const noise = await bench.recall(chatter);
      const deaf = new NonReadingClient(await bench.guest(), noise);
      try {
        const { waits, pace } = bench.remote;
        const filledAt = noise.joined ? waits.now() + FILLING_MS : 0;
        await deaf.flood(await bench.guest());
        for (let watch = 0; watch < UNREAD_WATCHES || waits.now() < filledAt; watch++) {
          deaf.nag();
          await waits.pause(pace.quietMs);
          await mustServeAnother(bench);
        }
      } finally {
        deaf.stop();
      }
    },
  ),
];
