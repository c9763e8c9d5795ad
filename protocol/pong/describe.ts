// What a frame means, for the transcripts.
import { defineTexts, type Message } from '../../text/messages.js';
import { INPUT_BYTES, type Settings } from './figures.js';
import type { State } from './frames.js';

const texts = defineTexts('pong.gloss', {
  settings: {
    en: 'court {width}×{height}, paddles {paddleHeight}×{paddleWidth}, ball {ballSize}',
    es: 'campo {width}×{height}, palas {paddleHeight}×{paddleWidth}, pelota {ballSize}',
  },
  state: {
    en: '#{n} ball ({x}, {y}), paddles {hostY} and {guestY}, {score}{bounce}{point}',
    es: '#{n} pelota ({x}, {y}), palas {hostY} y {guestY}, {score}{bounce}{point}',
  },
  bounce: { en: ', bounce', es: ', rebote' },
  point: { en: ', point', es: ', punto' },
  up: { en: 'up', es: 'arriba' },
  down: { en: 'down', es: 'abajo' },
  still: { en: 'still', es: 'quieto' },
  other: { en: 'direction {direction}', es: 'dirección {direction}' },
  several: { en: '{count} inputs, the last: {last}', es: '{count} entradas, la última: {last}' },
  piece: { en: 'no whole input', es: 'ninguna entrada entera' },
});

export function scoreText({ hostScore, guestScore }: State): string {
  return `${hostScore}–${guestScore}`;
}

export function describeSettings(settings: Settings): Message {
  return texts.settings({ ...settings });
}

export function describeState(state: State, n: number): Message {
  const { ballX: x, ballY: y, hostY, guestY, bounced, scored } = state;
  const [bounce, point] = [bounced ? texts.bounce() : '', scored ? texts.point() : ''];
  return texts.state({ n, x, y, hostY, guestY, score: scoreText(state), bounce, point });
}

export function describeDirection(direction: number): Message {
  return [texts.down, texts.still, texts.up][direction + 1]?.() ?? texts.other({ direction });
}

export function describeInputs(bytes: Buffer): Message {
  const count = bytes.length / INPUT_BYTES;
  if (!Number.isInteger(count)) return texts.piece();
  const last = describeDirection(bytes.readInt8(bytes.length - INPUT_BYTES));
  return count === 1 ? last : texts.several({ count, last });
}
