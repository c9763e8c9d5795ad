import { describeSettings } from '../../../../protocol/pong/describe.js';
import { POINTS_TO_WIN, SETTINGS_BYTES, STATE_BYTES } from '../../../../protocol/pong/figures.js';
import { decodeSettings, isPlayable } from '../../../../protocol/pong/frames.js';
import { blocked, defineTexts, fail, inconclusive } from '../../../kit/engine.js';
import { checkAt, type PongBench, type PongCase } from '../bench.js';
import { topScore } from '../court.js';
import { heardOn, ignoringLoss } from '../guest-slot.js';
import type { Recording } from '../recording.js';
import type { Frame } from '../recording-client.js';

const STATES_READ = 12;

const texts = defineTexts('pong.opening', {
  otherPort: {
    en: 'It listens on port {found}, not {port}.',
    es: 'Escucha en el puerto {found}, no en el {port}.',
  },
  noSettings: {
    en: 'Of the 12 bytes of the settings, {count} came.',
    es: 'De los 12 bytes de los ajustes, llegaron {count}.',
  },
  turnedAway: {
    en: 'The host closed every connection with no settings. Is another guest playing?',
    es: 'El anfitrión cerró todas las conexiones sin enviar los ajustes. ¿Está jugando otro invitado?',
  },
  unplayable: {
    en: 'The first 12 bytes give no playable court: {settings}.',
    es: 'Los primeros 12 bytes no dan un campo jugable: {settings}.',
  },
  littleEndian: {
    en: 'The settings are little-endian. Read that way they give {settings}.',
    es: 'Los ajustes van en little-endian. Leídos así dan {settings}.',
  },
  settings: { en: 'The settings are: {settings}.', es: 'Los ajustes son: {settings}.' },
  noGame: { en: 'No playable settings came.', es: 'No llegaron ajustes jugables.' },
  noStates: { en: 'No state followed the settings.', es: 'Ningún estado siguió a los ajustes.' },
  garbled: {
    en: 'Cut every 16 bytes, {count} of the first {all} states are not on the court or have impossible scores.',
    es: 'Cortando cada 16 bytes, {count} de los primeros {all} estados quedan fuera del campo o tienen un marcador imposible.',
  },
});

function isPlausible(frame: Frame, { court: { width, height } }: Recording): boolean {
  const within = (value: number, size: number): boolean => value > -size / 2 && value < 1.5 * size;
  const heights = [frame.ballY, frame.hostY, frame.guestY];
  return (
    within(frame.ballX, width) &&
    heights.every((y) => within(y, height)) &&
    topScore(frame) <= 2 * POINTS_TO_WIN
  );
}

export const openingCases: readonly PongCase[] = [
  checkAt(
    'prelude',
    'settings.frame/first',
    {
      en: 'A guest gets 12 bytes of playable settings before it sends anything',
      es: 'El invitado recibe 12 bytes de ajustes jugables antes de enviar nada',
    },
    async (bench: PongBench) => {
      const client = bench.slot.first ?? inconclusive(texts.noGame());
      const { settings, opening, unfinished } = client;
      const count = unfinished[0]?.bytes.length ?? 0;
      if (!settings)
        bench.failByStates(
          client.fate === 'closed' && count === 0 ? texts.turnedAway() : texts.noSettings({ count }),
          heardOn(client),
        );
      if (isPlayable(settings))
        return bench.conclude('pass', texts.settings({ settings: describeSettings(settings) }), ...opening);
      const swapped = decodeSettings(
        Buffer.from(opening.at(-1)?.bytes ?? Buffer.alloc(SETTINGS_BYTES)).swap16(),
      );
      if (isPlayable(swapped))
        bench.failByStates(texts.littleEndian({ settings: describeSettings(swapped) }), opening);
      // Another protocol is easier to recognise as text.
      const raw = opening.map(({ gloss: _gloss, ...event }) => event);
      bench.failByStates(texts.unplayable({ settings: describeSettings(settings) }), raw);
    },
  ),
  checkAt(
    'prelude',
    'state.frame/shape',
    {
      en: `States of ${STATE_BYTES} bytes follow, with everything on the court`,
      es: `Siguen estados de ${STATE_BYTES} bytes, con todo dentro del campo`,
    },
    async (bench) => {
      const recording = bench.slot.recordings[0] ?? blocked(['settings.frame'], texts.noGame());
      const { client } = recording;
      const until = performance.now() + bench.run.setup.timeoutMs;
      await ignoringLoss(
        client.play(
          () => 0,
          ({ n, at }) => n >= STATES_READ || (n > 2 && at > until),
        ),
      );
      const frames = recording.frames.slice(0, STATES_READ);
      if (frames.length === 0)
        bench.failByStates(texts.noStates(), [...client.opening, ...client.unfinished, client.ending]);
      const count = frames.filter((frame) => !isPlausible(frame, recording)).length;
      if (count > frames.length / 4)
        bench.failByStates(texts.garbled({ count, all: frames.length }), [
          ...client.opening,
          ...frames.slice(0, 3),
        ]);
      bench.show(...client.opening, ...frames.slice(0, 3));
    },
  ),
  checkAt(
    'final',
    'connection.port/listens',
    {
      en: 'The launched host listens on the protocol’s port',
      es: 'El anfitrión lanzado escucha en el puerto del protocolo',
    },
    async ({ run, stand }) => {
      if (run.target.port !== stand.port) fail(texts.otherPort({ found: run.target.port, port: stand.port }));
    },
  ),
];
