import { isPlayable } from '../../../../protocol/pong/frames.js';
import { defineTexts, fail, inconclusive } from '../../../kit/engine.js';
import type { WireEvent } from '../../../kit/wire.js';
import { checkAt, type PongBench, type PongCase } from '../bench.js';
import { isWon, topScore } from '../court.js';
import { heardOn, ignoringLoss } from '../guest-slot.js';
import type { Recording } from '../recording.js';
import { type Frame, RecordingClient } from '../recording-client.js';
import { awaitFlight, awaitStillness, makeRoom, steering } from '../scenes/steering.js';

/** A stranger that is sent away at once is watched for the fewer. */
const BEATS = { least: 20, most: 60 };
const MOST_TRIES = 3;
/** More than a note to say that the host is busy. */
const A_GAME = 10;

const texts = defineTexts('pong.stranger.refused', {
  served: { en: 'The stranger was let into a game.', es: 'Se dejó entrar al desconocido en una partida.' },
  waiting: {
    en: 'The stranger got nothing, but was left waiting. It should be closed at once.',
    es: 'El desconocido no recibió nada, pero se quedó esperando. Debería cerrarse enseguida.',
  },
  ousted: {
    en: 'The guest’s states stopped when the stranger came.',
    es: 'Los estados del invitado se detuvieron al llegar el desconocido.',
  },
  steered: {
    en: 'The guest’s paddle obeyed the stranger.',
    es: 'La pala del invitado obedeció al desconocido.',
  },
  restarted: {
    en: 'The game began again when the stranger came.',
    es: 'La partida volvió a empezar al llegar el desconocido.',
  },
  over: {
    en: 'Each game ended while the stranger was there.',
    es: 'Cada partida terminó mientras estaba el desconocido.',
  },
});

interface Visit {
  readonly recording: Recording;
  readonly from: number;
  readonly to: number;
  readonly isKept: boolean;
  /** How the guest's connection ended, if it did. */
  readonly ending: WireEvent | undefined;
  readonly isServed: boolean;
  readonly isLeftWaiting: boolean;
  readonly events: readonly WireEvent[];
}

async function visitOf(bench: PongBench, recording: Recording): Promise<Visit> {
  const { client } = recording;
  const control = await bench.scene(steering);
  const way = control.downwards === 0 ? 1 : (await makeRoom(recording, control)) * control.downwards;
  await awaitStillness(recording, 0, 3);
  if (!bench.hasFailed(['ball.serve'])) await awaitFlight(recording);
  const from = recording.frames.length;
  const stranger = await RecordingClient.open(bench.run.target, bench.run.setup.timeoutMs).catch(
    () => undefined,
  );
  const sent = stranger?.send(way);
  const isKept = await ignoringLoss(
    client.play(
      () => {
        stranger?.send(way);
        return bench.stand.waitsForInput ? 0 : undefined;
      },
      (_newest, beats) =>
        beats >= (stranger?.fate === 'open' && !stranger.settings ? BEATS.most : BEATS.least),
    ),
  );
  const isServed =
    !!stranger?.settings && (isPlayable(stranger.settings) || stranger.frames.length >= A_GAME);
  const isLeftWaiting = stranger?.fate === 'open';
  const events = stranger && sent ? [...heardOn(stranger), sent] : [];
  await stranger?.leave();
  if (isLeftWaiting) bench.slot.ghosts++;
  recording.provoked ||= !isKept && !client.stalled && isServed;
  return {
    recording,
    from,
    to: recording.frames.length - 1,
    isKept,
    ending: client.ending,
    isServed,
    isLeftWaiting,
    events,
  };
}

/** The scene. Once a game is won, the next comer is no stranger. */
async function visit(bench: PongBench): Promise<Visit> {
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const played = await bench.inGame((recording) => visitOf(bench, recording));
    if (!played.recording.frames.slice(played.from - 1).some(isWon)) return played;
  }
  inconclusive(texts.over());
}

export const strangerRefused: readonly PongCase[] = [
  checkAt(
    'ordinary',
    'stranger.refused/gets-nothing',
    {
      en: 'Whoever connects during a game gets no settings and no state',
      es: 'Quien se conecta durante una partida no recibe ajustes ni estados',
    },
    async (bench) => {
      const { recording, from, isServed, isLeftWaiting, events } = await bench.scene(visit);
      const evidence = bench.show(recording.at(from - 1), ...events);
      if (isServed) fail(texts.served(), evidence);
      if (isLeftWaiting) bench.conclude('warn', texts.waiting(), ...events);
    },
  ),
  checkAt(
    'ordinary',
    'stranger.refused/changes-nothing',
    {
      en: 'A stranger’s connection and input do not affect the game',
      es: 'La conexión y las entradas de un desconocido no afectan a la partida',
    },
    async (bench) => {
      const { recording, from, to, isKept, ending, events } = await bench.scene(visit);
      const lead = [recording.at(from - 1), ...events];
      if (!isKept) bench.fail(texts.ousted(), [...lead, ending]);
      const isWiped = (frame: Frame): boolean => topScore(frame) < topScore(recording.at(frame.n - 1));
      const wiped = recording.span(from, to).find(isWiped);
      if (wiped) bench.fail(texts.restarted(), [...lead, wiped], ['score.end', 'score.points']);
      const [move] = recording.movesFrom(from).filter(({ n }) => n <= to);
      if (!move) return;
      const causes = ['input.direction', 'input.stop', 'input.newest'];
      bench.fail(texts.steered(), [...lead, ...recording.span(move.n, move.n + 1)], causes);
    },
  ),
];
