import {
  type Conclusion,
  clauseOf,
  defineTexts,
  type Findings,
  type Run,
  type RunSetup,
  runPlainSuite,
  Scenes,
  SURVIVAL_CLAUSE,
} from '../../kit/engine.js';
import type { WireEvent } from '../../kit/wire.js';
import { PongBench, type Stand } from './bench.js';
import { CASES } from './catalogue.js';
import { GuestSlot, ignoringLoss, NoGame } from './guest-slot.js';
import { asGuest } from './own-cases.js';
import { StatesStopped } from './recording-client.js';
import { RUBRIC } from './rubric.js';

const CHECK_UP_BEATS = 3;

const texts = defineTexts('pong.suite', {
  retired: {
    en: 'The host takes one guest, and that game is over. With --launch the bench would start it again.',
    es: 'El anfitrión admite un solo invitado, y esa partida terminó. Con --launch el banco lo volvería a arrancar.',
  },
  stuck: {
    en: 'The host gives no game to a new guest. With --launch the bench would start it again.',
    es: 'El anfitrión no da partida a un invitado nuevo. Con --launch el banco lo volvería a arrancar.',
  },
  noGame: { en: 'The host gave no game to play.', es: 'El anfitrión no dio ninguna partida que jugar.' },
  lost: {
    en: 'The states stopped in mid-game. Keep them coming, and this can be judged.',
    es: 'Los estados se detuvieron en plena partida. Si no se detienen, se podrá evaluar.',
  },
});

export type PongSetup = RunSetup<{ port: number }>;

function explain(error: unknown, caseId: string): Conclusion | undefined {
  // With no cause it ends as inconclusive, once the runner has seen that the host is alive.
  if (error instanceof StatesStopped)
    return { verdict: 'blocked', causes: [], message: texts.lost(), evidence: [] };
  if (!(error instanceof NoGame)) return undefined;
  const { why } = error;
  if (why === 'retired' || (why === 'stuck' && clauseOf(caseId) !== 'guest.lost'))
    return { verdict: 'inconclusive', message: texts[why](), evidence: [] };
  const cause = why === 'unplayable' ? 'settings.frame' : why === 'stuck' ? 'guest.lost' : SURVIVAL_CLAUSE;
  return { verdict: 'blocked', causes: [cause], message: texts.noGame(), evidence: [] };
}

/** A new connection would be a stranger, so the guest that is playing is asked instead. */
async function health({ slot, scenes }: Stand, log: WireEvent[]): Promise<'alive' | 'died' | 'hung'> {
  // A host that has never played has nothing to lose, and asking again would only take time.
  if (slot.first?.fate === 'open' && slot.recordings.every(({ frames }) => frames.length === 0))
    return 'alive';
  try {
    for (let tries = 0; tries < 2; tries++) {
      const { client } = await slot.take();
      if (client.fate === 'flooded' || (await ignoringLoss(client.hold(0, CHECK_UP_BEATS))) || !client.newest)
        break;
    }
  } catch (error) {
    if (!(error instanceof NoGame)) throw error;
    if (error.why === 'died' || error.why === 'hung') {
      log.push(...error.events);
      scenes.forgetRecent();
      return error.why;
    }
  }
  return 'alive';
}

function standFor(run: Run): Stand {
  const stand: Stand = {
    run,
    slot: new GuestSlot(run),
    spentMs: new Map(),
    waitsForInput: false,
    scenes: new Scenes(
      async (scene, careful) => {
        const [outcome] = await Promise.allSettled([scene(new PongBench(stand, careful))]);
        return { outcome, log: [] };
      },
      () => false,
    ),
  };
  return stand;
}

export async function runPongSuite(setup: PongSetup, cases = CASES): Promise<Findings> {
  let stand: Stand | undefined;
  const met = (run: Run): Stand => {
    stand ??= standFor(run);
    return stand;
  };
  /** The guest leaves before a restart, so that the host is not blamed for closing it. */
  const vacating =
    <Args extends unknown[], T>(start: (...args: Args) => Promise<T>) =>
    async (...args: Args): Promise<T> => {
      await stand?.slot.vacate();
      return start(...args);
    };
  const { revive, restart } = setup;
  try {
    return await runPlainSuite(
      {
        rubric: RUBRIC,
        cases: [...cases, ...(setup.own?.cases.map(asGuest) ?? [])],
        meet: (run) =>
          met(run)
            .slot.open()
            .then(() => []),
        openBench: (run, _caseId, careful) => {
          run.journal.startOver();
          return new PongBench(met(run), careful);
        },
        health: (run, log) => health(met(run), log),
        explain,
      },
      { ...setup, restart: restart && vacating(restart), ...(revive && { revive: vacating(revive) }) },
    );
  } finally {
    await stand?.slot.shut();
  }
}
