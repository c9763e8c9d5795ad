import { boardIn } from '../../../protocol/arbiter/table-state.js';
import { pick, type Strategy } from './strategy.js';

const CLOSED = '?';
const REMOVED = '-';

/** Remembers every tile that anyone opens. It takes a pair that it knows, and otherwise opens a new tile. */
export const recall: Strategy = (random) => {
  const seen = new Map<string, string>();
  return {
    hear(line) {
      const [, place, value] = (line.kind === 'EVENT' && /^shown (\d\d? \d\d?) (\S+)$/.exec(line.text)) || [];
      if (place && value) seen.set(place, value);
    },
    move({ position }) {
      const tiles = boardIn(position.view).flatMap((row, i) =>
        row.map((gameView, j) => ({ place: `${i} ${j}`, gameView })),
      );
      const closed = tiles.filter(({ gameView }) => gameView === CLOSED).map(({ place }) => place);
      const open = tiles.find(({ gameView }) => gameView !== CLOSED && gameView !== REMOVED);
      const known = closed.filter((place) => seen.has(place));
      const pairs = (place: string): boolean =>
        open
          ? seen.get(place) === open.gameView
          : known.some((other) => other !== place && seen.get(other) === seen.get(place));
      const unknown = closed.filter((place) => !seen.has(place));
      return known.find(pairs) ?? pick(unknown, random) ?? closed[0];
    },
  };
};
