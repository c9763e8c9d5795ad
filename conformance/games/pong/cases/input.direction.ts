import { describeDirection } from '../../../../protocol/pong/describe.js';
import { defineTexts } from '../../../kit/engine.js';
import { checkAt, type PongCase } from '../bench.js';
import { eventsOf, steering, usualMove } from '../scenes/steering.js';
import { failDrill } from '../shared/drills.js';

const texts = defineTexts('pong.input.direction', {
  ignored: {
    en: 'The guest’s paddle stayed at y = {y} while “{direction}” was sent.',
    es: 'La pala del invitado se quedó en y = {y} mientras se enviaba «{direction}».',
  },
  wrongWay: {
    en: 'With “{direction}” the paddle’s y changed by {by} a tick.',
    es: 'Con «{direction}» la y de la pala cambió {by} en cada tic.',
  },
});

export const inputDirection: readonly PongCase[] = [
  ...(
    [
      [
        'up',
        1,
        { en: 'Direction 1 moves the guest’s paddle up', es: 'La dirección 1 sube la pala del invitado' },
      ],
      [
        'down',
        -1,
        { en: 'Direction −1 moves the guest’s paddle down', es: 'La dirección −1 baja la pala del invitado' },
      ],
    ] as const
  ).map(([name, sent, expected]) =>
    checkAt('prelude', `input.direction/${name}`, expected, async (bench) => {
      const played = (await bench.scene(steering))[name];
      const [direction, by] = [describeDirection(sent), usualMove(played)];
      if (by === 0)
        failDrill(bench, texts.ignored({ direction, y: played.recording.at(played.from).guestY }), played);
      if (by * sent > 0) failDrill(bench, texts.wrongWay({ direction, by: by > 0 ? `+${by}` : by }), played);
      bench.show(...eventsOf(played));
    }),
  ),
];
