import { blocked, defineTexts, fail, scenesBy, type Text } from '../../../kit/engine.js';
import type { Bench } from '../bench.js';
import { findings } from '../findings.js';
import { chatter, mustServeAnother } from '../shared/others-served.js';
import { NonReadingClient, stopInMidMessage } from './bad-clients.js';
import {
  kept,
  type LoadCase,
  loadChecksAt,
  needsPlacesBack,
  needsSound,
  needsToHaveSurvived,
  passWith,
  type RuletaSession,
  wasFatal,
} from './session.js';
import { type Fault, SoloBots } from './solo-bot.js';

const check = loadChecksAt('sharing');

const SUSTAINED = 'capacity.fifty/sustained';
const FAULTS_SHOWN = 3;
const NAGGING_MS = 100;
/** The bad client, and a newcomer who must be served beside it. */
const SPARE_PLACES = 2;

const texts = defineTexts('ruleta.load.play', {
  unanswered: {
    en: '{count} of {bots} bots got no answer, even once the server had nothing else to answer.',
    es: '{count} de {bots} bots se quedaron sin respuesta, incluso cuando el servidor ya no tenía nada más que responder.',
  },
  dropped: {
    en: 'The server closed the connection of {count} of {bots} bots in mid-game.',
    es: 'El servidor cerró la conexión de {count} de {bots} bots en plena partida.',
  },
  refused: {
    en: '{count} of {bots} bots were refused a new game again and again.',
    es: 'A {count} de {bots} bots se les negó una y otra vez una partida nueva.',
  },
  foreign: {
    en: '{count} of {bots} bots were shown the letters, or the phrase, of another game.',
    es: '{count} de {bots} bots vieron las letras, o la frase, de otra partida.',
  },
  late: {
    en: 'Every move was answered, but {count} took longer than the time-out.',
    es: 'Se respondió a todas las jugadas, pero {count} tardaron más que el tiempo de espera.',
  },
  answered: {
    en: 'Bots: {bots}. Moves answered: {moves}.',
    es: 'Bots: {bots}. Jugadas respondidas: {moves}.',
  },
});

interface Played {
  readonly bots: number;
  readonly faults: readonly Fault[];
}

/** Starts a client that behaves badly, and returns what stops it. */
type BadClient = (bench: Bench) => Promise<() => Promise<void> | void>;

function needsSoloGames(bench: Bench): void {
  bench.requires('solo');
  needsSound(bench, 'solo.start/panel', 'solo.hit/consonant', 'solo.replay/after-a-loss');
}

async function soloBots(bench: Bench, session: RuletaSession, spare: number): Promise<SoloBots> {
  return new SoloBots(
    bench,
    await session.gather(bench, session.bots(bench, spare)),
    session.scriptFor(bench),
  );
}

function mustHaveNo(
  bench: Bench,
  { bots, faults }: Played,
  ...kinds: ('unanswered' | 'dropped' | 'foreign')[]
): void {
  for (const kind of kinds) {
    const answers = faults.flatMap((fault) => (fault.kind === kind ? fault.answer : []));
    if (answers.length > 0)
      fail(texts[kind]({ count: answers.length, bots }), ...kept(bench, answers.slice(0, FAULTS_SHOWN)));
  }
}

const idle: BadClient = async (bench) => {
  const { client, account } = await bench.returning();
  if (bench.remote.dialect.commands.user !== null) await client.user(account.user);
  return () => {};
};

const half: BadClient = async (bench) => {
  const { client, account } = await bench.returning();
  return stopInMidMessage(client, client.spell('user', account));
};

const deaf: BadClient = async (bench) => {
  const client = new NonReadingClient(await bench.guest(), await bench.recall(chatter));
  const watcher = await bench.guest();
  await client.flood(watcher);
  await bench.dismiss(watcher);
  const nagging = setInterval(() => client.nag(), NAGGING_MS).unref();
  client.nag();
  return () => {
    clearInterval(nagging);
    client.stop();
  };
};

function badClientCase(scenario: 'idle' | 'half' | 'deaf', id: string, does: Text): LoadCase {
  const expected = {
    en: `The bots play on while one client ${does.en}`,
    es: `Los bots siguen jugando mientras un cliente ${does.es}`,
  };
  return loadChecksAt(scenario === 'deaf' ? 'rough' : 'sharing')(
    `concurrency.independent/${id}`,
    expected,
    async (bench, session) => {
      needsPlacesBack(bench);
      // Bots that do not play well by themselves would prove nothing here.
      const playedWell =
        !bench.run.failed.has('solo.replay') &&
        !bench.run.failed.has(SUSTAINED) &&
        !wasFatal(bench, SUSTAINED);
      const timed = bench.playsSolo && playedWell;
      await bench.recall(chatter);
      const solo = timed ? await soloBots(bench, session, SPARE_PLACES) : undefined;
      // The control: with no bad client yet, there are places for it and for a newcomer.
      for (const newcomer of await bench.members(SPARE_PLACES)) await bench.dismiss(newcomer);
      const stopBadClient = await { idle, half, deaf }[scenario](bench);
      try {
        if (solo)
          mustHaveNo(
            bench,
            { bots: solo.size, faults: await session.play(scenario, solo.inPlay, solo.size) },
            'unanswered',
          );
        await mustServeAnother(bench);
      } finally {
        await stopBadClient();
        await solo?.finish();
      }
    },
  );
}

const sustained = scenesBy<Bench, RuletaSession, Played>((session) => async (bench) => {
  needsSoloGames(bench);
  const solo = await soloBots(bench, session, 0);
  const faults = session.plan.rate === null ? await solo.warmUp(session.pacing('warmUp')) : [];
  faults.push(...(await session.play('play', solo.inPlay, solo.size)));
  await solo.finish();
  return { bots: solo.size, faults };
});

export const playCases: readonly LoadCase[] = [
  check(
    SUSTAINED,
    {
      en: 'While all the bots play game after game, each of their moves is answered',
      es: 'Mientras todos los bots juegan una partida tras otra, se responde a cada jugada',
    },
    async (bench, session) => {
      const played = await bench.watch(sustained(session));
      const { moves = 0, timeouts = 0 } = session.measured('play') ?? {};
      mustHaveNo(bench, played, 'dropped', 'unanswered');
      const refused = played.faults.filter(({ kind }) => kind === 'refused').map(({ answer }) => answer);
      if (refused.length > 0)
        bench.warn(
          texts.refused({ count: refused.length, bots: played.bots }),
          ...kept(bench, refused.slice(0, 1)),
        );
      if (timeouts > 0) bench.warn(texts.late({ count: timeouts }));
      passWith(bench, texts.answered({ bots: played.bots, moves }));
    },
  ),
  check(
    'concurrency.isolation/many-individual-games',
    {
      en: 'Among many individual games, each panel shows only its own letters',
      es: 'Entre muchas partidas individuales, cada panel muestra solo sus letras',
    },
    async (bench, session) => {
      needsSound(bench, 'solo.hit/nothing-else', 'solo.replay/nothing-left-over');
      needsToHaveSurvived(bench, SUSTAINED);
      const played = await bench.watch(sustained(session));
      mustHaveNo(bench, played, 'foreign');
      if (!session.measured('play')?.moves) blocked(['capacity.fifty'], findings.silent());
    },
  ),
  badClientCase('idle', 'play-beside-idle', { en: 'idles in mid-login', es: 'calla a medio identificarse' }),
  badClientCase('half', 'play-beside-half-a-message', {
    en: 'stops in mid-message',
    es: 'deja un mensaje a medias',
  }),
];

/** A slow server may work through the flood, and hold its place, long after the case. So it goes last. */
export const deafCase: LoadCase = badClientCase('deaf', 'play-beside-never-reading', {
  en: 'sends and never reads',
  es: 'envía y nunca lee',
});
