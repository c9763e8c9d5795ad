import { LONGEST_HOLD_TICKS } from '../../../../protocol/pong/figures.js';
import { defineTexts, inconclusive } from '../../../kit/engine.js';
import { checkAt, type PongCase } from '../bench.js';
import { type Drill, isLive, usualMove } from '../scenes/steering.js';
import { burst, failDrill, noMove } from '../shared/drills.js';

const QUEUES = ['input.newest'];

const texts = defineTexts('pong.input.stop', {
  coasts: {
    en: 'After one input, and then silence, the paddle moved for {count|# tick|# ticks}.',
    es: 'Tras una sola entrada, y luego silencio, la pala se movió durante {count|# tic|# tics}.',
  },
  noRoom: {
    en: 'The paddle reaches a wall in too few ticks to tell.',
    es: 'La pala llega a una pared en muy pocos tics para saberlo.',
  },
  noStop: {
    en: 'A 0 came right behind the direction, and the paddle still moved for {count|# tick|# ticks}.',
    es: 'Un 0 llegó justo detrás de la dirección, y la pala se movió aun así durante {count|# tic|# tics}.',
  },
});

export const inputStop: readonly PongCase[] = [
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
      const last = moves.at(-1) ?? failDrill(bench, noMove(), played);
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
];
