import { describeSettings } from '../../../../protocol/pong/describe.js';
import { SETTINGS_BYTES } from '../../../../protocol/pong/figures.js';
import { decodeSettings, isPlayable } from '../../../../protocol/pong/frames.js';
import { defineTexts, inconclusive } from '../../../kit/engine.js';
import { checkAt, type PongBench, type PongCase } from '../bench.js';
import { heardOn } from '../guest-slot.js';

const texts = defineTexts('pong.settings.frame', {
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
});

export const settingsFrame: readonly PongCase[] = [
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
];
