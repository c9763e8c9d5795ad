import { setTimeout as sleep } from 'node:timers/promises';
import { scoreText } from '../../../../protocol/pong/describe.js';
import { BROKEN_PROMISE_MS, INPUT_BYTES, LOSS_NOTICED_MS } from '../../../../protocol/pong/figures.js';
import { encodeHeartbeat } from '../../../../protocol/pong/frames.js';
import { defineTexts, fail } from '../../../kit/engine.js';
import { checkAt, type PongBench, type PongCase } from '../bench.js';
import { topScore } from '../court.js';
import { ignoringLoss, NoGame, type Parting } from '../guest-slot.js';
import type { Recording } from '../recording.js';
import { learnItsWays, part } from '../shared/parting.js';

const LATE_MS = LOSS_NOTICED_MS + 1000;
const DEAF_MS = 500;

const texts = defineTexts('pong.guest.lost', {
  stuck: {
    en: 'The host still listens, but a new guest got no playable settings in time.',
    es: 'El anfitrión sigue escuchando, pero un invitado nuevo no recibió a tiempo ajustes jugables.',
  },
  late: {
    en: 'A new guest was served only after {seconds} s.',
    es: 'Solo se atendió a un invitado nuevo al cabo de {seconds} s.',
  },
  retired: {
    en: 'The host stopped listening after its guest. That is allowed, but make sure that it did not crash.',
    es: 'El anfitrión dejó de escuchar tras su invitado. Se permite, pero comprueba que no se haya caído.',
  },
  oldScore: {
    en: 'A new guest’s game began at {score}.',
    es: 'La partida de un invitado nuevo empezó con {score}.',
  },
  kept: {
    en: 'The host kept the guest, so it would not notice a pulled cable.',
    es: 'El anfitrión mantuvo al invitado, así que no notaría un cable desenchufado.',
  },
  heartbeat: { en: 'heartbeat', es: 'latido' },
});

function mustLetGo(bench: PongBench, parting: Parting | undefined): void {
  if (!parting) return;
  const { outcome, waitedMs, events } = parting;
  const seconds = Math.round(waitedMs / 1000);
  if (outcome === 'unserved') bench.failByStates(texts.stuck(), events, ['guest.lost/closes']);
  if (outcome === 'refused')
    bench.conclude(bench.slot.partings[0] === parting ? 'warn' : 'pass', texts.retired(), ...events);
  else if (waitedMs > LATE_MS) fail(texts.late({ seconds }), bench.show(...events));
  else bench.show(...events);
}

export const guestLost: readonly PongCase[] = [
  checkAt(
    'leaving',
    'guest.lost/closes',
    {
      en: 'When the guest closes its connection, the host gives up that game within 2 s',
      es: 'Cuando el invitado cierra su conexión, el anfitrión abandona esa partida en 2 s como mucho',
    },
    async (bench) => {
      bench.mustBeReadable();
      // The change of guest between two games may have shown it already, and cannot be shown again.
      const { slot } = bench;
      const final = (): Parting | undefined =>
        slot.partings.find(
          ({ outcome }) => outcome === 'unserved' || (outcome === 'refused' && !slot.takesMore),
        );
      const parting =
        final() ??
        (await part(bench, 'closed').catch((error: unknown) => {
          // The game may end just as this case begins.
          if (error instanceof NoGame && final()) return final();
          throw error;
        }));
      mustLetGo(bench, parting);
    },
  ),
  checkAt(
    'leaving',
    'guest.lost/next-game-is-new',
    { en: 'The next guest gets a game at 0–0', es: 'El siguiente invitado recibe una partida con 0–0' },
    async (bench) => {
      await learnItsWays(bench);
      await bench.inGame(async () => {});
      const old = bench.slot.recordings
        .flatMap(({ frames }) => frames.slice(0, 1))
        .find((frame) => topScore(frame) > 0);
      if (old) bench.failByStates(texts.oldScore({ score: scoreText(old) }), [old], ['score.points']);
    },
  ),
  checkAt(
    'leaving',
    'guest.lost/heartbeats-stop',
    {
      en: 'A guest whose heartbeats stop should be dropped',
      es: 'Debería expulsarse a un invitado cuyos latidos cesan',
    },
    (bench) =>
      bench.inGame(async (recording) => {
        const { client } = recording;
        recording.provoked = true;
        const sent = {
          ...client.send(encodeHeartbeat(performance.now() - client.startedAt)),
          gloss: texts.heartbeat(),
        };
        const until = sent.at + BROKEN_PROMISE_MS + 1000;
        await ignoringLoss(
          client.play(
            () => undefined,
            (newest, beats) => (newest.at > until && beats > 120) || newest.at > until + 2000,
          ),
        );
        recording.spoilt = true;
        if (client.fate === 'open') bench.conclude('warn', texts.kept(), sent, client.newest);
        else bench.show(sent, client.ending);
        if (client.stalled) await ignoringLoss(client.hold(0, 1));
      }),
  ),
  checkAt(
    'rough',
    'guest.lost/in-mid-input',
    {
      en: 'The host gives up a game whose guest leaves in the middle of an input',
      es: 'El anfitrión abandona la partida de un invitado que se va a mitad de una entrada',
    },
    async (bench) => {
      await learnItsWays(bench);
      const half = async (recording: Recording): Promise<void> => {
        recording.provoked = true;
        bench.show(recording.client.send(recording.client.input(1).subarray(0, INPUT_BYTES / 2)));
      };
      mustLetGo(bench, await part(bench, 'closed', half));
    },
  ),
  checkAt(
    'rough',
    'guest.lost/never-reads-then-resets',
    {
      en: 'The host gives up a game whose guest stops reading, and is then reset',
      es: 'El anfitrión abandona la partida de un invitado que deja de leer y luego corta de golpe',
    },
    async (bench) => {
      await learnItsWays(bench);
      const deafen = async ({ client }: Recording): Promise<void> => {
        client.stopReading();
        await sleep(DEAF_MS);
      };
      mustLetGo(bench, await part(bench, 'reset', deafen));
    },
  ),
];
