import { type ComponentChild, h } from 'preact';
import { SCORES_PORT } from '../../../protocol/pong/figures.js';
import { defineTexts } from '../../../text/messages.js';
import type { Options } from '../files/player-files.js';
import { IMAGE_NAMES, LONGEST_IMAGE_SIDE, MOST_IMAGE_BYTES } from '../page/messages.js';
import { back, choice, input, report, row, screen, type Tell } from './parts.js';

const texts = defineTexts('pong.optionsPage', {
  title: { en: 'Options', es: 'Opciones' },
  hint: { en: 'Sound, keys, colours and images', es: 'Sonido, teclas, colores e imágenes' },
  sound: { en: 'Sound', es: 'Sonido' },
  volume: { en: 'Volume', es: 'Volumen' },
  player: { en: 'Player {number}', es: 'Jugador {number}' },
  arriba: { en: 'Up', es: 'Subir' },
  abajo: { en: 'Down', es: 'Bajar' },
  press: { en: 'Press a letter, a digit or an arrow.', es: 'Pulsa una letra, una cifra o una flecha.' },
  server: { en: 'Score server', es: 'Servidor de puntuaciones' },
  ball: { en: 'Ball', es: 'Pelota' },
  paddle: { en: 'Paddles', es: 'Pads' },
  court: { en: 'Court', es: 'Campo' },
  choose: { en: 'Image…', es: 'Imagen…' },
  remove: { en: 'Remove', es: 'Quitar' },
  save: { en: 'Save', es: 'Guardar' },
  tooBig: {
    en: '{{name}} is too big: an image may have {megabytes} MiB, and {side} pixels a side.',
    es: '{{name}} es demasiado grande: una imagen puede tener {megabytes} MiB, y {side} píxeles de lado.',
  },
  damaged: {
    en: '{{name}} is damaged, or is not an image.',
    es: '{{name}} está dañado, o no es una imagen.',
  },
});

const COLOUR_KEYS = { ball: 'pelota_color', paddle: 'pad_color', court: undefined };

export function optionsChoice(tell: Tell): ComponentChild {
  return choice({ 'data-screen': 'options' }, tell(texts.title()), tell(texts.hint()));
}

/** Each control is named after its key in the options file. */
export function optionsScreen(
  { values, preferences, scoresAddress = '' }: Options,
  tell: Tell,
): ComponentChild {
  const line = (label: string, ...controls: ComponentChild[]): ComponentChild =>
    h('div', { class: 'line', role: 'group', 'aria-label': label }, h('span', {}, label), ...controls);
  const keys = [1, 2].map((number) =>
    line(
      tell(texts.player({ number })),
      (['arriba', 'abajo'] as const).map((way) => {
        const name = `tecla_j${number}_${way}`;
        const key = { class: 'pill key', type: 'button', name, value: values[name] };
        return h('button' as string, key, tell(texts[way]()), h('kbd', {}, values[name]));
      }),
    ),
  );
  const looks = IMAGE_NAMES.map((of) => {
    const [label, name] = [tell(texts[of]()), COLOUR_KEYS[of]];
    const file = { id: `${of}-file`, type: 'file', accept: 'image/png,image/jpeg,image/gif,image/webp' };
    return line(
      label,
      name && input({ type: 'color', name, value: `#${values[name]}`, 'aria-label': label }),
      h(
        'label',
        { class: 'pill' },
        input(file),
        h('img', { id: `${of}-image`, alt: '', hidden: true }),
        tell(texts.choose()),
      ),
      h('button', { id: `${of}-remove`, class: 'pill', type: 'button', hidden: true }, tell(texts.remove())),
    );
  });
  const words = {
    'data-press': tell(texts.press()),
    'data-damaged': tell(texts.damaged()),
    'data-too-big': tell(texts.tooBig({ megabytes: MOST_IMAGE_BYTES / 2 ** 20, side: LONGEST_IMAGE_SIDE })),
  };
  const [sound, server] = [tell(texts.sound()), tell(texts.server())];
  return screen(
    'options',
    h('h2', {}, tell(texts.title())),
    h(
      'form',
      { id: 'options-form', ...words },
      h(
        'div',
        { class: 'columns' },
        h(
          'div',
          {},
          line(
            sound,
            input({ type: 'checkbox', name: 'sonido', checked: preferences.sound, 'aria-label': sound }),
            input({
              type: 'range',
              name: 'volumen',
              value: preferences.volume,
              'aria-label': tell(texts.volume()),
            }),
          ),
          keys,
        ),
        h('div', {}, looks),
      ),
      line(
        server,
        input({
          type: 'text',
          name: 'puntuaciones',
          value: scoresAddress,
          maxlength: 260,
          placeholder: `192.0.2.7:${SCORES_PORT}`,
          'aria-label': server,
        }),
      ),
      report('options'),
      row(choice({ type: 'submit' }, tell(texts.save())), back(tell)),
    ),
  );
}
