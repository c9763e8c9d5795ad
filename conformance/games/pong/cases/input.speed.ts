import { INPUT_BYTES } from '../../../../protocol/pong/figures.js';
import { defineTexts, fail } from '../../../kit/engine.js';
import { checkAt, type PongBench, type PongCase } from '../bench.js';
import { ignoringLoss } from '../guest-slot.js';
import type { Recording } from '../recording.js';
import {
  awaitStillness,
  type Drill,
  drill,
  eventsOf,
  isLive,
  makeRoom,
  mustSteer,
  usualMove,
} from '../scenes/steering.js';
import { failDrill, SLOWEST_BEATS } from '../shared/drills.js';
import { learnItsWays, provoke } from '../shared/parting.js';

const FLOOD_INPUTS = 10;

const texts = defineTexts('pong.input.speed', {
  uneven: {
    en: 'The paddle moves {up} px a tick upwards, and {down} downwards.',
    es: 'La pala se mueve {up} px por tic hacia arriba, y {down} hacia abajo.',
  },
  tooFast: {
    en: 'The paddle moved {by} px in one tick. Its step is {step}.',
    es: 'La pala se movió {by} px en un tic. Su paso es de {step}.',
  },
});

/** `played` must show no move longer than the paddle's usual step. */
async function mustKeepStep(bench: PongBench, played: Drill): Promise<void> {
  const { up, down } = await mustSteer(bench);
  const step = Math.max(Math.abs(usualMove(up)), Math.abs(usualMove(down)));
  const leap = played.moves.find(
    ({ n, by }) => Math.abs(by) > (step + 1) * Math.max(1, played.recording.ticksAt(n)),
  );
  if (leap) failDrill(bench, texts.tooFast({ by: Math.abs(leap.by), step }), played, [], leap.n);
}

/** A paddle that stays put while the ball rests may only be held. */
function wasHeard({ recording, from, moves }: Drill): boolean {
  return moves.length > 0 || recording.client.fate !== 'open' || isLive(recording, from + 2);
}

export const inputSpeed: readonly PongCase[] = [
  checkAt(
    'ordinary',
    'input.speed/both-ways',
    {
      en: 'The paddle is as fast upwards as downwards',
      es: 'La pala es igual de rápida hacia arriba que hacia abajo',
    },
    async (bench) => {
      const control = await mustSteer(bench);
      const [up, down] = [Math.abs(usualMove(control.up)), Math.abs(usualMove(control.down))];
      if (Math.abs(up - down) > 1)
        fail(texts.uneven({ up, down }), bench.show(...eventsOf(control.up), ...eventsOf(control.down)));
    },
  ),
  checkAt(
    'ordinary',
    'input.speed/many-inputs-a-tick',
    {
      en: 'Sending more inputs does not make the paddle faster',
      es: 'Enviar más entradas no hace más rápida la pala',
    },
    async (bench) => {
      const control = await mustSteer(bench);
      const played = await drill(bench, async (recording, begin) => {
        const { client } = recording;
        const direction = (await makeRoom(recording, control)) * control.downwards;
        begin();
        const flood = (): Buffer => Buffer.alloc(FLOOD_INPUTS * INPUT_BYTES, client.input(direction));
        const sent = client.send(flood());
        await client.play(flood, (_newest, beats) => beats >= SLOWEST_BEATS / 2);
        await awaitStillness(recording, 0);
        return [sent];
      });
      await mustKeepStep(bench, played);
    },
  ),
  checkAt(
    'rough',
    'input.speed/big-directions',
    {
      en: 'A direction such as 127 does not make the paddle faster',
      es: 'Una dirección como 127 no hace más rápida la pala',
    },
    async (bench) => {
      const control = await mustSteer(bench);
      await learnItsWays(bench);
      for (const size of [3, 127]) {
        const act = async (recording: Recording, begin: () => void) => {
          const way = (await makeRoom(recording, control)) * control.downwards;
          begin();
          const sent = await provoke(bench, recording, recording.client.input(way * size));
          await ignoringLoss(awaitStillness(recording, 0, 3));
          return sent;
        };
        await mustKeepStep(bench, await drill(bench, act, wasHeard));
      }
    },
  ),
];
