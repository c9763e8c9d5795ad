// The verdict of a case whose subject never came up in play. It is blocked only if the host has no such thing.
import { aside, blocked, defineTexts, inconclusive } from '../../kit/engine.js';
import type { PongBench } from './bench.js';
import { sameScore } from './court.js';
import { flightOf } from './flight.js';

export const NO_POINTS = 'score.points/for-each-ball-missed';

const texts = defineTexts('pong.unseen', {
  noChance: {
    en: 'Play gave no chance to see it. Mend any other fault and run it again; --launch helps with a host that takes one guest.',
    es: 'El juego no dio ocasión de verlo. Corrige los demás fallos y repítelo; --launch ayuda si el anfitrión solo admite un invitado.',
  },
  noBall: { en: 'The ball was never in play.', es: 'La pelota nunca estuvo en juego.' },
  noPoint: { en: 'No point was ever scored.', es: 'Nunca se marcó ningún punto.' },
});

/** `causes` are the failures that would leave the host without it. */
export function unseen(bench: PongBench, causes: readonly string[] = []): never {
  if (flightOf(bench.slot.recordings).legs.length === 0) blocked(['ball.serve/first'], texts.noBall());
  if (causes.length > 0) blocked(causes, texts.noChance());
  inconclusive(texts.noChance());
}

/** For a case on how a paddle turns the ball. */
export function unseenReturn(bench: PongBench, causes: readonly string[] = []): never {
  const hasReturned = flightOf(bench.slot.recordings).turns.some(({ kind }) => kind === 'paddle');
  unseen(bench, hasReturned ? causes : ['ball.paddles/return-what-they-meet', ...causes]);
}

export function hasScored({ slot }: PongBench): boolean {
  return slot.recordings.some((recording) =>
    recording.frames.some((frame) => !sameScore(frame, recording.at(0))),
  );
}

/** For a case that only passes through a point. With a host that gives none, its clause rests on its other cases. */
export function unseenPoint(bench: PongBench): never {
  if (!hasScored(bench) && bench.hasFailed(['ball.serve/first', NO_POINTS])) aside(texts.noPoint());
  inconclusive(texts.noChance());
}
