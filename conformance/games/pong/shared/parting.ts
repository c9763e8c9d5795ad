import { INPUT_BYTES } from '../../../../protocol/pong/figures.js';
import { defineTexts } from '../../../kit/engine.js';
import type { PongBench } from '../bench.js';
import { ignoringLoss, type Parting } from '../guest-slot.js';
import type { Recording } from '../recording.js';
import type { Drill } from '../scenes/steering.js';

export const BEATS_TO_DIE = 10;

const texts = defineTexts('pong.parting', {
  junk: { en: 'the end of {count} bytes of junk', es: 'el final de {count} bytes de basura' },
});

export async function part(
  bench: PongBench,
  how: 'closed' | 'reset',
  before?: (recording: Recording) => Promise<void>,
): Promise<Parting | undefined> {
  const recording = await bench.inGame(async (game) => {
    await game.client.hold(0, 2);
    await before?.(game);
    return game;
  });
  bench.noteAct(recording, how === 'closed' ? 'left' : 'aborted');
  bench.show(recording.client.newest);
  return bench.slot.change(how);
}

/** A host that stops listening has died only if it is known to take one guest after another. */
export async function learnItsWays(bench: PongBench): Promise<void> {
  if (bench.slot.partings.length === 0) await part(bench, 'closed');
}

/** Sends what a host may hang up on. The runner then sees whether it lives. */
export async function provoke(bench: PongBench, recording: Recording, bytes: Buffer): Promise<Drill['sent']> {
  const { client } = recording;
  const hex = bytes.toString('hex', 0, INPUT_BYTES).replace(/..(?!$)/g, '$& ');
  bench.noteAct(recording, 'sent', bytes.length > INPUT_BYTES ? `${hex} …` : hex);
  recording.provoked = true;
  const event = client.send(bytes);
  const sent = bytes.length > INPUT_BYTES ? { ...event, gloss: texts.junk({ count: bytes.length }) } : event;
  bench.show(sent);
  await ignoringLoss(client.hold(bench.stand.waitsForInput ? 0 : undefined, BEATS_TO_DIE / 2));
  return [sent];
}
