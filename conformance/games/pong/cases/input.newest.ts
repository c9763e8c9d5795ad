import { defineTexts, inconclusive } from '../../../kit/engine.js';
import { checkAt, type PongCase } from '../bench.js';
import type { Recording } from '../recording.js';
import {
  awaitFlight,
  awaitStillness,
  type Drill,
  drill,
  isLive,
  makeRoom,
  mustSteer,
  tripBeats,
} from '../scenes/steering.js';
import { burst, delaysOf, failDrill, noMove, SLOWEST_BEATS } from '../shared/drills.js';

const STALE_INPUTS = 30;

const texts = defineTexts('pong.input.newest', {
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
});

export const inputNewest: readonly PongCase[] = [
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
      if (played.moves.length === 0) failDrill(bench, noMove(), played);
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
      if (played.onward.length === 0) failDrill(bench, noMove(), played);
    },
  ),
];
