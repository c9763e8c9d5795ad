import { describeDirection } from '../../../../protocol/pong/describe.js';
import { INPUT_BYTES, LONGEST_HOLD_TICKS } from '../../../../protocol/pong/figures.js';
import { defineTexts, fail, inconclusive, type Message } from '../../../kit/engine.js';
import { checkAt, type PongBench, type PongCase } from '../bench.js';
import { ignoringLoss } from '../guest-slot.js';
import type { Move, Recording } from '../recording.js';
import {
  awaitFlight,
  awaitStillness,
  type Drill,
  drill,
  eventsOf,
  isLive,
  makeRoom,
  mustSteer,
  type Steering,
  steering,
  tripBeats,
  usualMove,
} from '../scenes/steering.js';

const STALE_INPUTS = 30;
const FLOOD_INPUTS = 10;
export const SLOWEST_BEATS = 10;
const QUEUES = ['input.newest'];

const texts = defineTexts('pong.input', {
  ignored: {
    en: 'The guest’s paddle stayed at y = {y} while “{direction}” was sent.',
    es: 'La pala del invitado se quedó en y = {y} mientras se enviaba «{direction}».',
  },
  wrongWay: {
    en: 'With “{direction}” the paddle’s y changed by {by} a tick.',
    es: 'Con «{direction}» la y de la pala cambió {by} en cada tic.',
  },
  uneven: {
    en: 'The paddle moves {up} px a tick upwards, and {down} downwards.',
    es: 'La pala se mueve {up} px por tic hacia arriba, y {down} hacia abajo.',
  },
  coasts: {
    en: 'After one input, and then silence, the paddle moved for {count|# tick|# ticks}.',
    es: 'Tras una sola entrada, y luego silencio, la pala se movió durante {count|# tic|# tics}.',
  },
  noRoom: {
    en: 'The paddle reaches a wall in too few ticks to tell.',
    es: 'La pala llega a una pared en muy pocos tics para saberlo.',
  },
  noMove: { en: 'The paddle did not move.', es: 'La pala no se movió.' },
  noStop: {
    en: 'A 0 came right behind the direction, and the paddle still moved for {count|# tick|# ticks}.',
    es: 'Un 0 llegó justo detrás de la dirección, y la pala se movió aun así durante {count|# tic|# tics}.',
  },
  stale: {
    en: '{stale} inputs came together with a newer one for the other way. The paddle first moved the old way for {count|# tick|# ticks}.',
    es: 'Llegaron {stale} entradas junto con otra más nueva en sentido contrario. La pala se movió antes en el sentido viejo durante {count|# tic|# tics}.',
  },
  late: {
    en: 'The paddle began to move {count|# tick|# ticks} after the input.',
    es: 'La pala empezó a moverse {count|# tic|# tics} después de la entrada.',
  },
  untimed: {
    en: 'The answer could not be timed: the states came in bursts, or the ball rested meanwhile.',
    es: 'No se pudo medir la respuesta: los estados llegaron a ráfagas, o la pelota reposó entretanto.',
  },
  tooFast: {
    en: 'The paddle moved {by} px in one tick. Its step is {step}.',
    es: 'La pala se movió {by} px en un tic. Su paso es de {step}.',
  },
  needsSilence: {
    en: 'This needs a host that ticks while the guest is silent.',
    es: 'Para esto hace falta un anfitrión que avance mientras el invitado calla.',
  },
});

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
function delaysOf({ up, down }: Steering): number[] {
  return [up, down].map(({ from, moves }) => (moves[0]?.n ?? from) - from);
}

/** One write and then silence. `inputs` are ways, where 1 is that in which the paddle has more room. */
async function burst(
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

/** `played` must show no move longer than the paddle's usual step. */
export async function mustKeepStep(bench: PongBench, played: Drill): Promise<void> {
  const { up, down } = await mustSteer(bench);
  const step = Math.max(Math.abs(usualMove(up)), Math.abs(usualMove(down)));
  const leap = played.moves.find(
    ({ n, by }) => Math.abs(by) > (step + 1) * Math.max(1, played.recording.ticksAt(n)),
  );
  if (leap) failDrill(bench, texts.tooFast({ by: Math.abs(leap.by), step }), played, [], leap.n);
}

export const steeringCases: readonly PongCase[] = (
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
);

export const inputCases: readonly PongCase[] = [
  checkAt(
    'ordinary',
    'input.newest/at-once',
    {
      en: 'The paddle answers an input within a few ticks',
      es: 'La pala responde a una entrada en pocos tics',
    },
    async (bench) => {
      const control = await mustSteer(bench);
      let waited = 0;
      const act = async (recording: Recording, begin: () => void): Promise<Drill['sent']> => {
        const direction = (await makeRoom(recording, control)) * control.downwards;
        await awaitStillness(recording, 0, Math.max(...delaysOf(control)) + 1);
        await awaitFlight(recording);
        begin();
        const [from, sent] = [recording.frames.length, recording.client.send(direction)];
        let counted = 0;
        waited = -tripBeats(recording);
        await recording.client.play(
          () => direction,
          ({ n }, beats) => {
            if (beats > counted && isLive(recording, n)) waited++;
            counted = beats;
            return recording.movesFrom(from).length > 0 || beats > 10 * SLOWEST_BEATS;
          },
        );
        await awaitStillness(recording, 0, Math.max(waited, 0) + 3);
        return [sent];
      };
      const isPrompt = ({ recording, from, moves: [move] }: Drill): boolean =>
        !!move && move.n - from <= SLOWEST_BEATS + tripBeats(recording);
      const played = await drill(bench, act, (each) => waited > SLOWEST_BEATS || isPrompt(each));
      if (waited > SLOWEST_BEATS) failDrill(bench, texts.late({ count: waited }), played);
      if (!isPrompt(played)) inconclusive(texts.untimed());
    },
  ),
  checkAt(
    'ordinary',
    'input.newest/after-a-backlog',
    {
      en: 'Of many inputs that come together, only the newest is obeyed',
      es: 'De muchas entradas que llegan juntas, solo se obedece la más nueva',
    },
    async (bench) => {
      const played = await burst(bench, [...Array<number>(STALE_INPUTS).fill(-1), 1]);
      const count = played.back.length;
      // A thread that reads may be overtaken by one tick.
      if (count > 1 || (count === 1 && played.onward.length === 0))
        failDrill(bench, texts.stale({ stale: STALE_INPUTS, count }), played);
      if (played.moves.length === 0) failDrill(bench, texts.noMove(), played);
    },
  ),
  checkAt(
    'ordinary',
    'input.newest/joined',
    {
      en: 'Inputs that come in one packet are all read',
      es: 'Se leen todas las entradas que llegan en un mismo paquete',
    },
    async (bench) => {
      const played = await burst(bench, [0, 0, 1]);
      if (played.onward.length === 0) failDrill(bench, texts.noMove(), played);
    },
  ),
  checkAt(
    'ordinary',
    'input.stop/on-silence',
    {
      en: 'The paddle stops within 12 ticks when the guest falls silent',
      es: 'La pala se detiene en 12 tics como mucho cuando el invitado calla',
    },
    async (bench) => {
      const played = await burst(bench, [1]);
      const { recording, moves } = played;
      const last = moves.at(-1) ?? failDrill(bench, texts.noMove(), played);
      if (moves.length > LONGEST_HOLD_TICKS + 1)
        failDrill(bench, texts.coasts({ count: moves.length }), played, ['state.rate/sixty'], last.n);
      const y = recording.at(last.n).guestY;
      if (Math.min(y - recording.court.top, recording.court.lowestPaddle - y) < Math.abs(usualMove(played)))
        inconclusive(texts.noRoom());
    },
  ),
  checkAt(
    'ordinary',
    'input.stop/on-zero',
    { en: 'Direction 0 stops the paddle', es: 'La dirección 0 detiene la pala' },
    async (bench) => {
      const flew = ({ recording, from }: Drill): boolean => isLive(recording, from + 3);
      const played = await burst(bench, [1, 0], (each) => each.moves.length > 0 || flew(each));
      if (played.moves.length > 1)
        failDrill(bench, texts.noStop({ count: played.moves.length }), played, QUEUES);
    },
  ),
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
];
