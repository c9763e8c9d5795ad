import { defineTexts, inconclusive, type Message } from '../../../kit/engine.js';
import type { PongBench } from '../bench.js';
import { ignoringLoss } from '../guest-slot.js';
import type { Move, Recording } from '../recording.js';
import {
  awaitStillness,
  type Drill,
  drill,
  eventsOf,
  makeRoom,
  mustSteer,
  type Steering,
} from '../scenes/steering.js';

export const SLOWEST_BEATS = 10;

const texts = defineTexts('pong.drills', {
  noMove: { en: 'The paddle did not move.', es: 'La pala no se movió.' },
  needsSilence: {
    en: 'This needs a host that ticks while the guest is silent.',
    es: 'Para esto hace falta un anfitrión que avance mientras el invitado calla.',
  },
});

export const { noMove } = texts;

export function failDrill(
  bench: PongBench,
  message: Message,
  played: Drill,
  causes: readonly string[] = [],
  around?: number,
): never {
  bench.fail(message, eventsOf(played, around), causes);
}

/** The states that each of the first pushes took to show. */
export function delaysOf({ up, down }: Steering): number[] {
  return [up, down].map(({ from, moves }) => (moves[0]?.n ?? from) - from);
}

/** One write and then silence. `inputs` are ways, where 1 is that in which the paddle has more room. */
export async function burst(
  bench: PongBench,
  inputs: readonly number[],
  isTelling?: (played: Drill) => boolean,
): Promise<Drill & { onward: Move[]; back: Move[] }> {
  if (bench.stand.waitsForInput) inconclusive(texts.needsSilence());
  const control = await mustSteer(bench);
  // A host that is slow to answer must not be taken for one that never does.
  const delay = Math.min(...delaysOf(control));
  let way = 1;
  const act = async (recording: Recording, begin: () => void): Promise<Drill['sent']> => {
    way = await makeRoom(recording, control);
    begin();
    const sent = recording.client.send(
      Buffer.concat(inputs.map((each) => recording.client.input(each * way * control.downwards))),
    );
    await awaitStillness(recording, undefined, SLOWEST_BEATS + delay);
    return [sent];
  };
  const played = await drill(bench, act, isTelling);
  await ignoringLoss(played.recording.client.hold(0, 1));
  const { moves } = played;
  return {
    ...played,
    onward: moves.filter(({ by }) => by * way > 0),
    back: moves.filter(({ by }) => by * way < 0),
  };
}
